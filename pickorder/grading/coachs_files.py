"""A finished grading gives the coach two more files: the roster's copy, and the class's page."""

from collections.abc import Callable, Mapping
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.grading.downloads import archive
from pickorder.grading.downloads.scan import is_class_page
from pickorder.grading.earlier_table import replace_table
from pickorder.grading.pages.class_page import ClassMarks, class_page
from pickorder.grading.request import Request
from pickorder.grading.rosters.marked_copy import MarkedCopy
from pickorder.grading.rosters.roster import Roster, copy_of
from pickorder.judging.results.points import Weights, full_points
from pickorder.judging.tasks.task import Task
from pickorder.saving import save
from pickorder.wording import listed

MOST_NAMED = 20

Say = Callable[[str], None]


def save_for_coach(
    marks: ClassMarks,
    request: Request,
    roster: Roster | None,
    weights: Mapping[Task, Weights],
    say: Say,
) -> bool:
    """Save both files. Return False if the roster's copy could not be saved."""
    copy = MarkedCopy(roster, full_points(weights)) if roster else None
    has_copy = not copy or save_copy(copy, marks, say)
    if path := request.class_page:
        content = class_page(path, request.csv, marks, weights, copy if has_copy else None)
        save_page(path, content, say)
    elif request.save:
        say("There is no page of the class, since it would lie among the reports.")
    return has_copy


def save_copy(copy: MarkedCopy, marks: ClassMarks, say: Say) -> bool:
    path = copy_of(copy.roster.path)
    unused = list(marks.edits.unused())
    copy.fill(marks.rows, unused)
    try:
        kept = replace_table(path, copy.content())
    except Refusal as refusal:  # The reports are still worth finishing.
        say(refusal.args[0])
        return False
    if names := [row.student.name for row in marks.rows if not row.members]:
        say(f"This work fits nobody on the roster: {listed(names, '; ', MOST_NAMED)}")
    if names := [line.name for line in unused]:
        say(f"Your typed points count for nobody in these rows: {listed(names, '; ', MOST_NAMED)}")
    for student, cause in copy.held_back.items():
        say(f"No mark is uploaded for {student.name}: {cause}")
    say(" ".join(copy.summary()) + f" The earlier copy is kept as {kept}." * bool(kept))
    return True


def save_page(path: Path, content: bytes, say: Say) -> None:
    """Save the page. Nobody has asked for this path, so it costs no file and no exit code."""
    try:
        if path.exists() and not is_class_page(archive.on_disk(path)):
            raise Refusal(f"{path} is a file of your own")
        save(path, content)
    except Refusal as refusal:
        say(f"There is no page of the class: {refusal.args[0]}")
    else:
        say(f"{path} shows the class, and what is left to decide. It is not for the students.")
