"""A failure leads to its line. In each program, the word HERE stands on the line at fault."""

import shutil
import subprocess
import sys

import pytest
from right_programs import C
from support import RIGHT, interpreter, linux_only, marked, needs

from pickorder.judging.building.builds import Build
from pickorder.judging.building.languages import ANY_PATTERNS
from pickorder.judging.diagnosis import crashes
from pickorder.judging.running import judged_run
from pickorder.judging.system.runs import Run

pytestmark = [pytest.mark.usefixtures("one_core", "no_shrinking")]
TOOLS = {"c": "gcc", "cpp": "g++", "py": sys.executable, "java": "javac", "kt": "kotlinc", "js": "node", "rs": "rustc", "go": "go"}  # fmt: skip


def rows(table):
    return [
        pytest.param(name.split(".")[1], *values, id=name, marks=needs(TOOLS[name.split(".")[1]]))
        for name, values in table.items()
    ]


def c_main(body, *headers, before=""):
    """With n read, which is 4."""
    includes = "".join(f"#include <{header}>\n" for header in ("stdio.h", *headers))
    return f'{includes}{before}\nint main() {{ int n; scanf("%d", &n);\n{body}\n}}\n'


def java_main(body, before=""):
    return f"import java.util.*;\npublic class Main {{ {before}\npublic static void main(String[] a) throws Exception {{\n{body}\n}} }}"


UNDEFINED = {
    "global.c": (c_main("a[n] = 1; // HERE", before="int a[4];"), "index 4 is outside an array of 4"),
    "pointer.c": (c_main("int a[4] = {0};\nprintf(\"%d\", at(a, n));", before="int at(int *p, int i) { return p[i]; } // HERE"), "outside"),
    "scanf.c": (c_main('char word[1];\nscanf("%s", word); // HERE'), "a write lies outside the array word"),
    "null.c": (c_main("int *volatile p = 0;\n*p = n; // HERE"), "null pointer"),
    "division.c": (c_main('printf("%d", 7 / (n - 4)); // HERE'), "by 0"),
    "overflow.c": (c_main('printf("%d", n * 1000000000); // HERE'), "4 * 1000000000 overflows"),
    "assert.c": (c_main("assert(n > 9); // HERE", "assert.h"), "the assertion n > 9 is false"),
    "vector.cpp": (c_main("std::vector<bool> won(n);\nwon[n] = 1; // HERE", "vector"), "index 4 is outside a container of 4"),
    "end.cpp": (c_main('std::set<int> s{1};\nprintf("%d", *s.upper_bound(n)); // HERE', "set"), "end()"),
    "erased.cpp": (c_main('std::set<int> s{1, 2}; auto i = s.begin(); s.erase(i);\nprintf("%d", *i); // HERE', "set"), "erased"),
    "empty.cpp": (c_main('std::queue<int> q;\nprintf("%d", q.front()); // HERE', "queue"), "empty container"),
    "comparison.cpp": (c_main("std::vector<int> v(n);\nstd::sort(v.begin(), v.end(), [](int a, int b) { return a <= b; }); // HERE", "vector", "algorithm"), "not <="),
    "reference.cpp": (c_main('std::vector<int> v(n); int &r = v[0]; v.resize(999);\nprintf("%d", r); // HERE', "vector"), "freed"),
    "throw.cpp": (c_main("std::vector<int> v(n);\nreturn v.at(n); // HERE", "vector"), "uncaught std::out_of_range"),
    "return.cpp": (c_main("show(n);", before='int show(int n) { printf("%d", n); } // HERE'), "no `return`"),
    "recursion.c": (c_main("return deep(n);", before="int deep(int n) { volatile char pad[999]; pad[0] = 1; return deep(n + 1) + pad[0]; } // HERE"), "stack overflows"),
}  # fmt: skip


