"""From times at several sizes to the power of n that they grow with.

A run's time is a start, a lesser part such as the reading, and a main part that grows with a power
of n. Each power gets the curve of that form that lies nearest to the times, and the nearest curve
wins. Distances are between logarithms, since a busy machine can double any run's CPU time.
"""

from collections.abc import Sequence
from itertools import product
from math import exp, log
from typing import NamedTuple

STEEPEST = 4  # the highest power of n that is named
POWERS = 1, 2, 3, STEEPEST, 6  # the last stands for all that is steeper
# Beside the main part, at the largest size that was timed.
LESSER_SHARES = 0, 0.03, 0.06, 0.12, 0.2, 0.3, 0.45
LESSER_POWERS = 0.5, 1  # the first is for a runtime that gains speed as it goes
START_FACTORS = 0.8, 1, 1.25, 1.5  # on the shortest time
PEN = 0.3
HI = 6
B = 0.04
FEWEST = 4  # times
NARROWEST = 4  # the longest time over the shortest
ROUGHEST = 2.2  # a time over the curve's, or the reverse
LEAD, SURE_LEAD = 0.05, 0.6  # of the nearest curve's error over the next one's


class Timing(NamedTuple):
    size: int
    seconds: float


class Growth(NamedTuple):
    power: int
    seconds_at_largest: float


class Curve(NamedTuple):
    power: int
    top: int  # the size at which the main part is 1
    start: float
    lesser_share: float
    lesser_power: float
    seconds: float = 1  # that 1 stands for

    def at(self, size: int) -> float:
        part = size / self.top
        lesser = self.lesser_share * part**self.lesser_power
        return float(self.seconds * (self.start + lesser + part**self.power))

    def strays(self, timings: Sequence[Timing]) -> list[float]:
        return [log(seconds / self.at(size)) for size, seconds in timings]

    def scaled_to(self, timings: Sequence[Timing]) -> "Curve":
        return self._replace(seconds=self.seconds * exp(sum(self.strays(timings)) / len(timings)))

    def error(self, timings: Sequence[Timing]) -> float:
        return (
            sum(stray**2 for stray in self.strays(timings))
            + PEN * self.lesser_share
            + HI * (self.power > 2) * (B + self.lesser_share)
        )


def nearest(timings: Sequence[Timing], power: int) -> Curve:
    top, shortest = timings[-1], min(seconds for _, seconds in timings)
    starts = [shortest / top.seconds * 1.3**step for step in range(-1, 4)]
    shapes = product(starts, LESSER_SHARES, LESSER_POWERS)
    curves = (Curve(power, top.size, *shape).scaled_to(timings) for shape in shapes)
    return min(curves, key=lambda curve: curve.error(timings))


def leader(timings: Sequence[Timing]) -> tuple[Curve, float] | None:
    """With its lead. None if the times are too few or too alike to tell."""
    if len(timings) < FEWEST or timings[-1].seconds < NARROWEST * timings[0].seconds:
        return None
    curves = [nearest(timings, power) for power in POWERS]
    best, second, *_ = sorted(curves, key=lambda curve: curve.error(timings))
    return best, second.error(timings) - best.error(timings)


def is_sure(timings: Sequence[Timing]) -> bool:
    """Then more times would hardly name another power."""
    found = leader(timings)
    return bool(found and found[1] >= SURE_LEAD)


def growth(timings: Sequence[Timing], stalls: Sequence[Timing], largest: int) -> Growth | None:
    """Only if the times lie on the curve, and it leads to each stall."""
    if not (found := leader(timings)):
        return None
    curve, lead = found
    is_rough = max(map(abs, curve.strays(timings))) > log(ROUGHEST)
    if lead < LEAD or is_rough or curve.power > STEEPEST:
        return None
    if any(ROUGHEST * curve.at(stall.size) < stall.seconds for stall in stalls):
        return None
    return Growth(curve.power, max(curve.at(largest), *(stall.seconds for stall in stalls)))
