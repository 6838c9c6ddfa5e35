"""The coach's page shows the whole class, beginning with what the coach has to decide."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple
from urllib.parse import quote

from pickorder.grading import screen
from pickorder.grading.downloads.by_roster import MAY_BE_A_GROUP
from pickorder.grading.downloads.other_files import REPORT_PAGE
from pickorder.grading.edits import Edits
from pickorder.grading.failures import commonest_failures
from pickorder.grading.pages import rendered
from pickorder.grading.rosters.marked_copy import MarkedCopy
from pickorder.grading.same_programs import SamePrograms
from pickorder.grading.student_rows import StudentRow
from pickorder.judging.results.points import Weights, full_points, rounded
from pickorder.judging.tasks.task import Task

BANDS = 10
IN_DOUBT = "These have no total yet, since the verdict may not be the last word."
NOTHING_TO_RUN = "These have no total yet. They sent something that could not be run."
CHANGED = "The work of these has changed since you typed their points, which still count."
HELD_BACK = "These have a total that is not uploaded."
UNDER_ANOTHER_NAME = (
    "This work came under another name. If it is a group's, type the points of the other members."
)
OFF_THE_ROSTER = (
    "This work fits nobody on the roster, so its mark is not uploaded. If it is somebody's, give "
    "it their name, or type the points into their row."
)


class ClassMarks(NamedTuple):
    rows: Sequence[StudentRow]  # with what the coach has typed
    edits: Edits
    same: Sequence[SamePrograms]


class Decision(NamedTuple):
    question: str
    rows: Sequence[tuple[StudentRow, str]]  # each with its own particulars


class Band(NamedTuple):
    title: str
    students: int


class Spread(NamedTuple):
    bands: Sequence[Band]
    median: float
    mean: float


def class_page(
    path: Path,
    table: Path | None,
    marks: ClassMarks,
    weights: Mapping[Task, Weights],
    copy: MarkedCopy | None,
) -> bytes:
    """Return the page that is to be saved at `path`, from where it links to the reports."""
    rows, edits, same = marks
    present = [row for row in rows if not row.is_absent]
    full = full_points(weights)
    totals = [row.total for row in rows if isinstance(row.total, int | float)]
    problems = {task.stem: task.groups_to_show for task in weights}
    return rendered(
        "class.html",
        table=table,
        problems=problems,
        full=full if full < inf else None,
        rows=[row for row in rows if not row.is_absent or row.total is not None],
        absent=[row for row in rows if row.is_absent and row.total is None],
        marked=len(totals),
        decisions=decisions_in(rows, copy),
        unused=[line.name for line in edits.unused()],
        settlements=list(screen.settlements(present)),
        upload=list(copy.summary()) if copy else [],
        spread=spread_of(totals, full) if totals else None,
        failures=commonest_failures(rows),
        same=[(one.problem, [rows[at] for at in one.rows]) for one in same],
        link=lambda row: link_to_report(row, path),
    )


def decisions_in(rows: Sequence[StudentRow], copy: MarkedCopy | None) -> list[Decision]:
    """Return each question once, with all whom it concerns."""
    asked: dict[str, list[tuple[StudentRow, str]]] = defaultdict(list)
    for row in rows:
        for question, particulars in questions_on(row, copy):
            asked[question].append((row, particulars))
    return [Decision(*item) for item in sorted(asked.items(), key=lambda item: -len(item[1]))]


def questions_on(row: StudentRow, copy: MarkedCopy | None) -> Iterator[tuple[str, str]]:
    if row.total is None and not row.is_absent:
        has_run = any(row.points(name) is None and one.verdict for name, one in row.marks.items())
        yield IN_DOUBT if has_run else NOTHING_TO_RUN, "; ".join(row.why_open)
    if row.has_changed_since_typed:
        yield CHANGED, ""
    if MAY_BE_A_GROUP in row.private_notes:
        yield UNDER_ANOTHER_NAME, f"sent as {row.student.name}"
    if copy and not row.members:
        yield OFF_THE_ROSTER, ""
    for student in row.members:
        if copy and (cause := copy.held_back.get(student)):
            yield HELD_BACK, f"for {student.name}, " * (len(row.members) > 1) + cause


def spread_of(totals: Sequence[float], full: float) -> Spread:
    """Return the totals in tenths of the full points, with the best first."""
    top = full if 0 < full < inf else max(*totals, 1)
    counts = [0] * (BANDS + 1)
    for total in totals:
        # Without the rounding, 0.3 of 1 would come out just under three tenths.
        counts[max(0, min(BANDS, int(round(BANDS * total / top, 6))))] += 1
    starts = [rounded(top * band / BANDS) for band in range(BANDS + 1)]
    titles = [f"{low} to under {high}" for low, high in zip(starts, starts[1:])]  # noqa: RUF007
    titles.append(f"{starts[-1]}{' or more' * (max(totals) > top)}")
    bands = list(map(Band, titles, counts))
    return Spread(bands[::-1], rounded(median(totals)), rounded(mean(totals)))


def link_to_report(row: StudentRow, page: Path) -> str:
    for file in (file for file in map(Path, row.saved) if file.name == REPORT_PAGE):
        with suppress(ValueError):  # On Windows, no relative path leads to another drive.
            relative = os.path.relpath(file.resolve(), page.resolve().parent)
            return quote(os.fsencode(Path(relative).as_posix()))
    return ""
