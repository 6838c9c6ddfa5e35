"""The command shrinks a failure of each problem. The unit tests try the whole catalogue."""

import json
import subprocess
import sys

import pytest
from mistakes import MISTAKES, planted
from support import ROOT, brute, needs, rows_of

from pickorder import problems
from pickorder.judging.diagnosis.diagnose import Diagnoser
from pickorder.judging.running import shrinking
from pickorder.problems import cases
from pickorder.problems.validating import first_fault


@pytest.mark.parametrize(
    ("file", "mistake", "verdict"),
    [
        ("cards.py", "infinity_is_720", "RE"),
        ("prizes.py", "larger_number_on_ties", "WA"),
        ("sticks.py", "recursion_depth", "RE"),
        pytest.param("sticks.cpp", "32_bit_products", "WA", marks=needs("g++")),
    ],
)
def test_a_mistake_is_caught_and_shrunk(cli, tmp_path, monkeypatch, file, mistake, verdict):
    name, (fewest, *edits) = file.split(".")[0], MISTAKES[file][mistake]
    (tmp_path / file).write_text(planted(file, edits))
    monkeypatch.setattr(Diagnoser, "experiment", lambda *_: None)  # it changes nothing below
    if fewest is None:
        monkeypatch.setattr(shrinking, "SECONDS", 0)
    if file == "sticks.py":  # it keeps all pairs, so on the probe it would earn a TLE or an MLE
        plan = [case for case in cases.plan(problems.find(name), 0) if case.size < 5000]
        monkeypatch.setattr(cases, "plan", lambda *_: plan)
    # The generous limit keeps a busy machine from changing the verdict.
    code, out, _ = cli("judge", name, tmp_path / file, "--json", "--time-limit", 60)
    result = json.loads(out)
    assert (code, result["verdict"]) == (1, verdict)
    assert result["repeats"]
    assert first_fault(problems.find(name), result["input"].encode()) is None
    if fewest:
        rows = rows_of(result["input"])
        assert len(rows) <= fewest + 1
        assert list(map(int, result["expected"].split())) == brute(name, rows)
    # The planted mistake is the cause: without it, the program is right on this case.
    right = [sys.executable, ROOT / f"tests/catalogue/{name}.py"]
    assert subprocess.check_output(right, input=result["input"], text=True) == result["expected"]


def test_cubic_time_is_a_tle_only_once_the_deck_is_large(cli, monkeypatch):
    monkeypatch.setattr(Diagnoser, "experiment", lambda *_: None)
    cubic = ROOT / "tests/catalogue/cards.py"
    result = json.loads(cli("judge", "cards", cubic, "--json", "--time-limit", 0.3).out)
    assert result["verdict"] == "TLE" and len(rows_of(result["input"])) >= 50
