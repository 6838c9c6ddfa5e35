"""A package's accepted solutions give it a time limit and show that its tests are right."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import NamedTuple

from pickorder.errors import Refusal
from pickorder.judging.building import toolchain
from pickorder.judging.building.program import Submission
from pickorder.judging.judge import Judge
from pickorder.judging.modes import FOR_VERDICT, JudgeOptions
from pickorder.judging.results.result import Result
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks import jury_programs
from pickorder.judging.tasks.formats.description import STRESS, PackageOptions, TimeLimit
from pickorder.judging.tasks.jury_programs import BuildTools, JuryProgram, Unrunnable
from pickorder.judging.tasks.packages.package_loader import PackageLoader
from pickorder.judging.tasks.packages.package_task import PackageTask
from pickorder.judging.tasks.task import GivenInput, Progress, no_progress
from pickorder.judging.verdict import Verdict
from pickorder.wording import listed, shortened

DEFAULT = 10  # seconds, as on DOMjudge
LONGEST = 30  # seconds for one run of an accepted solution
DOING = "timing the accepted solutions, once; --time-limit skips this"


class SolutionResult(NamedTuple):
    """This records how one solution did.

    A file that is no program has neither seconds nor a cause.
    """

    seconds: float | None = None  # its slowest run, if it passed
    cause: str = ""
    verdict: Verdict | None = None  # set only if it failed a test
    reason: str = ""


@contextmanager
def open_package(
    given: str,
    options: PackageOptions,
    tests: Path | GivenInput | None,  # the user's tests, which replace the problem's own
    jobs: int | None,
    progress: Progress,
) -> Iterator[PackageTask]:
    """Open a package as a task, with the time limit that it states or that its solutions give."""
    with ExitStack() as held:
        progress("getting the package ready", 0, 1)
        loader = PackageLoader(given, jobs, held, progress)
        options = replace(options, tests=loader.given_tests(tests, options))
        prepared = loader.prepare(options, needs_answers=not isinstance(tests, GivenInput))
        if not (limit := prepared.problem.stated_time_limit(options)):
            whole = PackageTask(
                loader.with_own_tests(prepared, options), TimeLimit(LONGEST, ""), ()
            )
            plan = whole.plan(loader.cache, no_progress)
            judge = Judge(whole, JudgeOptions(), FOR_VERDICT, plan, loader.cache, loader.batch)
            limit = derived_limit(whole, judge, progress)
        notes = [*loader.notes, *filter(None, [limit.note])]
        typed_name = tests.name if isinstance(tests, GivenInput) else ""
        task = PackageTask(prepared, limit, notes, loader.choices, typed_name)
        if os.path.isdir(prepared.problem.folder.top / STRESS) and not prepared.interactor:
            # This import is late, so that only a package with that folder pays for it.
            from pickorder.judging.stress.in_package import PackageSearch

            tools = BuildTools(loader.spare, prepared.sandbox, loader.cache, loader.batch)
            task.small_cases = PackageSearch(task, tools, options.hides_tests).shrinker
        yield task


def derived_limit(package: PackageTask, judge: Judge, show: Progress) -> TimeLimit:
    def work(batch: Batch, solution: JuryProgram) -> SolutionResult:
        return timed(package, replace(judge, batch=batch), solution)

    solutions, results = package.prepared.problem.solutions(), {}
    with closing(judge.batch.in_order(work, solutions, judge.batch.scheduler.places)) as each:
        for done, solution in enumerate(solutions):
            show(DOING, done, len(solutions))
            results[solution.path.name] = next(each)
    left_out = causes_in(results)
    note = "the real time limit may differ, since these accepted solutions could not be timed"
    note = shortened(f"{note}: {left_out}", 1000) if left_out else ""
    times = [(one.seconds, name) for name, one in results.items() if one.seconds is not None]
    if not times:
        source = "the default: none is stated, and no accepted solution was timed"
        return TimeLimit(DEFAULT, source, note, is_stated=False)
    seconds, name = max(times)
    factor, step = package.settings.time_factor, package.settings.time_step
    source = f"{factor:g} times the slowest accepted solution ({name}, {seconds:.2f} s)"
    rounded = round(max(1, ceil(seconds * factor / step)) * step, 6)
    return TimeLimit(rounded, f"{source}, rounded up", note, is_stated=False)


def timed(package: PackageTask, judge: Judge, solution: JuryProgram) -> SolutionResult:
    """Time an accepted solution.

    The time is cached for as long as the tests stay the same, so that the time limit does not
    drift.
    """
    own = package.prepared.contents.digest_of(solution.files)
    tools = toolchain.fingerprints(solution.files, package.site)
    key = "time", repr(package.site), package.limits, package.prepared.fingerprint, own, tools
    if (seconds := judge.cache.get(key)) is not None:
        return SolutionResult(seconds)
    result = solution_result(package, judge, solution, keeps_failure=True)
    if result.seconds is not None:
        judge.cache.put(key, result.seconds)
    return result


def check_tests(package: PackageTask, judge: Judge) -> str:
    """Raise Refusal if the package's own solutions fail its tests.

    Otherwise return any note. A solution that is too slow or crashes here says nothing about the
    tests, provided that another one passes them. Every solution is run, since a WA for any of them
    shows that the checker would fail a student who is right in the same way.
    """
    results, passing = {}, ""
    for solution in package.prepared.problem.solutions():
        # Until one has passed, a failure may stop the grading, so it is tried afresh next time.
        result = results[solution.name] = solution_result(
            package, judge, solution, keeps_failure=bool(passing)
        )
        if result.verdict is Verdict.WA:
            raise not_accepted(solution.name, result)
        if result.seconds is not None:
            passing = passing or solution.name
    if passing:
        failed = causes_in({name: one for name, one in results.items() if one.verdict})
        return failed and f"{passing} passes the tests, but not so {failed}"
    for name, result in results.items():
        if result.verdict:
            raise not_accepted(name, result)
    if causes := causes_in(results):
        return f"the tests were not checked, since no accepted solution runs here: {causes}"
    return "the tests were not checked, since there is no solution in submissions/accepted"


def not_accepted(name: str, result: SolutionResult) -> Refusal:
    options = {Verdict.TLE: "--time-limit", Verdict.MLE: "--memory-limit"}
    option = result.verdict and options.get(result.verdict)
    advice = f"Give a higher {option}, or mend" if option else "Mend the test or"
    return Refusal(
        f"nobody was graded, since the package's own {name} is not accepted: "
        f"{result.cause} with {result.verdict} ({result.reason}). {advice} the solution"
    )


def solution_result(
    package: PackageTask, judge: Judge, solution: JuryProgram, keeps_failure: bool
) -> SolutionResult:
    """Judge an accepted solution, or return its cached result.

    A failure due to something that this machine lacks is not cached, since that may be there next
    time.
    """
    try:
        submission = jury_programs.submission_of(solution, package.site, package.prepared.sandbox)
        if not submission:
            return SolutionResult()
        limits = judge.options.limits(package, submission.language)
        tools = toolchain.fingerprints(solution.files, package.site)
        key = "accepted", solution.path.name, repr(package.site), limits, tools
        whole_key = key, package.fingerprint(), bool(submission.sandbox)
        if kept := judge.cache.get(whole_key):
            seconds, cause, verdict, reason = kept
            return SolutionResult(seconds, cause, verdict and Verdict(verdict), reason)
        result = summarize(judge_solution(submission, judge))
    except Unrunnable as cause:
        return SolutionResult(cause=str(cause))
    if keeps_failure or not result.verdict:
        verdict = result.verdict and result.verdict.value
        judge.cache.put(whole_key, (result.seconds, result.cause, verdict, result.reason))
    return result


def judge_solution(submission: Submission, judge: Judge) -> Result:
    """Judge a solution on this machine.

    Raise Unrunnable if it cannot run here, or Refusal if the package is at fault.
    """
    jury_programs.check_python_2(submission, judge.batch)
    places = judge.batch.scheduler.places
    judge = replace(judge, options=replace(judge.options, jobs=places), mode=FOR_VERDICT)
    try:
        result = judge.result_of(submission)
    except toolchain.BrokenToolchain:
        raise Unrunnable("it cannot be built on this machine") from None
    if result.environment_cause:
        raise Unrunnable(
            "it does not build" if result.verdict is Verdict.CE else result.environment_cause
        )
    return result


def summarize(result: Result) -> SolutionResult:
    if result.verdict.is_passing:
        return SolutionResult(result.seconds)
    if not result.failure:
        return SolutionResult(cause="it does not build")
    cause = f"it fails on {result.failure.origin.name}"
    return SolutionResult(None, cause, result.verdict, result.reason)


def causes_in(results: Mapping[str, SolutionResult]) -> str:
    names_by_cause: dict[str, list[str]] = {}
    for name, result in results.items():
        if result.cause:
            names_by_cause.setdefault(result.cause, []).append(name)
    parts = [f"{', '.join(names)} ({cause})" for cause, names in names_by_cause.items()]
    return listed(parts, "; ", most=20)
