"""What follows a failure and cannot change the verdict: a smaller case, and the cause."""

from collections.abc import Callable

from pickorder.errors import Refusal
from pickorder.judging.diagnosis.diagnose import Examiner
from pickorder.judging.outcome import Failure, Outcome
from pickorder.judging.tasks.task import Case, Plan
from pickorder.judging.trials.referee import Referee
from pickorder.judging.trials.shrinking import Shrinker
from pickorder.judging.trials.verdicts import Trial
from pickorder.wording import printable

FOR_LIGHTER_CASES = 2  # seconds of CPU time


def explain(
    referee: Referee, outcome: Outcome, failure: Failure, plan: Plan, show: Callable[[str], None]
) -> None:
    """The verdict is known, so Ctrl-C or a fault of the machine only ends the search for more."""
    verdict, examiner = outcome.verdict, None

    def show_size(case: Case) -> None:
        size = f": n = {case.rows}" if case.rows else ""
        show(f"{verdict}, looking for a smaller case{size}")

    try:
        if verdict in ("WA", "RE"):
            shrink(referee, failure, outcome.notes, show_size)
        show(f"{verdict}, looking for the cause")
        examiner = Examiner(referee, failure.trial)
        examiner.experiment(failure.origin, outcome.passed, outcome.can_sanitize)
        if verdict in ("TLE", "MLE") and not examiner.diagnosis.is_settled:
            try_lighter_cases(referee, outcome, failure, plan)
    except KeyboardInterrupt:
        outcome.notes.append("the search was interrupted; this is what was known by then")
    except Refusal as refusal:
        outcome.notes.append(printable(f"the search for the cause ended: {refusal.args[0]}"))
    outcome.diagnosis = (examiner or Examiner(referee, failure.trial)).diagnosis


def shrink(
    referee: Referee, failure: Failure, notes: list[str], show: Callable[[Case], None]
) -> None:
    first = failure.trial
    shrinker = Shrinker(referee, first, show)
    try:
        shrinker.shrink()
    finally:
        best = failure.trial = shrinker.best
        failure.is_shrunk |= best is not first
    again = referee.trial(best.case)
    failure.repeats = symptom(again) == symptom(best)
    if not failure.repeats:
        notes.append(
            f"the program did not repeat this failure: a second run gave {again.verdict}"
            f"{' of another kind' if again.verdict == best.verdict else ''}. "
            "Look for uninitialised memory, randomness or a dependence on time"
        )
    elif first.note and best.note:  # a tiny case can earn the task's note by chance
        notes.append(best.note)


def try_lighter_cases(referee: Referee, outcome: Outcome, failure: Failure, plan: Plan) -> None:
    """Those that the failing case has come before. A slow program may be a wrong one too."""
    lighter = referee.task.groups_before(failure.planned.group)
    if not lighter or outcome.groups[lighter[-1]]:
        return
    left: float = FOR_LIGHTER_CASES
    for planned in (planned for planned in plan.cases if planned.group == lighter[-1]):
        trial = referee.within(left).trial(planned.load(referee.batch))
        outcome.note_other_fault(planned, trial)
        left -= trial.run.seconds
        if trial.verdict != "AC" or left <= 0:
            break


def symptom(trial: Trial) -> tuple[str, int, str | None]:
    return trial.verdict, trial.run.exit_code, trial.mistake.reason if trial.mistake else None
