"""A source with two runtimes, as Python has PyPy and CPython, passes if it passes on either.

The stand-in (PyPy) is faster, but it lags behind the language. A program that fails on it is
therefore tried on the language's own runtime too, unless the user has chosen a judge that has no
other.
"""

import re
from dataclasses import dataclass, field

from pickorder.errors import Refusal
from pickorder.judging.attempt import Attempt
from pickorder.judging.building.program import Submission
from pickorder.judging.building.sites import SITES
from pickorder.judging.results.result import Result
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.system import shell
from pickorder.judging.system.runs import Echo
from pickorder.judging.tasks.task import Task
from pickorder.judging.verdict import Verdict
from pickorder.wording import shortened


@dataclass
class Recorder:
    """A recorder keeps what a program prints on standard output, and may echo both streams."""

    echo: Echo | None = None
    output: bytearray = field(default_factory=bytearray)

    def take(self, printed: bytes, is_error: bool) -> None:
        if not is_error:
            self.output += printed
        if self.echo:
            self.echo(printed, is_error)


def is_too_new(judged: JudgedRun, stand_in: Submission) -> bool:
    """Return whether the program has crashed on something that the stand-in may not have yet."""
    assert stand_in.language
    return judged.verdict is Verdict.RE and bool(re.match(stand_in.language.too_new, judged.error))


def is_worth_trying(own: CaseRunner | None, failed: Attempt, stand_in: Submission) -> bool:
    """Return whether the language's own runtime may do better, running only the failed cases."""
    if not failed.result.failure:
        return True  # The program did not compile on the stand-in.
    if not own:
        return False
    if is_too_new(failed.result.failure.judged, stand_in):
        return True
    return any(own.judge_test(test).verdict.is_passing for test in failed.failed)


def is_own_chosen(own: Result, other: Result, stand_in: Submission) -> bool:
    """Return whether the result on the language's own runtime is the one that counts.

    If the verdicts differ, the result that counts gets a note about the other.
    """
    counts = is_own_better(own, other, stand_in)
    chosen, dropped = (own, other) if counts else (other, own)
    if chosen.verdict != dropped.verdict:
        chosen.notes.append(note_on(chosen, dropped))
    return counts


def is_own_better(own: Result, other: Result, stand_in: Submission) -> bool:
    if Verdict.CE in (own.verdict, other.verdict):
        return other.verdict is Verdict.CE
    if merit(own) != merit(other):
        return merit(own) > merit(other)
    return bool(other.failure and is_too_new(other.failure.judged, stand_in))


def merit(result: Result) -> tuple[bool, float, bool, int]:
    passed = sum(verdict.is_passing for verdict in result.group_verdicts.values() if verdict)
    points = result.total.points if result.total else 0
    return result.verdict is Verdict.AC, points, result.verdict.is_passing, passed


def note_on(chosen: Result, other: Result) -> str:
    said = f"this is the verdict under {chosen.language}"
    error = other.failure.judged.error if other.failure else other.reason
    cause = f" ({shortened(error, 200)})" if error else ""
    return f"{said}; under {other.language}, the program gets {other.verdict}{cause}"


def name_old_version(task: Task, submission: Submission, result: Result) -> None:
    """Add a note if a failed program asks for a version of its language that we do not run.

    An online judge with one runtime would fail it too. If the task follows no such judge, raise
    Refusal instead of giving a verdict.
    """
    if not (old := submission.old_version):
        return
    cause = f"its first line asks for {old.name}"
    if task.site in SITES.values() and not task.site.offers_runtimes:
        result.notes.append(f"{cause}, but the program was judged with a current version")
        return
    file = str(submission.given)
    call = shell.join(["pickorder", "judge", task.name, "--", old.interpreters[0], file])
    raise Refusal(
        f"cannot judge {file}: {cause}, and with a current version it gets {result.verdict}. "
        f"Take that line out, or judge it as it is: {call}"
    )
