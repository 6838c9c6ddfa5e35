"""This is the statement that contestants get."""

from pickorder.problems.statement import Statement, bounds
from pickorder.problems.sticks.layout import LAYOUT

TASK = """
There are $n$ sticks on a table, labelled from $1$ to $n$. Seen from above, each is a line segment,
and no two of them have a point in common.

You have to clear the table, one stick at a time. A stick is moved by sliding it, without turning
it, in the direction of falling $y$ until it has dropped off the table's edge at $y = 0$. On its way
it may not meet any stick that still lies there. Even a meeting of two ends is forbidden.

Find an order in which the table can be cleared. There always is one.
"""
OUTPUT = "Write one line with the $n$ labels, in the order of the moves, with a space between them."
SMALLEST = """
Of all the orders that work, give the one that comes first in lexicographic order: where it first
differs from any other, it has the lower label.
"""
FIRST = """
Stick $1$ cannot go before stick $3$, because their ends would meet at $x = 4$. Nothing is in the
way of sticks $2$ and $3$. So the orders that work are $2, 3, 1$ and $3, 1, 2$ and $3, 2, 1$.
"""


def statement(contest: bool) -> Statement:
    return Statement(
        source="COCI 2015/2016, round 2",
        task=TASK,
        input=f"""
            Line one holds $n$ ({bounds("n", LAYOUT.count)}). Then come $n$ lines, for the sticks
            from $1$ to $n$, with four integers each: the stick's ends are $(x_1, y_1)$ and
            $(x_2, y_2)$, given as $x_1$, $y_1$, $x_2$ and $y_2$
            ({bounds("x_1, y_1, x_2, y_2", LAYOUT.fields[0])}). Either end may come first, and the
            two may be the same point.
        """,
        output=OUTPUT + (" Any order that works is accepted." if contest else SMALLEST),
        samples=[
            [(1, 5, 4, 5), (8, 1, 9, 3), (4, 2, 6, 1)],
            [(1, 7, 6, 9), (4, 3, 9, 6), (0, 4, 3, 1), (7, 0, 7, 3), (11, 2, 11, 2), (8, 8, 12, 5)],
        ],
        first_sample=FIRST,
    )
