"""Try case after case, stop at the first failure, shrink it, and find its cause."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from pickorder.judging import climbing, parallel, sanitizers, scratch
from pickorder.judging.building import CompileError
from pickorder.judging.cache import Cache
from pickorder.judging.diagnosis.diagnose import Examiner, of_compile_error
from pickorder.judging.languages import Language
from pickorder.judging.limits import Allowance, Limits
from pickorder.judging.makers import Makers
from pickorder.judging.outcome import Outcome, add_notes, record
from pickorder.judging.own_tests import own_tests
from pickorder.judging.program import Given, Program, language_of, prepare
from pickorder.judging.sandbox import Sandbox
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
    sanitize: bool = False

    def limits(self, allowance: Allowance) -> Limits:
        default = allowance.on(Limits(self.problem.seconds, self.problem.megabytes))
        return Limits(self.seconds or default.seconds, self.megabytes or default.megabytes)


def judge(given: Given, terms: Terms, progress: Progress) -> Outcome:
    problem, language = terms.problem, language_of(given, terms.problem.name)
    outcome = new_outcome(terms, language)
    with ExitStack() as held:
        folder = held.enter_context(scratch.new_folder()).resolve()
        cache, makers = held.enter_context(closing(Cache())), held.enter_context(closing(Makers()))
        supply = Supply(problem, terms.contest, cache, makers)
        if terms.tests:
            cases = own_tests(problem, terms.contest, terms.tests, folder, progress, outcome.notes)
        else:
            cases = supply.built_in(terms.seed or 0)
        retry = supply.last_failure(given) if terms.seed is None and not terms.tests else None

        def show(doing: str) -> None:
            progress(doing, outcome.cases, len(cases))

        show("getting the program ready")
        if not (program := get_ready(outcome, problem, given, language, folder, cache)):
            return outcome
        referee = Referee(program, outcome.limits)
        if terms.sanitize:
            referee = with_sanitizers(referee, cases[0], outcome)
        jobs = terms.jobs or (parallel.cores() if program.is_source else 1)
        try_cases(referee, [retry, *cases] if retry else cases, jobs, outcome, progress)
        if outcome.failure:
            explain(given, referee, outcome, show)

        if outcome.failure and outcome.last and not terms.tests:
            supply.remember(given, outcome.last, outcome.failure.case, outcome.shrunk)
        elif retry:
            supply.forget(given)
    add_notes(outcome, problem, program, retry)
    return outcome


def new_outcome(terms: Terms, language: Language | None) -> Outcome:
    limits = terms.limits(language.allowance if language else Allowance())
    return Outcome(limits, terms.limits(Allowance()), language.name if language else None)


def get_ready(
    outcome: Outcome,
    problem: Problem,
    given: Given,
    language: Language | None,
    folder: Path,
    cache: Cache,
    sandbox: Sandbox | None = None,
) -> Program | None:
    """None for a compile error."""
    try:
        program = prepare(given, language, folder, cache, sandbox)
    except CompileError as error:
        outcome.verdict, outcome.compiler_messages = "CE", error.messages
        outcome.notes += filter(None, [error.note])
        outcome.diagnosis = of_compile_error(problem.name, given, error.messages, sandbox)
        return None
    if program.built:
        outcome.language = program.built.standard
        outcome.can_sanitize = program.built.toolchain.language.has_sanitizers
    return program


def with_sanitizers(plain: Referee, first: Planned, outcome: Outcome) -> Referee:
    """Or else the plain one."""
    try:
        program = sanitizers.sanitized(plain.program, for_small_cases=False)
        referee = Referee(program, sanitizers.widened(plain.limits))
        sanitizers.check_start(referee.within(sanitizers.TO_START).run(first.load()))
    except sanitizers.Missing as cause:
        outcome.can_sanitize = False
        outcome.notes.append(f"{cause}, so the program was judged without them")
        return plain
    outcome.limits, outcome.is_sanitized = referee.limits, True
    return referee


def try_cases(
    referee: Referee, cases: Sequence[Planned], jobs: int, outcome: Outcome, progress: Progress
) -> None:
    def show(planned: Planned) -> None:
        progress(f"{planned.name}, n = {planned.size}", outcome.cases, len(cases))

    with closing(climbing.trials(referee, cases, jobs, show)) as trials:
        for planned, trial in trials:
            record(outcome, planned, trial)
            if outcome.failure:
                break


def explain(given: Given, referee: Referee, outcome: Outcome, show: Callable[[str], None]) -> None:
    """The verdict is known, so Ctrl-C only ends the search for more."""
    first, verdict, examiner = outcome.failure, outcome.verdict, None
    assert first and outcome.last
    try:
        if verdict in ("WA", "RE"):
            scratch.prove_room()
            shrink(referee, outcome, first, lambda rows: show(f"{verdict}, shrinking: n = {rows}"))
        show(f"{verdict}, looking for the cause")
        examiner = Examiner(given, referee, outcome.failure or first)
        examiner.experiment(outcome.last, outcome.passed, outcome.can_sanitize)
    except KeyboardInterrupt:
        outcome.notes.append("the search was interrupted; this is what was known by then")
    outcome.diagnosis = (examiner or Examiner(given, referee, outcome.failure or first)).diagnosis


def shrink(referee: Referee, outcome: Outcome, first: Trial, show: Callable[[int], None]) -> None:
    show(first.case.size)
    shrinker = Shrinker(referee, first, show)
    try:
        shrinker.shrink()
    finally:
        best = outcome.failure = shrinker.best
        outcome.shrunk |= best is not first
    again = referee.trial(best.case)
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
