"""After a failure, the judge looks for a smaller case and the cause. The verdict cannot change."""

from collections.abc import Callable

from pickorder.errors import Refusal
from pickorder.judging.diagnosis.diagnose import Diagnoser
from pickorder.judging.results.result import Failure, Result
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.running.shrinking import Shrinker
from pickorder.judging.tasks.task import CaseData, Plan
from pickorder.judging.verdict import Verdict
from pickorder.wording import printable

FOR_LIGHTER_CASES = 2  # seconds of CPU time


def investigate(
    runner: CaseRunner, result: Result, failure: Failure, plan: Plan, show: Callable[[str], None]
) -> None:
    """Shrink the failing case and diagnose it.

    The verdict is already known, so Ctrl-C or a fault of the machine only ends the search.
    """
    verdict, diagnoser = result.verdict, None

    def show_size(case: CaseData) -> None:
        size = f": n = {case.rows}" if case.rows else ""
        show(f"{verdict}, looking for a smaller case{size}")

    try:
        if verdict in (Verdict.WA, Verdict.RE):
            shrink(runner, failure, result.notes, show_size)
        show(f"{verdict}, looking for the cause")
        diagnoser = Diagnoser(runner, failure.judged)
        diagnoser.experiment(failure.origin, result.accepted, result.can_sanitize)
        if verdict.is_over_limit and not diagnoser.diagnosis.is_settled:
            try_lighter_cases(runner, result, failure, plan)
    except KeyboardInterrupt:
        result.notes.append("the search was interrupted; this is what was known by then")
    except Refusal as refusal:
        result.notes.append(printable(f"the search for the cause ended: {refusal.args[0]}"))
    result.diagnosis = (diagnoser or Diagnoser(runner, failure.judged)).diagnosis


def shrink(
    runner: CaseRunner, failure: Failure, notes: list[str], show: Callable[[CaseData], None]
) -> None:
    first = failure.judged
    shrinker = Shrinker(runner, first, show)
    try:
        shrinker.shrink()
    finally:
        best = failure.judged = shrinker.best
        failure.is_shrunk |= best is not first
    again = runner.judge(best.case)
    failure.repeats = symptom(again) == symptom(best)
    if not failure.repeats:
        notes.append(
            f"the program did not repeat this failure: a second run gave {again.verdict}"
            f"{' of another kind' if again.verdict == best.verdict else ''}. "
            "Look for uninitialised memory, randomness or a dependence on time"
        )
    # Both must have the task's note, since a tiny case can earn it by chance.
    elif first.note and best.note:
        notes.append(best.note)


def try_lighter_cases(runner: CaseRunner, result: Result, failure: Failure, plan: Plan) -> None:
    """Run the lighter cases that come after the failing one. A slow program may be wrong too."""
    lighter = runner.task.groups_before(failure.group)
    if not lighter or plan.size() is None or result.groups[lighter[-1]].verdict:
        return
    left: float = FOR_LIGHTER_CASES
    for test in (test for test in plan if test.group == lighter[-1]):
        judged = runner.within(left).judge(test.load(runner.batch))
        result.note_other_fault(test, judged)
        left -= judged.run.seconds
        if judged.verdict is not Verdict.AC or left <= 0:
            break


def symptom(judged: JudgedRun) -> tuple[Verdict, int, str | None]:
    return judged.verdict, judged.run.exit_code, judged.mistake.reason if judged.mistake else None
