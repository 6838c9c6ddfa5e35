"""Let a task make a failing case smaller, for as long as that is worth the wait."""

import time
from collections.abc import Callable
from contextlib import suppress

from pickorder.judging.tasks.task import Case
from pickorder.judging.trials.referee import Referee
from pickorder.judging.trials.verdicts import Trial

SECONDS = 20  # for all of it
SECONDS_ONCE_SMALL = 5  # a few lines can be read as they are, so the rest is polish
SMALL = 13  # lines


class OutOfTime(Exception):
    pass


class Shrinker:
    """`best` is always a case on which the program has had the same verdict."""

    def __init__(
        self,
        referee: Referee,
        failure: Trial,
        on_progress: Callable[[Case], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        # A candidate that makes the program hang should not use up the whole budget.
        self.referee = referee.within(min(referee.limits.seconds, 3 * failure.run.seconds + 0.5))
        self.on_progress, self.clock = on_progress, clock
        self.deadline = clock() + SECONDS
        self.accept(failure)

    def shrink(self) -> None:
        if search := self.referee.task.shrink:
            with suppress(OutOfTime):
                search(self.best.case, self.attempt)

    def attempt(self, case: Case | None) -> bool:
        if self.clock() >= self.deadline:
            raise OutOfTime
        if case is None:
            return False
        trial = self.referee.trial(case)
        self.deadline += trial.run.waited
        if trial.verdict != self.best.verdict:
            return False
        self.accept(trial)
        return True

    def accept(self, trial: Trial) -> None:
        self.best = trial
        if trial.case.lines <= SMALL:
            self.deadline = min(self.deadline, self.clock() + SECONDS_ONCE_SMALL)
        self.on_progress(trial.case)
