"""The package loader reads a package, builds its checker and completes its tests.

Whatever cannot be judged is refused here, before any program of the user's runs.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.file_names import lies_in
from pickorder.judging.building import toolchain
from pickorder.judging.system import cache, machine, scratch
from pickorder.judging.system.scheduler import scheduled
from pickorder.judging.tasks import cleaning, clutter, finding
from pickorder.judging.tasks.checkers import checker, interactor
from pickorder.judging.tasks.formats import contests, icpc, other_judges, plain, polygon
from pickorder.judging.tasks.formats.description import Description, PackageOptions
from pickorder.judging.tasks.formats.folder import ProblemFolder, has_data, is_package, located
from pickorder.judging.tasks.jury_programs import BuildTools
from pickorder.judging.tasks.listing import files_below
from pickorder.judging.tasks.packages import loading_tests
from pickorder.judging.tasks.packages.loading_tests import NoAnswer, TestLoader
from pickorder.judging.tasks.packages.making import TestMaker
from pickorder.judging.tasks.packages.package_files import PackageFiles
from pickorder.judging.tasks.packages.package_task import note_on_wa
from pickorder.judging.tasks.packages.prepared_package import PreparedPackage
from pickorder.judging.tasks.pairing import Pair
from pickorder.judging.tasks.task import GivenInput, Mistake, Progress, no_progress
from pickorder.wording import counted, printable

MARKED = "the file has a byte order mark or is UTF-16; a program must print neither"
VALID_ONLY = "an answer from the package's solution is right only if the input is a valid one"


class PackageLoader:
    """A loader prepares one package. What it unpacks, copies and builds lasts as long as `held`."""

    def __init__(self, given: str, jobs: int | None, held: ExitStack, progress: Progress) -> None:
        self.held, self.progress = held, progress
        self.cache = held.enter_context(cache.open_cache())
        self.batch = held.enter_context(scheduled(jobs or machine.cores()))
        self.folder = located(given, self.spare())
        self.notes: list[str] = []  # notes on the problem
        self.choices: list[str] = []  # the notes that even a single run needs

    def spare(self) -> Path:
        return self.held.enter_context(scratch.new_folder())

    def given_tests(self, tests: Path | GivenInput | None, options: PackageOptions) -> list[Pair]:
        if isinstance(tests, GivenInput):
            return [Pair(scratch.written(self.spare() / "input", tests.content))]
        if tests is None:
            return []
        own_names = [options.files.input, options.files.output] if options.files else []
        found = finding.tests_at(self.folder.path_of(tests), self.folder.name_of, own_names)
        self.notes += found.notes
        return found.tests

    def problem(self, options: PackageOptions) -> tuple[Description, list[str]]:
        problem, choices = read_problem(self.folder, options)
        settings = replace(problem.settings, files=options.files or problem.settings.files)
        if problem.interactor and settings.files:
            raise Refusal(
                "an interactor talks through the standard streams, so no files can be named"
            )
        return replace(problem, settings=settings), choices

    def tools_for(self, contents: PackageFiles, made: Path, options: PackageOptions) -> BuildTools:
        """Return the tools for building and running the package's own programs.

        In a sandbox, those see the package and the tests that are made, and nothing else.
        """
        if sandbox := options.sandbox:
            unpacked = [] if os.path.isdir(self.folder.given) else [self.folder.base]
            sandbox.hand_over(made, *unpacked)
            places = [place for place in contents.places if not unpacked or place != contents.top]
            sandbox = toolchain.with_every_toolchain(sandbox).reading(made, *unpacked)
            sandbox = sandbox.lending(places, self.spare())
        return BuildTools(self.spare, sandbox, self.cache, self.batch)

    def prepare(self, options: PackageOptions, needs_answers: bool = True) -> PreparedPackage:
        problem, choices = self.problem(options)
        unrelated = [*options.unrelated, *filter(None, [options.program])]
        contents, made = PackageFiles(problem, unrelated, self.cache), self.spare()
        tools = self.tools_for(contents, made, options)
        limits = problem.settings.checker_limits
        ready = checker.made_ready(problem.checker, limits, tools)
        choice = problem.interactor
        partner = interactor.made_ready(choice, limits, tools) if choice else None
        maker = TestMaker(problem, tools, partner)
        test_loader = TestLoader(problem, ready, maker, made, self.batch, self.progress)
        tests = test_loader.with_inputs()
        self.notes += [*problem.notes, *notes_on_cleaning(tests)]
        self.choices += choices
        tests = tests if options.tests else loading_tests.in_order(tests)
        try:
            tests = test_loader.with_answers(tests)
        except NoAnswer as lack:
            if needs_answers:
                raise
            self.choices += [printable(lack.cause)] if problem.solutions() else []
        if options.tests:
            self.choices += [f"{note}; {VALID_ONLY}" for note in test_loader.notes]
        else:
            self.notes += test_loader.notes
            loading_tests.refuse_empty_answers(tests, problem)
        return PreparedPackage(problem, tests, ready, partner, contents, tools.sandbox)

    def with_own_tests(self, prepared: PreparedPackage, options: PackageOptions) -> PreparedPackage:
        """Return the package with its own tests, since solutions are never timed on the user's."""
        if not (options.tests and prepared.problem.solutions()):
            return prepared
        self.folder = prepared.problem.folder
        whole, _ = self.problem(replace(options, tests=()))
        tools = BuildTools(self.spare, prepared.sandbox, self.cache, self.batch)
        maker = TestMaker(whole, tools, prepared.interactor)
        test_loader = TestLoader(
            whole, prepared.checker, maker, self.spare(), self.batch, self.progress
        )
        tests = test_loader.with_answers(loading_tests.in_order(test_loader.with_inputs()))
        return replace(prepared, problem=whole, tests=tests)


