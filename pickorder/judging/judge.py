"""The one way from a submission to its outcome: build it, try the cases, and explain a failure."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from pickorder.judging import runtimes
from pickorder.judging.aftermath import explain
from pickorder.judging.building import sanitizers
from pickorder.judging.building.builds import CompileError
from pickorder.judging.building.languages import Language
from pickorder.judging.building.line_by_line import line_by_line
from pickorder.judging.building.program import Submission, prepare
from pickorder.judging.diagnosis.diagnose import Examiner, of_compile_error
from pickorder.judging.outcome import Outcome
from pickorder.judging.system import cache, machine, scratch
from pickorder.judging.system.limits import LEAST_EXACT, Limits
from pickorder.judging.system.runs import Echo
from pickorder.judging.system.scheduler import Batch, scheduled
from pickorder.judging.tasks.last_failure import LastFailure
from pickorder.judging.tasks.task import Plan, Planned, Progress, Task, unseen
from pickorder.judging.trials import series
from pickorder.judging.trials.referee import Referee
from pickorder.judging.trials.verdicts import PASSING, Trial

TO_START = 1  # seconds in which sanitizers show that they cannot
FEW_LINES = 2001  # of an input whose output takes no time to speak of, however it is printed

Show = Callable[[str], None]  # what is going on


@dataclass(frozen=True)
class Terms:
    """What the user has asked for. None is the default."""

    seconds: float | None = None
    megabytes: float | None = None
    jobs: int | None = None
    most_jobs_each: int | None = None  # for one program
    is_one_of_many: bool = False  # then a probe goes alone only once it is slow, as any case does
    sanitize: bool = False
    remembers: bool = False  # the case that a program fails on
    retries: bool = False  # that case first
    every_group: bool = False  # gets a verdict, even after a failure
    explains: bool = True  # a failure, by a smaller case and its cause
    echo: Echo | None = None  # for a plan of one case: it gets all that the program prints

    def limits(self, task: Task, language: Language | None) -> Limits:
        usual = task.site.allowance(language.name if language else None).on(task.limits)
        seconds, megabytes = self.seconds or usual.seconds, self.megabytes or usual.megabytes
        return replace(usual, seconds=seconds, megabytes=megabytes)


class Attempt(NamedTuple):
    """A submission on one runtime, with its outcome so far."""

    outcome: Outcome
    show: Show
    referee: Referee | None = None  # None after a CE
    retry: Planned | None = None  # the case that it failed last time


Start = Callable[["Judge", Submission], Attempt]


@dataclass(frozen=True)
class Judge:
    """For any number of submissions, which share its cases and its cores."""

    task: Task
    terms: Terms
    plan: Plan
    cache: cache.Cache
    batch: Batch

    def outcome_of(self, submission: Submission, progress: Progress = unseen) -> Outcome:
        """Raises Refusal if the fault is the machine's."""
        with ExitStack() as held:

            def start(judge: Judge, chosen: Submission) -> Attempt:
                return judge.attempt(chosen, held.enter_context(scratch.new_folder()), progress)

            if not (own := submission.without_stand_in):
                attempt = self.tried(start(self, submission))
            elif echo := self.terms.echo:
                attempt = self.echoed_on_either_runtime(start, submission, own, echo)
            else:
                attempt = self.on_either_runtime(start, submission, own)
            if attempt.outcome.verdict != "AC":
                runtimes.name_old_version(self.task, submission, attempt.outcome)
            if attempt.referee:
                self.conclude(attempt, attempt.referee)
        return attempt.outcome

    def attempt(self, submission: Submission, folder: Path, progress: Progress) -> Attempt:
        """Build the program in that folder, and run no case yet."""
        task, language = self.task, submission.language
        limits, plain_limits = self.terms.limits(task, language), self.terms.limits(task, None)
        name = language.name if language else None
        outcome = Outcome(limits, plain_limits, task.site.name, name, dict.fromkeys(task.groups))
        outcome.time_source = task.time_source
        outcome.notes += filter(None, [*task.notes, *self.plan.notes, submission.note])
        outcome.source_notes += filter(None, [submission.note])

        def show(doing: str) -> None:
            progress(doing, outcome.cases, len(self.plan.cases))

        show("getting the program ready")
        try:
            if objection := task.objection(submission):
                raise CompileError(objection)
            program = prepare(submission, folder, self.cache, self.batch).with_files(task.files)
        except CompileError as error:
            outcome.compiler_messages = error.messages
            outcome.notes += filter(None, [error.note])
            outcome.source_notes += filter(None, [error.note])
            outcome.lack = submission.dialect.lack_in(error.messages)
            outcome.diagnosis = of_compile_error(task.name, submission, error.messages)
            return Attempt(outcome, show)
        outcome.source_notes += program.notes
        if program.built:
            outcome.language = program.built.standard
            outcome.can_sanitize = program.built.toolchain.language.sanitizers is not None
        referee = Referee(program, task, limits, self.batch)
        if self.terms.sanitize:
            referee = self.with_sanitizers(referee, outcome)
        if self.terms.echo:
            referee = self.with_echo(referee)
        last = LastFailure(self.cache, task, submission.given)
        retry = last.recall(self.plan) if self.terms.retries else None
        return Attempt(outcome, show, referee, retry)

    def on_either_runtime(self, start: Start, stand_in: Submission, own: Submission) -> Attempt:
        on_stand_in = self.tried(start(self, stand_in))
        if on_stand_in.outcome.verdict in PASSING:
            return on_stand_in
        on_own = start(self, own)
        if not runtimes.is_worth_trying(on_own.referee, on_stand_in.outcome, stand_in):
            return on_stand_in
        self.tried(on_own)
        return (
            on_own
            if runtimes.is_own_chosen(on_own.outcome, on_stand_in.outcome, stand_in)
            else on_stand_in
        )

    def echoed_on_either_runtime(
        self, start: Start, stand_in: Submission, own: Submission, echo: Echo
    ) -> Attempt:
        """What is shown cannot be taken back, so the runtime that lacks nothing goes first."""

        def tried(submission: Submission, recorder: runtimes.Recorder) -> Attempt:
            judge = replace(self, terms=replace(self.terms, echo=recorder.take))
            return judge.tried(start(judge, submission))

        shown, unshown = runtimes.Recorder(echo), runtimes.Recorder()
        on_own = tried(own, shown)
        if on_own.outcome.verdict in (*PASSING, "CE"):
            return on_own
        on_stand_in = tried(stand_in, unshown)
        is_same = on_own.outcome.verdict == on_stand_in.outcome.verdict
        if is_same or runtimes.is_own_chosen(on_own.outcome, on_stand_in.outcome, stand_in):
            return on_own
        if rest := unshown.output.removeprefix(shown.output):
            echo(bytes(rest), False)
        return on_stand_in

    def of_task(self, task: Task) -> "Judge":
        """With the same cores, so that a run that is alone is so among the runs of both."""
        return replace(self, task=task, plan=task.plan(self.cache, unseen))

    def with_sanitizers(self, plain: Referee, outcome: Outcome) -> Referee:
        """Or else the plain one."""
        outcome.notes += sanitizers.gap(plain.program)
        try:
            program = sanitizers.sanitized(plain.program, for_small_cases=False)
            referee = replace(plain, program=program, limits=sanitizers.widened(plain.limits))
            first = self.plan.cases[0].load(self.batch)
            sanitizers.check_start(program, referee.within(TO_START).run(first))
        except sanitizers.Missing as cause:
            outcome.can_sanitize = False
            outcome.notes.append(f"{cause}, so the program was judged without them")
            return plain
        outcome.limits, outcome.is_sanitized = referee.limits, True
        return referee

    def with_echo(self, referee: Referee) -> Referee:
        (planned,) = self.plan.cases
        if planned.load(self.batch).lines <= FEW_LINES:
            referee = replace(referee, program=line_by_line(referee.program))
        return replace(referee, echo=self.terms.echo)

    def tried(self, attempt: Attempt) -> Attempt:
        """Run its cases, up to the verdict."""
        outcome, show, referee, retry = attempt
        if not referee:
            return attempt
        if retry:
            self.try_cases(referee, [retry], outcome, show)
        if not outcome.failure:
            rest = [one for one in self.plan.cases if not retry or one.load is not retry.load]
            self.try_cases(referee, rest, outcome, show)
        outcome.failure = outcome.failure or outcome.presentation_error
        return attempt

    def conclude(self, attempt: Attempt, referee: Referee) -> None:
        """Explain and remember a failure, and gather the notes."""
        outcome, program = attempt.outcome, referee.program
        last = LastFailure(self.cache, self.task, program.submission.given)
        if failure := outcome.failure:
            if self.terms.explains:
                explain(referee, outcome, failure, self.plan, attempt.show)
            elif self.terms.echo:
                outcome.diagnosis = Examiner(referee, failure.trial).without_runs()
            origin = replace(failure.origin, is_shrunk=failure.is_shrunk)
            if self.terms.remembers:
                last.keep(failure.planned.group, origin, failure.trial.case)
        elif attempt.retry:
            last.forget()
        notes = [note for note in outcome.diagnosis.notes if note not in outcome.notes]
        notes = [outcome.output_note, *notes, *program.notes]
        notes += [self.task.note_on_wa] if outcome.verdict == "WA" else []
        notes += [memory_note(self.task, program.submission.language, outcome)]
        outcome.notes += filter(None, [*notes, retry_note(attempt.retry, outcome)])

    def try_cases(
        self, referee: Referee, cases: Sequence[Planned], outcome: Outcome, show: Show
    ) -> None:
        """Up to the first failure, or else to the first in each group."""
        while cases and (failed := self.first_to_fail(referee, cases, outcome, show)):
            planned, trial = failed
            if trial.verdict in ("WA", "RE", "OLE"):
                scratch.prove_room()
            rest = cases[cases.index(planned) + 1 :]
            if planned.is_probe and trial.verdict in ("WA", "RE"):
                # It was run early for its time. A lighter case may show this fault more plainly.
                lighter = self.task.groups_before(planned.group)
                self.try_cases(referee, in_groups(rest, lighter), outcome, show)
            outcome.record(planned, trial)
            still_open = open_groups(self.task, outcome) if self.terms.every_group else []
            cases = in_groups(rest, still_open)

    def first_to_fail(
        self, referee: Referee, cases: Sequence[Planned], outcome: Outcome, show: Show
    ) -> tuple[Planned, Trial] | None:
        """Records those before it."""
        untried = Counter(planned.group for planned in cases)
        trials = series.trials(referee, cases, self.width(referee), not self.terms.is_one_of_many)
        with closing(trials):
            for planned in cases:
                origin = planned.origin
                show(f"{origin.name}, n = {origin.rows}" if origin.rows else origin.name)
                if (trial := next(trials)).verdict not in PASSING:
                    return planned, trial
                outcome.record(planned, trial)
                untried[planned.group] -= 1
                if not untried[planned.group]:
                    outcome.groups[planned.group] = outcome.groups[planned.group] or "AC"
        return None

    def width(self, referee: Referee) -> int:
        """How many of its runs go on at once."""
        if not (self.terms.jobs or referee.program.has_new_folder):
            return 1
        places = self.batch.scheduler.places
        return min(places, self.terms.most_jobs_each or places, len(self.plan.cases))


