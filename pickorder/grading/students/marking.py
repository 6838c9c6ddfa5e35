"""The mark of a student's program. Programs with the same text have one mark, whoever sent them."""

import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pickorder.grading.marks import Book, Mark, language_of, mark_of
from pickorder.grading.students.programs import Solution
from pickorder.judging.building.builds import PLAIN, unpack
from pickorder.judging.building.program import Submission
from pickorder.judging.judge import Judge
from pickorder.judging.reports.for_student import for_student
from pickorder.judging.reports.paths import without_folders
from pickorder.judging.system.cache import Cache, digest, name_of
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import Plan, Task
from pickorder.wording import printable

# A main file is judged under this name, so that a shared mark has no other student's in it.
NEUTRAL = "submitted"


class Bench:
    """One problem: its judge and its book for all cases, and the same for the samples."""

    def __init__(self, judge: Judge, kept: Cache, has_sandbox: bool) -> None:
        self.judge, self.book = judge, Book(kept, judge, has_sandbox)
        terms = replace(judge.terms, every_group=False, explains=False)
        self.sampler = replace(judge, terms=terms, plan=Plan(judge.task.samples(judge.plan)))
        self.sample_book = Book(kept, self.sampler, has_sandbox)


class Layout:
    """A program's files, by their paths from the folder that holds them all."""

    def __init__(self, program: Solution) -> None:
        self.program, main = program, program.main
        parts = {**program.included, **program.linked}
        top = posixpath.commonpath([place.parent for place in [main.place, *parts]])
        self.main = main.place.with_stem(NEUTRAL).relative_to(top)
        # Where a disk ignores letter case, a header has to be written after its stand-in.
        in_order = sorted(parts.items(), key=lambda item: not item[1].is_stand_in)
        self.files = {str(place.relative_to(top)): part.content for place, part in in_order}
        self.files[str(self.main)] = main.content
        # A compiler that builds a source where it lies finds what that includes by itself.
        told_of = parts if program.language.copy else program.linked
        self.others = [posixpath.relpath("/" / place, "/" / main.place.parent) for place in told_of]

    @cached_property
    def identity(self) -> object:
        files = sorted((name, digest(content)) for name, content in self.files.items())
        return files, sorted(self.others)


@dataclass(frozen=True)
class Marker:
    """For one student."""

    benches: Mapping[Task, Bench]
    box: Sandbox | None
    batch: Batch
    folder: Path  # for programs that have to be run

    def judge_of(self, task: Task) -> Judge:
        return replace(self.benches[task].judge, batch=self.batch)

    def mark(self, program: Solution, task: Task) -> Mark:
        return self.by(self.benches[task].judge, self.benches[task].book, program)

    def on_samples(self, program: Solution, task: Task) -> Mark:
        return self.by(self.benches[task].sampler, self.benches[task].sample_book, program)

    def by(self, judge: Judge, book: Book, program: Solution) -> Mark:
        layout = Layout(program)
        neutral, own = layout.main.name, printable(program.main.path.name)
        mark = book.mark(
            neutral,
            lambda: layout.identity,
            lambda: self.judged(replace(judge, batch=self.batch), layout),
        )
        if not mark.report:  # a JE, whose cause may name the folder
            mark = reworded(
                mark, lambda text: re.sub(rf"{re.escape(str(self.folder))}\S*[/\\]", "", text)
            )
        return reworded(mark, lambda text: text.replace(neutral, own))

    def judged(self, judge: Judge, layout: Layout) -> Mark:
        task, folder = judge.task, self.written(layout)
        file = str(folder / layout.main)
        box = self.box and self.box.reading(*(folder / name for name in layout.files))
        submission = Submission(file, language_of(file, task), task.site, box, layout.others)
        outcome = for_student(judge.outcome_of(submission), task)
        contents = list(layout.files.values())
        if failure := outcome.failure:
            contents += [failure.trial.case.input, failure.trial.case.expected]

        def is_own(path: str) -> bool:
            """The student's, or the problem's."""
            return any(path.encode(errors="replace") in content for content in contents)

        mark = mark_of(layout.main.name, outcome, judge)
        return reworded(mark, lambda text: without_folders(text, is_own))

    def written(self, layout: Layout) -> Path:
        """Always in the same place, so that the build for the samples serves again."""
        folder = self.folder / name_of(layout.identity)[:16]
        unpack({name: (PLAIN, content) for name, content in layout.files.items()}, folder)
        return folder


def reworded(mark: Mark, change: Callable[[str], str]) -> Mark:
    card = mark.card and replace(mark.card, lines=list(map(change, mark.card.lines)))
    row = replace(mark.row, reason=change(mark.row.reason))
    return replace(mark, row=row, report=list(map(change, mark.report)), card=card)
