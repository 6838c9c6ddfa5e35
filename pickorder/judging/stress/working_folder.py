"""The working folder gives `stress` its samples, and any checker, limits and named files.

That folder may be anything, such as a home folder. So only the files in it count, and those in
folders with names such as `tests` or `samples`.
"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pickorder.errors import InputError
from pickorder.judging.building import languages
from pickorder.judging.tasks import clutter, finding
from pickorder.judging.tasks.formats import contests, plain, polygon
from pickorder.judging.tasks.formats.description import Description, PackageOptions
from pickorder.judging.tasks.formats.folder import ProblemFolder, has_data
from pickorder.judging.tasks.formats.problem_yaml.settings import read_settings
from pickorder.judging.tasks.listing import readable_entries
from pickorder.judging.tasks.packages.package_loader import read_problem
from pickorder.judging.tasks.pairing import Pair, paired

HERE = Path(os.curdir)
DEEPEST = 3  # folders


def problem_here(options: PackageOptions, tests: Path | None, own: Sequence[Path]) -> Description:
    """Describe the problem in the working folder. `own` has the files that the user has named."""
    folder, notes = ProblemFolder(os.curdir, HERE, HERE), []
    if tests:
        options = replace(options, tests=with_answers(finding.tests_at(tests).tests))
        if not options.tests:
            raise InputError("no input here has an answer, so there is no sample", file=str(tests))
    if has_data(HERE) or polygon.is_polygon(folder):
        problem, _ = read_problem(folder, options)
        kept = [test for test in problem.tests if tests or test.is_sample]
        return replace(problem, tests=[t for t in kept if t.answer and not t.generator], notes=[])
    stated = read_settings(folder)
    options = replace(options, files=options.files or stated.settings.files)
    named = {os.path.realpath(file) for file in own}
    files = list(files_near(HERE, DEEPEST))
    others = [file for file in files if os.path.realpath(file) not in named]
    files = without_other_problems(files, own)
    samples = list(options.tests)
    try:
        if not tests and (samples := samples_among(files, options)):
            choice = contests.chosen(folder, files, options)
            samples, notes = samples_among(choice.files, options), [choice.note]
    except InputError:
        samples = []
        notes = ["the samples here seem to be for several problems, so none was used; see --tests"]
    found = finding.FoundTests(samples, list(filter(None, notes)))
    return plain.with_tests(folder, stated, others, options, found)


def without_other_problems(files: Sequence[Path], own: Sequence[Path]) -> list[Path]:
    """Leave out the files that are named for a source of another problem, as A.in is for A.py."""
    sources = [file for file in files if languages.of_file(file.name)]
    stems = {source.stem for source in sources if not source.stem.isdigit()}
    foreign = {stem for stem in stems if not any(file.stem.startswith(stem) for file in own)}
    return [file for file in files if file.stem not in foreign or file in sources]


def files_near(folder: Path, depth: int) -> Iterator[Path]:
    for path in readable_entries(folder):
        if os.path.isfile(path):
            yield path
        elif depth and os.path.isdir(path) and contests.is_group(path.name):
            yield from files_near(path, depth - 1)


def samples_among(files: Sequence[Path], options: PackageOptions) -> list[Pair]:
    """Return the inputs with answers, but not those that a program or a shell loop has left."""
    named = [options.files.input, options.files.output] if options.files else []

    def is_left_over(file: Path) -> bool:
        is_own_file = bool(clutter.OWN_FILE.fullmatch(file.name)) or file.name in named
        return is_own_file and file.parent == HERE

    kept = [file for file in contests.without_clutter(files) if not is_left_over(file)]
    tests = [test for test in paired(kept, HERE).tests if not finding.is_pair_of_notes(test)]
    guesses = finding.guesses_among(tests, HERE)
    return with_answers([test for test in tests if test not in guesses])


def with_answers(tests: Sequence[Pair]) -> list[Pair]:
    return [test for test in tests if test.answers]
