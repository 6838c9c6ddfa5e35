"""Moodle's grading worksheet is read by the order of its columns, since its titles are translated.

The order is that of mod/assign/gradingtable.php, with the optional columns in brackets:

    identifier, [name, email, ...], status, [dates], [group], [markers], grade, maximum,
    [workflow state], can be changed, [submitted at, online text], graded at, [comments, outcomes]

feedback/offline/importgradeslib.php finds the identifier, the grade and "graded at" by their
titles. It also replaces each comment by its cell, so the copy has no column for comments.
"""

import re
from collections.abc import Sequence

from pickorder.grading.downloads.hand_ins import Student
from pickorder.grading.downloads.platforms import MOODLE
from pickorder.grading.rosters.roster import (
    Layout,
    Member,
    RosterLine,
    Unusable,
    identifying_columns,
    number_in,
)

IDENTIFIER = re.compile(r"(?P<word>\D+)(?P<number>[0-9]+)")
NO_DATE = "-", "'-"  # Newer versions guard the dash against spreadsheets.
# In any language, a date has a day, a year, and then or before that a time. It has no markup.
DATE = re.compile(r"(?=\D*\d+(?:\D+\d+){3})(?=.*\d[:.h時时시] ?\d\d)(?!.*://)[^<\n]{10,80}")
NO_MAXIMUM = (
    "this worksheet has no column with one maximum grade for all. Give it as Moodle made it, "
    "for an assignment that is graded in points and not by a scale"
)
GRADE = "Grade"
UPLOAD = '"Upload grading worksheet"'


def layout_of(records: Sequence[RosterLine], assignment: str | None) -> Layout | None:
    """Return the worksheet's layout, or None if the records are not from Moodle."""
    titles = records[0]
    # Moodle passes over a row with no identifier, such as one with an average.
    numbered = [(row, found) for row in records[1:] if (found := IDENTIFIER.fullmatch(row[0]))]
    if len({found["word"] for _, found in numbered}) != 1 or len(titles) < 4:
        return None
    rows = [row for row, _ in numbered]
    if assignment:
        raise Unusable("Moodle's worksheet is for one assignment, so leave out --assignment")
    columns = list(zip(*rows))
    # An ID number or a department may look like a maximum, but those stand further left.
    maxima = [at for at in range(3, len(titles)) if is_maximum(columns, at)]
    if not maxima:
        raise Unusable(NO_MAXIMUM)
    maximum = maxima[-1]
    grade = maximum - 1
    if not titles[grade].strip() or GRADE in [*titles[:grade], *titles[maximum:]]:
        raise Unusable("a column stands between the grade and its maximum; take it out")
    identifying = identifying_columns(rows, range(2, grade - 1))
    # With hidden names, the second column is the status, which has few different values.
    has_emails = any("@" in cell for at in identifying for cell in columns[at])
    has_names = has_emails or (grade > 2 and 2 * len(set(columns[1])) > len(rows))
    members = []
    for row, found in numbered:
        student = Student(row[1] if has_names else row[0], found["number"], MOODLE.name)
        members.append(Member(student, row, [row[at] for at in identifying if row[at]]))
    dates = [at for at in range(maximum + 1, len(titles)) if are_dates(columns[at])]
    return Layout(
        platform=MOODLE.name,
        heading=[titles],
        members=members,
        grade_column=grade,
        maximum=columns[maximum][0],
        kept_columns=[*range(dates[0]), *dates[:2]],
        upload=UPLOAD,
        has_names=has_names,
        team_columns=range(2, grade),
    )


def is_maximum(columns: Sequence[RosterLine], at: int) -> bool:
    grades, maxima, after = columns[at - 1], set(map(number_in, columns[at])), columns[at + 1 :]
    if len(maxima) > 1 or not maxima.pop():
        return False
    if 2 * sum(number_in(cell) is None for cell in grades if cell) > len(grades):
        return False
    return len(after) > 1 and not are_dates(after[0]) and any(map(are_dates, after[1:3]))


def are_dates(column: RosterLine) -> bool:
    return all(cell in NO_DATE or DATE.fullmatch(cell) for cell in column)
