"""This package holds the problem "Who Owns the Prize?"."""

from __future__ import annotations

from pickorder.problems.clashes import rows_by_key
from pickorder.problems.prizes.layout import LAYOUT
from pickorder.problems.prizes.solver import prize_winners
from pickorder.problems.problem import Problem
from pickorder.reading.layout import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.problems.generating import Generators
    from pickorder.problems.story import Story


class Prizes(Problem):
    name = "prizes"
    title = "Who Owns the Prize?"
    layout = LAYOUT
    separator = " "
    seconds, megabytes = 4, 1024
    solver = staticmethod(prize_winners)

    def pick(self, table: Table, contest: bool) -> list[int]:
        numbers, *subjects = table.columns
        try:
            return prize_winners(numbers, *subjects)
        except (IndexError, ValueError):  # The numbers are not 1 to n.
            rows = rows_by_key(table)
        # Only their order matters, so ranks can stand in for them.
        # A list would take 10 times more memory.
        ranks = memoryview(bytearray(4 * len(rows))).cast("I")
        for rank, row in enumerate(rows, 1):
            ranks[row] = rank
        return [numbers[rows[rank - 1]] for rank in prize_winners(ranks, *subjects)]

    def generators(self) -> Generators:
        from pickorder.problems.prizes.shapes import GENERATORS

        return GENERATORS

    def story(self, table: Table, answer: list[int], contest: bool) -> Story:
        from pickorder.problems.prizes.reasons import Reasons

        return Reasons(table, answer, contest)


PROBLEM = Prizes()
