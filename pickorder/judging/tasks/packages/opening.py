"""From a path to a task that is ready: unpacked, checked, its validators built, its limit known."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from pickorder.judging.building.sites import KATTIS, Site
from pickorder.judging.system import cache, machine, scratch
from pickorder.judging.system.scheduler import scheduled
from pickorder.judging.tasks.packages import cases, programs, timing, validators
from pickorder.judging.tasks.packages.folder import Folder, entries, located
from pickorder.judging.tasks.packages.package import Package
from pickorder.judging.tasks.packages.settings import TimeLimit, read_settings
from pickorder.judging.tasks.task import Progress, Ruling, unseen

IGNORED_VALIDATOR = "output_validators was not used, since problem.yaml lacks `validation: custom`"
MARKED = "the file has a byte order mark or is UTF-16; a program must print neither"


@contextmanager
def opened(
    given: str,
    site: Site | None = None,
    seconds: float | None = None,  # the user's time limit
    inputs: Sequence[Path] = (),  # the user's tests, in place of the package's
    jobs: int | None = None,
    progress: Progress = unseen,
) -> Iterator[Package]:
    """Whatever cannot be judged is refused here, before any program of the user's runs."""
    with ExitStack() as held:

        def spare() -> Path:
            return held.enter_context(scratch.new_folder())

        progress("reading the package", 0, 1)
        folder = located(given, spare())
        settings, site = read_settings(folder), site or KATTIS
        own = validators.validators_in(folder, settings)

        def package_of(tests: Sequence[cases.Found]) -> Package:
            reader = cases.Reader(folder, settings, bool(own), spare())
            return Package(folder, settings, site, tests, reader)

        tests = [cases.paired(folder, folder.path_of(file)) for file in inputs] or cases.find(
            folder, settings
        )
        package = package_of(tests)
        if not own and entries(folder.top / "output_validators"):
            package.notes.append(IGNORED_VALIDATOR)
        limit = TimeLimit(seconds, "from --time-limit") if seconds else settings.time_limit
        with cache.opened() as kept, scheduled(jobs or machine.cores()) as batch:
            progress("building the package's validator", 0, 1)
            limits = settings.validator_limits
            package.validators = [
                validators.built(folder, path, limits, spare(), kept, batch) for path in own
            ]
            if not limit:
                whole = package_of(cases.find(folder, settings)) if inputs else package
                whole.validators, whole.notes = package.validators, package.notes
                limit = timing.derived(whole, stamp(whole, own), kept, batch, progress)
        package.limits, package.time_source = package.within(limit.seconds), limit.source
        package.secrets = secrets(folder, tests)
        yield package


def check_saved(given: str, input_file: str, output: bytes) -> Ruling:
    """On an output as someone has saved it. No program runs, so any time limit will do."""
    with opened(given, seconds=1, inputs=[Path(input_file)]) as package, scheduled(1) as batch:
        plain = cases.unmarked(output)
        ruling = package.rule(package.cases[0].load(batch), plain, batch)
    return ruling if plain == output else replace(ruling, note=MARKED)


def stamp(package: Package, own_validators: Sequence[Path]) -> object:
    """Plain values that change with any file that a solution's time depends on."""
    folder = package.folder
    files = [Path(folder.given)]
    if os.path.isdir(folder.given):
        files = [file for test in package.tests for file in (test.input, test.answer)]
        for path in [folder.top / "submissions/accepted", *own_validators]:
            files += programs.files_of(path)
    facts = [(os.path.abspath(file), file.stat()) for file in files]
    flags = [case.flags for case in package.names]
    return [(name, s.st_size, s.st_mtime_ns) for name, s in facts], flags, package.within(1)


def secrets(folder: Folder, tests: Sequence[cases.Found]) -> list[Path]:
    """An answer may be a link to a file elsewhere."""
    top = folder.top.resolve()
    answers = {test.answer.resolve() for test in tests}
    return [Path(folder.given), *(file for file in answers if not file.is_relative_to(top))]
