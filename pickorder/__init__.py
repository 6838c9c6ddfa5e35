"""Pickorder has exact solvers for three contest problems that each ask for an order of picking.

The names in `__all__` are public. Every module below this one is internal.
"""

from __future__ import annotations

from pickorder.errors import InputError
from pickorder.problems import RULES, solve_rows

# Importing `typing` for this name would cost more than solving most inputs.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Literal, SupportsIndex

__version__ = "1.1.0"
__all__ = ["InputError", "prize_winners", "removal_order", "sale_order"]


def sale_order(
    cards: Iterable[Iterable[SupportsIndex]],
    *,
    rules: Literal["statement", "contest"] = "statement",
) -> list[int]:
    """Return the IDs of `(red, green, blue, id)` cards in their order of sale (Compass Card Sales).

    >>> sale_order([(42, 5, 5, 1), (90, 5, 5, 2), (110, 5, 5, 3), (300, 5, 5, 4)])
    [2, 1, 4, 3]

    A lone card that faces one other angle scores 0 there by the statement, 360 in the contest:

    >>> deck = [(0, 0, 0, 3), (10, 10, 10, 2), (10, 10, 10, 1)]
    >>> sale_order(deck), sale_order(deck, rules="contest")
    ([3, 2, 1], [2, 3, 1])

    Raise InputError for a value out of range or a repeated ID.
    """
    if rules not in RULES:
        raise ValueError(f"rules is {rules!r}, but must be 'statement' or 'contest'")
    return solve_rows("cards", cards, contest=rules == "contest")


def prize_winners(students: Iterable[Iterable[SupportsIndex]]) -> list[int]:
    """Return the winners among `(number, korean, english, math, science)` rows.

    This solves "Who Owns the Prize?".

    >>> prize_winners([(1, 90, 99, 0, 0), (2, 90, 80, 0, 0), (3, 0, 0, 0, 7), (4, 0, 0, 0, 0)])
    [1, 2, 3, 4]

    Raise InputError for a value out of range, a repeated number or fewer than four students.
    """
    return solve_rows("prizes", students)


def removal_order(sticks: Iterable[Iterable[SupportsIndex]]) -> list[int]:
    """Return the smallest legal order of `(x1, y1, x2, y2)` sticks, labelled from 1 (ARTUR).

    >>> removal_order([(0, 5, 4, 5), (4, 0, 4, 3), (9, 9, 9, 9)])
    [2, 1, 3]

    Raise InputError for a value out of range or two sticks that touch:

    >>> removal_order([(0, 0, 4, 4), (0, 4, 4, 0)])
    Traceback (most recent call last):
    pickorder.InputError: row 2: stick 2 touches stick 1 on row 1, but no two sticks may touch
    """
    return solve_rows("sticks", sticks)
