"""The row shrinker makes a built-in problem's case smaller: fewer rows first, then lower values."""

from collections.abc import Callable, Sequence
from functools import partial

from pickorder.errors import InputError
from pickorder.judging.tasks.task import CaseData, TrySmaller
from pickorder.problems.generating import Generators, Row


def size(rows: list[Row]) -> tuple[int, int, list[Row]]:
    """Return the key by which cases are compared.

    Only a strictly smaller case is accepted, so shrinking always ends.
    """
    return len(rows), sum(map(sum, rows)), rows


class RowShrinker:
    """A row shrinker's `rows` are always a valid case that gives the same verdict as the first."""

    def __init__(
        self,
        generators: Generators,
        rows: list[Row],
        case_of: Callable[[list[Row]], CaseData],
        fails: TrySmaller,
    ) -> None:
        self.generators, self.rows, self.case_of, self.fails = generators, rows, case_of, fails
        self.tried: set[int] = set()

    def shrink(self) -> None:
        before = None
        while before is not self.rows:
            before = self.rows
            self.remove_runs()
            self.try_smaller(sorted(self.rows))
            for columns in self.generators.scales:
                self.squeeze(columns)
            if before is self.rows:  # The slow pass waits until the quick ones are stuck.
                self.lower_values()

    def try_smaller(self, rows: list[Row]) -> bool:
        rows = self.generators.mend(rows)
        if has_failed := self.fails(self.candidate(rows)):
            self.rows = rows
        return has_failed

    def candidate(self, rows: list[Row]) -> CaseData | None:
        if (fingerprint := hash(tuple(rows))) in self.tried or size(rows) >= size(self.rows):
            return None
        self.tried.add(fingerprint)
        try:
            return self.case_of(rows)
        except InputError:
            return None

    def remove_runs(self) -> None:
        length = len(self.rows)
        while length := length // 2:
            start = 0
            while start < len(rows := self.rows):
                if not self.try_smaller(rows[:start] + rows[start + length :]):
                    start += length

    def values(self, columns: Sequence[int]) -> list[int]:
        return sorted({row[column] for row in self.rows for column in columns})

    def change(self, columns: Sequence[int], new: Callable[[int], int]) -> bool:
        return self.try_smaller(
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
        return self.try_smaller(rows)


def lower(value: int, accepts: Callable[[int, int], bool]) -> None:
    """Lower a value by trying the smallest ones, and then searching for a threshold by halving."""
    if any(accepts(value, small) for small in range(min(value, 3))):
        return
    step = value // 2
    while step:
        if accepts(value, value - step):
            value -= step
        step //= 2
