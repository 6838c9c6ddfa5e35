"""ARTUR."""

from __future__ import annotations

from pickorder.problems.problem import Problem
from pickorder.problems.sticks.solver import removal_order
from pickorder.reading.layout import Field, Layout

COUNTS = range(1, 5001)
SIDE = 10_000

HEADERS = {
    "x1": "x1 startx xstart fromx xfrom ax xa",
    "y1": "y1 starty ystart fromy yfrom ay ya",
    "x2": "x2 endx xend tox xto bx xb",
    "y2": "y2 endy yend toy yto by yb",
}


class Sticks(Problem):
    name = "sticks"
    title = "ARTUR"
    layout = Layout(
        "stick",
        Field("number of sticks", COUNTS, range(1, 200_001)),
        [Field(n, range(SIDE + 1), range(10**9 + 1), headers=[h]) for n, h in HEADERS.items()],
        clash="stick {later} touches stick {earlier} on {place}, but no two sticks may touch",
    )
    separator = " "
    seconds, megabytes = 1, 64
    contest_rule = "any legal order is accepted, not only the smallest"
    solver = staticmethod(removal_order)


PROBLEM = Sticks()
