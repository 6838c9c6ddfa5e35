"""From times at several sizes to the power of n that they grow with.

A run's time is a start, a lesser part such as the reading, and a main part that grows with a power
of n. Each power gets the curve of that form that lies nearest to the times, and the nearest curve
wins. Distances are between logarithms, since a busy machine can double any run's CPU time.
"""

from collections.abc import Sequence
from itertools import product
from math import exp, log
from typing import NamedTuple

from pickorder.judging.results.findings import Growth, Timing

STEEPEST = 4  # the highest power of n that is named
# What is added to each power's error. Noise bends a curve of n² in any way, so a power that is
# rarer in programs has to show more clearly. The last stands for all that is steeper.
HANDICAPS = {1: 0, 1.5: 0.5, 2: 0.1, 2.5: 0.55, 3: 0.45, 3.5: 0.9, STEEPEST: 0.6, 6: 0.6}
LESSER_SHARES = 0, 0.03, 0.06, 0.12, 0.2, 0.3, 0.45  # beside the main part, at the largest size
LESSER_POWER = 0.5  # below 1, since a runtime gains speed as it goes
START_FACTORS = 0.75, 1, 1.3, 1.7, 2.2  # on the shortest time
# The error of a lesser part, by its share. Beside a steep main part, little of it is left.
LESSER_COST, STEEP_LESSER_COST = 0.3, 6
FEWEST = 4  # times
NARROWEST = 4  # the longest time over the shortest
ROUGHEST = 2.2  # a time over the curve's, or the reverse
LEAD, SURE_LEAD = 0.02, 0.6  # of the nearest curve's error over that of one a whole power away
# Slow reading can hide n² up to the largest size that was timed. To call a program linear is to
# call its method good, so that takes more of a lead if the size to foresee is so many times larger.
FAR, LINEAR_LEAD = 4, 0.3


class Curve(NamedTuple):
    power: float
    top: int  # the size at which the main part is 1
    start: float
    lesser_share: float
    seconds: float = 1  # that 1 stands for

    def at(self, size: int) -> float:
        part = size / self.top
        lesser = self.lesser_share * part**LESSER_POWER
        return float(self.seconds * (self.start + lesser + part**self.power))

    def strays(self, timings: Sequence[Timing]) -> list[float]:
        return [log(seconds / self.at(size)) for size, seconds in timings]

    def scaled_to(self, timings: Sequence[Timing]) -> "Curve":
        return self._replace(seconds=self.seconds * exp(sum(self.strays(timings)) / len(timings)))

    def error(self, timings: Sequence[Timing]) -> float:
        cost = LESSER_COST if self.power <= 2 else STEEP_LESSER_COST
        handicap = HANDICAPS[self.power] + cost * self.lesser_share
        return handicap + sum(stray**2 for stray in self.strays(timings))


def nearest(timings: Sequence[Timing], power: float) -> Curve:
    top, shortest = timings[-1], min(seconds for _, seconds in timings)
    starts = [factor * shortest / top.seconds for factor in START_FACTORS]
    shapes = product(starts, LESSER_SHARES)
    curves = (Curve(power, top.size, *shape).scaled_to(timings) for shape in shapes)
    return min(curves, key=lambda curve: curve.error(timings))


def leader(timings: Sequence[Timing]) -> tuple[Curve, float] | None:
    """With its lead. None if the times are too few or too alike to tell."""
    if len(timings) < FEWEST or timings[-1].seconds < NARROWEST * timings[0].seconds:
        return None
    curves = [nearest(timings, power) for power in HANDICAPS]
    best, *others = sorted(curves, key=lambda curve: curve.error(timings))
    rival = next(curve for curve in others if abs(curve.power - best.power) >= 1)
    return best, rival.error(timings) - best.error(timings)


def is_sure(timings: Sequence[Timing]) -> bool:
    """Then more times would hardly name another power."""
    found = leader(timings)
    return bool(found and found[1] >= SURE_LEAD)


def growth(timings: Sequence[Timing], stalls: Sequence[Timing], largest: int) -> Growth | None:
    """Only if the times lie on the curve, and it leads to each stall."""
    if not (found := leader(timings)):
        return None
    curve, lead = found
    is_rough = sorted(map(abs, curve.strays(timings)))[-2] > log(ROUGHEST)  # one may be unlucky
    is_bold = curve.power == 1 and largest > FAR * curve.top
    if lead < (LINEAR_LEAD if is_bold else LEAD) or is_rough or curve.power > STEEPEST:
        return None
    if any(ROUGHEST * curve.at(stall.size) < stall.seconds for stall in stalls):
        return None
    seconds = max(curve.at(largest), *(stall.seconds for stall in stalls))
    return Growth(curve.power, seconds)
