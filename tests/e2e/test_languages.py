"""Source files in every language: building them, and running them as a real judge would."""

import os
import shutil
import subprocess
import sys

import pytest
from right_programs import JAVA, JS, C, row
from support import RIGHT, interpreter, linux_only, needs

from pickorder.judging.building.languages import jvm_classes
from pickorder.judging.running import shrinking

pytestmark = [pytest.mark.usefixtures("one_core")]


@pytest.mark.parametrize(
    ("suffix", "advice"),
    [("c", "gcc"), ("C", "g++"), ("java", "JDK"), ("kt", "kotlin"), ("JS", "Node.js"), ("rs", "rustc"), ("go", "golang")],
)  # fmt: skip
def test_a_missing_toolchain_is_no_verdict(cli, program, monkeypatch, suffix, advice):
    monkeypatch.setenv("PATH", "")
    code, out, err = cli("judge", "prizes", program("", f"a.{suffix}"))
    assert (code, out) == (2, "") and advice in err.partition("; install ")[2]


DEEP = {
    "c": "int deep(int n) { volatile char pad[64]; pad[0] = 0; return n ? deep(n - 1) + pad[0] : 0; }\n"
    + C.replace("int n;", "int n = deep(1000000);"),
    "java": JAVA.replace("class Helper {", "class Helper { static int deep(int n) { return n > 0 ? deep(n - 1) + 1 : 0; }")
    .replace("in.nextToken();", "Helper.deep(1000000); in.nextToken();", 1),
    "js": "const deep = (n) => (n ? deep(n - 1) + 1 : 0); deep(1000000);\n" + JS,
}  # fmt: skip


@linux_only
@pytest.mark.parametrize("suffix", [row("gcc", "c"), row("javac", "java"), row("node", "js")])
def test_a_million_calls_fit_on_the_stack(verdict, suffix):
    assert verdict(DEEP[suffix], name=f"a.{suffix}")["verdict"] == "AC"


@linux_only
@needs("gcc")
def test_the_stack_ends_at_the_memory_limit(verdict, monkeypatch):
    monkeypatch.setattr(shrinking, "SECONDS", 0)
    result = verdict(DEEP["c"].replace("1000000", "-1"), "--memory-limit", 300, name="a.c")
    assert result["verdict"] == "RE" and "recursion" in result["reason"]


@needs("g++")
@pytest.mark.parametrize(
    ("code", "standard"),
    [
        ("", "C++20"),
        ("int requires;", "C++17"),
        ("auto size = 1uz; static_assert(__cplusplus > 202002);", "C++23"),
        ("void old() throw(int) {}", "C++14"),
    ],
)
def test_the_first_standard_that_builds_is_named(verdict, code, standard):
    for _ in "built", "from the cache":
        result = verdict(code + "\n" + C, name="a.cpp")
        assert (result["verdict"], result["language"]) == ("AC", standard)
        assert [f"judged as {standard};" in note for note in result["notes"]] == [True] * bool(code)


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        row("g++", "cpp", "int requires;\nint main() { return slip; }"),
        row("node", "js", 'import fs from "fs";\nconst slip = ;'),
    ],
)
def test_a_slip_is_not_hidden_by_the_errors_of_another_standard(verdict, suffix, source):
    reason = verdict(source, name=f"a.{suffix}")["reason"]
    assert f"a.{suffix}:2" in reason and f"a.{suffix}:1" not in reason


@needs("node")
def test_an_es_module_may_have_any_name(verdict):
    source = 'import fs from "fs";\n' + JS.replace('require("fs")', "fs")
    assert verdict(source, name="a.js")["verdict"] == "AC"


@needs("gcc", "clang")
def test_the_users_compiler_and_flags(cli, verdict, program, monkeypatch, tmp_path):
    source = "#if !defined(__clang__) || WORDS != 1 + 1\n#error no\n#endif\n#include <mine.h>\n" + C
    (tmp_path / "my headers").mkdir()
    (tmp_path / "my headers/mine.h").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CPPFLAGS", "-I 'my headers'")
    monkeypatch.setenv("CFLAGS", "'-DWORDS=1 + 1' -std=c99")
    assert verdict(source, name="a.c")["verdict"] == "CE"
    monkeypatch.setenv("CC", "clang -w")
    assert verdict(source, name="a.c")["verdict"] == "AC"
    for name, value, cause in [
        ("LDFLAGS", "-c", "made no executable"),
        ("LDFLAGS", "-labsent", "even an empty program"),
        ("CFLAGS", "'", "cannot split CFLAGS"),
        ("CC", "absent-cc", "CC names absent-cc"),
    ]:
        monkeypatch.setenv(name, value)
        code, out, err = cli("judge", "prizes", program(source, "a.c"))
        assert (code, out) == (2, "") and cause in err and name in err


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("class A {}", "Main"),
        (
            '// public class A\n/* public class B */ @Note({"public class C"}) public class D {}',
            "D",
        ),
        ("class A { char c = '}'; public class B {} } public\nfinal class 풀이$1<T> {}", "풀이$1"),
        ('class A { String s = """\n} public class B "\n"""; } public record C(int x) {}', "C"),
        ("public class " + "A" * 300 + " {}", "Main"),
    ],
    ids=range(5),
)
def test_the_public_class(source, name):
    assert jvm_classes.public_class(source) == name


@needs("javac")
def test_java_with_no_public_class_and_comments_in_a_code_page(verdict):
    source = JAVA.replace("public final class", "class") + "// 풀이\n"
    assert verdict(source.encode("cp949"), name="a.java")["verdict"] == "AC"


