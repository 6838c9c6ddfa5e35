"""The cases that the judge tries are few, and come in their order."""

import pytest
from plans import groups, identities
from support import NAMES

from pickorder import problems
from pickorder.problems import cases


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
