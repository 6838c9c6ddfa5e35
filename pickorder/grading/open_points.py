"""Points stay open where a student's real program may be among what was not judged."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pickorder.grading.choosing import Choice, Chosen
from pickorder.grading.downloads.hand_ins import HandIn
from pickorder.grading.downloads.other_files import is_beside_the_work
from pickorder.grading.downloads.scan import ScannedWork
from pickorder.grading.matching import match_student
from pickorder.grading.matching.link import StudentProgram
from pickorder.grading.matching.source_file import SourceFile
from pickorder.judging.tasks.task import Task
from pickorder.judging.verdict import Verdict
from pickorder.wording import listed

MAY_BE_SHARED = "these programs may be from several students; if they are one's, add --one-each"


@dataclass(frozen=True)
class OpenPoints:
    """OpenPoints weighs everything that a student has sent besides the programs that count."""

    hand_in: HandIn
    work: ScannedWork
    chosen: Chosen

    @cached_property
    def others(self) -> list[str]:
        """Return the names of the files that are not part of any program."""
        programs = self.chosen.programs
        used = {source for program in programs for source in program.sources}
        unused = [one for one in self.work.sources if one not in used]
        names = [f"{one.path}{'' if one.text.strip() else ' (empty)'}" for one in unused]
        rest = [name for name in self.work.others if not (programs and is_beside_the_work(name))]
        return names + rest

    def choices(self) -> Mapping[Task, Choice]:
        return {task: self.if_sure(choice) for task, choice in self.chosen.choices.items()}

    def if_sure(self, choice: Choice) -> Choice:
        if self.hand_in.may_be_shared and not self.is_surely_own(choice):
            return replace(choice, points=None, why_open=MAY_BE_SHARED)
        if choice.verdict is Verdict.AC:
            return choice
        if self.work.unread or self.chosen.has_more or (self.others and self.is_missing(choice)):
            return replace(choice, points=None)
        program = choice.program
        if isinstance(program, StudentProgram) and (part := untried(program, self.chosen.programs)):
            return replace(choice, points=None, why_open=f"it was not tried with {part.path}")
        return choice

    def is_surely_own(self, choice: Choice) -> bool:
        """Return whether the chosen program's path names nobody but this student."""
        if not isinstance(choice.program, StudentProgram):
            return False
        tasks, name = list(self.chosen.choices), self.hand_in.student.name
        return not match_student.of_several([choice.program.main.own_path], tasks, name)

    def is_missing(self, choice: Choice) -> bool:
        """Return whether the problem's real program seems to be missing.

        If other files were sent, a starter file or an unmatched program need not be the one that
        was meant.
        """
        is_unmatched = choice.program in self.chosen.unmatched and len(self.chosen.choices) > 1
        is_a_guess = choice.verdict is not Verdict.AC and (choice.ignores_input or is_unmatched)
        return not choice.program or bool(self.others and is_a_guess)

    def notes(self) -> Iterator[str]:
        """Yield notes on what is missing or unjudged, where the coach may find the real program."""
        choices = self.chosen.choices
        missing = [task.stem for task, choice in choices.items() if self.is_missing(choice)]
        has_failed = any(choice.verdict is not Verdict.AC for choice in choices.values())
        if self.work.unread:
            yield listed(self.work.unread, "; ")
        if self.chosen.programs:
            if missing:
                yield f"no program for {' or '.join(missing)}"
            if self.others and has_failed:
                yield f"also sent {listed(self.others)}"
        elif self.others:
            yield f"no program; sent {listed(self.others)}"
        elif not self.work.unread:
            yield "no program, and no other file apart from clutter"


def untried(program: StudentProgram, programs: Sequence[StudentProgram]) -> SourceFile | None:
    """Return an unused version of a program's part, as from an attempt that mends only that."""
    parts = {one.first_place.name: one for one in program.sources - {program.main}}
    taken = {one for other in programs for one in other.sources - {other.main}}
    for source in (other.main for other in programs if other.main not in taken):
        if (part := parts.get(source.first_place.name)) and part.content != source.content:
            return source
    return None
