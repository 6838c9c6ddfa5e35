"""What students get back."""

import html
import re
import sys
import zipfile
from pathlib import Path

import pytest
from classes import RIGHT, SAMPLE_ONLY, in_folder
from packages import ADDS, pair
from support import ROOT, WRONG, brute, linux_only, needs, right_unless, rows_of

from pickorder.grading.downloads.hand_ins import Student
from pickorder.grading.feedback import folder_names
from pickorder.judging.reports.paths import without_folders

pytestmark = [linux_only, needs("bwrap"), pytest.mark.usefixtures("one_core")]


def saved(row):
    return {Path(file).name: Path(file).read_text() for file in row["saved"]}


def as_moodle_reads(name):
    """The participant and the file, by the steps of its is_valid_filename_for_import."""
    folder, file = name.split("/")
    _, number, *plugin = folder.split("_", 4)
    assert plugin == ["assignsubmission", "file"] and not file.startswith((".", "~"))
    return int(number), file


@needs("g++")
def test_a_report_has_no_path_and_nothing_to_type(students, few_cases, hurried, tmp_path):
    sources = {
        "wrong.py": WRONG.read_text(),
        "slow.py": right_unless("n > 20", "hang()"),
        "large.py": right_unless("n > 20", "exit(print(0))"),
        "library.py": "import json\ninput()\njson.loads('{')",
        "old.py": "print 1",
        "typo.cpp": "#include <vector>\nint main() { std::vector<int>().push_back(1, 2); }",
        "right.cpp": (ROOT / "benchmarks/baselines/prizes.cpp").read_text(),
        "own.py": "open('/home/ann/input.txt')",
    }
    files = {f"{name.split('.')[0]}/{name}": source for name, source in sources.items()}
    rows = students(files, "--save", "back", problems="prizes")
    for row in rows.values():
        for name, text in saved(row).items():
            for word in "pickorder", "submitted", "/usr/", "/tmp/", sys.prefix, "--item", ".md":
                assert word not in text, (name, word)
        assert not re.search(r"\s--[a-z]", saved(row)["report.txt"])
    files = saved(rows["wrong"])
    assert list(files) == ["report.txt", "report.html", "prizes.in", "prizes.ans", "prizes.html"]
    assert list(map(int, files["prizes.ans"].split())) == brute(
        "prizes", rows_of(files["prizes.in"])
    )
    assert "the smaller number wins" in files["report.txt"] and "draw(" in files["prizes.html"]
    assert "at library.py, line 3:" in saved(rows["library"])["report.txt"]
    assert "open('/home/ann/input.txt')" in saved(rows["own"])["report.txt"]
    assert "slow: 70 of 100 points" in saved(rows["slow"])["report.txt"]
    assert saved(rows["slow"])["prizes.in"].startswith("200000\n")


def uncompiled(name, source, line, cause, *tools):
    return pytest.param(name, source, line, cause, marks=needs(*tools), id=f"{name} {line}")


@pytest.mark.parametrize(
    ("name", "source", "line", "cause"),
    [
        uncompiled("a.py", "n = 1\nif n:\nprint(n)\n", 3, "IndentationError"),
        uncompiled("a.py", 'raise ValueError("a"\n', 1, "SyntaxError"),
        uncompiled("a.js", '\nthrow new Error("x"));\n', 2, "SyntaxError", "node"),
        uncompiled(
            "a.c", 'int error(int x) {\nreturn "Error: ";\n}\nint y = z;', 4, "line 4", "gcc"
        ),
        uncompiled(
            "a.cpp",
            "#include <algorithm>\nstruct P {} p[2];\nint main() {\nstd::sort(p, p + 2);\n}",
            4,
            "line 4: no match",
            "g++",
        ),
        uncompiled(
            "a.rs",
            'use std::io::Error;\nfn main() {\nlet x: i32 = "";\n}',
            3,
            "error[E0308]",
            "rustc",
        ),
        uncompiled(
            "a.go", "package main\nfunc main() {\nf()\nvar e error = 1\n}", 3, "undefined: f", "go"
        ),
    ],
)
def test_a_compile_error_comes_with_its_cause_and_its_line(students, name, source, line, cause):
    row = students({f"ann/{name}": source}, "--save", "back", problems="sums")["ann"]
    page = html.unescape(saved(row)["report.html"])
    assert cause in re.search('class="stressed">(.*)', page)[1]
    assert f"line {line}:</p>\n<pre><code>{source.splitlines()[line - 1]}<" in page


