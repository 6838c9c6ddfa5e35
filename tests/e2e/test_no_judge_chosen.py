"""Without `--like`, no program fails for the ways of one judge, or for the version of a tool."""

import os
import shutil
from pathlib import Path

import pytest
from packages import ADDS, pair
from support import needs

pytestmark = [pytest.mark.usefixtures("one_core")]

FIRST = pair("1", "1 2\n", "3\n")
NEWER_PYTHON = [
    "match input().split():\n    case a, b:\n        print(int(a) + int(b))\n",
    "from itertools import pairwise\n" + ADDS,
    "def f(a: int | None): pass\n" + ADDS,
    "a, b = map(int, input().split())\nprint(a + b if a < 9 else a + b + (0).bit_count())",
    "try:\n    from itertools import pairwise\nexcept ImportError:\n    print('old')\n" + ADDS,
]
ON_PYPY = "import sys\nON_PYPY = 'PyPy' in sys.version\n"


@needs("pypy3")
@pytest.mark.parametrize("source", NEWER_PYTHON, ids=range(len(NEWER_PYTHON)))
def test_python_that_is_newer_than_pypy(cli, judged, package, program, source):
    assert judged(package(), program(source))["verdict"] == "AC"
    assert cli("run", "sums", program(source), "sums/data/secret/big.in")[:2] == (0, "3000\n")


@needs("pypy3")
def test_a_chosen_judge_has_only_pypy(judged, package, program):
    file = program(ON_PYPY + "assert not ON_PYPY\n" + ADDS)
    result = judged(package(), file)
    assert (result["verdict"], result["language"]) == ("AC", "Python")
    assert "under PyPy, the program gets RE" in result["notes"][-1]
    assert judged("sums", file, "--like", "kattis")["verdict"] == "RE"


@needs("pypy3")
def test_newer_python_that_is_wrong_gets_its_real_verdict(judged, package, program):
    for source in NEWER_PYTHON[:3]:
        assert judged(package(), program(source.replace("print(", "print(1 + ")))["verdict"] == "WA"


@needs("pypy3")
def test_a_program_keeps_the_speed_of_pypy(cli, judged, package, program):
    call = package(), program(ON_PYPY + "while not ON_PYPY: pass\n" + ADDS), "--time-limit", 1
    result = judged(*call)
    assert (result["verdict"], result["language"]) == ("AC", "PyPy")
    assert cli("run", *call, "sums/data/sample/1.in")[:2] == (0, "3\n")


def test_newer_python_earns_its_points(students):
    assert students({"a/sums.py": NEWER_PYTHON[0]}, problems="sums")["a"]["total"] == 100


@pytest.mark.parametrize("source", ["print(int(input()) / 2)", "print int(raw_input()) / 2"])
def test_a_first_line_that_asks_for_python_2(cli, folder, program, source):
    file = program(f"#!/usr/bin/env python2\n{source}\n")
    code, _, err = cli("judge", folder(pair("1", "8\n", "4\n")), file)
    assert code == 2 and "its first line asks for Python 2" in err
    code, out, _ = cli("judge", "tests", file, "--like", "kattis")
    assert code == 1 and "its first line asks for Python 2" in out


@needs("g++")
def test_a_plain_folder_defines_the_macro_and_takes_any_standard(judged, folder, program):
    source = '#include <cstdio>\nvoid f() throw(int) {}\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif\n'
    file = program(
        source + 'int a = 0, b = 0; scanf("%d %d", &a, &b); printf("%d", a + b); }', "a.cpp"
    )
    result = judged(folder(FIRST), file)
    assert (result["verdict"], result["like"]) == ("AC", None)
    assert judged("tests", file, "--like", "kattis")["verdict"] == "CE"


def test_the_limits_of_a_plain_folder_stay_exact(judged, folder, program):
    given = folder(FIRST | {"problem.yaml": "limits: {time_limit: 2, memory: 300}"})
    result = judged(given, program(ADDS))
    assert (result["time_limit"], result["memory_limit"]) == (2, 300)


SORTS = """#include <stdio.h>
#include <stdlib.h>
int cmp(const int *a, const int *b) { return *a - *b; }
int main(void) {
    int v[2];
    for (int i = 0; i < 2; i++) scanf("%d", v + i);
    qsort(v, 2, sizeof *v, cmp);
    printf("%d\\n", v[0] + v[1]);
}
"""


@needs("gcc-15")
def test_c_that_an_older_gcc_takes(judged, package, program, monkeypatch):
    monkeypatch.setenv("CC", os.path.realpath(shutil.which("gcc-15")))
    result = judged(package(), program(SORTS, "a.c"))
    assert result["verdict"] == "AC" and "GCC 14 and later refuse line 7" in result["notes"][-1]
    result = judged("sums", "a.c", "--like", "kattis")
    assert result["verdict"] == "CE" and "incompatible pointer type" in result["reason"]
    reason = judged("cards", program(SORTS + "int f() { return x; }", "b.c"))["reason"]
    assert "undeclared" in reason and "loop" not in reason


@needs("javac-25")
def test_the_main_of_the_public_class_wins(judged, package, program, monkeypatch):
    jdk = Path(shutil.which("javac-25")).resolve().parent
    monkeypatch.setenv("PATH", f"{jdk}{os.pathsep}{os.environ['PATH']}")
    source = "class Helper { public static void main(String[] a) { System.out.println(0); } }\n"
    source += "public class Sum { void main() { var in = new java.util.Scanner(System.in);\n"
    source += "System.out.println(in.nextInt() + in.nextInt()); } }"
    assert judged(package(), program(source, "Sum.java"))["verdict"] == "AC"