@pytest.mark.parametrize(
    ("suffix", "source"),
    [row("javac", "java", "class A {}"), row("go", "go", "package homework\nfunc main() {}")],
)
def test_a_library_is_a_compile_error(verdict, suffix, source):
    result = verdict(source, name=f"a.{suffix}")
    assert result["verdict"] == "CE" and "main" in result["reason"]


@pytest.mark.parametrize(
    ("suffix", "source", "place"),
    [
        row(sys.executable, "py", "\n1 / 0", '"{}", line 2'),
        row("go", "go", "package main\nfunc main() { panic(1) }", "\t{}:2"),
    ],
)
def test_a_trace_names_the_users_file(verdict, tmp_path, suffix, source, place):
    for _ in "built", "from the cache":
        stderr = verdict(source, name=f"mine.{suffix}")["stderr"]
        assert place.format(tmp_path / f"mine.{suffix}") in stderr


def test_python_imports_its_neighbours_but_the_standard_library_first(verdict, program):
    program(RIGHT, "helper.py")
    program("raise SystemExit(5)", "heapq.py")
    assert (
        verdict("from random import shuffle\nimport heapq, helper", name="random.py")["verdict"]
        == "AC"
    )


def test_a_source_gets_an_empty_folder_and_a_command_the_users(
    judged, verdict, program, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    program("mine", "output.txt")
    source = "import os\nassert not os.listdir()\nopen('output.txt', 'w').close()\n" + RIGHT
    assert verdict(source)["verdict"] == "AC" and (tmp_path / "output.txt").read_text() == "mine"
    reader = program(
        f"#!{sys.executable}\nassert open('output.txt').read() == 'mine'\n{RIGHT}", "a"
    )
    reader.chmod(0o755)
    assert judged("prizes", "--", sys.executable, "a")["verdict"] == "AC"
    assert os.name != "posix" or judged("prizes", "a")["verdict"] == "AC"


def test_a_limit_that_is_given_stays_exact_and_a_report_shows_both(
    cli, program, edge_cases_only, hurried, no_timings
):
    out = cli("judge", "prizes", program("hang()"), "--time-limit", 7.5).out
    limits = "7.5 s of CPU time and 2080 MB, with extra memory for Python, as on Baekjoon"
    assert f"\nLimits: {limits}\n" in out


@needs("java", "javac", "node")
def test_a_command_gets_its_languages_allowance_and_stack(
    judged, program, tmp_path, edge_cases_only
):
    subprocess.run(["javac", "-d", tmp_path, program(DEEP["java"], "Solution.java")], check=True)
    for words, expected in [
        (["java", "-XX:+UseParallelGC", "-Xmx200m", "-cp", tmp_path, "school.homework.Solution"], (9, 2064)),
        ([shutil.which("node"), program(DEEP["js"], "a.js")], (14, 2048)),
        ([interpreter("pypy3"), program(RIGHT)], (14, 2176)),
        (["env", sys.executable, program(RIGHT)], (4, 1024)),
    ]:  # fmt: skip
        result = judged("prizes", "--", *words)
        assert (result["verdict"], result["time_limit"], result["memory_limit"]) == (
            "AC",
            *expected,
        )


@pytest.mark.parametrize("megabytes", [0, 70])
def test_sticks_above_the_contests_memory_get_a_note(judged, program, megabytes):
    source = f"import time\nheld = b'x' * ({megabytes} * 2**20)\ntime.sleep(0.1)\nprint(1)"
    result = judged(
        "sticks",
        "--tests",
        program("1\n0 0 1 1\n", "a.in"),
        "--",
        "env",
        sys.executable,
        "-c",
        source,
    )
    assert (result["verdict"], result["memory_limit"]) == ("AC", 256)
    assert ["limit of 64 MB" in note for note in result["notes"]] == [True] * bool(megabytes)


@needs("gcc")
def test_a_link_error_is_not_hidden_by_an_old_standard(verdict):
    source = "int absent(void);\nint main(void) { for (int i = 0; i < 1; i++) absent(); }"
    reason = verdict(source, name="a.c")["reason"]
    assert "absent" in reason and "C99" not in reason


@needs("gcc")
def test_a_huge_program_is_built_but_not_kept(verdict, cache_folder):
    assert verdict("int memo[9000][9000] = {{-1}};\n" + C, name="a.c")["verdict"] == "AC"
    assert all(file.stat().st_size < 1000 for file in cache_folder.iterdir())  # the cases


@needs("javac")
@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("풀이.java", "class Gen { public static void main(String[] a) {} }"),
        (
            "a.java",
            'class Debug { long n = 1L << 40; String s = "main"; static void f(String[] a) {} }',
        ),
    ],
    ids=["by the file's name", "by its methods"],
)
def test_the_main_class_is_found_on_any_machine(verdict, monkeypatch, name, other):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC")
    monkeypatch.setenv("LC_ALL", "C")
    source = JAVA.replace("public final class Solution", other + " class 풀이")
    assert verdict(source, name=name)["verdict"] == "AC"


@pytest.mark.parametrize(
    "header", ["", "# coding: cp949\nassert len('풀이'.encode()) == 6\n"], ids=["plain", "declared"]
)
def test_python_in_a_code_page(verdict, header):
    assert verdict(f"{header}# 풀이\n{RIGHT}".encode("cp949"))["verdict"] == "AC"


@needs("javac")
def test_one_java_array_may_take_most_of_the_heap(verdict):
    source = JAVA.replace(
        "class Solution {", "class Solution { static int[] big = new int[36_000_000];"
    )
    assert verdict(source, "--memory-limit", 256, name="a.java")["verdict"] == "AC"
