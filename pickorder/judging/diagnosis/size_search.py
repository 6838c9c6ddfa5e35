"""A size search times a program at rising sizes, and closes in on any at which it stalls."""

from bisect import insort
from collections.abc import Callable
from itertools import pairwise
from math import isqrt, log

from pickorder.judging.diagnosis.growth import STEEPEST, is_sure
from pickorder.judging.results.findings import Timing
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.system.runs import StopReason
from pickorder.judging.verdict import Verdict

TINY = 50  # rows
BUDGET = 12  # seconds for all runs
# These are seconds of work. Less than CLEAR is mostly noise, and more than AMPLE is seldom needed.
CLEAR, AMPLE = 0.04, 1.2
TICK = 0.001  # seconds; a system may count none for a brief run
STEP = 3  # Each run should take this many times as long as the one before.
CLOSE = 1.3  # Two sizes in this ratio need no run between them.
LEAST_STEP = 1.6  # A smaller step upwards tells less than runs between the sizes so far.
LAST_STEP_SHARE = 0.6  # share of the remaining budget
# A step assumes at least this power, since times that look linear may be about to bend.
LEAST_POWER = 1.5
WIDEST = 12  # A size this many times below the largest is still worth a run.
MOST_TIMES = 18

RunAtSize = Callable[[int, float], JudgedRun]  # takes a size and a time limit in seconds


class SizeSearch:
    def __init__(self, run_at_size: RunAtSize, smallest: int, stall: Timing) -> None:
        self.run_at_size, self.smallest = run_at_size, smallest
        self.stall, self.ceiling = stall, stall.size  # No size from the ceiling up is tried.
        self.timings: list[Timing] = []
        self.left: float = BUDGET
        self.start = 0.0  # seconds that a run takes with nothing to do

    @property
    def clear(self) -> float:
        """Return the seconds of work that stand out from the noise.

        They grow with the start-up time, since a runtime that is slow to start is also slow to
        reach its full speed.
        """
        return max(CLEAR, 2 * self.start)

    @property
    def ample(self) -> float:
        return max(AMPLE, 10 * self.start)

    def work(self) -> list[Timing]:
        """Return the timings that stand out from the noise, less the start-up time."""
        net = (Timing(size, seconds - self.start) for size, seconds in self.timings)
        return [timing for timing in net if timing.seconds >= self.clear]

    def top(self) -> Timing:
        size, seconds = self.timings[-1]
        return Timing(size, max(seconds - self.start, 0))

    def run(self, start: float | None, known: list[Timing]) -> None:
        """Run the search, starting from what the judging has already measured.

        `start` is the time of the quickest run of all, and `known` has the runs on this kind of
        input.
        """
        self.start = start or 0
        quick = [size for size, seconds in known if seconds - self.start < 2 * self.clear]
        size = max((rows for rows in quick if rows < self.ceiling), default=self.smallest)
        # The first run gets ample time, so that a slow start is not mistaken for being stuck.
        self.time(size, self.ample if self.ceiling <= TINY else min(self.stall.seconds, BUDGET))
        if self.timings and start is None:
            self.start = self.timings[0].seconds
        # Even n⁴ takes less than this many times the last run, if the step assumed n².
        while self.timings and self.time(self.next_size(), 4 * STEP * self.top().seconds):
            pass

    def time(self, size: int, seconds: float) -> bool:
        """Time the program at this size if that is worth a run, and return whether it was."""
        is_new = all(timing.size != size for timing in self.timings)
        if not (is_new and self.smallest <= size < self.ceiling and self.left > self.clear):
            return False
        seconds = min(max(seconds, self.ample), self.left)
        judged = self.run_at_size(size, seconds)
        self.left -= BUDGET if judged.run.stop is StopReason.IDLE_LIMIT else judged.run.seconds
        if judged.verdict.has_finished:
            insort(self.timings, Timing(size, max(judged.run.seconds, TICK)))
            return True
        if self.timings and size < self.top().size:
            return False  # A larger size has finished, so this is not a stall.
        self.ceiling = size
        if judged.verdict is Verdict.TLE and seconds >= self.ample:
            self.stall = Timing(size, seconds)
        return True

    def next_size(self) -> int:
        """Return the next size to time, or one that was already tried if no more are needed."""
        top, higher = self.top(), self.higher(STEP)
        if higher < self.ceiling and top.seconds < self.ample:
            return higher
        is_gap = self.ceiling > CLOSE * top.size and top.seconds < self.ample / 4
        if is_gap or top.size + 1 < self.ceiling <= TINY:
            return max(top.size + 1, isqrt(top.size * self.ceiling))
        if not self.work() or len(self.timings) >= MOST_TIMES or is_sure(self.timings):
            return top.size
        step = min(STEP, LAST_STEP_SHARE * self.left / max(top.seconds, TICK))
        if step > LEAST_STEP and (higher := self.higher(step)) < self.ceiling:
            return higher
        return self.between()

    def higher(self, step: float) -> int:
        """Return a size that should take `step` times as long as the largest so far."""
        top, work = self.top(), self.work()
        if top.seconds < self.clear:
            factor = (2 / max(top.seconds / self.clear, 1 / 8)) ** 0.5
        elif len(work) > 1:
            low, high = work[-3:][0], work[-1]
            power = log(high.seconds / low.seconds) / log(high.size / low.size)
            factor = step ** (1 / max(LEAST_POWER, power))
        else:
            factor = step**0.5
        return max(top.size + 1, rounded(top.size * factor))

    def between(self) -> int:
        """Return a size in the widest gap that there is time for, or else one below them all."""
        near = [timing for timing in self.timings if WIDEST * timing.size >= self.top().size]
        gaps = [(low.size, high.size) for low, high in pairwise(near) if high.seconds < self.left]
        if not gaps:
            return near[0].size * 2 // 3
        low, high = max(gaps, key=lambda gap: gap[1] / gap[0])
        return rounded(isqrt(low * high))

    def is_stuck(self) -> bool:
        """Return whether no size finishes, or the one just below the stall takes almost no time.

        Even n! grows by less than that from one size to the next, so the cause has to be a loop.
        """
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
