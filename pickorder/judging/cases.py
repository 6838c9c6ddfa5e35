"""Which cases are tried, and in which order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median_low

from pickorder.problems import Problem
from pickorder.problems.generating import Row


@dataclass(frozen=True)
class Case:
    name: str  # a shape, or "edge"
    size: int
    rows: Callable[[], list[Row]]  # made on demand: all cases at once would fill memory
    command: str | None = None  # the `gen` command that makes it


def edge_cases(problem: Problem) -> list[Case]:
    return [
        Case("edge", len(rows), partial(list, rows)) for rows in problem.generators().edge_cases
    ]


def generated(problem: Problem, shape: str, size: int, seed: int) -> Case:
    command = f"pickorder gen {problem.name} --shape {shape} -n {size} --seed {seed}"
    return Case(shape, size, partial(problem.generators().rows, shape, size, seed), command)


def of_every_shape(problem: Problem, sizes: Sequence[int], seed: int) -> list[Case]:
    return [
        generated(problem, shape, size, 100 * seed + sizes[:at].count(size))  # a size may recur
        for at, size in enumerate(sizes)
        for shape in problem.generators().shapes
    ]


def large_cases(problem: Problem, seed: int) -> list[Case]:
    landmarks = [generated(problem, *case, seed) for case in problem.generators().landmarks]
    return landmarks + of_every_shape(problem, [problem.layout.count.allowed[-1]], seed)


def plan(problem: Problem, seed: int) -> list[Case]:
    """Small cases first: they run fastest, and leave the least to shrink."""
    sizes = [*problem.generators().small_sizes, *problem.generators().middle_sizes]
    return edge_cases(problem) + of_every_shape(problem, sizes, seed) + large_cases(problem, seed)


def suite(problem: Problem, seed: int) -> dict[str, Case]:
    """A test set by file name, without the ending: a thinned plan that an upload can carry."""
    generators = problem.generators()
    small, middle = generators.small_sizes, generators.middle_sizes
    sizes = [median_low(small), max(small), *sorted(middle)[1::3]]
    shaped = of_every_shape(problem, sizes, seed) + large_cases(problem, seed)
    groups = {"sample": shaped[:2], "secret": edge_cases(problem) + shaped[2:]}
    return {
        f"{group}/{number:03}-{case.name}-{case.size}": case
        for group, cases in groups.items()
        for number, case in enumerate(cases, 1)
    }
