"""A class of programs, and the rows that they get."""

import csv
import json
import os
import signal
import subprocess
import time
import unicodedata

import psutil
import pytest
from support import COMMAND, RIGHT, WRONG, brute, linux_only, needs, right_unless, rows_of

from pickorder.grading import screen, tables
from pickorder.grading.downloads.lone_programs import programs_in
from pickorder.grading.student_rows import ProblemMark
from pickorder.judging.building import builds, toolchain
from pickorder.judging.building.languages import ANY_PATTERNS
from pickorder.judging.system.limits import Limits
from pickorder.judging.tasks.built_in import BuiltInTask
from pickorder.judging.verdict import Verdict


def verdicts(row):
    return " ".join(row[key] or "-" for key in ("verdict", "small", "middle", "largest"))


@pytest.mark.usefixtures("no_timings")
def test_each_group_has_its_verdict_and_the_whole_has_judges(graded, judged, hurried):
    sources = {
        "right.py": RIGHT,
        "tiny.py": right_unless("n < 20", "exit(print(0))"),
        "middle.py": right_unless("n == 20", "1 / 0"),
        "slow.py": right_unless("n > 20", "hang()"),
        "both.py": right_unless("n != 20", "exit(print(n < 20 or hang()))"),
        "stuck.py": "hang()",
        "typo.py": "\nprint(1",
    }
    rows = graded(sources, "--time-limit", 20)
    assert {name: verdicts(row) for name, row in rows.items()} == {
        "right.py": "AC AC AC AC",
        "tiny.py": "WA WA AC AC",
        "middle.py": "RE AC RE AC",
        "slow.py": "TLE AC AC TLE",
        "both.py": "WA WA AC TLE",
        "stuck.py": "TLE TLE - -",
        "typo.py": "CE - - -",
    }
    assert rows["middle.py"]["reason"].endswith("ZeroDivisionError: division by zero; line 7")
    assert rows["right.py"]["peak_megabytes"] > 20 and rows["slow.py"]["cpu_seconds"] > 20
    for name in "tiny.py", "middle.py", "both.py", "typo.py":
        assert judged("prizes", f"class/{name}")["verdict"] == rows[name]["verdict"]
    assert not [p for p in psutil.Process().children() if p.name() == "bwrap"]


def test_each_case_is_made_once_even_with_no_cache(graded, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    made, make = [], BuiltInTask.make
    monkeypatch.setattr(BuiltInTask, "make", lambda *args: made.append(id(args[1])) or make(*args))
    graded({f"{n}.py": RIGHT for n in range(3)})
    assert len(made) == len(set(made)) > 3


@linux_only
@needs("gcc")
def test_one_bad_program_stops_no_other(graded, monkeypatch):
    for module in toolchain, builds:
        monkeypatch.setattr(module, "COMPILER_LIMITS", Limits(0.5, 4096))
    monkeypatch.setenv("CXX", "no-such-compiler")
    sources = {
        "a.c": '#include "/dev/ptmx"',  # a terminal that nobody types at
        "b.cpp": "int main() {}",
        "c.py": "while True: print('x' * 9999)",
        "d.py": RIGHT,
    }
    rows = graded(sources)
    assert [row["verdict"] for row in rows.values()] == ["CE", "JE", "OLE", "AC"]
    assert "was stopped" in rows["a.c"]["reason"]
    assert "no-such-compiler, which was not found" in rows["b.cpp"]["reason"]


def test_what_is_handed_back(graded, tmp_path):
    sources = {"kim/main.py": WRONG.read_text(), "lee/main.py": "print("}
    rows = graded(sources, "--save", "class/back", "--csv", "marks.csv")
    folder = tmp_path / "class/back/class/kim/main.py"
    names = ["report.txt", "prizes-1.in", "prizes-1.ans", "prizes-1.html"]
    assert [tmp_path / file for file in rows["kim/main.py"]["saved"]] == [folder / n for n in names]
    report, case, answer, page = ((folder / name).read_text() for name in names)
    assert rows["kim/main.py"]["reason"] in report and "function draw(" in page
    assert list(map(int, answer.split())) == brute("prizes", rows_of(case))
    assert (tmp_path / rows["lee/main.py"]["saved"][0]).read_text().startswith("CE")
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        marks = [(row["program"], row["verdict"]) for row in csv.DictReader(file)]
    assert marks == [("class/kim/main.py", "WA"), ("class/lee/main.py", "CE")]


@linux_only
def test_ctrl_c_keeps_the_rows_so_far(tmp_path):
    (tmp_path / "a.py").write_text("print(")
    (tmp_path / "b.py").write_text("import time; time.sleep(99)")
    words = ["grade", "prizes", ".", "--json", "--csv", "m.csv", "--save", "back", "--jobs", "1"]
    with psutil.Popen([*COMMAND, *words], cwd=tmp_path, stdout=subprocess.PIPE) as process:
        while process.poll() is None and not (tmp_path / "back/a.py/report.txt").exists():
            time.sleep(0.05)
        time.sleep(2)
        children = process.children(recursive=True)
        process.send_signal(signal.SIGINT)
        assert (process.wait(), json.loads(process.stdout.read())["verdict"]) == (130, "CE")
    assert len((tmp_path / "m.csv").read_bytes().splitlines()) == 2
    assert children and not psutil.wait_procs(children, timeout=9)[1]


def test_a_report_that_cannot_be_saved_costs_no_row(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "back/a.py/report.txt").mkdir(parents=True)
    for name in "a.py", "b.py":
        (tmp_path / name).write_text("(")
    code, out, err = cli("grade", "prizes", "a.py", "b.py", "--save", "back")
    assert code == 2 and out.endswith("2 programs: 2 CE\n") and "back/a.py/report.txt" in err
    assert (tmp_path / "back/b.py/report.txt").exists()


def test_the_programs_in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "10.py", "2.C", "a/b/c.go", "a/b/c.h", "a.zip", "._2.C", "__MACOSX/x.py", "a.out":
        (file := tmp_path / "s" / name).parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o755)
    os.symlink("10.py", "s/copy.py")
    folder = tmp_path.joinpath("s").relative_to(tmp_path)
    found = programs_in([folder, folder / "10.py"], None)
    assert [str(hand_in.lone.folder) for hand_in in found.hand_ins] == [
        "s/2.C",
        "s/10.py",
        "s/a/b/c.go",
    ]
    assert (
        programs_in([folder / "a"], None).hand_ins[0].lone.folder == found.hand_ins[2].lone.folder
    )
    others = ["._2.C", "__MACOSX", "a.out", "a.zip", "a/b/c.h", "copy.py (a link)"]
    assert sorted(found.passed_over) == [f"s/{name}" for name in others]
    assert programs_in([folder / "a.out"], None).hand_ins


