"""This package holds the problem Compass Card Sales."""

from __future__ import annotations

from pickorder.problems.cards.layout import LAYOUT
from pickorder.problems.cards.solver import sale_order
from pickorder.problems.clashes import rows_by_key
from pickorder.problems.problem import Problem
from pickorder.reading.layout import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.problems.generating import Generators
    from pickorder.problems.story import Story


class Cards(Problem):
    name = "cards"
    title = "Compass Card Sales"
    layout = LAYOUT
    separator = "\n"
    seconds, megabytes = 6, 512
    contest_rule = "a lone card that faces one other angle scores 360 in that colour, not 0"
    scripts = (
        "names.js", "figures.js", "dials.js", "spread.js", "labels.js", "view.js", "heap.js",
        "method.js",
    )  # fmt: skip
    solver = staticmethod(sale_order)

    def pick(self, table: Table, contest: bool) -> list[int]:
        reds, greens, blues, ids = table.columns
        try:
            return sale_order(reds, greens, blues, ids, contest)
        except ValueError:
            rows_by_key(table)  # This raises Clash, which names the rows of the repeated ID.
            raise

    def generators(self) -> Generators:
        from pickorder.problems.cards.shapes import GENERATORS

        return GENERATORS

    def story(self, table: Table, answer: list[int], contest: bool) -> Story:
        from pickorder.problems.cards.reasons import Reasons

        return Reasons(table, answer, contest)


PROBLEM = Cards()
