"""This module reads an ICPC package, which has its tests in data/sample and data/secret."""

import filecmp
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging.building.sites import FOR_ICPC_PACKAGES
from pickorder.judging.tasks import clutter, finding
from pickorder.judging.tasks.checkers.checker import TOKENS, UNSTATED, CheckerChoice
from pickorder.judging.tasks.clutter import OWN_FILE
from pickorder.judging.tasks.formats.contests import without_clutter
from pickorder.judging.tasks.formats.description import (
    SAMPLE,
    SECRET,
    Description,
    PackageOptions,
    TestFiles,
)
from pickorder.judging.tasks.formats.folder import ProblemFolder
from pickorder.judging.tasks.formats.problem_yaml.describing import described
from pickorder.judging.tasks.formats.problem_yaml.flags import GROUP_FILES
from pickorder.judging.tasks.formats.problem_yaml.settings import read_settings
from pickorder.judging.tasks.formats.scores.icpc import scoring_of
from pickorder.judging.tasks.listing import files_below
from pickorder.judging.tasks.pairing import Pair, paired

# Folders in data whose names begin like this hold no tests for submissions.
FOR_VALIDATORS = ("invalid_", "valid_", "bad", "testing_tool_test")
NOT_IN_DATA = re.compile(r"__MACOSX|__pycache__|.*\.files")
# A statement may show a test of its own, and `judge --save` writes copies such as sums-1.in.
NO_FURTHER_TEST = re.compile(r"(?:problem_)?statement/.*|.*/[^/]+-[0-9]+\.in")
ELSEWHERE = "this test lies outside data/sample and data/secret; move it there, or away"


def read(folder: ProblemFolder, options: PackageOptions) -> Description:
    stated, data = read_settings(folder), folder.top / "data"
    outside = files_below(folder.top, re.compile(f"data|{clutter.FOLDERS.pattern}"))
    found = finding.FoundTests(list(options.tests)) if options.tests else in_data(folder, outside)
    tests = []
    for test in found.tests:
        group = SECRET if options.tests else group_of(test.input, data, stated.is_legacy)
        tests.append(TestFiles(test.input, proper_answer(test, folder), group))
    site = options.site or stated.site or FOR_ICPC_PACKAGES
    problem = described(folder, stated, options, tests, outside, site)
    notes = [*found.notes, *problem.notes]
    if {test.group for test in tests} == {SAMPLE}:
        notes.append("the package has only samples")
    if problem.checker.kind == UNSTATED and not problem.interactor:
        problem = replace(problem, checker=CheckerChoice(TOKENS))
    if stated.has_points:
        if stated.needs_scores and (options.checker or options.interactor):
            raise Refusal("this package's validator gives the points, so no other can replace it")
        own = in_data(folder, ()) if options.tests else found
        scoring = scoring_of(folder, stated, [test.input for test in own.tests])
        problem = problem.with_scoring(scoring, has_own_tests=not options.tests)
    return replace(problem, notes=notes)


def in_data(folder: ProblemFolder, outside: Sequence[Path]) -> finding.FoundTests:
    """Find the package's tests, and refuse any further one in `data` or `outside`."""
    data = folder.top / "data"

    def first_part(file: Path) -> str:
        return file.relative_to(data).parts[0]

    files = files_below(data, NOT_IN_DATA)
    files = [file for file in files if not first_part(file).startswith(FOR_VALIDATORS)]
    placed = [file for file in files if first_part(file) in (SAMPLE, SECRET)]
    beside = [file for file in files if first_part(file) not in (SAMPLE, SECRET)]
    found = finding.tests_among(placed, data, folder.name_of)
    refuse_tests_among(beside, outside, found.tests, folder)
    if not found.tests:
        raise finding.nothing_pairs(files, data, folder.name_of)
    return found


def refuse_tests_among(
    beside: Sequence[Path], outside: Sequence[Path], own: Sequence[Pair], folder: ProblemFolder
) -> None:
    """Raise InputError for a test that would be left out.

    A jury keeps the material for its generators here too. That has no answers, or was copied to
    where the tests are.
    """

    def is_meant(file: Path) -> bool:
        name = file.relative_to(folder.top).as_posix()
        return not (NO_FURTHER_TEST.fullmatch(name) or OWN_FILE.fullmatch(file.name))

    def pairs_among(files: Sequence[Path]) -> list[Pair]:
        return paired(without_clutter(files), folder.top).tests

    further = [test for test in pairs_among(beside) if test.answers or test.input.suffix == ".in"]
    further += [test for test in pairs_among(outside) if test.answers and is_meant(test.input)]
    for test in further:
        if not any(is_copy(test.input, other.input) for other in own):
            raise folder.fault(test.input, ELSEWHERE)


def is_copy(file: Path, other: Path) -> bool:
    with suppress(OSError):
        return filecmp.cmp(file, other, shallow=False)
    return False


def proper_answer(test: Pair, folder: ProblemFolder) -> Path | None:
    """Return the test's answer file, preferring .ans.

    In this format, an .out file beside an .ans file is only for the statement to show.
    """
    proper = tuple(file for file in test.answers if file.suffix == ".ans")
    return finding.answer_of(Pair(test.input, proper or test.answers), folder.name_of)


def group_of(file: Path, data: Path, is_legacy: bool) -> str:
    """Return a test's group, which is its folder.

    In the newer format, a folder inside a declared group is not a group itself.
    """
    parts = file.parent.relative_to(data).parts
    if parts[0] == SAMPLE:
        return SAMPLE
    is_declared = not is_legacy and data.joinpath(*parts[:2], GROUP_FILES[0]).exists()
    return "/".join(parts[:2] if is_declared else parts)
