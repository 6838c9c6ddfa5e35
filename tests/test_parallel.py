"""Runs side by side give the verdict that they would give one after another."""

import sys

import pytest
from support import RIGHT

from pickorder import problems
from pickorder.judging import parallel, shrinking
from pickorder.problems import cases

INPUTS = [
    problems.find("prizes").input_text(recipe.rows()).decode()
    for recipe in cases.edge_cases(problems.find("prizes"))
]
READ = "import io, os, sys, time\ntext = sys.stdin.read()\nsys.stdin = io.StringIO(text)\n"


@pytest.fixture
def company(tmp_path):
    """Code that sets `others`: whether another run of the program is alive beside this one."""
    (folder := tmp_path / "runs").mkdir()
    return f"""{READ}
import psutil
os.mkdir(os.path.join({str(folder)!r}, str(os.getpid())))
time.sleep(0.3)
others = sum(psutil.pid_exists(int(pid)) for pid in os.listdir({str(folder)!r})) > 1
"""


@pytest.mark.slow
def test_the_first_failure_is_reported_although_a_later_one_ends_sooner(verdict, monkeypatch):
    monkeypatch.setattr(shrinking, "SECONDS", 0)
    source = f"{READ}if text == {INPUTS[1]!r}: time.sleep(0.5); exit(7)\n"
    source += f"if text != {INPUTS[0]!r}: exit(8)\n"
    result = verdict(source + RIGHT, "--jobs", 4)
    assert (result["cases"], result["exit_code"], result["input"]) == (2, 7, INPUTS[1])


@pytest.mark.slow
def test_a_source_gets_all_cores_and_a_command_one(judged, verdict, program, company, monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 3)
    monkeypatch.setattr(shrinking, "SECONDS", 0)
    source = company + "assert not others\n" + RIGHT
    command = ["--", sys.executable, program(source)]
    assert verdict(source)["verdict"] == judged("prizes", "--jobs", 3, *command)["verdict"] == "RE"
    assert verdict(source, "--jobs", 1)["verdict"] == judged("prizes", *command)["verdict"] == "AC"


@pytest.mark.slow
@pytest.mark.parametrize("fate", ["while others: pass", "if others: os.kill(os.getpid(), 9)"])
def test_what_the_crowd_may_have_caused_is_tried_alone(verdict, company, fate):
    result = verdict(f"{company}{fate}\n{RIGHT}", "--jobs", 3, "--time-limit", 0.5)
    assert (result["verdict"], result["cases"]) == ("AC", len(INPUTS))


@pytest.mark.slow
def test_a_run_that_outgrows_its_share_of_memory_goes_alone(verdict, company, monkeypatch):
    monkeypatch.setattr(parallel, "SMALLEST_SHARE", 40)
    monkeypatch.setattr(parallel, "free_megabytes", lambda: 0)
    source = f"held = b'x' * (60 * 2**20)\n{company}assert not others\n{RIGHT}"
    assert verdict(source, "--jobs", 3)["verdict"] == "AC"


@pytest.mark.slow
def test_a_slow_start_sends_a_source_alone_and_never_stops_a_command(
    judged, verdict, program, monkeypatch
):
    monkeypatch.setattr(parallel, "PATIENCE", 0.1)
    log = program("", "log")
    source = f"import time\nopen({str(log)!r}, 'a').write('x')\ntime.sleep(0.2)\n{RIGHT}"
    assert judged("prizes", "--", sys.executable, program(source))["verdict"] == "AC"
    assert len(log.read_text()) == len(INPUTS)
    assert verdict(source, "--jobs", 2)["verdict"] == "AC"
    assert len(log.read_text()) > 2 * len(INPUTS)
