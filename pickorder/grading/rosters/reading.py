"""A roster's file is read here, as the platform made it or as a spreadsheet saved it again."""

import csv
import re
from collections import Counter
from pathlib import Path

from pickorder.errors import InputError
from pickorder.grading.rosters import canvas, moodle
from pickorder.grading.rosters.roster import Roster, RosterLine, Unusable
from pickorder.judging.tasks.task import content_of
from pickorder.reading.text import text_lines
from pickorder.wording import counted

READERS = canvas.layout_of, moodle.layout_of
DELIMITERS = ",;\t"
LONGEST_CELL = 2**30  # Moodle puts a student's whole online text into one.
NOT_UTF_8 = re.compile("[\0\udc80-\udcff]")
AS_DOWNLOADED = 'give it as you downloaded it, or save it as "CSV UTF-8"'
NO_ROSTER = (
    'this is neither the file from "Download grading worksheet" in a Moodle assignment, nor the '
    'one from "Export" in Canvas\'s gradebook, or it has no student. Keep its first row and the '
    "order of its columns"
)


def read_roster(path: Path, assignment: str | None) -> Roster:
    """Return the roster in a file. Raise InputError if it cannot take this assignment's marks."""
    stream = text_lines(content_of(path))
    lines = list(stream)
    # The platform finds the columns by their titles, so a guess at the code page would not do.
    if any(map(NOT_UTF_8.search, lines)):
        raise InputError(f"this is not a CSV file in UTF-8; {AS_DOWNLOADED}", file=str(path))
    first = next((line for line in lines if line.strip()), "")
    delimiter = max(DELIMITERS, key=lambda one: len(next(csv.reader([first], delimiter=one))))
    records = records_in(lines, delimiter, path)
    try:
        layouts = (layout_of(records, assignment) for layout_of in READERS if records)
        layout = next(filter(None, layouts), None)
    except Unusable as cause:
        raise InputError(str(cause), file=str(path)) from None
    if not (layout and layout.members):
        raise InputError(NO_ROSTER, file=str(path))
    for number, rows in Counter(member.student.id for member in layout.members).items():
        if rows > 1:
            raise InputError(f"{rows} rows have the number {number}; keep one", file=str(path))
    return Roster(
        **vars(layout),
        path=path,
        delimiter=delimiter if delimiter in layout.delimiters else layout.delimiters[0],
        has_byte_order_mark=stream.encoding != "utf-8",
    )


def records_in(lines: list[str], delimiter: str, path: Path) -> list[RosterLine]:
    """Return the rows that are not empty, each as long as the first."""
    csv.field_size_limit(LONGEST_CELL)
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    records: list[RosterLine] = []
    try:
        for cells in (cells for cells in reader if "".join(cells).strip()):
            width = len(records[0]) if records else len(cells)
            if any(cells[width:]):
                raise csv.Error(f"it has {counted(len(cells), 'cell')}, and the first has {width}")
            # Excel leaves out the empty cells at the end of some rows.
            records.append([*cells, *[""] * width][:width])
    except csv.Error as error:
        cause = f"this row cannot be read ({error}); {AS_DOWNLOADED}"
        raise InputError(cause, file=str(path), line=reader.line_num) from None
    return records