def notes_on_cleaning(tests: loading_tests.Tests) -> Iterator[str]:
    stored = [(case, test) for case, test in tests.items() if not test.generator]
    if count := sum((c.given, c.answer) != (test.input, test.answer) for c, test in stored):
        added = "Mac or Windows line ends, a byte order mark or a DOS end mark"
        yield f"{counted(count, 'test')} had {added}, which were taken out"


def check_saved(
    given: str, options: PackageOptions, input_file: str, output_file: str, output: bytes
) -> tuple[Mistake | None, list[str]]:
    """Check an output that someone has saved, and return its mistake, if any, with notes."""
    with ExitStack() as held:
        loader = PackageLoader(given, None, held, no_progress)
        test = finding.with_answers(loader.folder.path_of(Path(input_file)))
        if not lies_in(test.input, loader.folder.base):
            # Beside the user's own input, the output that is being checked must not count as the
            # answer.
            real = os.path.realpath(output_file)
            test = Pair(test.input, tuple(f for f in test.answers if os.path.realpath(f) != real))
        prepared = loader.prepare(replace(options, tests=[test]))
        if prepared.interactor:
            raise Refusal("an interactive problem has no output to check; use judge or run")
        (case,) = prepared.tests
        mistake = prepared.check(case, cleaning.cleaned(output), loader.batch).mistake
    notes = [*loader.choices, MARKED if output.startswith(cleaning.BYTE_ORDER_MARKS) else ""]
    notes += [note_on_wa(prepared)] if mistake and not mistake.accepted_by else []
    return mistake, list(filter(None, notes))


def read_problem(folder: ProblemFolder, options: PackageOptions) -> tuple[Description, list[str]]:
    """Return the problem, and a note if it was chosen from several."""
    notes: list[str] = []
    if not is_package(folder.top):
        other_judges.refuse_part_of_package(folder)
    while not (has_data(folder.top) or polygon.is_polygon(folder)):
        files = files_below(folder.top, clutter.FOLDERS)
        choice = contests.chosen(folder, files, options)
        notes += filter(None, [choice.note])
        if choice.top == folder.top:
            return plain.read(folder, choice.files, options), notes
        folder = replace(folder, top=choice.top)
    reader = icpc.read if has_data(folder.top) else polygon.read
    return reader(folder, options), notes
