"""The time limit of a package that states none, from the time that its accepted solutions take."""

from collections.abc import Mapping
from contextlib import closing
from functools import cached_property, partial
from math import ceil

from pickorder.errors import Refusal
from pickorder.judging.building import toolchain
from pickorder.judging.building.builds import CompileError
from pickorder.judging.building.program import Program, Submission
from pickorder.judging.system import scratch
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks import jury_programs
from pickorder.judging.tasks.formats.description import TimeLimit
from pickorder.judging.tasks.jury_programs import JuryProgram, Unrunnable
from pickorder.judging.tasks.packages.jury import Jury
from pickorder.judging.tasks.task import Case, Progress
from pickorder.wording import shortened

DEFAULT = 10  # seconds, as on DOMjudge
LONGEST = 30  # seconds for one run of an accepted solution
DOING = "timing the accepted solutions, once; --time-limit skips this"

Timed = float | str  # a solution's slowest run, or why it has none; a stray file has no reason


class Timer:
    def __init__(self, jury: Jury, cache: Cache) -> None:
        self.jury, self.problem, self.cache = jury, jury.problem, cache
        self.site, self.limits = jury.problem.site, jury.limits(LONGEST)

    @cached_property
    def key(self) -> object:
        return "time", repr(self.site), self.limits, self.jury.fingerprint()

    def time_limit(self, batch: Batch, show: Progress) -> TimeLimit:
        solutions, results = self.problem.solutions(), {}
        with closing(batch.in_order(self.timed, solutions, batch.scheduler.places)) as each:
            for done, solution in enumerate(solutions):
                show(DOING, done, len(solutions))
                results[solution.path.name] = next(each)
        times = [(seconds, name) for name, seconds in results.items() if isinstance(seconds, float)]
        if not times:
            source = "the default: none is stated, and no accepted solution was timed"
            return TimeLimit(DEFAULT, source, note_on(results))
        seconds, name = max(times)
        factor, step = self.problem.settings.time_factor, self.problem.settings.time_step
        source = f"{factor:g} times the slowest accepted solution ({name}, {seconds:.2f} s)"
        rounded = round(max(1, ceil(seconds * factor / step)) * step, 6)
        return TimeLimit(rounded, f"{source}, rounded up", note_on(results))

    def timed(self, batch: Batch, solution: JuryProgram) -> Timed:
        """What this machine lacks is not kept, since it may be there next time."""
        try:
            if not (submission := jury_programs.submission_of(solution, self.site)):
                return ""
            assert submission.language
            own = solution.path.name, self.problem.folder.stamps(solution.files)
            key = self.key, own, toolchain.surroundings(submission.language)
            return self.cache.once(key, partial(self.measured, submission, batch))
        except Unrunnable as cause:
            return str(cause)

    def measured(self, submission: Submission, batch: Batch) -> Timed:
        with scratch.new_folder() as out:
            try:
                program = jury_programs.prepared(submission, out, self.cache, batch)
            except CompileError:
                return "it does not build"
            except Refusal:
                raise Unrunnable("it cannot be built on this machine") from None
            return self.slowest_run(program.with_files(self.problem.settings.files), batch)

    def slowest_run(self, program: Program, batch: Batch) -> Timed:
        """Only a solution that is right here says how long the work takes."""
        jury, language = self.jury, program.submission.language
        limits = self.site.allowance(language.name if language else None).on(self.limits)

        def seconds_if_right(part: Batch, case: Case) -> float | None:
            run = part.run(program.launch(case.given, limits))
            if run.exit_code:
                return None
            mistake = jury.rule(case, run.output, part).mistake
            return None if mistake and not mistake.doubt else run.seconds

        slowest = 0.0
        with closing(batch.in_order(seconds_if_right, jury.tests, batch.scheduler.places)) as times:
            for test, seconds in zip(jury.tests.values(), times):
                if seconds is None:
                    return f"it fails on {self.problem.folder.short_name_of(test.input)}"
                slowest = max(slowest, seconds)
        return slowest


def note_on(results: Mapping[str, Timed]) -> str:
    """A solution that is left out may be the slowest."""
    left_out: dict[str, list[str]] = {}
    for name, cause in results.items():
        if cause and isinstance(cause, str):
            left_out.setdefault(cause, []).append(name)
    parts = [f"{', '.join(names)} ({cause})" for cause, names in left_out.items()]
    said = "the real time limit may differ, since these accepted solutions could not be timed"
    return shortened(f"{said}: {'; '.join(parts)}", 1000) if parts else ""
