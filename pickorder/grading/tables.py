"""The rows are written as CSV or JSON, with the columns for students or for lone programs."""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from math import inf

from pickorder.errors import Refusal
from pickorder.grading.student_rows import Cell, StudentRow
from pickorder.judging.tasks.task import Task
from pickorder.wording import printable, quoted

RECORD = "as_graded"  # the column by which a later grading tells what the coach has typed
# This matches where a formula would begin. In some countries, Excel splits lines at semicolons.
FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')
# A spreadsheet would turn these into another number or a date: 007, 1E5, 3-1, or 16 digits.
NOT_ITSELF = re.compile(r"0[0-9]+|[0-9]{16,}|[0-9]+(?:[-/:.,Ee][0-9]+)+")
# Python calls these unprintable, but names have them: Persian ones the joiners, and Japanese ones
# a wide space, or a character of private use or newer than Python.
JOINERS, IN_NAMES = "\u200c\u200d\u200e\u200f\u180e", ("Zs", "Co", "Cn")

Cells = Mapping[str, Cell]  # one row's cells, by column


def of_student(row: StudentRow) -> Cells:
    cells: dict[str, Cell] = {"student": row.student.name, "id": row.student.id or None}
    for name, mark in row.marks.items():
        cells |= zip(columns_of(name), [mark.verdict, row.points(name), mark.file])
    return cells | {"total": row.total, "notes": "; ".join(row.coachs_notes)}


def of_program(row: StudentRow) -> Cells:
    (one,) = row.marks.values()
    scores = {"score": one.points, "max_score": one.full if 0 < one.full < inf else None}
    return {
        "program": row.student.name,
        "language": one.language,
        "verdict": one.verdict,
        **(scores if one.has_own_points else {}),
        **one.groups,
        "cpu_seconds": one.seconds and round(one.seconds, 3),
        "peak_megabytes": one.megabytes and round(one.megabytes, 1),
        "reason": one.reason,
    }


def columns_of(problem: str) -> list[str]:
    return [problem, f"{problem}_points", f"{problem}_file"]


def check_names(tasks: Sequence[Task]) -> None:
    """Raise Refusal if the problems' names clash, since they name columns and files."""
    each = [column for task in tasks for column in columns_of(task.stem)]
    columns = ["student", "id", *each, "total", "notes", RECORD]
    for key, count in Counter(map(str.casefold, columns)).items():
        if count > 1:
            advice = "give each problem once, and each package a name of its own"
            raise Refusal(f"the table would have two columns named {quoted(key)}; {advice}")


def json_line(cells: Cells, saved: Sequence[str]) -> str:
    return json.dumps({**cells, "saved": saved}) + "\n"


def readable(text: str) -> str:
    """Return the text in NFC, with unprintable characters escaped unless names use them.

    A Mac stores a Korean name letter by letter, and Windows would show it so.
    """
    if (text := unicodedata.normalize("NFC", text)).isprintable():
        return text
    return "".join(
        c if c in JOINERS or unicodedata.category(c) in IN_NAMES else printable(c) for c in text
    )


class AsTyped(str):
    """This marks a cell of the coach's own column, where a number or a date has to stay one."""


def safe_cell(cell: Cell) -> Cell:
    """Return a cell that a spreadsheet will not take for a formula, a date or another number."""
    if not isinstance(cell, str) or isinstance(cell, AsTyped):
        return cell
    return f"'{cell}" if NOT_ITSELF.fullmatch(cell) else FORMULA.sub("'", readable(cell))


def as_csv(rows: Sequence[Cells]) -> bytes:
    """Return the rows as CSV with a byte order mark, or Excel would use the local code page."""
    columns = list(dict.fromkeys(column for cells in rows for column in cells))
    writer = csv.writer(text := io.StringIO())
    writer.writerow(map(safe_cell, columns))
    writer.writerows([safe_cell(cells.get(column)) for column in columns] for cells in rows)
    return text.getvalue().encode("utf-8-sig")
