"""This brute force follows the statement literally, in O(n^2), and shares no solver code."""

from collections.abc import Sequence
from fractions import Fraction

Point = tuple[int, int]
Stick = Sequence[int]  # x1, y1, x2, y2


def ends(stick: Stick) -> list[Point]:
    """Return a stick's ends, the left one first, or the lower one if the stick is vertical."""
    return sorted([(stick[0], stick[1]), (stick[2], stick[3])])


def lowest_y(stick: Stick, x: int) -> Fraction:
    (x1, y1), (x2, y2) = ends(stick)
    return Fraction(y1) if x1 == x2 else y1 + Fraction((y2 - y1) * (x - x1), x2 - x1)


def blocks(blocker: Stick, pulled: Stick) -> bool:
    """Return whether `blocker` is in the way of `pulled`.

    Sticks that do not touch keep one order over all the x that they share, so one x decides.
    """
    x = max(min(blocker[0], blocker[2]), min(pulled[0], pulled[2]))
    shared = x <= min(max(blocker[0], blocker[2]), max(pulled[0], pulled[2]))
    return shared and lowest_y(blocker, x) < lowest_y(pulled, x)


def answer(rows: Sequence[Stick], contest: bool = False) -> list[int]:
    table = dict(enumerate(rows, 1))
    blockers = {i: {j for j in table if blocks(table[j], table[i])} for i in table}
    order: list[int] = []
    while len(order) < len(table):
        gone = set(order)
        order.append(min(i for i in table if i not in gone and blockers[i] <= gone))
    return order


def side(stick: Stick, point: Point) -> int:
    """Return a number that is positive on one side of the stick's line, and zero on the line."""
    x1, y1, x2, y2 = stick
    return (x2 - x1) * (point[1] - y1) - (y2 - y1) * (point[0] - x1)


def touch(a: Stick, b: Stick) -> bool:
    """Return whether two sticks of any length share a point."""

    def holds_an_end(stick: Stick, other: Stick) -> bool:
        first, last = ends(stick)
        return any(first <= end <= last and side(stick, end) == 0 for end in ends(other))

    def parts_the_ends(stick: Stick, other: Stick) -> bool:
        first, last = ends(other)
        return side(stick, first) * side(stick, last) < 0

    crossing = parts_the_ends(a, b) and parts_the_ends(b, a)
    return crossing or holds_an_end(a, b) or holds_an_end(b, a)
