"""Judging follows the user's options and the mode of the command that asked for it."""

from dataclasses import dataclass, replace

from pickorder.judging.building.languages.language import Language
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Echo
from pickorder.judging.tasks.task import Task


@dataclass(frozen=True)
class JudgeOptions:
    """These are the user's options. None stands for the default."""

    seconds: float | None = None
    megabytes: float | None = None
    jobs: int | None = None
    sanitize: bool = False

    def limits(self, task: Task, language: Language | None) -> Limits:
        usual = task.site.allowance(language.name if language else None).on(task.limits)
        seconds, megabytes = self.seconds or usual.seconds, self.megabytes or usual.megabytes
        return replace(usual, seconds=seconds, megabytes=megabytes)


@dataclass(frozen=True)
class Mode:
    """A mode says what a command asks of the judge. All the modes are defined below."""

    investigates: bool = False  # It shrinks a failing case, and runs it again to find the cause.
    judges_every_group: bool = False  # Otherwise it stops at the first failure.
    keeps_last_failure: bool = False
    retries_last_failure: bool = False  # It runs that case before all others.
    shares_cores: bool = False  # Other programs are judged meanwhile, and should not have to wait.
    is_for_a_class: bool = False  # Many programs follow, so a slow preparation may pay off.
    echo: Echo | None = None  # This gets all that the program prints, for a plan of one case.


def for_judge(retries_last_failure: bool) -> Mode:
    """Return the mode of `judge`: stop at the first failure, explain it and keep it for `run`."""
    return Mode(
        investigates=True, keeps_last_failure=True, retries_last_failure=retries_last_failure
    )


def for_run(echo: Echo) -> Mode:
    """Return the mode of `run`: show one run as it goes, and report only what that run tells."""
    return Mode(echo=echo)


# `grade` needs a verdict for each group, since each earns points, and a cause for the feedback.
FOR_GRADE = Mode(investigates=True, judges_every_group=True, shares_cores=True, is_for_a_class=True)
# A run on the samples, or of a package's own solution, only has to show whether it passes.
FOR_VERDICT = Mode(shares_cores=True)
