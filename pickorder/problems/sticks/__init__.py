"""This package holds the problem ARTUR."""

from __future__ import annotations

from pickorder.problems.clashes import Clash
from pickorder.problems.problem import Problem
from pickorder.problems.sticks.layout import LAYOUT
from pickorder.problems.sticks.solver import Touch, removal_order
from pickorder.reading.layout import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.problems.generating import Generators
    from pickorder.problems.story import Story


class Sticks(Problem):
    name = "sticks"
    title = "ARTUR"
    layout = LAYOUT
    separator = " "
    seconds, megabytes = 1, 256  # The statement sets no memory limit.
    highest_power = 2
    contest_megabytes = 64
    contest_rule = "any legal order is accepted, not only the smallest"
    contest_has_many_answers = True
    scripts = "board.js", "tags.js", "waits.js", "view.js", "arrows.js", "lists.js", "method.js"
    solver = staticmethod(removal_order)

    def pick(self, table: Table, contest: bool) -> list[int]:
        try:
            return removal_order(*table.columns)
        except Touch as touch:
            raise Clash(*touch.args) from None

    def generators(self) -> Generators:
        from pickorder.problems.sticks.shapes import GENERATORS

        return GENERATORS

    def story(self, table: Table, answer: list[int], contest: bool) -> Story:
        from pickorder.problems.sticks.reasons import Reasons

        return Reasons(table, answer, contest)


PROBLEM = Sticks()
