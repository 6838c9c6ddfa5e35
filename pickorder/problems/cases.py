"""The test cases of the built-in problems are made and put in order here.

That covers the judge's plan, the input that `gen` prints, and a case that another process makes.
"""

import gc
import marshal
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from pickorder import problems
from pickorder.errors import Refusal
from pickorder.problems.generating import Row, ShapesBySize
from pickorder.problems.problem import Problem
from pickorder.wording import quoted


class Solved(NamedTuple):
    input: bytes
    expected: bytes


def make_case(problem: Problem, rows: Sequence[Row], contest: bool) -> Solved:
    """Return the rows as an input with its answer. Raise InputError if they are not valid."""
    data = problem.input_text(rows)
    answer = problem.solve(problem.read(data), contest)
    return Solved(data, problem.output_text(answer))


@dataclass(frozen=True)
class Recipe:
    """A recipe makes its case on demand, since all cases at once would fill the memory."""

    name: str  # a shape, or "edge"
    size: int
    rows: Callable[[], list[Row]]
    command: str | None = None  # the `gen` command that makes it
    seed: int | None = None


def edge_cases(problem: Problem) -> list[Recipe]:
    return [
        Recipe("edge", len(rows), partial(list, rows)) for rows in problem.generators().edge_cases
    ]


def generated(problem: Problem, shape: str, size: int, seed: int) -> Recipe:
    command = f"pickorder gen {problem.name} --shape {shape} -n {size} --seed {seed}"
    rows = partial(problem.generators().rows, shape, size, seed)
    return Recipe(shape, size, rows, command, seed)


def of_every_shape(problem: Problem, sizes: Sequence[int], seed: int) -> list[Recipe]:
    return [
        # A size may recur, and then needs another seed.
        generated(problem, shape, size, 100 * seed + sizes[:at].count(size))
        for at, size in enumerate(sizes)
        for shape in problem.generators().shapes
    ]


def large_cases(problem: Problem, seed: int) -> list[Recipe]:
    landmarks = [generated(problem, *case, seed) for case in problem.generators().landmarks]
    return landmarks + of_every_shape(problem, [problem.layout.count.allowed[-1]], seed)


def of_chosen_shapes(problem: Problem, chosen: ShapesBySize, seed: int) -> list[Recipe]:
    return [
        # A shape may recur, and then needs another seed.
        generated(problem, shape, size, 100 * seed + shapes[:at].count(shape))
        for size, shapes in sorted(chosen.items())
        for at, shape in enumerate(shapes)
    ]


def small_cases(problem: Problem, seed: int) -> list[Recipe]:
    generators = problem.generators()
    chosen, size = dict(generators.more_small_cases), generators.largest_small_size
    chosen[size] = [*generators.shapes, *chosen.get(size, [])]
    return of_chosen_shapes(problem, chosen, seed)


def plan(problem: Problem, seed: int) -> list[Recipe]:
    """Order the cases by size, since small ones run fastest and leave the least to shrink.

    One largest case, the probe, follows the small ones, so a slow program need not climb all sizes.
    """
    generators, most_rows = problem.generators(), problem.layout.count.allowed[-1]
    cases = edge_cases(problem) + small_cases(problem, seed)
    cases += of_chosen_shapes(problem, generators.middle_cases, seed) + large_cases(problem, seed)
    cases.sort(key=lambda case: case.size)
    probe = next(case for case in cases if (case.name, case.size) == (generators.probe, most_rows))
    small = [case for case in cases if case.size <= generators.largest_small_size]
    return [*small, probe, *(case for case in cases[len(small) :] if case is not probe)]


def one_input(
    problem: Problem, shape: str | None, size: int, seed: int, extended: bool
) -> Iterator[bytes]:
    """Yield the input that `gen` prints in pieces, as millions of rows would fill the memory."""
    generators, counts = problem.generators(), problem.limits(extended).count
    shape = shape or next(iter(generators.shapes))
    if shape not in generators.shapes:
        raise Refusal(f"{problem.name} has no shape {quoted(shape)}; --list shows its shapes")
    if size not in counts.allowed:
        raise Refusal(f"-n: {counts.out_of_range(size)}")
    rows = generators.stream(shape, size, seed)
    yield b"%d\n" % size
    while piece := problem.lines_of(islice(rows, 10_000)):
        yield piece


def print_case(name: str, shape: str, size: str, seed: str, rules: str) -> None:
    """Write a generated input and its answer to standard output, marshalled."""
    gc.disable()
    problem = problems.find(name)
    rows = generated(problem, shape, int(size), int(seed)).rows()
    case = make_case(problem, rows, rules == "contest")
    sys.stdout.buffer.write(marshal.dumps((case.input, case.expected)))
