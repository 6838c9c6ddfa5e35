"""The cases that the judge tries: few, in their order, and enough for every known mistake."""

import pytest
from mistakes import EVERY_MISTAKE, failure_check
from support import NAMES, needs

from pickorder import problems
from pickorder.problems import cases

SEEDS = range(10)
MADE = {}
CATALOGUE = [
    pytest.param(file, mistake, marks=needs("g++") if file.endswith(".cpp") else [])
    for file, mistake in EVERY_MISTAKE
]


def groups(name, seed):
    """The plan's edge and small cases, its middle ones and its largest."""
    problem = problems.find(name)
    small, largest = max(problem.generators().small_sizes), problem.layout.count.allowed[-1]
    plan = cases.plan(problem, seed)
    return (
        [case for case in plan if case.size <= small],
        [case for case in plan if small < case.size < largest],
        [case for case in plan if case.size == largest],
    )


def identities(recipes):
    return [recipe.command or tuple(recipe.rows()) for recipe in recipes]


def made(name, recipes):
    """The input and the answer of each case, made only once it is asked for."""
    for recipe, identity in zip(recipes, identities(recipes)):
        if (name, identity) not in MADE:
            case = cases.make_case(problems.find(name), recipe.rows(), contest=False)
            MADE[name, identity] = case.input, case.expected
        yield MADE[name, identity]


@pytest.mark.parametrize("name", NAMES)
def test_there_are_at_most_200_cases_and_none_is_there_twice(name):
    plan = identities(cases.plan(problems.find(name), 0))
    assert len(set(plan)) == len(plan) <= 200


@pytest.mark.parametrize("name", NAMES)
def test_every_shape_is_tried_small_in_the_middle_and_at_the_largest_size(name):
    shapes = set(problems.find(name).generators().shapes)
    for group in groups(name, 0):
        assert {case.name for case in group} - {"edge"} == shapes


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("cards", {20, 50, 130, 400, 1100, 5000}),
        ("prizes", {20, 66, 102, 129, 257, 1001, 1025, 10_001, 32_769, 65_537, 100_001}),
        ("sticks", {20, 50, 130, 260, 1100}),
    ],
)
def test_every_middle_size_and_landmark_is_tried(name, sizes):
    _, middle, _ = groups(name, 0)
    assert {case.size for case in middle} == sizes
    landmarks = problems.find(name).generators().landmarks
    assert set(landmarks) <= {(case.name, case.size) for case in middle}


@pytest.mark.parametrize("name", NAMES)
def test_sizes_rise_but_for_one_largest_case_after_the_small_ones(name):
    problem = problems.find(name)
    plan = cases.plan(problem, 0)
    small, _, largest = groups(name, 0)
    assert set(identities(cases.edge_cases(problem))) <= set(identities(plan))
    probe = plan.pop(len(small))
    assert (probe.name, probe.size) == (problem.generators().probe, largest[0].size)
    sizes = [case.size for case in plan]
    assert sizes == sorted(sizes)


@pytest.mark.parametrize("name", NAMES)
def test_the_seed_decides_the_rows_and_nothing_else(name):
    first, again, other = (cases.plan(problems.find(name), seed) for seed in (1, 1, 2))
    assert identities(first) == identities(again)
    assert [(case.name, case.size) for case in first] == [(case.name, case.size) for case in other]
    assert {case.command for case in first} & {case.command for case in other} == {None}


@pytest.mark.parametrize("name", NAMES)
def test_a_program_with_no_mistake_passes(tmp_path, name):
    """Or else every mistake would seem to be caught."""
    fails = failure_check(f"{name}.py", [], tmp_path)
    small, _, _ = groups(name, 0)
    assert not any(fails(*test) for test in made(name, small))


@pytest.mark.parametrize(("file", "mistake"), CATALOGUE)
def test_a_mistake_is_caught_on_ten_seeds_by_the_smallest_cases_that_can(tmp_path, file, mistake):
    name, (fewest, *edits) = file.split(".")[0], EVERY_MISTAKE[file, mistake]
    fails = failure_check(file, edits, tmp_path)
    for seed in SEEDS:
        small, middle, _ = groups(name, seed)
        recipes = small if fewest else middle
        assert any(fails(*test) for test in made(name, recipes)), f"seed {seed}"


@pytest.mark.parametrize("decimals", range(3, 8))
def test_a_slope_that_is_rounded_to_some_decimals_is_caught(tmp_path, decimals):
    exact = "(y2 - y1) * (x - x1) / (x2 - x1)"
    rounded = f"round((y2 - y1) / (x2 - x1), {decimals}) * (x - x1)"
    fails = failure_check("sticks.py", [exact, rounded], tmp_path)
    small, _, _ = groups("sticks", 0)
    assert any(fails(*test) for test in made("sticks", small))
