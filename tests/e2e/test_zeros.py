"""A 0 is for a program that was judged and failed. Whatever else it may be, the coach decides."""

import shutil

import pytest
from classes import SAMPLE_ONLY, WRONG, in_folder
from packages import ADDS, pair, write_files
from support import linux_only, needs

from pickorder.judging import accepted
from pickorder.judging.judge import Judge

pytestmark = [linux_only, pytest.mark.usefixtures("only_marks")]
C = '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); }\n'
BUSY = "import time\nwhile time.process_time() < {}: pass\n"


def test_work_that_is_not_read(students):
    sent = {
        "text": {"onlinetext.html": f"<pre>{ADDS}</pre>"},
        "word": {"sums.docx": "PK"},
        "r": {"sums.R": "cat(sum(scan('stdin')))"},
        "readme": {"README.md": "See my page."},
        "blank": {"sums.py": ""},
        "rar": {"sums.py": "pass", "final.rar": "Rar!"},
        "notebook": {"sums.py": WRONG, "sums.ipynb": "{}"},
        "pasted": {"sums.py": WRONG, "real.txt": ADDS},
        "renamed": {"sums.py": '{\n "cells": []}'},
        "rich": {"sums.py": "{\\rtf1 print(3)}"},
        "starter": {"sums.py": "pass", "real.docx": "PK"},
        "essay": {"sums.py": WRONG, "report.pdf": "%PDF", "notes.txt": "It adds.", "README.md": ADDS},
        "right": {"sums.py": ADDS, "old.rar": "Rar!"},
        "nothing": {".DS_Store": ""},
    }  # fmt: skip
    files = {k: v for name, own in sent.items() for k, v in in_folder(name, own).items()}
    rows = students(files, problems="sums")
    firm = {"essay": 0, "right": 100, "nothing": 0}
    assert {name: row["total"] for name, row in rows.items()} == dict.fromkeys(sent) | firm
    assert all(list(sent[name])[-1] in rows[name]["notes"] for name in sent.keys() - firm.keys())


