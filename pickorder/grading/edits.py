"""What the coach has typed into the table, which lasts through the next grading."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pickorder.grading import records
from pickorder.grading.downloads.parcels import Student
from pickorder.grading.earlier_table import Line, lines_in, own_columns, problems_in, value_of
from pickorder.grading.records import NOTES, TOTAL, Record
from pickorder.grading.rows import Cell, Row, Typed, sum_of
from pickorder.grading.tables import RECORD, Cells, as_text, of_student

LEFT_EMPTY = re.compile(r"was not read|no more were tried")  # in a table with no record


class Edits:
    def __init__(
        self, path: Path | None, students: Sequence[Student], problems: Sequence[str]
    ) -> None:
        self.lines = lines_in(path, problems)
        self.of_student: dict[Student, Line] = {}
        by_key: dict[str, list[Line]] = {}
        for line in self.lines:
            record = records.read(line.get(RECORD, ""))
            by_key.setdefault(record.student if record else "", []).append(line)
        for student in students:
            if lines := by_key.get(records.key_of(student)):
                self.of_student[student] = lines.pop(0)
        self.rest = [line for lines in by_key.values() for line in lines]
        for student in (one for one in students if one not in self.of_student):
            if len(alike := lines_of(student, self.rest)) == 1:
                self.of_student[student] = alike[0]
                self.rest = [line for line in self.rest if line is not alike[0]]

    def applied_to(self, row: Row) -> Row:
        if not (line := self.of_student.get(row.student)):
            return row
        record = records.read(line.get(RECORD, ""))
        typed = typed_in(line, record) if record else typed_without_record(line, row)
        points = {name: cell for name, cell in typed.points.items() if name in row.results}
        return replace(row, typed=replace(typed, points=points, columns=own_columns(line)))

    def table(self, rows: Sequence[Row]) -> list[Cells]:
        """Return all lines. One that the coach has added or typed into stays, even with no work."""
        lines: list[Cells] = [
            {**of_student(row), **row.typed.columns, RECORD: records.written(row)} for row in rows
        ]
        lines += [{k: as_written(k, cell) for k, cell in line.items()} for line in self.kept()]
        columns = [*dict.fromkeys(key for line in lines for key in line if key != RECORD), RECORD]
        return [{column: line.get(column) for column in columns} for line in lines]

    def kept(self) -> Iterator[Line]:
        has_records = any(line.get(RECORD) for line in self.lines)
        for line in self.rest:
            if record := records.read(line.get(RECORD, "")):
                is_kept = bool(typed_in(line, record) or any(own_columns(line).values()))
            else:
                is_kept = has_records or any(was_empty(line, name) for name in problems_in(line))
            if is_kept:
                yield line


def as_written(column: str, cell: str) -> Cell:
    return value_of(cell) if column == TOTAL or column.endswith("_points") else cell


def lines_of(student: Student, lines: Sequence[Line]) -> list[Line]:
    """Return those that have this student's name or number. A spreadsheet may spoil either."""

    def has(line: Line, column: str, value: str) -> bool:
        cell = unicodedata.normalize("NFC", line.get(column, "").strip())
        return bool(value) and cell.lstrip("'") == str(as_text(value)).lstrip("'")

    def may_have_id(line: Line) -> bool:
        return not (student.id and line.get("id", "").lstrip("'").isdigit())

    numbered = [line for line in lines if has(line, "id", student.id)]
    named = [line for line in numbered or lines if has(line, "student", student.name)]
    return named or numbered if numbered else list(filter(may_have_id, named))


def typed_in(line: Line, record: Record) -> Typed:
    cells = {name: value_of(line[f"{name}_points"]) for name in problems_in(line)}
    points = {
        name: cell
        for name, cell in cells.items()
        if cell is not None and record.is_typed(f"{name}_points", cell)
    }
    total = value_of(line.get(TOTAL, ""))
    is_own_total = record.is_typed(TOTAL, total) and total != sum_of(list(cells.values()))
    has_new_points = any(record.has_changed(f"{name}_points", cells[name]) for name in points)
    if has_new_points and not record.has_changed(TOTAL, total):
        is_own_total = False
    notes = record.coachs_part(line.get(NOTES, ""))
    is_new = has_new_points or (is_own_total and record.has_changed(TOTAL, total))
    is_new |= bool(notes) and record.has_changed(NOTES, notes)
    work = record.work if is_new else record.work_when_typed
    return Typed(points, total if is_own_total else None, notes, work=work)


def was_empty(line: Line, problem: str) -> bool:
    """Return whether points stand where we surely left none, in a table with no record."""
    verdict, points = line.get(problem, "").strip(), value_of(line[f"{problem}_points"])
    notes = line.get(NOTES, "")
    if points is None or verdict:
        return points is not None and verdict in ("JE", "PE")
    return points != 0 or bool(LEFT_EMPTY.search(notes)) or "no program" not in notes


def typed_without_record(line: Line, row: Row) -> Typed:
    """Beside something that was not read, a failing program's points may have been empty too."""
    cells = {name: value_of(line[f"{name}_points"]) for name in problems_in(line)}
    names = [name for name in cells if was_empty(line, name)]
    if LEFT_EMPTY.search(line.get(NOTES, "")):
        is_unexplained = not (names or None in cells.values() or line.get(TOTAL, "").strip())
        for name, result in row.results.items():
            has_failed_again = line.get(name) == result.verdict != "AC"
            if has_failed_again and (is_unexplained or cells.get(name) != result.for_passed):
                names.append(name)
    points = {name: cell for name, cell in cells.items() if name in names and cell is not None}
    return Typed(points, work=row.work)
