"""The shrinker lets a task make a failing case smaller, for as long as that is worth the wait."""

import time
from collections.abc import Callable
from contextlib import suppress

from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.tasks.task import CaseData, Shrink
from pickorder.judging.verdict import Verdict

SECONDS = 20  # for the whole search
SECONDS_ONCE_SMALL = 5  # A few lines can be read as they are, so the rest is only polish.
SMALL = 13  # lines
SMALL_BYTES = 40  # for any other problem than ours, whose lines may be long


class OutOfTime(BaseException):
    """The search has to end. Like Cancelled, this is no fault to be reported."""


class Shrinker:
    """A shrinker keeps in `best` the smallest case so far that gives the same verdict."""

    def __init__(
        self,
        runner: CaseRunner,
        failure: JudgedRun,
        on_progress: Callable[[CaseData], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        # A candidate that makes the program hang should not use up the whole budget.
        seconds = 3 * failure.run.seconds + 0.5
        if failure.verdict is Verdict.TLE:
            seconds = max(0.5, runner.limits.seconds / 10)
        self.runner = runner.within(min(runner.limits.seconds, seconds))
        self.whole_runner = runner
        self.first = self.best = failure
        self.on_progress, self.clock = on_progress, clock
        self.deadline = clock() + SECONDS
        self.accept(failure)

    def shrink(self, search: Shrink) -> None:
        """Run the search. A TLE within the shorter time counts only if the whole limit agrees."""
        try:
            with suppress(OutOfTime):
                search(self.try_smaller)
        finally:
            found = self.best
            if found.verdict is Verdict.TLE:
                self.best = self.first
        if found is not self.best:
            confirmed = self.whole_runner.judge(found.case)
            self.best = confirmed if confirmed.verdict is Verdict.TLE else self.first

    def try_smaller(self, case: CaseData | None) -> bool:
        if self.clock() >= self.deadline:
            raise OutOfTime
        if case is None:
            return False
        judged = self.runner.judge(case)
        self.deadline += judged.run.waited
        if judged.verdict != self.best.verdict:
            return False
        self.accept(judged)
        return True

    def accept(self, judged: JudgedRun) -> None:
        self.best = judged
        case = judged.case
        is_small = (
            case.lines <= SMALL if case.rows and not case.generator else case.size <= SMALL_BYTES
        )
        if is_small:
            self.deadline = min(self.deadline, self.clock() + SECONDS_ONCE_SMALL)
        self.on_progress(judged.case)
