"""The built-in problems are found here by name, and solved from a file's bytes or from rows."""

from __future__ import annotations

from pickorder.errors import InputError
from pickorder.problems.problem import Problem as Problem
from pickorder.reading.layout import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import SupportsIndex

# Each problem's folder maps to the other name that the problem answers to.
ALIASES = {"cards": "compass", "prizes": "prize", "sticks": "artur"}

RULES = ("statement", "contest")

LARGEST_TO_SECOND_GUESS = 8 * 2**20  # bytes; trying other problems on more would delay a refusal


def find(name: str) -> Problem:
    """Return a problem, importing no other one, and not importlib, which would slow every run."""
    problem: Problem = __import__(f"{__name__}.{name}", fromlist=["PROBLEM"]).PROBLEM
    return problem


def every() -> list[Problem]:
    return [find(name) for name in ALIASES]


def lookup(word: str) -> Problem | None:
    """Return the problem with this name or alias in any letter case, or None."""
    return next((find(names[0]) for names in ALIASES.items() if word.lower() in names), None)


def solve_rows(
    name: str, rows: Iterable[Iterable[SupportsIndex]], contest: bool = False
) -> list[int]:
    from pickorder.reading.python_rows import read

    problem = find(name)
    return problem.solve(read(rows, problem.layout.widened()), contest)


def solve_input(
    problem: Problem,
    data: bytes,
    contest: bool = False,
    extended: bool = False,
    file: str | None = None,
) -> tuple[Table, list[int]]:
    """Return the input's table and its answer. Raise InputError if the input is invalid.

    The error names `file`, and any other problem that the input would suit.
    """
    try:
        table = problem.read(data, extended)
        return table, problem.solve(table, contest)
    except InputError as error:
        error.file = file
        if len(data) <= LARGEST_TO_SECOND_GUESS and not is_off_by_one(error, problem):
            others = [other for other in every() if other is not problem]
            if fitting := [other.name for other in others if fits(other, data, extended)]:
                error.cause += f"; these rows would be valid for {' or '.join(fitting)}"
        raise


def is_off_by_one(error: InputError, problem: Problem) -> bool:
    """Return whether a value is just one too large: an angle of 360 is a slip, not a stick."""
    fields = problem.layout.fields
    return any((error.field, error.value) == (f.name, f.allowed.stop) for f in fields)


def fits(problem: Problem, data: bytes, extended: bool) -> bool:
    try:
        problem.solve(table := problem.read(data, extended))
    except InputError:
        return False
    return not table.notes
