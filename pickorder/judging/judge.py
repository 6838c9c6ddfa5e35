"""The judge takes a submission to its result: it builds it, runs it, and explains a failure."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from pickorder.judging import runtimes
from pickorder.judging.attempt import Attempt
from pickorder.judging.building import sanitizers
from pickorder.judging.building.builds import CompileError
from pickorder.judging.building.languages.language import Language
from pickorder.judging.building.program import Submission, line_by_line, prepare
from pickorder.judging.diagnosis.diagnose import Diagnoser, environment_hint, of_compile_error
from pickorder.judging.diagnosis.investigate import investigate, located
from pickorder.judging.modes import JudgeOptions, Mode, for_run
from pickorder.judging.results.last_failure import LastFailure
from pickorder.judging.results.result import GroupResult, Result
from pickorder.judging.results.scores import unjudged
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.system import machine, scratch
from pickorder.judging.system.cache import Cache, open_cache
from pickorder.judging.system.fillers import Fillers
from pickorder.judging.system.limits import LEAST_EXACT, Limits
from pickorder.judging.system.runs import Echo
from pickorder.judging.system.scheduler import Batch, scheduled
from pickorder.judging.tasks.task import Plan, Progress, Task, TestCase, no_progress
from pickorder.judging.verdict import Verdict

TO_START = 1  # seconds in which sanitizers that cannot start will fail
# The output for an input of up to this many lines takes little time, however it is printed.
FEW_LINES = 2001
# This caps one program's parallel runs when many are judged, since each run holds its test case.
MOST_RUNS_EACH = 8

Start = Callable[["Judge", Submission], Attempt]


@dataclass(frozen=True)
class Judge:
    """One judge serves any number of submissions, which share its cases and its cores."""

    task: Task
    options: JudgeOptions
    mode: Mode
    plan: Plan
    cache: Cache
    batch: Batch

    def result_of(self, submission: Submission, progress: Progress = no_progress) -> Result:
        """Judge a submission. Raise Refusal if the machine or the task is at fault."""
        with ExitStack() as held:

            def start(judge: Judge, chosen: Submission) -> Attempt:
                return judge.attempt(chosen, held.enter_context(scratch.new_folder()), progress)

            if not (own := submission.without_stand_in):
                attempt = start(self, submission).run(self.plan)
            elif echo := self.mode.echo:
                attempt = self.echoed_on_either_runtime(start, submission, own, echo)
            else:
                attempt = self.on_either_runtime(start, submission, own)
            result = attempt.result
            if result.verdict is not Verdict.AC:
                runtimes.name_old_version(self.task, submission, result)
            on_test = result.failure.judged if result.failure else None
            if attempt.runner:
                self.conclude(attempt, attempt.runner)
            result.environment_cause = result.environment_cause or hinted_cause(attempt, on_test)
        return result

    def new_result(self, language: Language | None) -> Result:
        """Return a result in which no case has been run."""
        task = self.task
        result = Result(
            self.options.limits(task, language),
            self.options.limits(task, None),
            task.site.name,
            language.name if language else None,
            {name: GroupResult(self.plan.size(name)) for name in task.groups},
            task.time_source,
            task.has_stated_time or bool(self.options.seconds),
        )
        if scoring := self.plan.scoring:
            result.take_scores(
                unjudged(scoring.whole), {one.name: unjudged(one) for one in scoring.subtasks}
            )
        return result

    def attempt(self, submission: Submission, folder: Path, progress: Progress) -> Attempt:
        """Build the program in that folder, and return an attempt that has run no test case yet."""
        task, total = self.task, self.plan.size()
        result = self.new_result(submission.language)
        result.notes += filter(None, [*task.notes, *self.plan.notes, submission.note])
        result.source_notes += filter(None, [submission.note])

        def show(doing: str) -> None:
            progress(doing, result.cases_run, total)

        show("getting the program ready")
        try:
            if rejection_reason := task.rejection_reason(submission):
                raise CompileError(rejection_reason)
            program = prepare(submission, folder, self.cache, self.batch).with_files(task.files)
        except CompileError as error:
            result.compiler_messages = error.messages
            result.notes += filter(None, [error.note])
            result.source_notes += filter(None, [error.note])
            result.environment_cause = submission.patterns.environment_cause_in(error.messages)
            result.diagnosis = of_compile_error(task.name, submission, error.messages)
            return Attempt(result, show, self.mode)
        result.source_notes += program.notes
        if program.built:
            result.language = program.built.standard
            result.can_sanitize = program.built.toolchain.language.sanitizers is not None
        runner = CaseRunner(program, task, result.limits, self.batch)
        if self.options.sanitize:
            runner = self.with_sanitizers(runner, result)
        if self.mode.echo:
            runner = self.with_echo(runner)
        last = LastFailure(self.cache, task, submission.given)
        # With points at stake, judging goes on after a failure, so an early one saves nothing.
        retries = self.mode.retries_last_failure and not self.plan.scoring
        kept = last.recall(self.plan) if retries else None
        retry = kept and task.to_retry(kept, self.plan, self.batch)
        return Attempt(result, show, self.mode, runner, self.width(runner), retry)

    def on_either_runtime(self, start: Start, stand_in: Submission, own: Submission) -> Attempt:
        on_stand_in = start(self, stand_in).run(self.plan)
        if on_stand_in.result.verdict.is_passing:
            return on_stand_in
        on_own = start(self, own)
        if not runtimes.is_worth_trying(on_own.runner, on_stand_in, stand_in):
            return on_stand_in
        on_own.run(self.plan)
        is_own_chosen = runtimes.is_own_chosen(on_own.result, on_stand_in.result, stand_in)
        return on_own if is_own_chosen else on_stand_in

    def echoed_on_either_runtime(
        self, start: Start, stand_in: Submission, own: Submission, echo: Echo
    ) -> Attempt:
        """Run a source that has two runtimes while showing its output.

        What is shown cannot be taken back, so the language's own runtime, which lacks nothing, goes
        first.
        """

        def tried(submission: Submission, recorder: runtimes.Recorder) -> Attempt:
            return start(replace(self, mode=for_run(recorder.take)), submission).run(self.plan)

        shown, unshown = runtimes.Recorder(echo), runtimes.Recorder()
        on_own = tried(own, shown)
        if on_own.result.verdict.is_passing or on_own.result.verdict is Verdict.CE:
            return on_own
        on_stand_in = tried(stand_in, unshown)
        is_same = on_own.result.verdict is on_stand_in.result.verdict
        if is_same or runtimes.is_own_chosen(on_own.result, on_stand_in.result, stand_in):
            return on_own
        if rest := unshown.output.removeprefix(shown.output):
            echo(bytes(rest), False)
        return on_stand_in

    def of_task(self, task: Task) -> "Judge":
        """Return a judge for another task on the same cores, so that a lone run waits for both."""
        return replace(self, task=task, plan=task.plan(self.cache, no_progress))

    def with_sanitizers(self, plain: CaseRunner, result: Result) -> CaseRunner:
        """Return a runner for a sanitized build, or the plain one if that cannot be made."""
        result.notes += sanitizers.gap(plain.program)
        try:
            program = sanitizers.sanitized(plain.program, for_small_cases=False)
            runner = replace(plain, program=program, limits=sanitizers.widened(plain.limits))
            first = self.plan.at(0).load(self.batch)
            sanitizers.check_start(program, runner.within(TO_START).run(first))
        except sanitizers.Missing as cause:
            result.can_sanitize = False
            result.notes.append(f"{cause}, so the program was judged without them")
            return plain
        result.limits, result.is_sanitized = runner.limits, True
        return runner

    def with_echo(self, runner: CaseRunner) -> CaseRunner:
        (test,) = self.plan
        # An interactive program has to flush by itself, or `run` would hide that it does not.
        if not self.task.interactor_on and test.load(self.batch).lines <= FEW_LINES:
            runner = replace(runner, program=line_by_line(runner.program))
        return replace(runner, echo=self.mode.echo)

    def width(self, runner: CaseRunner) -> int:
        """Return how many runs may go on at once. Runs in the user's own folder could clash."""
        if not (self.options.jobs or runner.program.has_new_folder):
            return 1
        places = self.batch.scheduler.places
        most = MOST_RUNS_EACH if self.mode.shares_cores else places
        return min(places, most, self.plan.size() or places)

    def conclude(self, attempt: Attempt, runner: CaseRunner) -> None:
        """Explain and remember a failure, and gather the notes."""
        result, program = attempt.result, runner.program
        last = LastFailure(self.cache, self.task, program.submission.given)
        if failure := result.failure:
            if self.mode.investigates:
                investigate(runner, result, failure, self.plan, attempt.show)
            elif self.mode.echo:
                result.diagnosis = Diagnoser(runner, failure.judged).without_runs()
            if self.mode.keeps_last_failure:
                origin = replace(failure.origin, is_shrunk=failure.is_shrunk)
                last.keep(failure.group, origin, failure.judged.case)
        elif attempt.retry or (result.total and self.mode.keeps_last_failure):
            last.forget()
        crashes = (
            result.later_crashes if self.mode.is_for_a_class and self.mode.investigates else []
        )
        result.later_crashes = [located(runner, crash, result.can_sanitize) for crash in crashes]
        notes = [note for note in result.diagnosis.notes if note not in result.notes]
        notes = [result.output_note, *notes, *program.notes]
        notes += [self.task.note_on_wa] if result.verdict is Verdict.WA else []
        notes += [memory_note(self.task, program.submission.language, result)]
        result.notes += filter(None, [*notes, retry_note(attempt.retry, result)])


