"""The test loader turns a problem's test files into cases, making any missing input or answer."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from pickorder.errors import InputError
from pickorder.judging.system import scratch
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.checkers.checker import Checker
from pickorder.judging.tasks.cleaning import clean_file
from pickorder.judging.tasks.formats.description import Description, TestFiles
from pickorder.judging.tasks.formats.folder import ProblemFolder
from pickorder.judging.tasks.jury_programs import JuryProgram, Unrunnable
from pickorder.judging.tasks.listing import head
from pickorder.judging.tasks.packages.making import TestMaker
from pickorder.judging.tasks.pairing import NAMINGS
from pickorder.judging.tasks.task import FEW, CaseData, Progress, content_of
from pickorder.wording import counted, listed, printable

Item = TypeVar("Item")
Value = TypeVar("Value")
LFS_POINTER = b"version https://git-lfs."

Tests = dict[CaseData, TestFiles]


class NoAnswer(InputError):
    """An input has no answer, and no solution gives one."""


@dataclass
class TestLoader:
    problem: Description
    checker: Checker
    maker: TestMaker
    spare: Path  # an empty folder, for what is made and for clean copies
    batch: Batch
    progress: Progress
    notes: list[str] = field(default_factory=list)

    def with_inputs(self) -> Tests:
        def loaded(batch: Batch, numbered: tuple[int, TestFiles]) -> CaseData:
            number, test = numbered
            spare, given = self.spare / str(number), test.input
            if test.generator:
                given = scratch.written(spare, self.maker.input_of(test, batch))
            return case_of(test, given, self.problem, spare)

        files = self.problem.tests
        if any(test.generator for test in files):
            found = list(self.each("making the tests", loaded, list(enumerate(files))))
        else:
            found = [loaded(self.batch, numbered) for numbered in enumerate(files)]
        return dict(zip(found, files))

    def with_answers(self, tests: Tests) -> Tests:
        """Fill in the missing answers from the first solution that can give them all."""
        missing = [case for case in tests if case.answer is None]
        if not missing:
            return tests
        # An interactor is given an answer file, but only a checker after it needs a real one.
        if self.problem.interactor and not self.checker.kind:
            return {replace(case, answer=case.answer or b""): test for case, test in tests.items()}
        causes = []
        for solution in self.problem.solutions():
            try:
                answered = dict(zip(missing, self.answered(missing, tests, solution)))
            except Unrunnable as cause:
                causes.append(f"{solution.name} gives none: {cause}")
                continue
            self.notes.append(note_on_answers(len(missing), solution))
            return {answered.get(case, case): test for case, test in tests.items()}
        why = f", and {listed(causes, '; ', most=2)}" if causes else f". {NAMINGS}"
        raise NoAnswer(f"this input has no answer{why}", file=self.input_name(tests[missing[0]]))

    def answered(
        self, missing: Sequence[CaseData], tests: Tests, solution: JuryProgram
    ) -> list[CaseData]:
        known = [(case, self.input_name(test)) for case, test in tests.items() if case.answer]
        self.maker.try_on(known[:FEW], solution, self.checker, self.batch)

        def with_answer(batch: Batch, numbered: tuple[int, CaseData]) -> CaseData:
            number, case = numbered
            answer = self.maker.answer_to(case, solution, batch)
            return replace(case, answer=scratch.written(self.spare / f"{number}.made", answer))

        made = list(self.each("making the answers", with_answer, list(enumerate(missing))))
        # A checker may need more in an answer file than a solution prints.
        own = [(case, self.input_name(tests[old])) for case, old in zip(made[:FEW], missing)]
        self.maker.try_on(own, solution, self.checker, self.batch)
        return made

    def input_name(self, test: TestFiles) -> str:
        return self.problem.folder.name_of(test.input)

    def each(
        self, doing: str, work: Callable[[Batch, Item], Value], items: Sequence[Item]
    ) -> Iterator[Value]:
        with closing(self.batch.in_order(work, items, self.batch.scheduler.places)) as values:
            for done in range(len(items)):
                self.progress(doing, done, len(items))
                yield next(values)


def note_on_answers(count: int, solution: JuryProgram) -> str:
    said = f"{counted(count, 'input')} had no answer, and got one from {solution.name}"
    return printable(said)


def case_of(test: TestFiles, given: Path, problem: Description, spare: Path) -> CaseData:
    """Check a test's files and return them as a case.

    `given` holds the input. Any clean copies take their names from `spare`.
    """
    for file in filter(None, [given, test.answer]):
        check_file(file, problem.folder)
    answer = test.answer and clean_file(test.answer, spare.with_suffix(".ans"))
    if test.answer and answer and problem.compares_answers:
        check_text(answer, test.answer, problem.folder)
    flags = test.flags + problem.checker.flags
    return CaseData(clean_file(given, spare.with_suffix(".in")), answer, flags=flags)


def check_file(file: Path, folder: ProblemFolder) -> None:
    if not file.is_file():
        cause = "it is not a file" if file.exists() else "there is no such file"
        raise folder.fault(file, f"cannot be read: {cause}")
    if head(file).startswith(LFS_POINTER):
        raise folder.fault(file, "this only points to a test in Git LFS; run `git lfs pull`")


def check_text(clean: Path, answer: Path, folder: ProblemFolder) -> None:
    """Raise InputError if an answer is not UTF-8 text.

    Programs print UTF-8 here, so no correct one could match an answer in another encoding.
    """
    content = content_of(clean)
    try:
        content.decode()
        at = content.find(b"\0")
    except UnicodeDecodeError as error:
        at = error.start
    if at >= 0:
        line = content.count(b"\n", 0, at) + 1
        cause = f"this answer is not UTF-8 text, from its line {line} on; save it as UTF-8"
        raise folder.fault(answer, cause)


def refuse_empty_answers(tests: Tests, problem: Description) -> None:
    """Raise InputError if every answer is empty and there is no checker program.

    Judges keep such files where a checker needs no answer. Without it, any silent program would
    pass.
    """
    if problem.compares_answers and not any(case.expected.strip() for case in tests):
        cause = "every answer is empty, so the problem needs its checker; give --checker FILE"
        raise problem.folder.fault(problem.folder.top, cause)


def in_order(tests: Tests) -> Tests:
    """Put the samples first and the rest by rising size, so that a failing test is readable."""

    def rank(case: CaseData) -> tuple[int, ...]:
        assert isinstance(case.given, Path)
        return (0,) if tests[case].is_sample else (1, case.given.stat().st_size)

    return {case: tests[case] for case in sorted(tests, key=rank)}
