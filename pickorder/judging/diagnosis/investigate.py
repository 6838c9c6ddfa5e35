"""After a failure, the judge looks for a smaller case and the cause. The verdict cannot change."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf

from pickorder.errors import Refusal
from pickorder.judging.diagnosis.diagnose import Diagnoser
from pickorder.judging.results.result import Failure, Result
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.running.shrinking import Shrinker
from pickorder.judging.system.runs import Run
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
        if failure.judged.run.interaction and not failure.judged.run.dialogue:
            show(f"{verdict}, recording the dialogue")
            record_dialogue(runner, failure, result.notes)
        first = failure.judged
        shrink(runner, result, failure, show_size)
        if verdict in (Verdict.WA, Verdict.RE):
            repeat(runner, failure, first, result.notes)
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


def located(runner: CaseRunner, crash: Failure, can_sanitize: bool) -> Failure:
    """Return a later crash with its line. It keeps no case, since the report does not show one."""
    diagnoser, judged = Diagnoser(runner, crash.judged), crash.judged
    finding = diagnoser.diagnosis.finding
    if not (finding and finding.place):
        with suppress(Refusal):
            finding = diagnoser.look_closer(can_sanitize) or finding
    run = Run(exit_code=judged.run.exit_code)
    bare = replace(judged, case=CaseData(b"", None), run=run)
    return replace(crash, position=None, judged=bare, finding=finding)


def record_dialogue(runner: CaseRunner, failure: Failure, notes: list[str]) -> None:
    """Run the case again for its dialogue, which was too long to record the first time."""
    again = runner.judge(failure.judged.case, most_recorded=inf)
    if again.verdict is failure.judged.verdict:
        failure.judged = again
    else:
        notes.append(f"the dialogue is not shown, since the run to record it gave {again.verdict}")


def shrink(
    runner: CaseRunner, result: Result, failure: Failure, show: Callable[[CaseData], None]
) -> None:
    first, shrinker = failure.judged, None
    try:
        if search := runner.task.shrinker(failure.origin, first.case, first.verdict, runner.batch):
            shrinker = Shrinker(runner, first, show)
            shrinker.shrink(search)
    except Refusal as refusal:  # The cause can still be looked for on the case as it is.
        shrinker = None
        result.notes.append(printable(refusal.args[0]))
    finally:
        failure.judged = shrinker.best if shrinker else first
        failure.is_shrunk |= failure.judged is not first


def repeat(runner: CaseRunner, failure: Failure, first: JudgedRun, notes: list[str]) -> None:
    """Run the failing case once more. `first` is the run before any shrinking."""
    best = failure.judged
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
