"""`--like`: a program gets the flags, the macros, the stack and the limits of one judge."""

import json
import shutil

import pytest
from packages import ADDS
from right_programs import PROGRAMS
from support import RIGHT, linux_only, marked, needs

from pickorder.cli import judge_options
from pickorder.judging.building import languages, sites
from pickorder.judging.building.languages import c_systems

pytestmark = [pytest.mark.usefixtures("one_core", "edge_cases_only", "no_shrinking")]
OTHERS = ["kattis", "domjudge"]


def test_the_table_agrees_with_the_option_and_with_the_languages():
    assert tuple(sites.SITES) == judge_options.SITES
    rows = {row.name: row for row in languages.LANGUAGES}
    for site in sites.SITES.values():
        assert {*site.allowances, *site.flags, *site.stand_ins, *site.stand_ins.values()} <= {*rows}
        assert all(standard in rows[name].standards for name, standard in site.standards.items())


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("prizes_deep_recursion.js", marks=needs("node")),
        pytest.param("prizes_needs_the_macro.c", marks=needs("gcc")),
    ],
)
def test_right_on_baekjoon_alone(judged, name):
    assert judged("prizes", PROGRAMS / "by_judge" / name)["verdict"] == "AC"
    for site in OTHERS:
        result = judged("prizes", PROGRAMS / "by_judge" / name, "--like", site)
        assert result["verdict"] in ("RE", "WA") and result["like"] == site
        assert [hint["kind"] for hint in result["hints"]] == ["macro"] * name.endswith(".c")


@needs("gcc")
def test_the_macro_is_no_hint_where_it_only_guards_debugging(judged, package, program):
    source = '#include <stdio.h>\nint main() {\n#ifndef ONLINE_JUDGE\nfputs("", stderr);\n#endif\n'
    result = judged(package(), program(source + "return *(volatile int *)0; }", "a.c"))
    assert (result["verdict"], result["hints"]) == ("RE", [])


@needs("pypy3")
@pytest.mark.parametrize(
    ("site", "language", "seconds", "megabytes"),
    [("baekjoon", "Python", 17, 2080), ("kattis", "PyPy", 5, 1024), ("DOMjudge", "PyPy", 5, 2048)],
)
def test_python_and_the_limits(judged, package, program, site, language, seconds, megabytes):
    program("", "helper.py")
    source = f"import sys, helper\nassert ('PyPy' in sys.version) == {language == 'PyPy'}\n{ADDS}"
    result = judged(package(), program(source), "--like", site)
    assert (result["verdict"], result["language"], result["notes"]) == ("AC", language, [])
    assert (result["time_limit"], result["memory_limit"]) == (seconds, megabytes)


@needs("pypy3")
def test_a_neighbour_hides_nothing_of_pypys_library(judged, package, program):
    program("1 / 0", "random.py")
    assert judged(package(), program("import random\n" + ADDS))["verdict"] == "AC"


def test_without_pypy(cli, program, monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == "pypy3" else which(name))
    out = cli("judge", "prizes", program(RIGHT), "--like", "kattis").out
    assert "Note: Kattis runs Python as PyPy, which is not installed" in out
    _, out, err = cli("grade", "prizes", program(RIGHT), "--like", "kattis", "--json")
    assert json.loads(out)["verdict"] == "AC" and "PyPy, which is not installed" in err


@needs("g++")
def test_a_judge_with_one_standard_tries_no_other(judged):
    file = PROGRAMS / "prizes_needs_cpp17.cpp"
    assert judged("prizes", file, "--like", "domjudge")["language"] == "C++17"
    result = judged("prizes", file, "--like", "kattis")
    assert result["verdict"] == "CE" and "Kattis builds only as C++23" in result["notes"][0]


@linux_only
@needs("g++")
def test_a_compiler_that_lacks_the_judges_standard(judged, package, program, monkeypatch):
    old = (
        '#!/bin/sh\ncase "$*" in *++2b*) echo "unknown -std=gnu++2b"; exit 1;; esac\nexec g++ "$@"'
    )
    (compiler := program(old, "old++")).chmod(0o755)
    monkeypatch.setenv("CXX", str(compiler))
    source = (
        '#include <cstdio>\nint main() { int a, b; scanf("%d%d", &a, &b); printf("%d", a + b); }'
    )
    result = judged(package(), program(source, "a.cpp"))
    assert (result["verdict"], result["language"]) == ("AC", "C++20")
    assert "Kattis uses C++23, which this compiler lacks" in result["notes"][0]