@contextmanager
def open_judge(
    task: Task, options: JudgeOptions, mode: Mode, progress: Progress = no_progress
) -> Iterator[Judge]:
    """Yield a judge for the task. When the block ends, no process that it started is left."""
    jobs = options.jobs or machine.cores()
    with open_cache(fillers=Fillers(mode.is_for_a_class)) as cache, scheduled(jobs) as batch:
        yield Judge(task, options, mode, task.plan(cache, progress), cache, batch)


def hinted_cause(attempt: Attempt, on_test: JudgedRun | None) -> str:
    """Return why the failure may not happen on another machine, if a hint says so.

    Marks depend on this, so only the run on the test counts, and no generated case in its place.
    """
    failure = attempt.result.failure
    if attempt.runner and on_test and failure and failure.shows_generated_case:
        return environment_hint(Diagnoser(attempt.runner, on_test).without_runs())
    return environment_hint(attempt.result.diagnosis)


def memory_note(task: Task, language: Language | None, result: Result) -> str:
    allowed = task.contest_megabytes
    if result.verdict is not Verdict.AC or result.is_sanitized:
        return ""
    if result.limits.megabytes < LEAST_EXACT:
        return f"a brief peak of under {LEAST_EXACT} MB can go unseen, so this limit is not exact"
    if not allowed or result.megabytes <= allowed:
        return ""
    note = f"the peak of {result.megabytes:.1f} MB is above the contest's limit of {allowed} MB"
    allowance = task.site.allowance(language.name if language else None)
    if language and (wider := allowance.on(Limits(0, allowed)).megabytes) > allowed:
        note += f"; with the extra memory for {language.name}, that limit is {wider:g} MB"
    return note


def retry_note(retry: TestCase | None, result: Result) -> str:
    if not retry or result.verdict is Verdict.AC:
        return ""
    if result.failure and result.failure.position == retry.position:
        return "this case failed last time too, so it was tried first"
    said = "the case that failed last time was tried first"
    return said if result.presentation_error else f"{said}, and now passes"