def test_files_that_are_passed_over_are_named(graded):
    graded({"a.py": "(", "notes\x1b.txt": "", "b.rb": ""})
    assert "Passed over 2 files: class/b.rb, class/notes" in graded.err
    assert "\x1b" not in graded.err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("absent", "there is no such file"),
        ("empty", "there is no program in empty"),
        ("a.py --csv a.py", "is one of the programs"),
        ("a.py --csv empty", "it is a folder"),
        ("a.py --csv absent/m.csv", "cannot write absent/m.csv"),
        ("a.py --save .", "holds the programs"),
        ("a.py --save a.py", "it is not a folder"),
    ],
)
def test_a_wrong_call_is_refused_before_any_run(cli, tmp_path, monkeypatch, words, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.py").write_text("mine")
    code, out, err = cli("grade", "prizes", *words.split())
    assert (code, out) == (2, "") and said in err
    assert (tmp_path / "a.py").read_text() == "mine"


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "a;=1", '";"=1', "\r=1"]
)
@pytest.mark.parametrize("delimiter", ",;")
def test_no_cell_is_a_formula(text, delimiter):
    lines = tables.as_csv([{"program": text, "reason": text}]).decode("utf-8-sig").splitlines()
    cells = [cell.strip() for row in csv.reader(lines, delimiter=delimiter) for cell in row]
    assert len(lines) == 2 and not [c for c in cells if c.startswith(tuple("=+-@"))]


def test_korean_names_in_the_csv_and_the_table():
    names = unicodedata.normalize("NFD", "김철수.c"), "a.c"
    table = tables.as_csv([{"program": name} for name in names])
    assert table == "\ufeffprogram\r\n김철수.c\r\na.c\r\n".encode()
    results = [ProblemMark(Verdict.AC, 100, name, "C") for name in names]
    lines = [line for line, _ in screen.of_programs(results, [], 3, is_narrow=False)]
    assert lines[1].startswith("김철수.c  C ") and lines[2].startswith("a.c       C ")
    assert lines[3] == "2 of 3 programs: 2 AC"


def test_on_a_terminal_the_shared_folder_is_left_out_and_a_reason_has_its_own_line():
    rows = [
        ProblemMark(Verdict.WA, 0, "class/kim/a.c", "C", "why"),
        ProblemMark(Verdict.AC, 100, "class/kang/a.c", "C"),
    ]
    lines = [line for line, _ in screen.of_programs(rows, [], 2, is_narrow=True)]
    assert [line.split()[0] for line in lines[1:4]] == ["kim/a.c", "why", "kang/a.c"]


@pytest.mark.parametrize(
    ("messages", "said"),
    [
        ("a.c: In function 'f':\na.c:3:9: error: expected ';'", "line 3: expected ';'"),
        ("A.java:12: error: cannot find symbol\n1 error", "line 12: cannot find symbol"),
        ("a.c:(.text): undefined reference to `f'\ncollect2: error:", "undefined reference to `f'"),
        ("the compiler was stopped", "the compiler was stopped"),
    ],
)
def test_the_reason_for_a_compile_error(messages, said):
    assert ANY_PATTERNS.first_error(messages) == said
