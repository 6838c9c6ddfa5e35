"""From times at a few sizes to the power of n that they grow with."""

from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

STEEPEST = 4  # the highest power of n that is named


class Timing(NamedTuple):
    size: int
    seconds: float


class Growth(NamedTuple):
    power: int
    seconds_at_largest: float


def fit(work: Sequence[Timing]) -> tuple[float, float]:
    """The power of n and the logarithm of its factor."""
    from statistics import linear_regression  # it is slow to import, and few runs need it

    power, scale = linear_regression([log(t.size) for t in work], [log(t.seconds) for t in work])
    return power, scale


def growth(work: Sequence[Timing], stalls: Sequence[Timing], largest: int) -> Growth | None:
    """Only if the times lie on a line of a whole power, and that line leads to each stall."""
    work = work[-4:]
    if len(work) < 3 or work[-1].seconds < 4 * work[0].seconds:
        return None
    power, scale = fit(work)
    strays = max(abs(log(t.seconds) - scale - power * log(t.size)) for t in work)
    whole, last = round(power), work[-1]
    if not 1 <= whole <= STEEPEST or abs(power - whole) > 0.2 + 0.08 * whole or exp(strays) > 1.4:
        return None

    def foreseen(size: int) -> float:
        return float(last.seconds * (size / last.size) ** whole)

    if any(foreseen(stall.size) < stall.seconds / 2 for stall in stalls):
        return None
    return Growth(whole, max(foreseen(largest), *(stall.seconds for stall in stalls)))
