"""A problem's tests as cases, with every input and every answer there."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from pickorder.errors import InputError
from pickorder.judging.system import scratch
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.checkers.checker import Checker
from pickorder.judging.tasks.formats.description import Description, TestFiles
from pickorder.judging.tasks.jury_programs import JuryProgram, Unrunnable
from pickorder.judging.tasks.packages import cases
from pickorder.judging.tasks.packages.cases import Tests
from pickorder.judging.tasks.packages.making import Maker
from pickorder.judging.tasks.pairing import NAMINGS
from pickorder.judging.tasks.task import FEW, Case, Progress
from pickorder.wording import counted, listed, printable

Item = TypeVar("Item")
Value = TypeVar("Value")


class NoAnswer(InputError):
    """An input has none, and no solution gives one."""


@dataclass
class Completion:
    problem: Description
    checker: Checker
    maker: Maker
    spare: Path  # an empty folder, for what is made and for clean copies
    batch: Batch
    progress: Progress
    notes: list[str] = field(default_factory=list)

    def with_inputs(self) -> Tests:
        def case_of(batch: Batch, numbered: tuple[int, TestFiles]) -> Case:
            number, test = numbered
            spare, given = self.spare / str(number), test.input
            if test.generator:
                given = scratch.written(spare, self.maker.input_of(test, batch))
            return cases.case_of(test, given, self.problem, spare)

        files = self.problem.tests
        if any(test.generator for test in files):
            found = list(self.each("making the tests", case_of, list(enumerate(files))))
        else:
            found = [case_of(self.batch, numbered) for numbered in enumerate(files)]
        return dict(zip(found, files))

    def with_answers(self, tests: Tests) -> Tests:
        """Take those that are missing from the first solution that can give them all."""
        missing = [case for case in tests if case.answer is None]
        if not missing:
            return tests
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
        raise NoAnswer(f"this input has no answer{why}", file=self.name_of(tests[missing[0]]))

    def answered(self, missing: Sequence[Case], tests: Tests, solution: JuryProgram) -> list[Case]:
        known = [(case, self.name_of(test)) for case, test in tests.items() if case.answer]
        self.maker.try_on(known[:FEW], solution, self.checker, self.batch)

        def with_answer(batch: Batch, numbered: tuple[int, Case]) -> Case:
            number, case = numbered
            answer = self.maker.answer_to(case, solution, batch)
            return replace(case, answer=scratch.written(self.spare / f"{number}.made", answer))

        made = list(self.each("making the answers", with_answer, list(enumerate(missing))))
        # A checker may need more in an answer file than a solution prints.
        own = [(case, self.name_of(tests[old])) for case, old in zip(made[:FEW], missing)]
        self.maker.try_on(own, solution, self.checker, self.batch)
        return made

    def name_of(self, test: TestFiles) -> str:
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
