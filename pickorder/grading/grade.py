"""Judge a class's programs side by side, each on every group of cases."""

import os
import tempfile
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.grading.roster import Entry, Roster
from pickorder.grading.rows import NO_VERDICT, Row, row_of
from pickorder.judging.building import languages
from pickorder.judging.building.languages import Language
from pickorder.judging.building.program import Submission, submitted
from pickorder.judging.judge import Judge, Terms, sitting
from pickorder.judging.outcome import Outcome
from pickorder.judging.system import cache, sandbox
from pickorder.judging.system.machine import PACKAGE
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import Task
from pickorder.wording import printable

MOST_JOBS_EACH = 8  # a program's runs under way, each of which holds its case

Save = Callable[[Entry, Outcome], list[str]]


def sandbox_for(roster: Roster, task: Task, save: Path | None) -> Sandbox:
    """Raises sandbox.Unavailable. Our own code is hidden too, since it knows every answer."""
    places = [Path(tempfile.gettempdir()), cache.users_folder(), PACKAGE, save]
    return sandbox.find([*roster.folders, *task.secrets, *filter(None, places)])


def grade(
    roster: Roster, task: Task, terms: Terms, box: Sandbox | None, save: Save
) -> Generator[tuple[int, Row], None, None]:
    """Each row as it is ready, with its place in the roster. Close it to end all runs."""

    def time_limit(at: int) -> float:
        return terms.limits(task, language_of(roster.entries[at], task)).seconds

    # The longest go first: a TLE that comes last is waited for by idle cores.
    order = sorted(range(len(roster.entries)), key=time_limit, reverse=True)
    terms = replace(terms, most_jobs_each=MOST_JOBS_EACH, is_one_of_many=True, every_group=True)
    with sitting(task, terms) as judge:

        def work(batch: Batch, at: int) -> tuple[int, Row]:
            return at, row_for(roster.entries[at], replace(judge, batch=batch), box, save)

        # One more than there are places, so that none is idle while a report is written.
        places = judge.batch.scheduler.places
        with closing(judge.batch.as_ready(work, order, places + (places > 1))) as rows:
            yield from rows


def row_for(entry: Entry, judge: Judge, box: Sandbox | None, save: Save) -> Row:
    file = str(entry.file)
    box = box and box.reading(Path(os.path.abspath(file)), *entry.headers)
    try:
        outcome = judge.outcome_of(submitted(file, judge.task.name, judge.task.site, box))
    except Refusal as refusal:
        cause = refusal.args[0]
    except Exception as error:  # whatever a program has brought about, the others go on
        cause = f"judging failed: {error!r}"
    else:
        return row_of(file, outcome, save(entry, outcome))
    name = language.name if (language := language_of(entry, judge.task)) else None
    return Row(file, name, NO_VERDICT, printable(cause), dict.fromkeys(judge.task.groups))


def language_of(entry: Entry, task: Task) -> Language | None:
    language = languages.of_file(str(entry.file))
    return language and languages.as_on(task.site, language)


def remarks(roster: Roster, task: Task, terms: Terms) -> list[str]:
    """What holds for the whole class, and has no place in a row."""
    said = []
    if task.time_source:
        limits = terms.limits(task, None)
        amounts = f"{limits.seconds:g} s of CPU time and {limits.megabytes:g} MB"
        said.append(f"Limits: {amounts}, as on {task.site.name}")
        said.append(f"The time limit is {task.time_source}.")
    found = (Submission(str(one.file), language_of(one, task), task.site) for one in roster.entries)
    notes = dict.fromkeys([*task.notes, *(submission.note for submission in found)])
    return [printable(line) for line in said + [f"Note: {note}" for note in notes if note]]