def test_a_problem_that_was_left_out_gets_0_unless_a_file_may_be_for_it(students):
    files = {"ann/sums.py": ADDS, "ann/README.md": "", "ann/input.txt": "", "bo/sums.py": ADDS}
    rows = students(files | {"bo/b.pdf": "", "bo/gen.py": WRONG})
    assert [row["products_points"] for row in rows.values()] == [0, None]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a.py": ADDS.encode("utf-16")}, "UTF-16"),
        ({"a.py": "import b", "b.py": ADDS.encode("utf-16")}, "UTF-16"),
        ({"a.py": "import no_such_library\n" + ADDS}, "no_such_library"),
        ({"a.py": "import 도우미", "╡╡┐∞╣╠.py": "def add(): pass"}, "도우미"),
        ({"a.py": "!pip install x\n" + ADDS}, "notebook"),
        pytest.param({"a.c": C.replace("int main", "void main").replace("%d\", a + b", "%d\\n\", a + b")}, "int main", marks=needs("gcc")),
        ({"a.py": "print sum(map(int, raw_input().split()))"}, "Python 2"),
        pytest.param({"a.c": C.replace("scanf", "scanf_s")}, "scanf_s", marks=needs("gcc")),
        pytest.param({"a.cpp": '#include "stdafx.h"\n' + C}, "stdafx.h", marks=needs("g++")),
        pytest.param({"a.cpp": C.replace("int a", "__int64 c; int a")}, "__int64", marks=needs("g++")),
        pytest.param({"a.cpp": C.replace("int main", "void main")}, "void main", marks=needs("g++")),
        pytest.param({"a.c": "#include <conio.h>\n" + C}, "conio.h", marks=needs("gcc")),
        pytest.param({"a.c": '#include "b.h"\n' + C, "b.h": "int b;".encode("utf-16")}, "UTF-16", marks=needs("gcc")),
        pytest.param({"A.java": "import org.junit.Test;\nclass A {}"}, "org.junit", marks=needs("javac")),
        pytest.param({"a.js": "require('prompt-sync')"}, "prompt-sync", marks=needs("node")),
        pytest.param({"a.rs": "use proconio::input;\nfn main() {}"}, "proconio", marks=needs("rustc")),
        pytest.param({"a.go": 'package main\nimport _ "example.org/x"\nfunc main() {}'}, "example.org/x", marks=needs("go")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_a_failure_that_speaks_of_a_machine_is_open_and_is_not_kept(
    students, monkeypatch, files, said
):
    row = students(in_folder("ann", files), "--one-each", problems="sums")["ann"]
    assert row["total"] is None and said in row["notes"]
    judged, result_of = [], Judge.result_of
    monkeypatch.setattr(Judge, "result_of", lambda *args: judged.append(1) or result_of(*args))
    assert students({}, "--one-each", problems="sums")["ann"]["total"] is None and judged


@needs("gcc", "javac")
def test_a_programs_own_fault_is_firm(students):
    sources = {
        "a/a.c": C.replace("a + b", "a + c"),
        "b/a.py": "import math\nmath.sqr(2)",
        "c/A.java": "class A { public static void main(String[] a) { system.out.println(1); } }",
        "d/a.py": "import sys\nprint(\"No module named 'x'\", file=sys.stderr)",
    }
    assert [row["total"] for row in students(sources, problems="sums").values()] == [0] * 4


@needs("gcc")
def test_an_own_header_in_angle_brackets(students):
    files = {
        "src/main.c": "#include <lib/Add.h>\n#include <math.h>\nint main() { return add(); }",
        "inc/lib/add.h": "#include <more.h>",
        "inc/more.h": C.replace("main", "add").replace("printf", "return !printf"),
        "inc/math.h": "#error this is not the one that is meant",
    }
    assert students(in_folder("ann", files), problems="sums")["ann"]["total"] == 100


def test_one_line_names_the_checker_for_all_pes(cli, folder, tmp_path):
    given = folder({"1.in": "1\n", "1.out": "0.333333333\n"}, "third")
    sources = {"a.py": "print(int(input()) / 3)", "b.py": "input(); print(0.333)", "c.py": WRONG}
    write_files(tmp_path / "class", sources)
    out = cli("grade", given, "class", "--students").out
    assert "Left empty: 2 marks (2 PE)" in out
    assert "\nTo settle 2 PEs in third: --checker 1e-3 accepts them all" in out
    assert "2 AC, 1 WA" in cli("grade", given, "class", "--students", "--checker", "1e-3").out


def test_a_tle_is_firm_only_past_twice_a_limit_that_nobody_stated(students, package, monkeypatch):
    monkeypatch.setattr(accepted, "DEFAULT", 0.5)
    package({".timelimit": None}, "unstated")
    slow = "a, b = map(int, input().split())\nif a > 9: exec({!r})\nprint(a + b + {})"
    files = {
        "near/a.py": slow.format(BUSY.format(0.65), 0),
        "far/a.py": slow.format(BUSY.format(9), 0),
        "wrong/a.py": slow.format(BUSY.format(0.65), "(a > 9)"),
    }
    rows = students(files, problems="unstated")
    assert {name: row["total"] for name, row in rows.items()} == {
        "far": 10,
        "near": None,
        "wrong": 10,
    }
    assert "nobody has stated" in rows["near"]["notes"]
    assert students({}, "--time-limit", 0.5, problems="unstated")["near"]["total"] == 10


def test_a_derived_limit_goes_by_the_packages_content(judged, package, program, tmp_path, launches):
    given = package({".timelimit": None, "submissions/accepted/a.py": f"{ADDS}# {tmp_path}"})
    first = judged(given, program(ADDS))["time_limit_source"]
    shutil.copytree(given, "copy", copy_function=shutil.copy)
    (tmp_path / "copy/notes.txt").write_text("new")
    launches.clear()
    assert judged("copy", program(ADDS))["time_limit_source"] == first
    assert sum(launch.has_new_folder for launch in launches) == 2  # the program's own


@pytest.mark.parametrize(
    ("changes", "options", "said"),
    [
        ({"submissions/accepted/0.py": SAMPLE_ONLY}, [], "0.py is not accepted"),
        ({"submissions/accepted/z.py": SAMPLE_ONLY}, [], "z.py is not accepted"),
        (pair("data/secret/new", "1 1\n", "3\n"), [], "fails on secret/new.in with WA"),
        ({"submissions/accepted/a.py": BUSY.format(9)}, ["--time-limit", 0.3], "higher --time-limit"),
    ],
)  # fmt: skip
def test_a_test_that_the_accepted_solution_fails_stops_all(
    cli, package, tmp_path, changes, options, said
):
    given = package({"submissions/accepted/a.py": ADDS} | changes)
    write_files(tmp_path / "class", {"ann/a.py": ADDS})
    code, out, err = cli("grade", given, "class", "--students", "--csv", "m.csv", *options)
    assert (code, out) == (2, "") and said in err and not (tmp_path / "m.csv").exists()


@pytest.mark.parametrize(
    ("solutions", "said"),
    [
        ({}, "not checked, since there is no solution"),
        ({"a.rb": "", "b.py": "import no_such_library"}, "not checked, since no accepted solution runs"),
        ({"a.py": "1 / 0", "b.py": ADDS}, "passes the tests, but not so own/submissions/accepted/a.py"),
        ({"a.py": ADDS, "b.py": "1 / 0"}, "passes the tests, but not so own/submissions/accepted/b.py"),
        ({"a.py": ADDS}, None),
    ],
)  # fmt: skip
def test_tests_that_no_solution_has_tried_are_named(students, package, solutions, said):
    given = package(in_folder("submissions/accepted", solutions), "own")
    assert students({"ann/a.py": ADDS}, problems=given)["ann"]["total"] == 100
    assert said in students.err if said else "not checked" not in students.err
