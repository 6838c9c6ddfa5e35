"""Try case after case, stop at the first failure, and shrink it."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from pickorder.judging.family import exit_on_signals
from pickorder.judging.program import CompileError, command_for
from pickorder.judging.runner import Limits
from pickorder.judging.shrinking import Shrinker
from pickorder.judging.verdicts import Referee, Trial
from pickorder.problems import Problem
from pickorder.problems.cases import Recipe, make_case, plan
from pickorder.problems.checking import layout_note, rules_note

Progress = Callable[[str, int, int], None]  # what is going on, cases done, and cases in all


@dataclass
class Outcome:
    verdict: str = "AC"
    cases: int = 0  # how many were run, the failing one included
    last: Recipe | None = None
    slowest: Recipe | None = None
    seconds: float = 0
    megabytes: float = 0
    failure: Trial | None = None
    shrunk: bool = False
    repeats: bool | None = None  # None if the failure was not run again
    compiler_messages: str = ""
    notes: list[str] = field(default_factory=list)


def judge(
    problem: Problem,
    contest: bool,
    program: str | list[str],  # a file, or the words of a command
    limits: Limits,
    seed: int,
    progress: Progress,
) -> Outcome:
    with exit_on_signals(), tempfile.TemporaryDirectory() as folder:
        try:
            command = command_for(program, Path(folder)) if isinstance(program, str) else program
        except CompileError as error:
            return Outcome("CE", compiler_messages=str(error))
        return try_cases(problem, contest, Referee(command, limits), seed, progress)


def try_cases(
    problem: Problem, contest: bool, referee: Referee, seed: int, progress: Progress
) -> Outcome:
    outcome, cases = Outcome(), plan(problem, seed)
    for case in cases:
        progress(f"{case.name}, n = {case.size}", outcome.cases, len(cases))
        trial = referee.trial(make_case(problem, case.rows(), contest))
        outcome.cases, outcome.last = outcome.cases + 1, case
        outcome.megabytes = max(outcome.megabytes, trial.run.megabytes)
        if trial.run.seconds >= outcome.seconds:
            outcome.slowest, outcome.seconds = case, trial.run.seconds
        if trial.verdict != "AC":
            outcome.verdict, outcome.failure = trial.verdict, trial
            break
        output = trial.run.stdout
        if output == trial.case.expected or outcome.notes:
            continue
        if note := layout_note(problem, output):
            outcome.notes.append(note)

    def show_rows(count: int) -> None:
        progress(f"{outcome.verdict}, shrinking: n = {count}", outcome.cases, len(cases))

    if outcome.failure and outcome.verdict in ("WA", "RE"):
        show_rows(outcome.failure.case.size)
        shrink(referee, outcome, outcome.failure, show_rows)
    return outcome


def shrink(referee: Referee, outcome: Outcome, first: Trial, show: Callable[[int], None]) -> None:
    shrinker = Shrinker(referee, first, show)
    try:
        shrinker.shrink()
    except KeyboardInterrupt:
        outcome.notes.append("shrinking was interrupted; this is the smallest case so far")
    best = outcome.failure = shrinker.best
    outcome.shrunk = best is not first
    try:
        again = referee.trial(best.case)
    except KeyboardInterrupt:
        return
    outcome.repeats = symptom(again) == symptom(best)
    if not outcome.repeats:
        outcome.notes.append(
            f"the program did not repeat this failure: a second run gave {again.verdict}"
            f"{' of another kind' if again.verdict == best.verdict else ''}. "
            "Look for uninitialised memory, randomness or a dependence on time"
        )
    elif best.mistake:
        # A tiny case can suit the other rules by chance, so the first one has to as well.
        before, note = (
            rules_note(t.case.problem, t.case.story, t.run.stdout) for t in (first, best)
        )
        if before and note:
            outcome.notes.append(note)


def symptom(trial: Trial) -> tuple[str, int, str | None]:
    return trial.verdict, trial.run.exit_code, trial.mistake.reason if trial.mistake else None
