"""For a TLE: whether the program is stuck or slow, and how its time grows with n."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from pickorder.judging.diagnosis.climb import CLOSE, TINY, Climb
from pickorder.judging.diagnosis.growth import Growth, Timing, growth
from pickorder.judging.tasks.task import Origin, Scale
from pickorder.judging.trials.referee import Referee
from pickorder.judging.trials.verdicts import Trial

MOST_SHOWN = 6  # times


class Passed(NamedTuple):
    origin: Origin
    seconds: float


@dataclass(frozen=True)
class Slowness:
    scale: Scale
    rows: int  # of the failing case
    stall: Timing  # the smallest size that was seen not to end, and the time that it was given
    is_stuck: bool = False  # asleep, or on a tiny case
    is_sudden: bool = False  # on a larger case, with nothing that leads up to it
    timings: Sequence[Timing] = ()  # in rising size, all below the stall
    growth: Growth | None = None

    @property
    def looks_endless(self) -> bool:
        return self.is_stuck or self.is_sudden

    @property
    def has_right_growth(self) -> bool:
        return bool(self.growth and self.growth.power <= self.scale.highest_power)

    @property
    def is_too_steep(self) -> bool:
        """By a whole power, since noise can make half of one."""
        return bool(self.growth and self.growth.power >= self.scale.highest_power + 1)

    @property
    def needs_other_method(self) -> bool:
        return self.is_too_steep or self.foreseen == inf

    @property
    def foreseen(self) -> float | None:
        """The seconds that the failing case would take, if the times give any idea."""
        if self.looks_endless:
            return inf
        if not self.growth:
            return inf if self.stall.size < self.rows else None
        part = self.rows / self.scale.sizes[-1]
        return float(self.growth.seconds_at_largest * part**self.growth.power)


def measure(
    referee: Referee, origin: Origin, failure: Trial, passed: Sequence[Passed]
) -> Slowness | None:
    """None if the task has no other sizes to try."""
    if not (scale := referee.task.scale) or (rows := failure.case.rows) is None:
        return None
    at_limit = Timing(rows, referee.limits.seconds)
    if failure.run.idled:
        return Slowness(scale, rows, at_limit, is_stuck=True)

    def trial_at(size: int, seconds: float) -> Trial:
        return referee.within(seconds).trial(scale.resized(origin, failure.case, size))

    climb = Climb(trial_at, scale.sizes[0], at_limit)
    known = [Timing(one.rows or 0, seconds) for one, seconds in passed if one.name == origin.name]
    climb.run(min((seconds for _, seconds in passed), default=None), known)
    rate = growth(climb.timings, [climb.stall, at_limit], scale.sizes[-1])
    slow = Slowness(scale, rows, climb.stall, timings=to_show(climb.timings), growth=rate)
    if climb.stall.size <= TINY:
        return replace(slow, is_stuck=climb.is_stuck())
    return replace(slow, is_sudden=climb.is_sudden())


def to_show(timings: Sequence[Timing]) -> list[Timing]:
    """The largest sizes, but of two that are close, the noise would hide which takes longer."""
    shown: list[Timing] = []
    for timing in reversed(timings):
        if not shown or timing.size <= TINY or CLOSE * timing.size < shown[-1].size:
            shown.append(timing)
    return shown[:MOST_SHOWN][::-1]
