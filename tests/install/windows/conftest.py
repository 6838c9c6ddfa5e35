import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

TESTS = Path(__file__).parents[2]


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def folder(tmp_path, tmp_path_factory, monkeypatch):
    """The current folder and the temporary one have a space and Korean in their names."""
    here, temporary = tmp_path / "풀이 모음", tmp_path / "임시 폴더"
    shutil.copytree(TESTS.parent / "examples", here)
    temporary.mkdir()
    monkeypatch.chdir(here)
    monkeypatch.setenv("TMPDIR", str(temporary))
    cache = tmp_path_factory.getbasetemp() / "cache"
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(cache))
    return here


@pytest.fixture
def cli(tmp_path):
    """Through pipes, which have the system's code page. No temporary file may stay behind."""

    def call(*words, stdin=""):
        command = [sys.executable, "-m", "pickorder", *words]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True)
        assert "Traceback" not in done.stderr
        assert not list((tmp_path / "임시 폴더").rglob("*")), done.stderr
        return Result(done.returncode, done.stdout, done.stderr)

    return call


@pytest.fixture
def judged(cli):
    """The object that `judge --json` prints for a source, by default on one small case."""

    def call(name, source, *options, problem="prizes", tests=("--tests", "prizes.txt")):
        if source is not None:
            Path(name).write_text(source, encoding="utf-8")  # with CRLF
        code, out, err = cli("judge", problem, name, "--json", *tests, *options)
        assert code in (0, 1), err
        return json.loads(out)

    return call
