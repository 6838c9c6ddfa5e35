"""Sweep from left to right to learn who blocks whom, then always take the smallest free label.

Idea. Keep the sticks that cross the sweep line sorted from bottom to top. When a stick enters,
note that its lower neighbour blocks it and that it blocks its upper neighbour. A stick is free
once its noted blockers are gone; a heap gives the smallest free label.

Why it is right. Sticks that do not touch keep their order wherever both exist. Neighbours on the
sweep line are always linked by a chain of notes, so every stick is linked to all that block it,
and no note is false. Taking a stick never blocks another, so the smallest free label is always a
safe choice. All entries at an x come before the exits there, because ends count.

Cost. O(n log n) comparisons, all in integers, and at most 2n notes.
"""

from __future__ import annotations

from heapq import heappop, heappush

TYPE_CHECKING = False  # Only a type checker needs what follows, and imports take time.
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    Column = Sequence[int]

LONGEST_PIECE = 500  # Pieces pay off only far beyond the statement's 5,000 sticks.


class Touch(ValueError):
    """The sweep has found two sticks that touch, which is invalid. The args are their indices."""


class Stick:
    """A stick reaches from x1 to x2, and its lowest y at x is (rise * x + base) / run."""

    __slots__ = ("base", "index", "rise", "run", "x1", "x2", "y1", "y2")

    def __init__(self, index: int, x1: int, y1: int, x2: int, y2: int) -> None:
        if (x2, y2) < (x1, y1):
            x1, y1, x2, y2 = x2, y2, x1, y1
        self.index, self.x1, self.y1, self.x2, self.y2 = index, x1, y1, x2, y2
        # A vertical stick is sorted by its lower end, as if it were a point.
        self.run, self.rise = (x2 - x1, y2 - y1) if x1 < x2 else (1, 0)
        self.base = y1 * self.run - self.rise * x1


def removal_order(x1s: Column, y1s: Column, x2s: Column, y2s: Column) -> list[int]:
    above = sweep([Stick(index, *ends) for index, ends in enumerate(zip(x1s, y1s, x2s, y2s))])
    return [free[0] + 1 for free in heaps(above)]


def heaps(above: list[list[int]]) -> Iterator[list[int]]:
    """Yield the heap of free sticks before each move. The move takes the heap's top."""
    blockers = [0] * len(above)
    for blocked in above:
        for stick in blocked:
            blockers[stick] += 1
    free = [stick for stick, count in enumerate(blockers) if count == 0]  # A sorted list is a heap.
    while free:
        yield free
        for stick in above[heappop(free)]:
            blockers[stick] -= 1
            if blockers[stick] == 0:
                heappush(free, stick)


def sweep(sticks: list[Stick], line: SweepLine | None = None) -> list[list[int]]:
    """Return, for each stick, the sticks that it is noted to block."""
    above: list[list[int]] = [[] for _ in sticks]
    line = line or SweepLine()
    # The sort is stable, so at each x the entries stay ahead of the exits.
    events = [(s.x1, True, s) for s in sticks] + [(s.x2, False, s) for s in sticks]
    for x, enters, stick in sorted(events, key=lambda event: event[0]):
        if enters:
            crossing, at = line.around(x, stick.y1)
            if at > 0:
                lower = crossing[at - 1]
                if converge(lower, stick):
                    raise Touch(lower.index, stick.index)
                above[lower.index].append(stick.index)
            if at < len(crossing):
                upper = crossing[at]
                if gap(stick, upper, x) <= 0 or converge(stick, upper):
                    raise Touch(stick.index, upper.index)
                above[stick.index].append(upper.index)
            crossing.insert(at, stick)
        else:
            crossing, at = line.around(x, stick.y1 + stick.rise)
            del crossing[at]
            # The leftmost touch is at an entry or between neighbours, so test each new pair.
            if 0 < at < len(crossing) and converge(crossing[at - 1], crossing[at]):
                raise Touch(crossing[at - 1].index, crossing[at].index)
    return above


class SweepLine:
    """The line holds its sticks from bottom to top, in pieces so an insertion shifts only a few."""

    def __init__(self) -> None:
        self.pieces: list[list[Stick]] = [[]]
        self.borders: list[Stick] = []  # the lowest stick of each piece but the first

    def around(self, x: int, y: int) -> tuple[list[Stick], int]:
        """Return a piece that holds the sticks next to this point, and the point's place in it."""
        index = count_below(self.borders, x, y)
        piece = self.pieces[index]
        if len(piece) > LONGEST_PIECE:
            half = len(piece) // 2
            self.pieces[index : index + 1] = piece[:half], piece[half:]
            self.borders.insert(index, piece[half])
            return self.around(x, y)
        at = count_below(piece, x, y)
        while at + 2 > len(piece) and index < len(self.borders):  # Include the next stick too.
            piece += self.pieces.pop(index + 1)
            del self.borders[index]
        return piece, at


def count_below(crossing: list[Stick], x: int, y: int) -> int:
    """Return how many of these sorted sticks pass strictly below this point."""
    low, high = 0, len(crossing)
    while low < high:
        middle = (low + high) // 2
        stick = crossing[middle]
        if stick.rise * x + stick.base < y * stick.run:
            low = middle + 1
        else:
            high = middle
    return low


def gap(lower: Stick, upper: Stick, x: int) -> int:
    """Return the vertical distance between two sticks at x, times both their runs."""
    top = lower.rise * x + lower.base if lower.x1 < lower.x2 else lower.y2
    return (upper.rise * x + upper.base) * lower.run - top * upper.run


def converge(lower: Stick, upper: Stick) -> bool:
    """Return whether two neighbours have met by the time that the first of them ends."""
    return gap(lower, upper, lower.x2 if lower.x2 < upper.x2 else upper.x2) <= 0
