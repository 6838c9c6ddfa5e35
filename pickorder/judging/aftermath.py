"""What follows a failure and cannot change the verdict: a smaller case, and the cause."""

from collections.abc import Callable

from pickorder.errors import Refusal
from pickorder.judging.diagnosis.diagnose import Examiner
from pickorder.judging.outcome import Failure, Outcome
from pickorder.judging.tasks.task import Case
from pickorder.judging.trials.referee import Referee
from pickorder.judging.trials.shrinking import Shrinker
from pickorder.judging.trials.verdicts import Trial
from pickorder.wording import printable


def explain(
    referee: Referee, outcome: Outcome, failure: Failure, show: Callable[[str], None]
) -> None:
    """The verdict is known, so Ctrl-C or a fault of the machine only ends the search for more."""
    verdict, examiner = outcome.verdict, None

    def show_size(case: Case) -> None:
        show(f"{verdict}, shrinking: n = {case.rows}" if case.rows else f"{verdict}, shrinking")

    try:
        if verdict in ("WA", "RE"):
            shrink(referee, failure, outcome.notes, show_size)
        show(f"{verdict}, looking for the cause")
        examiner = Examiner(referee, failure.trial)
        examiner.experiment(failure.origin, outcome.passed, outcome.can_sanitize)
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


def symptom(trial: Trial) -> tuple[str, int, str | None]:
    return trial.verdict, trial.run.exit_code, trial.mistake.reason if trial.mistake else None
