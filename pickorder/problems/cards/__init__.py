"""Compass Card Sales."""

from __future__ import annotations

from pickorder.problems.cards.solver import TURN, sale_order
from pickorder.problems.problem import Problem
from pickorder.reading.layout import Field, Layout

COLOURS = ("red", "green", "blue")
COUNTS = range(1, 100_001)
IDS = range(2**31)


class Cards(Problem):
    name = "cards"
    title = "Compass Card Sales"
    layout = Layout(
        "card",
        Field("number of cards", COUNTS, range(1, 5_000_001)),
        [
            *(Field(f"{c} angle", range(TURN), headers=[c, c[0]]) for c in COLOURS),
            Field("ID", IDS, headers=["id cardid", "cardnumber cardno card#", "card number no"]),
        ],
        key=3,
    )
    separator = "\n"
    seconds, megabytes = 6, 512
    contest_rule = "a lone card that faces one other angle scores 360 in that colour, not 0"
    solver = staticmethod(sale_order)
    solver_takes_contest = True


PROBLEM = Cards()
