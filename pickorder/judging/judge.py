"""Try case after case, stop at the first failure, and shrink it."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from pickorder.judging import parallel, scratch
from pickorder.judging.building import CompileError
from pickorder.judging.cache import Cache
from pickorder.judging.limits import Allowance, Limits
from pickorder.judging.makers import Makers
from pickorder.judging.outcome import Outcome, memory_note, record, retry_note
from pickorder.judging.own_tests import own_tests
from pickorder.judging.program import Given, language_of, prepare
from pickorder.judging.shrinking import Shrinker
from pickorder.judging.supply import Planned, Progress, Supply
from pickorder.judging.verdicts import Referee, Trial
from pickorder.problems import Problem
from pickorder.problems.checking import rules_note


@dataclass(frozen=True)
class Terms:
    """What the user has asked for. None is the default."""

    problem: Problem
    contest: bool = False
    seconds: float | None = None
    megabytes: float | None = None
    seed: int | None = None
    tests: Path | None = None
    jobs: int | None = None

    def limits(self, allowance: Allowance) -> Limits:
        default = allowance.on(Limits(self.problem.seconds, self.problem.megabytes))
        return Limits(self.seconds or default.seconds, self.megabytes or default.megabytes)


def judge(given: Given, terms: Terms, progress: Progress) -> Outcome:
    problem, language = terms.problem, language_of(given, terms.problem.name)
    limits = terms.limits(language.allowance if language else Allowance())
    outcome = Outcome(limits, terms.limits(Allowance()), language.name if language else None)
    with ExitStack() as held:
        folder = held.enter_context(scratch.new_folder()).resolve()
        cache, makers = held.enter_context(closing(Cache())), held.enter_context(closing(Makers()))
        supply = Supply(problem, terms.contest, cache, makers)
        if terms.tests:
            cases = own_tests(problem, terms.contest, terms.tests, folder, progress)
        else:
            cases = supply.built_in(terms.seed or 0)
        retry = supply.last_failure(given) if terms.seed is None and not terms.tests else None

        progress("getting the program ready", 0, len(cases))
        try:
            program = prepare(given, language, limits, folder, cache)
        except CompileError as error:
            outcome.verdict, outcome.compiler_messages = "CE", error.messages
            outcome.notes += filter(None, [error.note])
            return outcome
        outcome.language = program.language
        jobs = terms.jobs or (parallel.cores() if program.is_source else 1)
        try_cases(
            Referee(program, limits), [retry, *cases] if retry else cases, jobs, outcome, progress
        )

        if outcome.failure and outcome.last and not terms.tests:
            supply.remember(given, outcome.last, outcome.failure.case, outcome.shrunk)
        elif retry:
            supply.forget(given)
    notes = [program.note, memory_note(problem, language, outcome), retry_note(retry, outcome)]
    outcome.notes += filter(None, notes)
    return outcome


def try_cases(
    referee: Referee, cases: Sequence[Planned], jobs: int, outcome: Outcome, progress: Progress
) -> None:
    with closing(parallel.trials(referee, cases, jobs)) as trials:
        for planned in cases:
            progress(f"{planned.name}, n = {planned.size}", outcome.cases, len(cases))
            record(outcome, planned, next(trials))
            if outcome.failure:
                break

    def show_rows(count: int) -> None:
        progress(f"{outcome.verdict}, shrinking: n = {count}", outcome.cases, len(cases))

    if outcome.failure and outcome.verdict in ("WA", "RE"):
        scratch.prove_room()
        show_rows(outcome.failure.case.size)
        shrink(referee, outcome, outcome.failure, show_rows)


def shrink(referee: Referee, outcome: Outcome, first: Trial, show: Callable[[int], None]) -> None:
    shrinker = Shrinker(referee, first, show)
    try:
        shrinker.shrink()
    except KeyboardInterrupt:
        outcome.notes.append("shrinking was interrupted; this is the smallest case so far")
    best = outcome.failure = shrinker.best
    outcome.shrunk |= best is not first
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