@pytest.mark.parametrize("options", [[], ["--show-tests"]])
def test_a_crash_after_the_first_failure_has_its_line_too(students, options):
    source = "a, b = input().split()\nif a == '1': print(0)\nelse: raise KeyError(a + b + 'secret')"
    row = students({"ann/a.py": source}, "--save", "back", *options, problems="sums")["ann"]
    first, second = Path("sums/data/secret/big.in").read_text().split()
    for name in "report.txt", "report.html":
        earlier, later = saved(row)[name].split("It also crashes in secret")
        assert "WA: wrong answer" in earlier and "KeyError" in later and "line 3:" in later
        assert (f"{first}{second}secret" in later) == bool(options)


def test_the_other_rules_are_named_in_words(students, edge_cases_only, cli):
    source = cli("bundle", "cards", "--rules", "contest").out
    report = saved(students({"ann/a.py": source}, "--save", "back", problems="cards")["ann"])
    assert "would be right by the contest's rules" in report["report.txt"]


def test_a_package_keeps_its_place_and_its_notes_but_a_case_keeps_its_paths(
    students, package, tmp_path
):
    package(pair("data/secret/big", "1 1\r\n", "/usr/bin/two\n"))
    row = students(
        {"ann/a.py": ADDS}, "--save", "back", "--show-tests", problems=tmp_path / "sums"
    )["ann"]
    report = saved(row)["report.txt"]
    assert "on case 2, secret/big.in" in report and 'expected "/usr/bin/two"' in report
    assert "Windows line ends" in students.err and "Windows line ends" not in report


def test_a_shared_mark_shows_no_other_students_name(students):
    rows = students(
        {f"{n}/by_{n}.py": "1 / 0" for n in ("ann", "bo")}, "--save", "b", problems="sums"
    )
    for own, other in ("ann", "bo"), ("bo", "ann"):
        report = saved(rows[own])["report.txt"]
        assert f"at by_{own}.py, line 1" in report and f"by_{other}" not in report


def test_the_zip_for_moodle_follows_each_grading(students, tmp_path):
    def packed():
        with zipfile.ZipFile(tmp_path / "class/back/moodle-feedback.zip") as archive:
            return {
                as_moodle_reads(name): archive.read(name).decode() for name in archive.namelist()
            }

    ann, bo = "Ann_B_12_assignsubmission_file_", "김철수_7_assignsubmission_onlinetext"
    files = {f"{ann}/sums.py": SAMPLE_ONLY, f"{bo}/onlinetext.html": "", "late/a.pdf": ""}
    students(files, "--save", "class/back", "--show-tests")
    names = {(12, "report.txt"), (12, "sums.in"), (12, "sums.ans"), (7, "report.txt")}
    assert set(packed()) == names | {(12, "report.html"), (7, "report.html")}
    assert packed()[7, "report.txt"].startswith("\ufeff김철수: not marked")
    rows = students(in_folder(ann, RIGHT), "--save", "class/back")
    assert len(rows) == 3 and len(packed()) == 4 and "200 of 200" in packed()[12, "report.txt"]
    assert {file.stem for file in (tmp_path / "class/back/Ann_B_12").iterdir()} == {"report"}


def test_a_report_that_cannot_be_saved_costs_no_mark(students, cli, tmp_path):
    students({"ann/a.pdf": "", "bo/a.pdf": ""})
    (tmp_path / "back/ann/report.txt").mkdir(parents=True)
    code, out, err = cli("grade", "sums", "class", "--students", "--save", "back", "--csv", "m.csv")
    assert code == 2 and "2 students" in out and "back/ann/report.txt" in err
    assert (tmp_path / "back/bo/report.txt").exists() and (tmp_path / "m.csv").exists()


def test_each_student_has_a_folder_of_their_own():
    names = ["..", "a/../b", "Kim", "kim", "a:b", "ab", "가" * 200]
    folders = list(folder_names(list(map(Student, names))))
    assert folders == ["student", "a..b", "Kim", "kim (2)", "ab", "ab (2)", "가" * 50]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ('File "/home/Ann Lee/env/lib/a.py", line 1', 'File "a.py", line 1'),
        ("at file:///var/x/a.mjs:3", "at a.mjs:3"),
        (r"C:\Users\ann\a.cpp:3: error", "a.cpp:3: error"),
        ("n/2/k + (a)/b/c, https://a/b/c", "n/2/k + (a)/b/c, https://a/b/c"),
    ],
)
def test_only_the_folders_of_a_full_path_are_taken_out(monkeypatch, text, left):
    monkeypatch.setenv("HOME", "/home/Ann Lee")
    assert without_folders(text) == left
