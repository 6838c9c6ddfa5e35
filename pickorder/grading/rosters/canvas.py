"""Canvas's gradebook is read as its lib/gradebook_exporter.rb writes it.

lib/gradebook_importer.rb takes every cell for the current score, so the copy has only the one
assignment's column. Any other would undo what has been graded since the download.
"""

import re
from collections.abc import Sequence

from pickorder.grading.downloads.hand_ins import Student
from pickorder.grading.downloads.platforms import CANVAS
from pickorder.grading.rosters.roster import (
    Layout,
    Member,
    RosterLine,
    Unusable,
    identifying_columns,
    number_in,
)
from pickorder.wording import quoted

# Canvas does not translate these.
BEFORE_THE_ID = ["Student"], ["LastName", "FirstName"]
ID, SECTION, POINTS_POSSIBLE = "ID", "Section", "Points Possible"
# The importer drops a column with these words, even an assignment's.
OF_A_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")
ASSIGNMENT = re.compile(r"(?P<title>.*) \((?P<number>[0-9]+)\)", re.DOTALL)
HIGHEST_SHARE = 2  # Canvas takes extra credit, but more than this is a slip of the finger.
UPLOAD = '"Import" in the gradebook'


def layout_of(records: Sequence[RosterLine], assignment: str | None) -> Layout | None:
    """Return the gradebook's layout, or None if the records are not from Canvas."""
    titles = list(records[0])
    if not (ID in titles and SECTION in titles and titles[: titles.index(ID)] in BEFORE_THE_ID):
        return None
    number, section = titles.index(ID), titles.index(SECTION)
    points = next((row for row in records if row[0].strip() == POINTS_POSSIBLE), None)
    if not points:
        raise Unusable(f'this gradebook has no row "{POINTS_POSSIBLE}"; export it again')
    grade = assignments_column(titles, points, section + 1, assignment)
    if not number_in(points[grade]):
        raise Unusable(f"{quoted(titles[grade], 80)} has no points; give it some, and export again")
    rows = [row for row in records[1:] if number_in(row[number])]
    identifying = identifying_columns(rows, range(number + 1, section))
    members = [
        Member(
            Student(", ".join(filter(None, row[:number])), row[number].removesuffix(".0"), CANVAS),
            row,
            [row[at] for at in identifying if row[at]],
        )
        for row in rows
    ]
    return Layout(
        platform=CANVAS,
        heading=[[OF_A_TOTAL.sub(r"\1-\2", title) for title in titles], points],
        members=members,
        grade_column=grade,
        maximum=points[grade],
        kept_columns=[*range(section + 1), grade],
        upload=UPLOAD,
        assignment=titles[grade],
        highest_share=HIGHEST_SHARE,
        delimiters=",;",
    )


def assignments_column(
    titles: RosterLine, points: RosterLine, start: int, wanted: str | None
) -> int:
    """Return the column of the wanted assignment, or of the only one.

    A title that is like a problem's name proves nothing: it may be that of a quiz, or of a retake.
    """
    found = {at: ASSIGNMENT.fullmatch(titles[at]) for at in range(start, len(titles))}
    # The total of a grading period such as (2026) has no points possible.
    totals = [at for at in found if OF_A_TOTAL.search(titles[at]) and number_in(points[at]) is None]
    assignments = {at: one for at, one in found.items() if one and at not in totals}
    if not assignments:
        raise Unusable("this gradebook has no assignment; publish it, and export again")
    chosen = [
        at
        for at, one in assignments.items()
        if not wanted or wanted.strip().casefold() in map(str.casefold, one.group(0, 1, 2))
    ]
    if len(chosen) == 1:
        return chosen[0]
    doubt = "there are several assignments" if chosen else f"there is no {quoted(wanted or '')}"
    every = "; ".join(titles[at] for at in chosen or assignments)
    raise Unusable(f"{doubt}. Which one is this? Add --assignment with its number: {every}")
