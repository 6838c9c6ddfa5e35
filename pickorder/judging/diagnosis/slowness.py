"""For a TLE: whether the program is stuck or slow, and how its time grows with n."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt
from typing import NamedTuple

from pickorder.judging.diagnosis.growth import STEEPEST, Growth, Timing, fit, growth
from pickorder.judging.tasks.task import Origin, Scale
from pickorder.judging.trials.referee import Referee
from pickorder.judging.trials.verdicts import Trial

TINY = 50  # rows
BUDGET = 9  # seconds for all runs
MOST_SHOWN = 7  # times
CLEAR, AMPLE = 0.04, 1.2  # seconds of work: less is mostly noise, and more is not worth the wait
STEP = 3  # each run should take this many times as long as the one before
CLOSE = 1.3  # two sizes in this ratio need none between them


class Passed(NamedTuple):
    origin: Origin
    seconds: float


@dataclass(frozen=True)
class Slowness:
    scale: Scale
    stall: Timing  # the smallest size that was seen not to end, and the time that it was given
    is_stuck: bool = False  # asleep, or on a tiny case
    is_sudden: bool = False  # on a larger case, with nothing that leads up to it
    timings: Sequence[Timing] = ()  # in rising size, all below the stall
    growth: Growth | None = None

    @property
    def may_be_the_method(self) -> bool:
        return not (self.is_stuck or self.is_sudden)


def measure(
    referee: Referee, origin: Origin, failure: Trial, passed: Sequence[Passed]
) -> Slowness | None:
    """None if the task has no other sizes to try."""
    if not (scale := referee.task.scale) or failure.case.rows is None:
        return None
    at_limit = Timing(failure.case.rows, referee.limits.seconds)
    if failure.run.idled:
        return Slowness(scale, at_limit, is_stuck=True)
    climb = Climb(referee, origin, failure, scale, at_limit)
    climb.run(passed)
    rate = growth(climb.work(), [climb.stall, at_limit], scale.sizes[-1])
    timings = climb.timings[-MOST_SHOWN:]
    if climb.stall.size <= TINY:
        return Slowness(scale, climb.stall, climb.is_stuck(), timings=timings, growth=rate)
    return Slowness(scale, climb.stall, is_sudden=climb.is_sudden(), timings=timings, growth=rate)


class Climb:
    """Times the failing shape at rising sizes, and closes in on any at which it stops ending."""

    def __init__(
        self, referee: Referee, origin: Origin, failure: Trial, scale: Scale, stall: Timing
    ) -> None:
        self.referee, self.origin, self.case, self.scale = referee, origin, failure.case, scale
        self.stall, self.ceiling = stall, stall.size  # no size from the ceiling up is tried
        self.timings: list[Timing] = []
        self.left: float = BUDGET
        self.start = 0.0  # what a run takes with nothing to do

    @property
    def clear(self) -> float:
        """A runtime that is slow to start is also slow to reach its full speed."""
        return max(CLEAR, 2 * self.start)

    @property
    def ample(self) -> float:
        return max(AMPLE, 15 * self.start)

    def work(self) -> list[Timing]:
        """The times that stand out of the noise, less the start."""
        net = (Timing(size, seconds - self.start) for size, seconds in self.timings)
        return [timing for timing in net if timing.seconds >= self.clear]

    def top(self) -> Timing:
        size, seconds = self.timings[-1]
        return Timing(size, max(seconds - self.start, 0))

    def run(self, passed: Sequence[Passed]) -> None:
        self.start = min((seconds for _, seconds in passed), default=0)
        quick = [
            origin.rows or 0
            for origin, seconds in passed
            if origin.name == self.origin.name and seconds - self.start < 2 * self.clear
        ]
        size = max((rows for rows in quick if rows < self.ceiling), default=self.scale.sizes[0])
        # So that a program that is slow to start is not taken for one that is stuck.
        self.time(size, self.ample if self.ceiling <= TINY else min(self.stall.seconds, BUDGET))
        if self.timings and not passed:
            self.start = self.timings[0].seconds
        # Even n⁴ takes less than this many times the last run, if the step has supposed n².
        while self.timings and self.time(self.next_size(), 4 * STEP * self.top().seconds):
            pass

    def time(self, size: int, seconds: float) -> bool:
        """Returns whether that size was worth a run."""
        is_new = all(timing.size != size for timing in self.timings)
        if not (is_new and self.scale.sizes[0] <= size < self.ceiling and self.left > self.clear):
            return False
        seconds = min(max(seconds, self.ample), self.left)
        trial = self.referee.within(seconds).trial(self.scale.resized(self.origin, self.case, size))
        self.left -= BUDGET if trial.run.idled else trial.run.seconds
        if trial.verdict in ("AC", "WA"):
            insort(self.timings, Timing(size, trial.run.seconds))
            return True
        self.ceiling = size
        if trial.verdict == "TLE" and seconds >= self.ample:
            self.stall = Timing(size, seconds)
        return True

    def next_size(self) -> int:
        """One that has been tried, if no more are needed."""
        top, work = self.top(), self.work()
        if top.seconds < self.clear:
            factor = (2 / max(top.seconds / self.clear, 1 / 8)) ** 0.5
        else:
            factor = STEP ** (1 / (max(1, fit(work[-2:])[0]) if len(work) > 1 else 2))
        higher = max(top.size + 1, rounded(top.size * factor))
        if higher < self.ceiling and top.seconds < self.ample:
            return higher
        is_gap = self.ceiling > CLOSE * top.size and top.seconds < self.ample / 4
        if is_gap or top.size + 1 < self.ceiling <= TINY:
            return max(top.size + 1, isqrt(top.size * self.ceiling))
        if not 0 < len(work) < 3:
            return top.size
        # High enough, but a line needs three points: one goes between two, or below one.
        return isqrt(work[0].size * work[1].size) if work[1:] else work[0].size * 2 // 3

    def is_stuck(self) -> bool:
        """Even n! grows by less than this from one size to the next, so it has to be a loop."""
        if not self.timings:
            return True
        return self.top().size == self.stall.size - 1 and self.top().seconds < self.ample / 20

    def is_sudden(self) -> bool:
        if not self.timings:
            return False
        top = self.top()
        most = max(top.seconds, self.clear) * (self.stall.size / top.size) ** STEEPEST
        return most < self.stall.seconds


def rounded(size: float) -> int:
    return int(float(f"{size:.2g}"))