@linux_only
@pytest.mark.parametrize(("suffix", "source", "said"), rows(UNDEFINED))
def test_the_sanitizers_find_the_line(verdict, tmp_path, suffix, source, said):
    file = tmp_path / f"1번 a:b.{suffix}"
    finding = verdict(source, "--time-limit", 1, "--memory-limit", 200, name=file.name)["finding"]
    assert said in finding["message"]
    assert (finding["file"], finding["line"], finding["source"]) == (str(file), *marked(source))


@needs("clang", "clang++")
@pytest.mark.parametrize("name", ["global.c", "vector.cpp"])
def test_and_so_do_clangs(verdict, monkeypatch, name):
    monkeypatch.setenv("CC", "clang")
    monkeypatch.setenv("CXX", "clang++")
    source, said = UNDEFINED[name]
    finding = verdict(source, name=name)["finding"]
    assert said in finding["message"] and finding["line"] == marked(source)[0]


@needs("gcc")
def test_a_line_in_the_users_header(verdict, program):
    header = program("int a[4];\nvoid put(int i) { a[i] = 1; }", "mine.h")
    finding = verdict(c_main("put(n);", before='#include "mine.h"'), name="a.c")["finding"]
    assert (finding["file"], finding["line"]) == (str(header), 2)


@needs("gcc")
def test_a_mistake_of_logic_has_no_finding_and_costs_one_more_build(
    verdict, monkeypatch, cache_folder
):
    builds, compile_ = [], Build.compile
    monkeypatch.setattr(Build, "compile", lambda b: builds.append(b) or compile_(b))
    assert verdict(C, name="a.c")["verdict"] == "AC" and len(builds) == 1
    result = verdict(C.replace("[k] > s[b]", "[k] >= s[b]"), name="b.c")
    assert (result["verdict"], result["finding"], result["warnings"]) == ("WA", None, [])
    assert (result["hints"], result["notes"], len(builds)) == ([], [], 3)


UNSET = c_main(
    'int best;\nfor (int i = 0, s; i < n; i++) if (scanf("%d", &s) == 7) best = s;\n'
    'for (int i = 0; i < sizeof n; i++) if (i && n || i > 9) printf("%d", sizeof n);\n'
    'int unused; printf("%d", best);'
)


@pytest.mark.parametrize("compiler", [pytest.param(c, marks=needs(c)) for c in ("gcc", "clang")])
def test_warnings_about_faults_and_no_others(verdict, monkeypatch, compiler):
    monkeypatch.setenv("CC", compiler)
    source = (
        UNSET + 'long long big;\nint more() { scanf("%d", &big); if (big = big / 2) return 1; }'
    )
    for _ in "built", "from the cache":
        warnings = verdict(source, name="a.c")["warnings"]
        kinds = sorted(warning["kind"].split("-")[-1] for warning in warnings)
        assert kinds == ["format", "parentheses", "type", "uninitialized"]
        assert all("best" in w["source"] or "big" in w["source"] for w in warnings)


@needs("gcc")
def test_our_warnings_never_become_the_users_errors(verdict, monkeypatch):
    monkeypatch.setenv("CFLAGS", "-Werror -Wno-unused-result")
    assert verdict(C + "int f(int a) { return a && a + 1 || a; }", name="a.c")["verdict"] == "AC"


LUCKY = "int spare[8], table[4];\n" + C.replace(
    "int n;", "volatile int four = 4; int n =\ntable[four]; // HERE\n"
)


@needs("gcc")
def test_sanitize_catches_what_passes_by_luck(cli, verdict, program):
    assert "--sanitize" in cli("judge", "prizes", program(LUCKY, "a.c")).out
    assert verdict(LUCKY, name="a.c")["verdict"] == "AC"
    result = verdict(LUCKY, "--sanitize", name="a.c")
    assert (result["verdict"], result["sanitized"]) == ("RE", True)
    assert (
        "index 4 is outside" in result["reason"] and result["finding"]["line"] == marked(LUCKY)[0]
    )
    assert (result["time_limit"], result["memory_limit"]) == (40, 4352)


