"""Curve fitting turns the times at several input sizes into the power of n that they grow with.

A run's time is modelled as a start-up, a lesser part such as reading the input, and a main part
that grows with a power of n. Each power gets the curve of that form that lies nearest to the times,
and the nearest curve wins. Distances are between logarithms, since a busy machine can double any
run's CPU time.
"""

from collections.abc import Sequence
from itertools import product
from math import exp, log
from typing import NamedTuple

from pickorder.judging.results.findings import Growth, Timing

STEEPEST = 4  # the highest power of n that is named
# These are added to each power's error. Noise can bend a curve of n² either way, so a power that is
# rarer in programs has to show more clearly. The last one stands for all steeper powers.
HANDICAPS = {1: 0, 1.5: 0.5, 2: 0.1, 2.5: 0.55, 3: 0.45, 3.5: 0.9, STEEPEST: 0.6, 6: 0.6}
# The lesser part is tried at these fractions of the main part, at the largest size.
LESSER_SHARES = 0, 0.03, 0.06, 0.12, 0.2, 0.3, 0.45
LESSER_POWER = 0.5  # below 1, since a runtime gains speed as it goes
# The start-up is tried at these multiples of the shortest time.
START_FACTORS = 0.75, 1, 1.3, 1.7, 2.2
# A lesser part adds its share times this to the error. It costs more beside a steep main part,
# which leaves little of it.
LESSER_COST, STEEP_LESSER_COST = 0.3, 6
FEWEST = 4  # timings that a fit needs
NARROWEST = 4  # least ratio of the longest time to the shortest
ROUGHEST = 2.2  # greatest ratio between a time and the curve, either way
# A lead is how much less error the nearest curve has than one that is a whole power away.
LEAD, SURE_LEAD = 0.02, 0.6
# Slow reading can hide n² up to the largest size that was timed. To call a program linear is to
# call its method good, so that takes a greater lead when predicting a size over FAR times larger.
FAR, LINEAR_LEAD = 4, 0.3


class Curve(NamedTuple):
    power: float
    top: int  # the size at which the main part is 1
    start: float
    lesser_share: float
    seconds: float = 1  # the time that a value of 1 stands for

    def at(self, size: int) -> float:
        part = size / self.top
        lesser = self.lesser_share * part**LESSER_POWER
        return float(self.seconds * (self.start + lesser + part**self.power))

    def residuals(self, timings: Sequence[Timing]) -> list[float]:
        return [log(seconds / self.at(size)) for size, seconds in timings]

    def scaled_to(self, timings: Sequence[Timing]) -> "Curve":
        return self._replace(
            seconds=self.seconds * exp(sum(self.residuals(timings)) / len(timings))
        )

    def error(self, timings: Sequence[Timing]) -> float:
        cost = LESSER_COST if self.power <= 2 else STEEP_LESSER_COST
        handicap = HANDICAPS[self.power] + cost * self.lesser_share
        return handicap + sum(residual**2 for residual in self.residuals(timings))


def nearest(timings: Sequence[Timing], power: float) -> Curve:
    top, shortest = timings[-1], min(seconds for _, seconds in timings)
    starts = [factor * shortest / top.seconds for factor in START_FACTORS]
    shapes = product(starts, LESSER_SHARES)
    curves = (Curve(power, top.size, *shape).scaled_to(timings) for shape in shapes)
    return min(curves, key=lambda curve: curve.error(timings))


def leader(timings: Sequence[Timing]) -> tuple[Curve, float] | None:
    """Return the best curve and its lead, or None if the times are too few or too alike to tell."""
    if len(timings) < FEWEST or timings[-1].seconds < NARROWEST * timings[0].seconds:
        return None
    curves = [nearest(timings, power) for power in HANDICAPS]
    best, *others = sorted(curves, key=lambda curve: curve.error(timings))
    rival = next(curve for curve in others if abs(curve.power - best.power) >= 1)
    return best, rival.error(timings) - best.error(timings)


def is_sure(timings: Sequence[Timing]) -> bool:
    """Return whether the best curve leads by so much that more timings would hardly change it."""
    found = leader(timings)
    return bool(found and found[1] >= SURE_LEAD)


def growth(timings: Sequence[Timing], stalls: Sequence[Timing], largest: int) -> Growth | None:
    """Return the growth, or None unless the times lie on a curve that leads to each stall."""
    if not (found := leader(timings)):
        return None
    curve, lead = found
    # The worst timing is ignored, since one run may be unlucky.
    is_rough = sorted(map(abs, curve.residuals(timings)))[-2] > log(ROUGHEST)
    is_bold = curve.power == 1 and largest > FAR * curve.top
    if lead < (LINEAR_LEAD if is_bold else LEAD) or is_rough or curve.power > STEEPEST:
        return None
    if any(ROUGHEST * curve.at(stall.size) < stall.seconds for stall in stalls):
        return None
    seconds = max(curve.at(largest), *(stall.seconds for stall in stalls))
    return Growth(curve.power, seconds)
