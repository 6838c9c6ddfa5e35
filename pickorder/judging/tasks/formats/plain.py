"""This module reads a plain folder of tests, which may have an ICPC package's settings files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pickorder.judging.building.sites import ANY_JUDGE
from pickorder.judging.tasks import finding
from pickorder.judging.tasks.checkers.checker import TOKENS, UNSTATED, CheckerChoice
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
from pickorder.judging.tasks.formats.problem_yaml.settings import ProblemYaml, read_settings
from pickorder.judging.tasks.listing import files_below
from pickorder.judging.tasks.pairing import SplitName, paired


def read(folder: ProblemFolder, files: Sequence[Path], options: PackageOptions) -> Description:
    stated = read_settings(folder)
    if stated.has_points:
        cause = "a problem with points needs its tests in data/sample and data/secret"
        raise folder.fault(folder.top / "problem.yaml", cause)
    named = options.files or stated.settings.files
    found = finding.FoundTests(list(options.tests))
    if not options.tests:
        own_names = [named.input, named.output] if named else []
        found = finding.tests_among(files, folder.top, folder.name_of, own_names)
        if found.tests and not stated.is_for_icpc_judges:
            refuse_tests_set_aside(folder)
    problem = with_tests(folder, stated, files, options, found)
    tests = problem.tests
    if problem.interactor and not tests:
        raise folder.fault(folder.top, "the interactor needs at least one input here, such as 1.in")
    has_enough = options.tests or problem.interactor or any(test.answer for test in tests)
    if not (has_enough or (tests and problem.solutions())):
        raise finding.nothing_pairs(files, folder.top, folder.name_of)
    return problem


def with_tests(
    folder: ProblemFolder,
    stated: ProblemYaml,
    files: Sequence[Path],
    options: PackageOptions,
    found: finding.FoundTests,
) -> Description:
    """Describe the problem that has these tests, which may be none."""
    tests = [
        TestFiles(test.input, finding.answer_of(test, folder.name_of), group_of(test.input, folder))
        for test in found.tests
    ]
    site = options.site or stated.site or ANY_JUDGE
    problem = described(folder, stated, options, tests, files, site)
    checker = problem.checker
    if checker.kind == UNSTATED and not problem.interactor:
        says_tokens = stated.is_for_icpc_judges or any(test.flags for test in problem.tests)
        # A judge that problem.yaml names may well have a checker for this problem that we lack.
        usual = options.site.checker if options.site else UNSTATED
        checker = CheckerChoice(TOKENS if says_tokens else usual)
    notes = [*found.notes, *problem.notes]
    return replace(problem, checker=checker, notes=notes, is_plain_folder=True)


def refuse_tests_set_aside(folder: ProblemFolder) -> None:
    """Raise InputError for a test in attachments/ or generators/.

    Only in a package is it certain that these folders hold no tests of their own.
    """
    for home in filter(Path.is_dir, [folder.top / "attachments", folder.top / "generators"]):
        for test in paired(without_clutter(files_below(home)), home).tests:
            if test.answers:
                cause = "this may be a test or not; move it to the other tests, or away"
                raise folder.fault(test.input, cause)


def group_of(test: Path, folder: ProblemFolder) -> str:
    parts = SplitName(test, folder.top).other_words if test.is_relative_to(folder.top) else ()
    is_sample = any(words[0].startswith(SAMPLE) or "dummy" in words for words in parts)
    return SAMPLE if is_sample else SECRET
