"""A bundle runs with nothing installed, on each Python that an online judge may have."""

import subprocess
import sys
from functools import cache

import pytest
from support import BUNDLES, interpreter

from pickorder import problems
from pickorder.exporting.bundle import bundle
from pickorder.problems import cases


@cache
def shaped(name, contest):
    problem = problems.find(name)
    recipes = cases.of_every_shape(problem, [5000], seed=0)
    return [cases.make_case(problem, recipe.rows(), contest) for recipe in recipes]


@pytest.mark.xdist_group("bundle")  # so that the cases are made once
@pytest.mark.parametrize(
    "python", [sys.executable, "python3.8", "pypy3"], ids=["own", "3.8", "pypy"]
)
@pytest.mark.parametrize(("name", "contest"), BUNDLES)
def test_every_shape_against_the_solver(program, name, contest, python):
    file = program(bundle(problems.find(name), contest), "main.py")
    command = [interpreter(python), "-I", "-S", file]
    for case in shaped(name, contest):
        assert subprocess.check_output(command, input=case.input, cwd=file.parent) == case.expected
