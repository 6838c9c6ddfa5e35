"""Judge a class's programs side by side, each on every group of cases."""

import os
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from pickorder.grading.marks import PART, Book, Mark, language_of, mark_of
from pickorder.grading.roster import Entry, Roster
from pickorder.grading.rows import Row
from pickorder.judging.building import languages
from pickorder.judging.building.builds import read_whole
from pickorder.judging.building.program import Submission, submitted
from pickorder.judging.judge import Judge, Terms, sitting
from pickorder.judging.reports.summaries import as_on
from pickorder.judging.system import cache, sandbox
from pickorder.judging.system.machine import PACKAGE
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import Task
from pickorder.wording import as_text, printable

MOST_JOBS_EACH = 8  # a program's runs under way, each of which holds its case

Save = Callable[[Entry, Mark, Judge], list[str]]
Value = TypeVar("Value")


def sandbox_for(private: Iterable[Path | None], tasks: Iterable[Task]) -> Sandbox:
    """Raises sandbox.Unavailable. Our own code is hidden too, since it knows every answer."""
    places = [*private, Path(tempfile.gettempdir()), cache.users_folder(), PACKAGE]
    return sandbox.find([*filter(None, places), *(one for task in tasks for one in task.secrets)])


@contextmanager
def grading(task: Task, terms: Terms) -> Iterator[tuple[Judge, cache.Cache]]:
    """The judge for a class, and where its marks are kept."""
    terms = replace(terms, most_jobs_each=MOST_JOBS_EACH, is_one_of_many=True, every_group=True)
    with sitting(task, terms) as judge, cache.opened(PART) as kept:
        yield judge, kept


def side_by_side(
    judge: Judge, work: Callable[[Batch, int], Value], order: Iterable[int]
) -> Generator[tuple[int, Value], None, None]:
    """Each value as it is ready, with its number. Close it to end all runs."""
    # One more than there are places, so that none is idle while a report is written.
    places = judge.batch.scheduler.places
    return judge.batch.as_ready(lambda b, at: (at, work(b, at)), order, places + (places > 1))


def grade(
    roster: Roster, task: Task, terms: Terms, box: Sandbox | None, save: Save
) -> Generator[tuple[int, Row], None, None]:
    """Each row as it is ready, with its place in the roster. Close it to end all runs."""

    def time_limit(at: int) -> float:
        return terms.limits(task, language_of(str(roster.entries[at].file), task)).seconds

    # The longest go first: a TLE that comes last is waited for by idle cores.
    order = sorted(range(len(roster.entries)), key=time_limit, reverse=True)
    with grading(task, terms) as (judge, kept):
        book = Book(kept, judge, bool(box))

        def row_for(batch: Batch, at: int) -> Row:
            entry, own_judge = roster.entries[at], replace(judge, batch=batch)
            mark = mark_for(entry, own_judge, book, box)
            return replace(mark.row, saved=save(entry, mark, own_judge))

        with closing(side_by_side(judge, row_for, order)) as rows:
            yield from rows


def mark_for(entry: Entry, judge: Judge, book: Book, box: Sandbox | None) -> Mark:
    file = str(entry.file)
    box = box and box.reading(Path(os.path.abspath(file)), *entry.headers)

    def judged() -> Mark:
        submission = submitted(file, judge.task.name, judge.task.site, box)
        return mark_of(file, judge.outcome_of(submission), judge)

    return book.mark(file, lambda: identity(entry, judge.task, bool(box)), judged)


def identity(entry: Entry, task: Task, has_sandbox: bool) -> object:
    """None for a program that brings in other files at will, which may then change unseen."""
    contents = {path: read_whole(str(path)) for path in [entry.file, *sorted(entry.headers)]}
    dialect = languages.dialect_of(languages.of_file(entry.file.name))
    named = [entry.file.parent / name for name in dialect.named_by(as_text(contents[entry.file]))]
    if not has_sandbox and any(map(os.path.exists, named)):
        return None
    files = [(str(path), cache.digest(content)) for path, content in contents.items()]
    return files, os.getcwd(), task.name  # a report has the paths as they were typed


def remarks(files: Sequence[str], task: Task, terms: Terms) -> list[str]:
    """What holds for the whole class, and has no place in a row."""
    said = []
    if task.time_source:
        limits = terms.limits(task, None)
        amounts = f"{limits.seconds:g} s of CPU time and {limits.megabytes:g} MB"
        said.append(f"Limits: {amounts}{as_on(task.site.name)}")
        said.append(f"The time limit is {task.time_source}.")
    found = (Submission(file, language_of(file, task), task.site) for file in files)
    notes = dict.fromkeys([*task.notes, *(submission.note for submission in found)])
    return [printable(line) for line in said + [f"Note: {note}" for note in notes if note]]
