"""`stress` takes a program through a StressTask, and `run` repeats the case that it has kept."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging.building.program import Submission
from pickorder.judging.judge import Judge
from pickorder.judging.modes import JudgeOptions, Mode
from pickorder.judging.results.last_failure import LastFailure
from pickorder.judging.results.result import Result
from pickorder.judging.stress.folder_task import GENERATED, LARGEST, FolderTask
from pickorder.judging.stress.jury import JuryFault
from pickorder.judging.stress.task import NEW_INPUT, StressOptions, StressTask
from pickorder.judging.stress.working_folder import problem_here
from pickorder.judging.system import machine, scratch
from pickorder.judging.system.cache import digest, open_cache
from pickorder.judging.system.scheduler import scheduled
from pickorder.judging.tasks.formats.description import PackageOptions
from pickorder.judging.tasks.formats.other_judges import NoInteractor
from pickorder.judging.tasks.jury_programs import BuildTools
from pickorder.judging.tasks.task import Progress, content_of, no_progress
from pickorder.judging.verdict import Verdict
from pickorder.wording import counted, listed, printable

NOT_INTERACTIVE = "stress compares two outputs, so it cannot test an interactive problem"


@contextmanager
def open_stress(
    package_options: PackageOptions,
    options: JudgeOptions,
    mode: Mode,
    stress: StressOptions | None = None,  # None if the judge is only to repeat a kept case
    tests: Path | None = None,
    progress: Progress = no_progress,
) -> Iterator[Judge]:
    """Yield a judge for the working folder's problem.

    The generator and the reference share its cores, so that a lone run waits for them too.
    """
    own: Sequence[Path] = list(filter(None, [package_options.program]))
    own = [*own, stress.reference.path, stress.generator.path] if stress else own
    try:
        problem = problem_here(package_options, tests, own)
    except NoInteractor:
        raise Refusal(NOT_INTERACTIVE) from None
    if problem.interactor:
        raise Refusal(NOT_INTERACTIVE)
    with ExitStack() as folders, ExitStack() as held:
        cache = held.enter_context(open_cache())
        batch = held.enter_context(scheduled(options.jobs or machine.cores()))
        part, threads = held.enter_context(batch.part(2))
        tools = BuildTools(lambda: folders.enter_context(scratch.new_folder()), None, cache, part)
        task: FolderTask
        if stress:
            task = StressTask(problem, package_options, tools, stress, threads)
            held.enter_context(closing(task))
        else:
            task = FolderTask(problem, package_options, tools)
        yield Judge(task, options, mode, task.plan(cache, progress), cache, batch)


def stress_result(judge: Judge, submission: Submission, progress: Progress) -> Result:
    """Judge the program, and say in notes what was tried. Raise Refusal if it is not to blame."""
    task, result = judge.task, judge.result_of(submission, progress)
    assert isinstance(task, StressTask)
    if result.verdict is Verdict.CE:
        return result
    failure = result.failure
    if failure:
        reference = os.path.abspath(task.options.reference.path)
        judge.cache.put(reference_key(submission), (reference, digest(content_of(Path(reference)))))
    if failure and result.verdict is Verdict.WA and failure.judged.case.generator:
        progress("checking the reference", result.cases_run, None)
        try:
            task.search.reference.check_answer_to(failure.judged.case.input, judge.batch)
        except JuryFault:
            LastFailure(judge.cache, task, submission.given).forget()
            raise
    on_search = [*notes_on_inputs(task, result)] if result.verdict.is_passing else []
    result.notes += map(printable, [*on_search, *notes_on_reference(task, result)])
    return result


def reference_key(submission: Submission) -> object:
    return "stress reference", os.path.realpath(str(submission.given))


def check_kept_answer(judge: Judge, submission: Submission) -> None:
    """Raise Refusal if the kept case got its answer from a reference that has changed since."""
    file, then = judge.cache.get(reference_key(submission)) or ("", "")
    if os.path.isfile(file) and digest(content_of(Path(file))) != then:
        name = os.path.basename(file)
        raise Refusal(f"{name} has changed since it answered the kept case; run stress again")


def notes_on_inputs(task: StressTask, result: Result) -> Iterator[str]:
    inputs, name = task.search.inputs, task.options.generator.name
    count = sum(case.origin.name == NEW_INPUT for case in result.groups[GENERATED].cases)
    tried = f"{inputs_were(count, 'different')} tried"
    if inputs.is_exhausted:
        yield f"{tried}, and {name} seems to have no others"
    else:
        yield f"{tried}, in the {task.options.budget:g} s that --budget allows"
    advice = "it has to take the seed from its first argument, and not from the clock"
    if not inputs.follows_seed(task.batch):
        yield f"{name} ignores its seed, so its inputs cannot be made again; {advice}"
    elif inputs.is_exhausted and count + task.skipped == 1:
        yield f"{name} ignores its seed, and printed the same input each time; {advice}"
    elif inputs.gives_no_seed:
        yield f"{name} ignores its seed, so its `random` was given the seed from outside"
    yield from filter(None, [note_on_largest(task, result)])


def note_on_largest(task: StressTask, result: Result) -> str:
    name, cases = task.options.generator.name, result.groups[LARGEST].cases
    if task.search.inputs.sizes is None or not task.largest.bounds:
        return ""
    if not cases:
        return f"the largest input of {name} is too large to make, so the speed was not tested"
    size = f", n = {rows}" if (rows := cases[0].origin.rows) else ""
    seconds = max(case.seconds for case in cases)
    said = f"the program took {seconds:.2f} s at the largest size of {name}{size}"
    if task.has_unchecked_output:
        return f"{said}; the output there was not checked"
    if not task.search.inputs.has_real_bounds:
        return f"{said}; if the statement's bounds are higher, put them in the generator"
    return said


def inputs_were(count: int, adjective: str) -> str:
    return f"{counted(count, f'{adjective} input')} {'was' if count == 1 else 'were'}"


def notes_on_reference(task: StressTask, result: Result) -> Iterator[str]:
    reference = task.search.reference
    if task.slow_samples:
        yield f"{reference.name} is too slow to be checked on {listed(task.slow_samples)}"
    if task.skipped and result.verdict.is_passing:
        yield f"{inputs_were(task.skipped, 'more')} skipped, as too slow for {reference.name}"
    if reference.crash:
        yield f"{reference.name} gave no answer for some inputs: {reference.crash}"