@needs("javac")
@pytest.mark.parametrize(
    ("site", "options"),
    [
        ("baekjoon", ["-DONLINE_JUDGE=1", "-Xmx448m", "-Xss512m"]),
        ("kattis", ["-Xms512m", "-Xmx512m", "-Xss64m"]),
        ("domjudge", ["-Xms384m", "-Xmx384m", "-Xss64m"]),
    ],
)
def test_the_jvm(judged, package, program, site, options):
    given = "java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments()"
    source = f"class A {{ public static void main(String[] a) {{ {given}.forEach(System.out::println); }} }}"
    result = judged(package(), program(source, "A.java"), "--like", site, "--memory-limit", 512)
    assert sorted(o for o in result["got"].split() if o[:3] in ("-DO", "-Xm", "-Xs")) == options


@needs("javac")
def test_on_kattis_only_the_heap_counts(judged, package, program):
    source = "class A { public static void main(String[] a) { byte[][] kept = new byte[460][];\n"
    source += "for (int i = 0; i < 460; i++) kept[i] = new byte[1 << 17];\n"
    source += "var in = new java.util.Scanner(System.in);\n"
    source += "System.out.println(in.nextInt() + in.nextInt() + kept[7][0]); } }"
    result = judged(package({"problem.yaml": "limits: {memory: 70}"}), program(source, "A.java"))
    assert result["verdict"] == "AC" and result["peak_megabytes"] > result["memory_limit"] == 70


@linux_only
@needs("gcc")
def test_an_unlimited_stack(judged, package, program):
    given, start = package({"problem.yaml": "limits: {memory: 64}"}), "#include <stdio.h>\n"
    wide = (
        'int main() { volatile int a[30000000]; scanf("%d%d", a, a + 1); printf("%d", *a + a[1]); }'
    )
    assert judged(given, program(start + wide, "a.c"))["verdict"] == "AC"
    assert judged(given, program(start + wide, "a.c"), "--like", "baekjoon")["verdict"] == "RE"
    endless = "int f(int n) { volatile int a[99] = {n}; return f(n + 1) + a[1]; } // HERE\n"
    result = judged(given, program(endless + "int main() { return f(0); }", "b.c"))
    assert (result["verdict"], result["finding"]["line"]) == ("RE", marked(endless)[0])
    assert "a recursion that never ends" in result["reason"]


MACROS = """#include <cstdio>
int main() {
#ifdef ATCODER
    printf("atcoder ");
#endif
#ifdef ONLINE_JUDGE
    printf("%d", __cplusplus > 202002);
#endif
}"""


@needs("g++")
@pytest.mark.parametrize("site, printed", [("codeforces", "0"), ("atcoder", "atcoder 1")])
def test_the_macros_and_the_standard(judged, package, program, site, printed):
    assert judged(package(), program(MACROS, "a.cpp"), "--like", site)["got"] == printed


@needs("gcc")
@pytest.mark.parametrize("kind, is_noted", [("long", True), ("long long", False)])
def test_a_plain_long_gets_a_note_for_codeforces(judged, package, program, kind, is_noted):
    source = f"#include <stdio.h>\nint main() {{ {kind} sum = 0; int x; /* a long way */\n"
    source += 'while (scanf("%d", &x) == 1) sum += x; printf("%d\\n", (int)sum); }'
    for site in "codeforces", "atcoder":
        result = judged(package(), program(source, "a.c"), "--like", site)
        assert result["verdict"] == "AC"
        assert ("32 bits" in "".join(result["notes"])) == (is_noted and site == "codeforces")


@pytest.mark.parametrize(
    "source, is_noted",
    [
        ("#define long int64_t\nlong sum;", False),
        ("void show(long x) {}\nvoid show(long long x) {}", False),
        ("void show(long x) {}\nvoid other(long long x) {}", True),
    ],
)
def test_a_long_in_a_template_gets_no_note(source, is_noted):
    assert bool(c_systems.on_windows(source)) == is_noted


@needs("g++")
def test_a_missing_atcoder_library_gets_a_hint(judged, package, program):
    for header, kinds in ("atcoder/all", ["atcoder_library"]), ("other/all", []):
        result = judged(package(), program(f"#include <{header}>\nint main() {{}}", "a.cpp"))
        assert [hint["kind"] for hint in result["hints"]] == kinds