@needs("gcc")
def test_sanitize_allows_what_right_programs_do(verdict):
    source = "#include <stdlib.h>\n#include <string.h>\n" + C.replace(
        "int n;", "volatile int one = 1; int n = one << 31; char *volatile leak = malloc(9); leak = 0;"
        "memset(leak, 0, one - 1); volatile double slope = 1.0 / (one - 1); deep(1000000);"
    ).replace("int main", "inline int deep(int n) { return n ? deep(n - 1) | deep(0) : 0; } extern int deep(int);\nint main")  # fmt: skip
    result = verdict(source, "--sanitize", name="a.c")
    assert (result["verdict"], result["sanitized"], result["notes"]) == ("AC", True, [])


@needs("gcc")
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ('echo "ld: cannot find -lasan"; exit 1', "cannot add extra checks, or sanitizers (ld: cannot find -lasan)"),
        ('exec gcc "$@" -Wl,-rpath,/absent -L"$(dirname "$0")" -Wl,--no-as-needed -labsent', "cannot start"),
    ],
    ids=["to build", "to run"],
)  # fmt: skip
def test_without_sanitizers_the_verdict_stands(verdict, program, monkeypatch, script, cause):
    compiler = program(
        f'#!/bin/sh\ncase "$*" in *-fsanitize*) {script};; esac\nexec gcc "$@"', "cc"
    )
    compiler.chmod(0o755)
    subprocess.run(["gcc", "-shared", "-o", compiler.with_name("libabsent.so"), program("", "e.c")])
    monkeypatch.setenv("CC", str(compiler))
    for source, options, expected in [(c_main("return n;"), [], "RE"), (LUCKY, ["--sanitize"], "AC")]:  # fmt: skip
        result = verdict(source, *options, "--seed", 0, name="a.c")
        assert (result["verdict"], result["sanitized"], result["time_limit"]) == (
            expected,
            False,
            4,
        )
        assert [cause in note for note in result["notes"]] == [True]


def test_sanitize_on_another_language_is_a_note(verdict):
    result = verdict(RIGHT, "--sanitize")
    assert result["verdict"] == "AC" and "for C and C++" in result["notes"][0]


CRASHES = {
    "library.py": ("import random\ndef pick():\n    return random.choice([])  # HERE\npick()", "RE", "IndexError"),
    "chain.py": ("try:\n    1 / 0\nexcept Exception:\n    {}[5]  # HERE", "RE", "KeyError: 5"),
    "thread.py": ("import threading\ndef main():\n    [input()][1]  # HERE\nthreading.Thread(target=main).start()", "WA", "IndexError"),
    "recursion.py": ("a = lambda: b(); b = lambda: a()  # HERE\na()", "RE", "RecursionError"),
    "memory.py": ("\na = [0] * 10**15  # HERE", "MLE", "MemoryError"),
    "library.java": (java_main("new ArrayList<Integer>().get(3); // HERE"), "RE", "IndexOutOfBoundsException: Index 3"),
    "cause.java": (java_main("", "static int n = f();\nstatic int f() { return 1 / n; } // HERE"), "RE", "ArithmeticException"),
    "thread.java": (java_main("System.in.read(); new Thread(() -> {\na[0].length(); // HERE\n}).start();"), "WA", "ArrayIndexOutOfBoundsException"),
    "recursion.java": (java_main("f(0);", "\nstatic int f(int n) { return f(n + 1) + 1; } // HERE"), "MLE", "StackOverflowError"),
    "unlimited.py": ("a = []\nwhile True: a.append('x' * 9999 + str(len(a)))  # HERE", "MLE", "stopped"),
    "library.kt": ('fun main(args: Array<String>) {\n"x".toInt() // HERE\n}', "RE", "NumberFormatException"),
    "undefined.js": ("const f = (rows) =>\n  rows[4][0]; // HERE\nf([]);", "RE", "TypeError: Cannot read"),
    "library.js": ("\nBuffer.alloc(-1); // HERE", "RE", "RangeError"),
    "index.rs": ("fn main() { let v = vec![1; 3];\nprintln!(\"{}\", v[std::env::args().count() + 3]); // HERE\n}", "RE", "index out of bounds"),
    "index.go": ('package main\nimport "strings"\nfunc main() {\nprint(strings.Repeat("a", -1)) // HERE\n}', "RE", "negative Repeat count"),
}  # fmt: skip