@contextmanager
def sitting(task: Task, terms: Terms, progress: Progress = unseen) -> Iterator[Judge]:
    """At its end, nothing that it has started is left."""
    with cache.opened() as kept, scheduled(terms.jobs or machine.cores()) as batch:
        yield Judge(task, terms, task.plan(kept, progress), kept, batch)


def in_groups(cases: Sequence[Planned], groups: Sequence[str]) -> list[Planned]:
    return [planned for planned in cases if planned.group in groups]


def open_groups(task: Task, outcome: Outcome) -> list[str]:
    """Those with no verdict yet. After a TLE, a heavier group would only take as long again."""
    slow = {name for name, verdict in outcome.groups.items() if verdict == "TLE"}
    untried = [name for name, verdict in outcome.groups.items() if verdict in (None, "PE")]
    return [name for name in untried if slow.isdisjoint(task.groups_before(name))]


def memory_note(task: Task, language: Language | None, outcome: Outcome) -> str:
    allowed = task.contest_megabytes
    if outcome.verdict != "AC" or outcome.is_sanitized:
        return ""
    if outcome.limits.megabytes < LEAST_EXACT:
        return f"a brief peak of under {LEAST_EXACT} MB can go unseen, so this limit is not exact"
    if not allowed or outcome.megabytes <= allowed:
        return ""
    note = f"the peak of {outcome.megabytes:.1f} MB is above the contest's limit of {allowed} MB"
    allowance = task.site.allowance(language.name if language else None)
    if language and (wider := allowance.on(Limits(0, allowed)).megabytes) > allowed:
        note += f"; with the extra memory for {language.name}, that limit is {wider:g} MB"
    return note


def retry_note(retry: Planned | None, outcome: Outcome) -> str:
    if not retry:
        return ""
    if outcome.failure and outcome.failure.planned is retry:
        return "this case failed last time too, so it was tried first"
    said = "the case that failed last time was tried first"
    return said if outcome.presentation_error else f"{said}, and now passes"
