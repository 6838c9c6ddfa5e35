"""Generated cases are chosen here for a test set, and written as `.in` and `.ans` files."""

import os
from collections.abc import Iterator
from pathlib import Path

from pickorder.problems import Problem
from pickorder.problems.cases import (
    Recipe,
    edge_cases,
    large_cases,
    make_case,
    of_every_shape,
    plan,
)
from pickorder.saving import AlreadyExists, save_new


def suite(problem: Problem, seed: int) -> dict[str, Recipe]:
    """Return a test set by file name without the suffix. It has few sizes, to fit an upload."""
    generators = problem.generators()
    small, middle = generators.small_sizes, generators.middle_sizes
    sizes = [*small, *sorted(middle)[1::3]]
    shaped = of_every_shape(problem, sizes, seed) + large_cases(problem, seed)
    groups = {"sample": shaped[:2], "secret": edge_cases(problem) + shaped[2:]}
    return {
        f"{group}/{number:03}-{recipe.name}-{recipe.size}": recipe
        for group, recipes in groups.items()
        for number, recipe in enumerate(recipes, 1)
    }


def secret_tests(problem: Problem, seed: int) -> list[Recipe]:
    """Return every shape at each small and middle size, and every case that the judge runs."""
    generators = problem.generators()
    sizes = [*generators.small_sizes, *generators.middle_sizes]
    tests = edge_cases(problem) + of_every_shape(problem, sizes, seed) + large_cases(problem, seed)
    known = {recipe.command or tuple(recipe.rows()) for recipe in tests}
    judges = plan(problem, seed)
    return tests + [one for one in judges if (one.command or tuple(one.rows())) not in known]


def write_suite(problem: Problem, folder: Path, seed: int, contest: bool) -> int:
    """Write the test set into the folder, and return the number of cases."""
    recipes = {folder / name: recipe for name, recipe in suite(problem, seed).items()}
    for path in [stem.with_suffix(end) for stem in recipes for end in (".in", ".ans")]:
        if os.path.lexists(path):
            raise AlreadyExists(path)

    def files() -> Iterator[tuple[Path, bytes]]:
        for stem, recipe in recipes.items():
            case = make_case(problem, recipe.rows(), contest)
            yield stem.with_suffix(".in"), case.input
            yield stem.with_suffix(".ans"), case.expected

    save_new(folder, files())
    return len(recipes)
