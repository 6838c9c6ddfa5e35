"""An interaction needs pipes that reach from one launcher to another."""

from pathlib import Path

import pytest

WRONG = (Path(__file__).parents[3] / "examples/wrong_guess.py").read_text()
RIGHT = WRONG.replace("low = guess ", "low = guess + 1 ")
UNFLUSHED = "import sys\nprint(500)\nsys.stdin.readline()"


@pytest.fixture
def talk(judged):
    def call(name, source, seconds="20"):
        tests = "--tests", "guess/2.in"
        return judged(name, source, "--time-limit", seconds, problem="guess", tests=tests)

    return call


def test_the_verdicts_and_the_dialogue(talk):
    assert talk("right.py", RIGHT)["verdict"] == "AC"
    wrong = talk("wrong.py", WRONG)
    assert wrong["verdict"] == "WA" and wrong["dialogue"].startswith(">500\n<higher\n>750\n")
    crash = talk("crash.py", "print(500, flush=True)\ninput()\n1 / 0")
    assert (crash["verdict"], crash["finding"]["line"]) == ("RE", 3)


def test_a_missing_flush_is_named_long_before_the_limit(talk):
    found = talk("unflushed.py", UNFLUSHED, seconds="10000")
    assert found["verdict"] == "TLE" and "flush=True" in found["hints"][0]["message"]
