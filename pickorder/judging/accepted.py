"""A package's accepted solutions. They give it a time limit, and show that its tests are right."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import NamedTuple

from pickorder.errors import Refusal
from pickorder.judging.building import toolchain
from pickorder.judging.building.program import Submission
from pickorder.judging.judge import Judge, Terms
from pickorder.judging.outcome import Outcome
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks import jury_programs
from pickorder.judging.tasks.formats.description import Options, TimeLimit
from pickorder.judging.tasks.jury_programs import JuryProgram, Unrunnable
from pickorder.judging.tasks.packages.opening import Opening
from pickorder.judging.tasks.packages.package import Package
from pickorder.judging.tasks.task import Progress, Typed, unseen
from pickorder.judging.trials.verdicts import PASSING
from pickorder.wording import listed, shortened

DEFAULT = 10  # seconds, as on DOMjudge
LONGEST = 30  # seconds for one run of an accepted solution
DOING = "timing the accepted solutions, once; --time-limit skips this"


class SolutionResult(NamedTuple):
    """How one solution has done. A stray file has neither seconds nor a cause."""

    seconds: float | None = None  # of its slowest run, if it has passed
    cause: str = ""
    verdict: str = ""  # if it has failed a test
    reason: str = ""


@contextmanager
def opened(
    given: str,
    options: Options,
    tests: Path | Typed | None,  # the user's, in place of the problem's own
    jobs: int | None,
    progress: Progress,
) -> Iterator[Package]:
    """Open a package as a task, with the time limit that it states or that its solutions give."""
    with ExitStack() as held:
        progress("getting the package ready", 0, 1)
        opening = Opening(given, jobs, held, progress)
        options = replace(options, tests=opening.given_tests(tests, options))
        jury = opening.jury(options, needs_answers=not isinstance(tests, Typed))
        if not (limit := jury.stated_time_limit(options)):
            whole = Package(opening.with_own_tests(jury, options), TimeLimit(LONGEST, ""), ())
            plan = whole.plan(opening.cache, unseen)
            judge = Judge(whole, Terms(), plan, opening.cache, opening.batch)
            limit = derived_limit(whole, judge, progress)
        notes = [*opening.notes, *filter(None, [limit.note])]
        typed_name = tests.name if isinstance(tests, Typed) else ""
        yield Package(jury, limit, notes, opening.choices, typed_name)


def derived_limit(package: Package, judge: Judge, show: Progress) -> TimeLimit:
    def work(batch: Batch, solution: JuryProgram) -> SolutionResult:
        return timed(package, replace(judge, batch=batch), solution)

    solutions, results = package.jury.problem.solutions(), {}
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


def timed(package: Package, judge: Judge, solution: JuryProgram) -> SolutionResult:
    """A time is kept for as long as the tests are the same, so that the limit does not wander."""
    own = package.jury.contents.digest_of(solution.files)
    tools = toolchain.surroundings_of_all(solution.files, package.site)
    key = "time", repr(package.site), package.limits, package.jury.fingerprint, own, tools
    if (seconds := judge.cache.get(key)) is not None:
        return SolutionResult(seconds)
    result = result_of(package, judge, solution, keeps_failure=True)
    if result.seconds is not None:
        judge.cache.put(key, result.seconds)
    return result


def check_tests(package: Package, judge: Judge) -> str:
    """Refuse tests that the package's own solutions fail. Return what there is to say otherwise.

    One that is too slow or crashes here shows nothing of the tests, if another then passes them.
    """
    results = {}
    for solution in package.jury.problem.solutions():
        result = results[solution.name] = result_of(package, judge, solution, keeps_failure=False)
        if result.seconds is not None:
            failed = causes_in({name: one for name, one in results.items() if one.verdict})
            return failed and f"{solution.name} passes the tests, but not so {failed}"
        if result.verdict == "WA":
            raise not_accepted(solution.name, result)
    for name, result in results.items():
        if result.verdict:
            raise not_accepted(name, result)
    if causes := causes_in(results):
        return f"the tests were not checked, since no accepted solution runs here: {causes}"
    return "the tests were not checked, since there is no solution in submissions/accepted"


def not_accepted(name: str, result: SolutionResult) -> Refusal:
    option = {"TLE": "--time-limit", "MLE": "--memory-limit"}.get(result.verdict)
    cure = f"Give a higher {option}, or mend" if option else "Mend the test or"
    return Refusal(
        f"nobody was graded, since the package's own {name} is not accepted: "
        f"{result.cause} with {result.verdict} ({result.reason}). {cure} the solution"
    )


def result_of(
    package: Package, judge: Judge, solution: JuryProgram, keeps_failure: bool
) -> SolutionResult:
    """What this machine lacks is not kept, since it may be there next time."""
    try:
        submission = jury_programs.submission_of(solution, package.site, package.jury.sandbox)
        if not submission:
            return SolutionResult()
        limits = judge.terms.limits(package, submission.language)
        tools = toolchain.surroundings_of_all(solution.files, package.site)
        key = "accepted", solution.path.name, repr(package.site), limits, tools
        whole_key = key, package.fingerprint(), bool(submission.sandbox)
        if kept := judge.cache.get(whole_key):
            return SolutionResult(*kept)
        result = result_in(outcome_of(submission, judge))
    except Unrunnable as cause:
        return SolutionResult(cause=str(cause))
    if keeps_failure or not result.verdict:
        judge.cache.put(whole_key, tuple(result))
    return result


def outcome_of(submission: Submission, judge: Judge) -> Outcome:
    """Raises Unrunnable, or Refusal if the package is at fault."""
    jury_programs.check_python_2(submission, judge.batch)
    places = judge.batch.scheduler.places
    terms = replace(judge.terms, jobs=places, every_group=False, explains=False)
    try:
        outcome = replace(judge, terms=terms).outcome_of(submission)
    except toolchain.Broken:
        raise Unrunnable("it cannot be built on this machine") from None
    if outcome.lack:
        raise Unrunnable("it does not build" if outcome.verdict == "CE" else outcome.lack)
    return outcome


def result_in(outcome: Outcome) -> SolutionResult:
    if outcome.verdict in PASSING:
        return SolutionResult(outcome.seconds)
    if not outcome.failure:
        return SolutionResult(cause="it does not build")
    cause = f"it fails on {outcome.failure.origin.name}"
    return SolutionResult(None, cause, outcome.verdict, outcome.reason)


def causes_in(results: Mapping[str, SolutionResult]) -> str:
    names_by_cause: dict[str, list[str]] = {}
    for name, result in results.items():
        if result.cause:
            names_by_cause.setdefault(result.cause, []).append(name)
    parts = [f"{', '.join(names)} ({cause})" for cause, names in names_by_cause.items()]
    return listed(parts, "; ", most=20)
