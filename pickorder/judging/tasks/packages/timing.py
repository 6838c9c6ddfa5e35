"""The time limit of a package that states none, from the time that its accepted solutions take."""

import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial
from math import ceil
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging.building import toolchain
from pickorder.judging.building.builds import CompileError
from pickorder.judging.building.program import Program, Submission
from pickorder.judging.building.sites import Site
from pickorder.judging.system import scratch
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.packages import programs
from pickorder.judging.tasks.packages.documents import document
from pickorder.judging.tasks.packages.folder import entries
from pickorder.judging.tasks.packages.jury import Jury
from pickorder.judging.tasks.packages.settings import TimeLimit
from pickorder.judging.tasks.task import Case, Progress
from pickorder.wording import shortened

DEFAULT = 10  # seconds, as on DOMjudge
LONGEST = 30  # seconds for one run of an accepted solution
DOING = "timing the accepted solutions, once; --time-limit skips this"

Timed = float | str  # a solution's slowest run, or why it has none; a stray file has no reason


class Timer:
    def __init__(self, jury: Jury, site: Site, cache: Cache) -> None:
        self.jury, self.site, self.cache = jury, site, cache
        self.limits = jury.limits(site, LONGEST)
        self.key = "time", site.name, self.limits, jury.fingerprint()

    def time_limit(self, batch: Batch, show: Progress) -> TimeLimit:
        solutions, results = accepted(self.jury), {}
        with closing(batch.in_order(self.timed, solutions, batch.scheduler.places)) as each:
            for done, solution in enumerate(solutions):
                show(DOING, done, len(solutions))
                results[solution.name] = next(each)
        times = [(seconds, name) for name, seconds in results.items() if isinstance(seconds, float)]
        if not times:
            source = "the default: none is stated, and no accepted solution was timed"
            return TimeLimit(DEFAULT, source, note_on(results))
        seconds, name = max(times)
        factor, step = self.jury.settings.time_factor, self.jury.settings.time_step
        source = f"{factor:g} times the slowest accepted solution ({name}, {seconds:.2f} s)"
        rounded = round(max(1, ceil(seconds * factor / step)) * step, 6)
        return TimeLimit(rounded, f"{source}, rounded up", note_on(results))

    def timed(self, batch: Batch, solution: Path) -> Timed:
        """What this machine lacks is not kept, since it may be there next time."""
        try:
            if not (submission := programs.submission_of(solution, self.site)):
                return ""
            assert submission.language
            own = solution.name, self.jury.stamps(programs.files_of(solution))
            key = self.key, own, toolchain.surroundings(submission.language)
            return self.cache.once(key, partial(self.measured, submission, batch))
        except programs.Unrunnable as cause:
            return str(cause)

    def measured(self, submission: Submission, batch: Batch) -> Timed:
        with scratch.new_folder() as out:
            try:
                program = programs.prepared(submission, out, self.cache, batch)
            except CompileError:
                return "it does not build"
            except Refusal:
                raise programs.Unrunnable("it cannot be built on this machine") from None
            return self.slowest_run(program, batch)

    def slowest_run(self, program: Program, batch: Batch) -> Timed:
        """Only a solution that is right here says how long the work takes."""
        jury, language = self.jury, program.submission.language
        limits = self.site.allowance(language.name if language else None).on(self.limits)

        def seconds_if_right(part: Batch, case: Case) -> float | None:
            run = part.run(program.launch(case.given, limits))
            is_right = not run.exit_code and not jury.rule(case, run.stdout, part).mistake
            return run.seconds if is_right else None

        slowest = 0.0
        with closing(batch.in_order(seconds_if_right, jury.tests, batch.scheduler.places)) as times:
            for test, seconds in zip(jury.tests.values(), times):
                if seconds is None:
                    return f"it fails on {jury.folder.short_name_of(test.input)}"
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


def accepted(jury: Jury) -> Sequence[Path]:
    """But for those that submissions.yaml says not to use."""
    folder, top = jury.folder, jury.folder.top / "submissions"
    config = document(folder, top / "submissions.yaml")
    globs = [glob for glob in config.values if config.part(glob).says_no("use_for_time_limit")]
    found = entries(top / "accepted")
    kept = [one for one in found if not any(matches(g, f"accepted/{one.name}") for g in globs)]
    for solution in kept:
        programs.refuse_constants(folder, jury.settings, solution)
    return kept


def matches(glob: str, path: str) -> bool:
    """It, or a folder above it. The format's globs have * and {one,other}."""
    pattern = re.escape(glob).replace(r"\*", "[^/]*")
    pattern = re.sub(r"\\\{([^{}]*)\\\}", lambda part: f"(?:{part[1].replace(',', '|')})", pattern)
    return bool(re.fullmatch(f"{pattern}(?:/.*)?", path))
