"""Make a failing case smaller: fewer rows first, then smaller values."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from pickorder.errors import InputError
from pickorder.judging.verdicts import Referee, Trial
from pickorder.problems.cases import make_case
from pickorder.problems.generating import Row

SECONDS = 20  # for all of it
SECONDS_ONCE_SMALL = 5  # a few rows can be read as they are, so the rest is polish
SMALL = 12  # rows


class OutOfTime(Exception):
    pass


def size(rows: list[Row]) -> tuple[int, int, list[Row]]:
    """Only a strictly smaller case is accepted, so shrinking always ends."""
    return len(rows), sum(map(sum, rows)), rows


class Shrinker:
    """`best` is always a valid case on which the program has had the same verdict."""

    def __init__(self, referee: Referee, failure: Trial, on_progress: Callable[[int], None]):
        # A candidate that makes the program hang should not use up the whole budget.
        self.referee = referee.within(min(referee.limits.seconds, 3 * failure.run.seconds + 0.5))
        self.generators = failure.case.problem.generators()
        self.best, self.rows, self.on_progress = failure, failure.case.rows(), on_progress
        self.tried: set[int] = set()
        self.deadline = time.monotonic() + SECONDS

    def shrink(self) -> None:
        with suppress(OutOfTime):
            before = None
            while before is not self.best:
                before = self.best
                self.remove_runs()
                self.attempt(sorted(self.rows))
                for columns in self.generators.scales:
                    self.squeeze(columns)
                if before is self.best:  # the slow pass waits until the quick ones are stuck
                    self.lower_values()

    def attempt(self, rows: list[Row]) -> bool:
        if len(self.rows) <= SMALL:
            self.deadline = min(self.deadline, time.monotonic() + SECONDS_ONCE_SMALL)
        if time.monotonic() > self.deadline:
            raise OutOfTime
        rows = self.generators.mend(rows)
        if (fingerprint := hash(tuple(rows))) in self.tried or size(rows) >= size(self.rows):
            return False
        self.tried.add(fingerprint)
        try:
            case = make_case(self.best.case.problem, rows, self.best.case.contest)
        except InputError:
            return False
        trial = self.referee.trial(case)
        self.deadline += trial.run.waited
        if trial.verdict != self.best.verdict:
            return False
        self.best, self.rows = trial, rows
        self.on_progress(len(rows))
        return True

    def remove_runs(self) -> None:
        length = len(self.rows)
        while length := length // 2:
            start = 0
            while start < len(rows := self.rows):
                if not self.attempt(rows[:start] + rows[start + length :]):
                    start += length

    def values(self, columns: Sequence[int]) -> list[int]:
        return sorted({row[column] for row in self.rows for column in columns})

    def change(self, columns: Sequence[int], new: Callable[[int], int]) -> bool:
        return self.attempt(
            [tuple(new(v) if c in columns else v for c, v in enumerate(r)) for r in self.rows]
        )

    def squeeze(self, columns: Sequence[int]) -> None:
        """Lower all values of a scale at once, in ways that keep their ties or their order."""
        values = self.values(columns)
        ranks = {value: rank for rank, value in enumerate(values)}
        if self.change(columns, lambda _: 0) or self.change(columns, ranks.__getitem__):
            return
        self.change(columns, lambda value: value - values[0])
        while self.change(columns, lambda v: v // 10) or self.change(columns, lambda v: v // 2):
            pass

    def lower_values(self) -> None:
        for columns in self.generators.scales:
            for value in self.values(columns):
                lower(value, partial(self.replace_all, columns))
        for at in range(len(self.rows)):
            for columns in self.generators.scales:
                for column in columns:
                    lower(self.rows[at][column], partial(self.replace_one, at, column))

    def replace_all(self, columns: Sequence[int], old: int, new: int) -> bool:
        return self.change(columns, lambda value: new if value == old else value)

    def replace_one(self, at: int, column: int, old: int, new: int) -> bool:
        rows = list(self.rows)
        rows[at] = (*rows[at][:column], new, *rows[at][column + 1 :])
        return self.attempt(rows)


def lower(value: int, accepts: Callable[[int, int], bool]) -> None:
    """Try the smallest values, then search for a threshold by halving."""
    if any(accepts(value, small) for small in range(min(value, 3))):
        return
    step = value // 2
    while step:
        if accepts(value, value - step):
            value -= step
        step //= 2