@pytest.mark.parametrize(("suffix", "source", "expected", "said"), rows(CRASHES))
def test_a_trace_gives_the_error_and_the_line(verdict, tmp_path, suffix, source, expected, said):
    file = tmp_path / f"1번 (a).{suffix}"
    result = verdict(source, "--memory-limit", 200, name=file.name)
    finding = result["finding"]
    assert (result["verdict"], result["hints"]) == (expected, [])
    assert said in finding["message"] and (expected != "RE" or said in result["reason"])
    assert (finding["file"], finding["line"], finding["source"]) == (str(file), *marked(source))


@needs("javac", "gcc")
def test_a_command_and_an_executable_have_lines_too(
    judged, program, tmp_path, monkeypatch, edge_cases_only
):
    monkeypatch.chdir(tmp_path)
    python, java, c = CRASHES["library.py"][0], CRASHES["library.java"][0], UNDEFINED["scanf.c"][0]
    program(python, "mine.py")
    subprocess.run(["javac", program(java, "Main.java")], check=True)
    subprocess.run(["gcc", "-g", "-fsanitize=address", program(c, "mine.c")], check=True)
    for words, file, source in [
        (["--", interpreter("pypy3"), "mine.py"], "mine.py", python),
        (["--", "java", "Main"], "Main.java", java),
        (["a.out"], "mine.c", c),
    ]:
        result = judged("prizes", *words)
        assert list(result["finding"].values())[2:] == [file, *marked(source)]
    assert "ERROR: AddressSanitizer" in result["stderr_excerpt"].split("\n")[0]
    assert "Shadow" not in result["stderr_excerpt"]
    shutil.move("Main.java", "elsewhere")
    finding = judged("prizes", "--", "java", "Main")["finding"]
    assert list(finding.values())[2:] == ["Main.java", marked(java)[0], None]


def test_debugging_is_shown_but_not_taken_for_a_crash(cli, verdict, program):
    source = "import sys\nfor i in range(99): print('Error:', i, __file__ + ':1', file=sys.stderr)\ninput()"
    result = verdict(source)
    assert (result["verdict"], result["finding"]) == ("WA", None)
    assert "Standard error:\n  (87 earlier lines)\n  Error: 87" in cli("judge", "prizes", program(source)).out  # fmt: skip


def test_a_long_trace_keeps_its_head():
    trace = (
        'Exception in thread "main" java.lang.StackOverflowError\n' + "\tat A.f(A.java:3)\n" * 1024
    )
    assert crashes.telling_part(b"debug\n" * 99 + trace.encode(), ANY_PATTERNS).split("\n") == [
        *trace.split("\n")[:2],
        "(1023 more times)",
    ]


def test_the_report_has_the_line_as_text(cli, program):
    file = program("input()\n1 / 0  # \x1b[2J", "a.py")
    assert (
        f"by zero\n  at {file}, line 2:\n    1 / 0  # \\x1b[2J\n"
        in cli("judge", "prizes", file).out
    )


@pytest.mark.parametrize(
    ("code", "name"), [(3221225477, "ACCESS_VIOLATION"), (3221225725, "STACK_OVERFLOW")]
)
def test_the_crash_codes_of_windows(code, name):
    assert f"0x{code:X}, STATUS_{name}" in judged_run.ending(Run(exit_code=code))


def test_ctrl_c_in_a_diagnosis_keeps_the_verdict(verdict, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("pickorder.judging.diagnosis.diagnose.add_hints", interrupt)
    result = verdict("\n1 / 0")
    assert result["finding"]["line"] == 2 and "interrupted" in result["notes"][0]
