"""The time limit of a package that states none, from the time that its accepted solutions take."""

import re
import shutil
from collections.abc import Sequence
from contextlib import closing
from math import ceil
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging.building import languages
from pickorder.judging.building.builds import CompileError
from pickorder.judging.building.program import Program, prepare
from pickorder.judging.system import scratch
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.runs import Run
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.packages import programs
from pickorder.judging.tasks.packages.documents import document
from pickorder.judging.tasks.packages.folder import entries
from pickorder.judging.tasks.packages.package import Package
from pickorder.judging.tasks.packages.settings import TimeLimit
from pickorder.judging.tasks.task import Planned, Progress
from pickorder.wording import shortened

DEFAULT = 10  # seconds, as on DOMjudge
LONGEST = 30  # seconds for one run of an accepted solution
DOING = "timing the accepted solutions, once; --time-limit skips this"

Timed = float | str  # a solution's slowest run, or why it has none


def derived(
    package: Package, stamp: object, cache: Cache, batch: Batch, show: Progress
) -> TimeLimit:
    """`stamp` changes with the package's files. Adds a note on the solutions that are left out."""
    solutions = accepted(package)
    tools = [shutil.which(tool) for row in languages.LANGUAGES for tool in row.tools]

    def measure() -> list[Timed]:
        def work(part: Batch, solution: Path) -> Timed:
            return timed(package, solution, cache, part)

        times: list[Timed] = []
        show(DOING, 0, len(solutions))
        with closing(batch.in_order(work, solutions, batch.scheduler.places)) as results:
            for result in results:
                times.append(result)
                show(DOING, len(times), len(solutions))
        return times

    key = "times", package.key, stamp, package.site.name, tools, [path.name for path in solutions]
    results = list(zip(solutions, cache.once(key, measure) if solutions else []))
    if note := note_on(results):
        package.notes.append(note)
    times = [(seconds, path.name) for path, seconds in results if isinstance(seconds, float)]
    if not times:
        return TimeLimit(DEFAULT, "the default: none is stated, and no accepted solution was timed")
    seconds, name = max(times)
    factor, step = package.settings.time_factor, package.settings.time_step
    source = f"{factor:g} times the slowest accepted solution ({name}, {seconds:.2f} s), rounded up"
    return TimeLimit(round(max(1, ceil(seconds * factor / step)) * step, 6), source)


def note_on(results: Sequence[tuple[Path, Timed]]) -> str:
    """A solution that is left out may be the slowest, and then the real limit is higher."""
    left_out: dict[str, list[str]] = {}
    for solution, cause in results:
        if cause and isinstance(cause, str):
            left_out.setdefault(cause, []).append(solution.name)
    parts = [f"{', '.join(names)} ({cause})" for cause, names in left_out.items()]
    said = "the real time limit may be higher, since these accepted solutions could not be timed"
    return shortened(f"{said}: {'; '.join(parts)}", 1000) if parts else ""


def accepted(package: Package) -> Sequence[Path]:
    """But for those that submissions.yaml says not to use."""
    folder, top = package.folder, package.folder.top / "submissions"
    config = document(folder, top / "submissions.yaml")
    globs = [key for key in config.values if config.part(key).get("use_for_time_limit") == "false"]
    found = entries(top / "accepted")
    kept = [one for one in found if not any(matches(g, f"accepted/{one.name}") for g in globs)]
    for solution in kept:
        programs.refuse_constants(folder, package.settings, solution)
    return kept


def matches(glob: str, path: str) -> bool:
    """It, or a folder above it. The format's globs have * and {one,other}."""
    pattern = re.escape(glob).replace(r"\*", "[^/]*")
    pattern = re.sub(r"\\\{([^{}]*)\\\}", lambda part: f"(?:{part[1].replace(',', '|')})", pattern)
    return bool(re.fullmatch(f"{pattern}(?:/.*)?", path))


def timed(package: Package, solution: Path, cache: Cache, batch: Batch) -> Timed:
    """A stray file has no reason."""
    with scratch.new_folder() as out:
        try:
            if not (submission := programs.submission_of(solution, package.site)):
                return ""
            program = prepare(submission, out, cache, batch)
        except programs.Unrunnable as cause:
            return str(cause)
        except CompileError:
            return "it does not build"
        except Refusal:
            return "it cannot be built on this machine"
        return slowest_run(package, program, batch)


def slowest_run(package: Package, program: Program, batch: Batch) -> Timed:
    """Only a solution that is right here says how long the work takes."""
    language = program.submission.language
    limits = package.site.allowance(language.name if language else None).on(package.within(LONGEST))

    def attempt(part: Batch, planned: Planned) -> Run | None:
        case = planned.load(part)
        run = part.run(program.launch(case.given, limits))
        is_right = not run.exit_code and not package.rule(case, run.stdout, part).mistake
        return run if is_right else None

    slowest = 0.0
    with closing(batch.in_order(attempt, package.cases, batch.scheduler.places)) as runs:
        for planned, run in zip(package.cases, runs):
            if not run:
                return f"it fails on {planned.origin.name}"
            slowest = max(slowest, run.seconds)
    return slowest
