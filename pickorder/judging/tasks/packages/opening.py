"""From a path to a package that is ready: read, with its checker built and its tests whole.

Whatever cannot be judged is refused here, before any program of the user's runs.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from pickorder.judging.building import toolchain
from pickorder.judging.system import cache, machine, scratch
from pickorder.judging.system.scheduler import scheduled
from pickorder.judging.tasks import cleaning, finding
from pickorder.judging.tasks.checkers import checker
from pickorder.judging.tasks.formats import reading
from pickorder.judging.tasks.formats.description import Description, Options
from pickorder.judging.tasks.formats.folder import located
from pickorder.judging.tasks.jury_programs import BuildTools
from pickorder.judging.tasks.packages import cases
from pickorder.judging.tasks.packages.completing import Completion, NoAnswer
from pickorder.judging.tasks.packages.contents import Contents
from pickorder.judging.tasks.packages.jury import Jury
from pickorder.judging.tasks.packages.making import Maker
from pickorder.judging.tasks.packages.package import note_on_wa
from pickorder.judging.tasks.pairing import Pair
from pickorder.judging.tasks.task import Mistake, Progress, Typed, unseen
from pickorder.wording import counted, printable

MARKED = "the file has a byte order mark or is UTF-16; a program must print neither"
VALID_ONLY = "an answer from the package's solution is right only if the input is a valid one"


class Opening:
    """What it unpacks, copies and builds lasts as long as `held` does."""

    def __init__(self, given: str, jobs: int | None, held: ExitStack, progress: Progress) -> None:
        self.held, self.progress = held, progress
        self.cache = held.enter_context(cache.opened())
        self.batch = held.enter_context(scheduled(jobs or machine.cores()))
        self.folder = located(given, self.spare())
        self.notes: list[str] = []  # on the problem
        self.choices: list[str] = []  # the notes that even a single run needs

    def spare(self) -> Path:
        return self.held.enter_context(scratch.new_folder())

    def given_tests(self, tests: Path | Typed | None, options: Options) -> list[Pair]:
        if isinstance(tests, Typed):
            return [Pair(scratch.written(self.spare() / "input", tests.content))]
        if tests is None:
            return []
        own_names = [options.files.input, options.files.output] if options.files else []
        found = finding.tests_at(self.folder.path_of(tests), self.folder.name_of, own_names)
        self.notes += found.notes
        return found.tests

    def problem(self, options: Options) -> tuple[Description, list[str]]:
        problem, choices = reading.read(self.folder, options)
        settings = replace(problem.settings, files=options.files or problem.settings.files)
        return replace(problem, settings=settings), choices

    def tools_for(self, contents: Contents, made: Path, options: Options) -> BuildTools:
        """The package's own programs see it, with the tests that are made, and nothing else."""
        if sandbox := options.sandbox:
            unpacked = [] if os.path.isdir(self.folder.given) else [self.folder.base]
            sandbox.hand_over(made, *unpacked)
            places = [place for place in contents.places if not unpacked or place != contents.top]
            sandbox = toolchain.with_every_toolchain(sandbox).reading(made, *unpacked)
            sandbox = sandbox.lending(places, self.spare())
        return BuildTools(self.spare, sandbox, self.cache, self.batch)

    def jury(self, options: Options, needs_answers: bool = True) -> Jury:
        problem, choices = self.problem(options)
        unrelated = [*options.unrelated, *filter(None, [options.program])]
        contents, made = Contents(problem, unrelated, self.cache), self.spare()
        tools = self.tools_for(contents, made, options)
        ready = checker.made_ready(problem.checker, problem.settings.checker_limits, tools)
        maker = Maker(problem, tools)
        completion = Completion(problem, ready, maker, made, self.batch, self.progress)
        tests = completion.with_inputs()
        self.notes += [*problem.notes, *notes_on_cleaning(tests)]
        self.choices += choices
        tests = tests if options.tests else cases.in_order(tests)
        try:
            tests = completion.with_answers(tests)
        except NoAnswer as lack:
            if needs_answers:
                raise
            self.choices += [printable(lack.cause)] if problem.solutions() else []
        if options.tests:
            self.choices += [f"{note}; {VALID_ONLY}" for note in completion.notes]
        else:
            self.notes += completion.notes
            cases.refuse_empty_answers(tests, problem)
        return Jury(problem, tests, ready, contents, tools.sandbox)

    def with_own_tests(self, jury: Jury, options: Options) -> Jury:
        """Return the jury on whose tests the solutions are timed, which are never the user's."""
        if not (options.tests and jury.problem.solutions()):
            return jury
        self.folder = jury.problem.folder
        whole, _ = self.problem(replace(options, tests=()))
        maker = Maker(whole, BuildTools(self.spare, jury.sandbox, self.cache, self.batch))
        completion = Completion(whole, jury.checker, maker, self.spare(), self.batch, self.progress)
        tests = completion.with_answers(cases.in_order(completion.with_inputs()))
        return replace(jury, problem=whole, tests=tests)


def notes_on_cleaning(tests: cases.Tests) -> Iterator[str]:
    stored = [(case, test) for case, test in tests.items() if not test.generator]
    if count := sum((c.given, c.answer) != (test.input, test.answer) for c, test in stored):
        added = "Mac or Windows line ends, a byte order mark or a DOS end mark"
        yield f"{counted(count, 'test')} had {added}, which were taken out"


def check_saved(
    given: str, options: Options, input_file: str, output_file: str, output: bytes
) -> tuple[Mistake | None, list[str]]:
    """Rule on an output as someone has saved it, and give the notes on that."""
    with ExitStack() as held:
        opening = Opening(given, None, held, unseen)
        test = finding.with_answers(opening.folder.path_of(Path(input_file)))
        if not Path(os.path.realpath(test.input)).is_relative_to(opening.folder.base.resolve()):
            # Beside the user's own input, the output that is to be checked is no answer.
            real = os.path.realpath(output_file)
            test = Pair(test.input, tuple(f for f in test.answers if os.path.realpath(f) != real))
        jury = opening.jury(replace(options, tests=[test]))
        (case,) = jury.tests
        mistake = jury.rule(case, cleaning.cleaned(output), opening.batch).mistake
    notes = [*opening.choices, MARKED if output.startswith(cleaning.BYTE_ORDER_MARKS) else ""]
    notes += [note_on_wa(jury)] if mistake and not mistake.doubt else []
    return mistake, list(filter(None, notes))
