"""`judge --tests`, and the files that are written for it."""

import errno
import os
import resource
import shutil
import subprocess
from functools import partial

import pytest
from support import COMMAND, EXAMPLES, RIGHT, ROOT, WRONG, needs

from pickorder import saving
from pickorder.exporting import testset
from pickorder.judging.tasks.built_in import BuiltInTask

pytestmark = [pytest.mark.usefixtures("one_core")]

CLEAR = "4\n1 9 0 0 0\n2 0 9 0 0\n3 0 0 9 0\n4 0 0 0 9\n"  # each student wins a subject
TIED = "4\n2 5 5 5 5\n1 5 5 5 5\n3 0 0 9 0\n4 0 0 0 9\n"  # the answer is 1 2 3 4 for both


@pytest.fixture
def folder(tmp_path):
    def fill(files):
        for name, content in files.items():
            path = tmp_path / "tests" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "tests"

    return fill


def test_files_at_any_depth_run_in_natural_order(cli, judged, program, folder):
    tests = folder(
        {
            "a/b/10.in": TIED,
            "a/b/9.in": CLEAR,
            "a/b/9.ans": "1 2 3 4\r\n".encode("utf-16"),
            "z.IN": CLEAR,
            "a.in": CLEAR,
            "a.out": b"\x7fELF, as a compiler leaves it",
            "._a.in": b"\0",
            ".hidden/1.in": "",
            "notes.txt": "",
        }
    )
    (tests / "a/circle").symlink_to(tests)
    assert judged("prizes", program(RIGHT), "--tests", tests)["cases"] == 4
    result = judged("prizes", WRONG, "--tests", tests)
    assert (result["cases"], result["file"], result["gen"]) == (2, str(tests / "a/b/10.in"), None)
    assert f"case 2, {tests / 'a/b/10.in'}\n" in cli("judge", "prizes", WRONG, "--tests", tests).out


def test_a_program_gets_the_judges_format_however_the_file_was_saved(judged, program):
    for file in (ROOT / "tests/inputs/same").iterdir():
        assert judged("prizes", program(RIGHT), "--tests", file)["verdict"] == "AC"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"1.in": TIED, "2.in": CLEAR.replace("9", "101")}, "2.in:2: Korean score is 101"),
        ({"1.in": TIED, "1.ans": "2 1 3 4"}, "1.ans: this is not the answer to 1.in: Korean"),
        ({"1.in": TIED, "1.ans": "1 2 3 4", "1.out": ""}, "1.out: this is not the answer"),
        ({"1.txt": TIED}, "no input with its answer was found here"),
        ({}, "cannot be read: No such file"),
    ],
    ids=range(5),
)
def test_a_faulty_test_is_never_blamed_on_the_program(cli, folder, files, cause):
    code, out, err = cli("judge", "prizes", WRONG, "--tests", folder(files))
    assert (code, out) == (2, "") and cause in err


def test_under_the_contests_rules_any_legal_order_is_an_answer(cli, program, folder):
    tests = folder({"1.in": "2\n0 0 1 0\n5 0 6 0\n", "1.ans": "2 1\n"})
    call = ["judge", "sticks", program("print(1, 2)"), "--tests", tests]
    assert (cli(*call).code, cli(*call, "--rules", "contest").code) == (2, 0)


def test_what_was_saved_runs_again(judged, program, tmp_path):
    first = judged("prizes", WRONG, "--save", tmp_path / "saved")
    assert judged("prizes", WRONG, "--tests", tmp_path / "saved")["input"] == first["input"]


def test_two_judges_that_want_one_name_keep_both_cases(judged, tmp_path, monkeypatch):
    def page_while_the_other_saves(task, case, name, card):
        if name == "prizes-1.in":
            (tmp_path / name).write_text("the other's")
        return name.encode()

    monkeypatch.setattr(BuiltInTask, "page_of", page_while_the_other_saves)
    result = judged("prizes", WRONG, "--save", tmp_path)
    saved = {file.name: file.read_text() for file in tmp_path.iterdir()}
    assert saved == {
        "prizes-1.in": "the other's",
        "prizes-2.in": result["input"],
        "prizes-2.ans": result["expected"],
        "prizes-2.html": "prizes-2.in",
    }


@pytest.mark.parametrize("step", [(testset, "make_case"), (saving, "claim")], ids=lambda s: s[1])
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "full"), KeyboardInterrupt()], ids=repr)
def test_a_suite_that_fails_halfway_blocks_no_retry(cli, tmp_path, monkeypatch, step, error):
    monkeypatch.setattr(testset, "large_cases", lambda problem, seed: [])
    calls, real = iter(range(5, -1, -1)), getattr(*step)

    def failing_once(*args):
        if next(calls, None) == 0:
            raise error
        return real(*args)

    monkeypatch.setattr(*step, failing_once)
    assert cli("gen", "prizes", "--suite", tmp_path).code in (2, 130)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    assert cli("gen", "prizes", "--suite", tmp_path).code == 0


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "print(' ' * 10**5)\n" + RIGHT),
        pytest.param(
            "a.c", "char big[99999] = {1}; int main(void) { return big[1]; }", marks=needs("gcc")
        ),
    ],
    ids=["running", "building"],
)
def test_a_disk_that_takes_no_more_is_no_verdict(program, name, source):
    call = [*COMMAND, "judge", "prizes", program(source, name), "--tests", EXAMPLES / "prizes.txt"]
    quota = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (50_000, 50_000))
    result = subprocess.run(call, capture_output=True, text=True, preexec_fn=quota)
    assert (result.returncode, result.stdout) == (2, "") and "temporary files" in result.stderr


def test_a_full_disk_is_no_verdict(cli, monkeypatch):
    full = shutil.disk_usage(".")._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: full)
    code, out, err = cli("judge", "prizes", WRONG)
    assert (code, out) == (2, "") and os.strerror(errno.ENOSPC) in err
