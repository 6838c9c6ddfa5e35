"""From a path to a task that is ready: read, its checker built, its tests whole, its limit known.

Whatever cannot be judged is refused here, before any program of the user's runs.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from pickorder.judging.system import cache, machine, scratch
from pickorder.judging.system.scheduler import scheduled
from pickorder.judging.tasks import cleaning, finding
from pickorder.judging.tasks.checkers import checker
from pickorder.judging.tasks.formats import reading
from pickorder.judging.tasks.formats.description import Description, Options, TimeLimit
from pickorder.judging.tasks.formats.folder import located
from pickorder.judging.tasks.packages import cases, timing
from pickorder.judging.tasks.packages.completing import Completion, NoAnswer
from pickorder.judging.tasks.packages.jury import Jury
from pickorder.judging.tasks.packages.making import Maker
from pickorder.judging.tasks.packages.package import Package, note_on_wa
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

    def jury(self, options: Options, needs_answers: bool = True) -> Jury:
        problem, choices = self.problem(options)
        limits = problem.settings.checker_limits
        ready = checker.made_ready(problem.checker, limits, self.spare, self.cache, self.batch)
        completion = self.completion(problem, ready)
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
        return Jury(problem, tests, ready)

    def completion(self, problem: Description, ready: checker.Checker) -> Completion:
        maker = Maker(problem, self.cache, self.spare)
        return Completion(problem, ready, maker, self.spare(), self.batch, self.progress)

    def time_limit(self, jury: Jury, options: Options) -> TimeLimit:
        if options.seconds:
            return TimeLimit(options.seconds, "from --time-limit")
        if stated := jury.problem.settings.time_limit:
            return stated
        if options.tests and jury.problem.solutions():  # which are timed on the package's own
            self.folder = jury.problem.folder
            whole, _ = self.problem(replace(options, tests=()))
            completion = self.completion(whole, jury.checker)
            tests = completion.with_answers(cases.in_order(completion.with_inputs()))
            jury = Jury(whole, tests, jury.checker)
        return timing.Timer(jury, self.cache).time_limit(self.batch, self.progress)


def notes_on_cleaning(tests: cases.Tests) -> Iterator[str]:
    stored = [(case, test) for case, test in tests.items() if not test.generator]
    if count := sum((c.given, c.answer) != (test.input, test.answer) for c, test in stored):
        added = "Mac or Windows line ends, a byte order mark or a DOS end mark"
        yield f"{counted(count, 'test')} had {added}, which were taken out"


@contextmanager
def opened(
    given: str,
    options: Options,
    tests: Path | Typed | None,  # the user's, in place of the problem's own
    jobs: int | None,
    progress: Progress,
) -> Iterator[Package]:
    with ExitStack() as held:
        progress("getting the package ready", 0, 1)
        opening = Opening(given, jobs, held, progress)
        options = replace(options, tests=opening.given_tests(tests, options))
        jury = opening.jury(options, needs_answers=not isinstance(tests, Typed))
        limit = opening.time_limit(jury, options)
        notes = [*opening.notes, *filter(None, [limit.note])]
        typed_name = tests.name if isinstance(tests, Typed) else ""
        yield Package(jury, limit, notes, opening.choices, typed_name)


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
