"""No mark is lost: not to a second grading, a crash or Ctrl-C. Nor does a stale one stay."""

import os
import signal
import subprocess

import pytest
from classes import MULTIPLIES, RIGHT, SAMPLE_ONLY, in_folder, table_in
from packages import ADDS, pair, write_files
from support import COMMAND, WRONG, linux_only, needs, wait_for

from pickorder.errors import Refusal
from pickorder.grading.earlier_table import replace_table
from pickorder.judging.building.builds import Build
from pickorder.judging.results import result_cache
from pickorder.judging.system.launcher_pool import LauncherPool
from pickorder.judging.system.runs import Run

pytestmark = [linux_only, needs("bwrap")]


def program_runs(launches):
    return sum(launch.has_new_folder for launch in launches)


def test_only_a_new_program_is_run(students, launches):
    files = {"ann/a.py": SAMPLE_ONLY, "ann/b.py": MULTIPLIES, "bo/sums.py": "print("}
    first = students(files, "--save", "back")
    launches.clear()
    assert students({}, "--save", "back") == first
    assert students({"cy/other.py": SAMPLE_ONLY}, "--points", "1,1")["cy"]["total"] == 1
    assert students({}, problems="./sums,products/") and not launches
    assert students({"di/sums.py": ADDS, "di/products.py": MULTIPLIES})["di"]["total"] == 200
    assert program_runs(launches) == 2  # the cases of sums


def test_twins_are_run_once(students, launches):
    rows = students({f"{n}/mine{n}.py": ADDS for n in range(4)}, problems="sums")
    assert [row["total"] for row in rows.values()] == [100] * 4 and program_runs(launches) == 2


def test_the_same_holds_for_a_row_for_each_program(graded, launches, tmp_path):
    first = graded({"a.py": WRONG.read_text()})["a.py"]
    launches.clear()
    again = graded({}, "--save", "back")["a.py"]
    assert not launches and again | {"saved": []} == first and len(again["saved"]) == 4
    assert graded({"a.py": "print("})["a.py"]["verdict"] == "CE"


def test_without_a_sandbox_a_neighbour_may_have_changed(graded):
    for part, verdict in ("1 / 0", "RE"), ("print(0)", "WA"):
        rows = graded({"a.py": "import b", "b.py": part}, "--no-sandbox")
        assert rows["a.py"]["verdict"] == verdict


def test_other_terms_give_a_new_mark(students, package, tmp_path, monkeypatch):
    def verdict(files, *options):
        return students(files, *options, problems="sums")["ann"]["sums"]

    (tmp_path / "lib").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "lib"))
    files = {"ann/a.py": "import part", "ann/part.py": "import course\n" + ADDS}
    assert verdict(files, "--no-sandbox") == "RE"
    (tmp_path / "lib/course.py").write_text("table = b'x' * 2**26")
    assert verdict({}, "--no-sandbox") == "AC"
    assert verdict({}, "--no-sandbox", "--memory-limit", 30) == "MLE"
    assert verdict({"ann/part.py": SAMPLE_ONLY}) == "WA"
    package(pair("data/secret/big", "0 3\n", "3\n"))
    assert verdict({}) == "AC"
    before = (answer := tmp_path / "sums/data/secret/big.ans").stat()
    answer.write_text("4\n")
    os.utime(answer, ns=(before.st_atime_ns, before.st_mtime_ns))  # as from a zip with fixed dates
    assert verdict({}) == "WA"
    package({"problem.yaml": "languages: cpp\n"})
    assert verdict({}) == "CE"


def test_another_version_runs_everything_again(students, launches, monkeypatch):
    students({"ann/a.py": ADDS}, problems="sums")
    monkeypatch.setattr(result_cache, "digest_of_code", lambda _: "of another version")
    students({}, problems="sums")
    assert program_runs(launches) == 4


def test_a_cache_that_cannot_keep_them_is_named(students, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "sums/problem.yaml"))
    assert students({"ann/a.pdf": ""}) and "will run everything again" in students.err


@needs("gcc")
def test_a_compiler_that_the_machine_kills_costs_no_points(students, monkeypatch):
    monkeypatch.setattr(Build, "compile", lambda _: Run(exit_code=-9))
    row = students({"ann/sums.c": "int main() {}"})["ann"]
    assert (row["sums"], row["sums_points"]) == ("JE", None) and "was killed" in row["notes"]


def test_a_je_is_not_kept(students, monkeypatch):
    def fail(*_):
        raise Refusal("the disk is full")

    with monkeypatch.context() as broken:
        broken.setattr(LauncherPool, "run", fail)
        assert students(in_folder("ann", RIGHT))["ann"]["sums"] == "JE"
    assert students({})["ann"]["total"] == 200


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_ending_loses_only_what_was_in_progress(students, tmp_path, cache_folder, ending):
    log = tmp_path / "runs.txt"
    notes = "with open({!r}, 'a') as file: file.write('x')\n"
    files = {
        "ann/a.py": notes.format(str(log)) + ADDS,
        "bo/a.py": notes.format(str(tmp_path / "begun")) + "import time; time.sleep(99)",
    }
    write_files(tmp_path / "class", files)
    call = [*COMMAND, "grade", "sums", "class", "--students", "--no-sandbox", "--jobs", "1"]
    with subprocess.Popen([*call, "--csv", "m.csv"], stdout=subprocess.DEVNULL) as process:
        wait_for(tmp_path / "begun")
        process.send_signal(ending)
    if ending == signal.SIGINT:
        assert process.returncode == 130
        assert [(row["student"], row["total"]) for row in table_in("m.csv")] == [
            ("ann", "100"),
            ("bo", ""),
        ]
    (tmp_path / "class/bo/a.py").write_text(ADDS)
    assert (subprocess.run(call, capture_output=True).returncode, log.read_text()) == (0, "xx")


@pytest.mark.parametrize("options", [[], ["--students"]])
def test_an_earlier_table_is_kept(students, cli, tmp_path, options):
    write_files(tmp_path / "class", {"ann/a.py": "print("})
    table = tmp_path / "marks.csv"

    def grade():
        return cli("grade", "sums", "class", "--csv", table.name, *options).err

    assert "kept" not in grade() + grade()
    ours = table.read_bytes()
    for number in 1, 2:
        table.write_text(f"edit {number}")
        table.chmod(0o600)
        assert f"kept as marks-earlier-{number}.csv" in grade() and table.read_bytes() == ours
    kept = sorted(tmp_path.glob("marks-*"))
    assert [file.read_text() for file in kept] == ["edit 1", "edit 2"]
    assert kept[0].stat().st_mode == table.stat().st_mode


def test_a_table_that_cannot_be_kept_is_not_replaced(tmp_path):
    (table := tmp_path / ("m" * 250 + ".csv")).write_text("mine")  # no longer name is possible
    with pytest.raises(Refusal, match="cannot write"):
        replace_table(table, b"new")
    assert table.read_text() == "mine"
