"""The judge's cases catch every mistake in the catalogue, and shrink it to a few rows."""

from functools import cache

import pytest
from mistakes import EVERY_MISTAKE, failure_check
from plans import groups, made
from support import NAMES, brute, needs, rows_of

from pickorder import problems
from pickorder.judging.tasks.smaller_rows import RowShrinker
from pickorder.problems import cases
from pickorder.problems.validating import first_fault

SEEDS = range(10)
CATALOGUE = [
    pytest.param(file, mistake, marks=needs("g++") if file.endswith(".cpp") else [])
    for file, mistake in EVERY_MISTAKE
]


@cache
def check_without_mistake(name):
    return failure_check(f"{name}.py", [], None)


def shrunk(name, data, fails):
    """Return the input that the judge's shrinker makes of a failing one."""
    problem = problems.find(name)

    def case_of(rows):
        return cases.make_case(problem, rows, contest=False)

    def still_fails(case):
        return case is not None and fails(case.input, case.expected)

    shrinker = RowShrinker(problem.generators(), rows_of(data.decode()), case_of, still_fails)
    shrinker.shrink()
    return case_of(shrinker.rows)


@pytest.mark.parametrize("name", NAMES)
def test_a_program_with_no_mistake_passes(name):
    """Otherwise every mistake would seem to be caught."""
    small, _, _ = groups(name, 0)
    assert not any(check_without_mistake(name)(*test) for test in made(name, small))


@pytest.mark.parametrize(("file", "mistake"), CATALOGUE)
def test_a_mistake_is_caught_on_ten_seeds_and_shrunk(tmp_path, file, mistake):
    name, (fewest, *edits) = file.split(".")[0], EVERY_MISTAKE[file, mistake]
    fails = failure_check(file, edits, tmp_path)
    for seed in reversed(SEEDS):
        small, middle, _ = groups(name, seed)
        tests = made(name, small if fewest else middle)
        failure = next((test for test in tests if fails(*test)), None)
        assert failure, f"seed {seed}"
    data, answer = failure
    if fewest:
        case = shrunk(name, data, fails)
        data, answer, rows = case.input, case.expected, rows_of(case.input.decode())
        assert fails(data, answer) and len(rows) <= fewest + 1
        assert list(map(int, answer.split())) == brute(name, rows)
    assert first_fault(problems.find(name), data) is None
    assert not check_without_mistake(name)(data, answer)


@pytest.mark.parametrize("decimals", range(3, 8))
def test_a_slope_that_is_rounded_to_some_decimals_is_caught(tmp_path, decimals):
    exact = "(y2 - y1) * (x - x1) / (x2 - x1)"
    rounded = f"round((y2 - y1) / (x2 - x1), {decimals}) * (x - x1)"
    fails = failure_check("sticks.py", [exact, rounded], tmp_path)
    small, _, _ = groups("sticks", 0)
    assert any(fails(*test) for test in made("sticks", small))
