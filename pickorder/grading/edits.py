"""What the coach has typed into the table is found here, so that it survives the next grading.

A row's record tells what was typed. In a table with no records, the cells and notes have to tell.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pickorder.errors import InputError
from pickorder.grading import records
from pickorder.grading.downloads.hand_ins import HandIn, Student
from pickorder.grading.earlier_table import TableLine, lines_in, own_columns, problems_in, value_of
from pickorder.grading.records import NOTES, TOTAL, Record
from pickorder.grading.student_rows import BY_HAND, NO_WORK, Cell, CoachEdits, StudentRow, sum_of
from pickorder.grading.tables import RECORD, Cells, of_student, safe_cell
from pickorder.judging.verdict import Verdict

# Our notes say this where we left points empty.
LEFT_EMPTY = re.compile(r"was not read|no more were tried")


class UnusedLine(NamedTuple):
    """This line of the table has typed points, but is no student's."""

    name: str
    work: str  # the digest of the work that it was written for, if we wrote it

    def may_be_for(self, student: Student, row: StudentRow) -> bool:
        """Return whether it has a namesake's name, or is for this work under an earlier name."""
        has_the_work = self.work not in ("", NO_WORK) and self.work == row.work
        return has_the_work or self.name.strip().casefold() == student.name.casefold()


class Edits:
    def __init__(
        self, path: Path | None, hand_ins: Sequence[HandIn], problems: Sequence[str]
    ) -> None:
        students = [hand_in.student for hand_in in hand_ins]
        self.of_groups = {one.student for one in hand_ins if one.is_a_groups_copy}
        self.lines = lines_in(path, problems)
        self.has_records = any(line.get(RECORD) for line in self.lines)
        for line in self.lines:
            check_problems(line, problems, str(path))
        self.of_student: dict[Student, TableLine] = {}
        by_key: dict[str, list[TableLine]] = {}
        for line in self.lines:
            record = records.read(line.get(RECORD, ""))
            by_key.setdefault(record.student if record else "", []).append(line)
        # A group may have the number of a participant, and then only the cells tell them apart.
        keys = Counter(map(records.key_of, students))
        for student in students:
            key = records.key_of(student)
            if (lines := by_key.get(key)) and not (keys[key] > 1 and student.platform):
                self.of_student[student] = lines.pop(0)
        # An earlier grading with no roster may have called the student after a file.
        for hand_in in (one for one in hand_ins if one.student not in self.of_student):
            earlier = (by_key.get(records.key_of(Student(name))) for name in hand_in.file_names)
            if len(found := list(filter(None, earlier))) == 1:
                self.of_student[hand_in.student] = found[0].pop(0)
        self.rest = [line for lines in by_key.values() for line in lines]
        self.match_by_cells(students)

    def match_by_cells(self, students: Sequence[Student]) -> None:
        """Give each student the one line with their name or number. A namesake needs the number."""
        names = Counter(student.name.casefold() for student in students)
        for student in (one for one in students if one not in self.of_student):
            lines = lines_of(student, self.rest)
            if names[student.name.casefold()] > 1 and student.id:
                lines = [line for line in lines if line.get("id", "").strip()]
            if len(lines) == 1:
                self.of_student[student] = lines[0]
                self.rest = [line for line in self.rest if line is not lines[0]]

    def has_typed_for(self, student: Student) -> bool:
        line = self.of_student.get(student)
        return bool(line and has_typed_points(line))

    def unused(self) -> Iterator[UnusedLine]:
        for line in filter(has_typed_points, self.kept()):
            record = records.read(line.get(RECORD, ""))
            yield UnusedLine(line.get("student", ""), record.work if record else "")

    def applied_to(self, row: StudentRow) -> StudentRow:
        if not (line := self.of_student.get(row.student)):
            return row
        record = records.read(line.get(RECORD, ""))
        if record:
            typed = typed_in(line, record)
        else:
            typed = added_by_hand(line) if self.has_records else typed_without_record(line, row)
        if not record and row.student in self.of_groups:  # The line was added for this very work.
            typed = replace(typed, work=row.work)
        points = {name: cell for name, cell in typed.points.items() if name in row.marks}
        return replace(row, typed=replace(typed, points=points, columns=own_columns(line)))

    def table(self, rows: Sequence[StudentRow]) -> list[Cells]:
        """Return the new table's lines.

        One that the coach added or edited stays, even with no work.
        """
        lines: list[Cells] = [
            {**of_student(row), **row.typed.columns, RECORD: records.written(row)} for row in rows
        ]
        lines += map(as_written, self.kept())
        columns = [*dict.fromkeys(key for line in lines for key in line if key != RECORD), RECORD]
        return [{column: line.get(column) for column in columns} for line in lines]

    def dropped(self) -> int:
        """Return how many earlier rows had work, but have none in this call and nothing typed."""
        kept = list(self.kept())
        lost = (records.read(line.get(RECORD, "")) for line in self.rest if line not in kept)
        return sum(not (record and record.work == NO_WORK) for record in lost)

    def kept(self) -> Iterator[TableLine]:
        for line in self.rest:
            if record := records.read(line.get(RECORD, "")):
                is_kept = bool(typed_in(line, record) or any(own_columns(line).values()))
            else:
                is_kept = self.has_records or any(
                    was_empty(line, name) for name in problems_in(line)
                )
            if is_kept:
                yield line


def with_members_apart(
    hand_ins: Sequence[HandIn], path: Path | None, problems: Sequence[str]
) -> list[HandIn]:
    """Return the hand-ins, with a copy of a group's for each member who has typed points."""
    taken = {hand_in.student for hand_in in hand_ins}
    copies = {
        student: copy_for(student, group)
        for group in hand_ins
        for student in group.members
        if group.is_of_a_group and student not in taken
    }
    edits = Edits(path if copies else None, [*hand_ins, *copies.values()], problems)
    found = []
    for hand_in in hand_ins:
        apart = [one for one in hand_in.members if one in copies and edits.has_typed_for(one)]
        found += [hand_in, *(copies[student] for student in apart)]
    return found


def copy_for(member: Student, group: HandIn) -> HandIn:
    notes = [f"this row takes the place of that of {group.student.name}"]
    return replace(
        group, student=member, members=[member], notes=notes, file_names=[], is_a_groups_copy=True
    )


def has_typed_points(line: TableLine) -> bool:
    record = records.read(line.get(RECORD, ""))
    typed = typed_in(line, record) if record else added_by_hand(line)
    return typed.has_points


def check_problems(line: TableLine, problems: Sequence[str], file: str) -> None:
    """Raise InputError if the coach has typed into a line for other problems than these.

    What was typed must neither be dropped nor count for the wrong problems.
    """
    earlier, record = problems_in(line), records.read(line.get(RECORD, ""))
    if not record or set(earlier) == set(problems):
        return
    typed = typed_in(line, record)
    is_unrelated = typed and set(earlier).isdisjoint(problems)
    if is_unrelated or typed.total is not None or not typed.points.keys() <= set(problems):
        cause = f"what you have typed here is for {', '.join(earlier)}"
        raise InputError(f"{cause}; grade those problems, or give another --csv", file=file)


def as_written(line: TableLine) -> Cells:
    """Return the cells of a line with no work in this call. Its total is summed, unless typed."""
    points = {f"{name}_points": value_of(line[f"{name}_points"]) for name in problems_in(line)}
    record, total = records.read(line.get(RECORD, "")), value_of(line.get(TOTAL, ""))
    if total is None or (record and typed_in(line, record).total is None):
        total = sum_of(list(points.values())) if points else None
    return {**line, **points, TOTAL: total, **own_columns(line)}


def added_by_hand(line: TableLine) -> CoachEdits:
    """Return the edits in a line that the coach added before the student had sent any work."""
    cells = {name: value_of(line[f"{name}_points"]) for name in problems_in(line)}
    points = {name: cell for name, cell in cells.items() if cell is not None}
    total = None if points else value_of(line.get(TOTAL, ""))
    return CoachEdits(points, total, line.get(NOTES, "").strip(), work=NO_WORK)


def lines_of(student: Student, lines: Sequence[TableLine]) -> list[TableLine]:
    """Return the lines with this student's name or number. A spreadsheet may spoil either."""
    name, number = (str(safe_cell(text)).lstrip("'").casefold() for text in student[:2])

    def cell(line: TableLine, column: str) -> str:
        return unicodedata.normalize("NFC", line.get(column, "")).strip().lstrip("'").casefold()

    if numbered := [line for line in lines if number and cell(line, "id") == number]:
        return [line for line in numbered if cell(line, "student") == name] or numbered
    named = [line for line in lines if cell(line, "student") == name]
    return [line for line in named if not (number and cell(line, "id").isdigit())]


def typed_in(line: TableLine, record: Record) -> CoachEdits:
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
    return CoachEdits(points, total if is_own_total else None, notes, work=work)


def was_empty(line: TableLine, problem: str) -> bool:
    """Return whether points stand where we surely left none, in a table with no record."""
    verdict, points = line.get(problem, "").strip(), value_of(line[f"{problem}_points"])
    notes = line.get(NOTES, "")
    if points is None or verdict:
        is_explained = re.search(rf"{re.escape(problem)}: (?:\w+ here, but|TLE at)", notes)
        return points is not None and (verdict in ("JE", Verdict.PE) or bool(is_explained))
    return points != 0 or bool(LEFT_EMPTY.search(notes)) or "no program" not in notes


def typed_without_record(line: TableLine, row: StudentRow) -> CoachEdits:
    cells = {name: value_of(line[f"{name}_points"]) for name in problems_in(line)}
    names = set(typed_problems(line, cells, row))
    points = {name: cell for name, cell in cells.items() if name in names and cell is not None}
    return CoachEdits(points, work=row.work)


def typed_problems(line: TableLine, cells: Mapping[str, Cell], row: StudentRow) -> Iterator[str]:
    notes, total = line.get(NOTES, ""), value_of(line.get(TOTAL, ""))
    sure = [name for name in cells if was_empty(line, name) or f"{name}: {BY_HAND}" in notes]
    yield from sure
    the_sum = sum_of(list(cells.values()))
    for name, mark in row.marks.items():
        is_unearned = cells.get(name) != mark.sure_points
        if is_unearned and total is not None and the_sum not in (None, total):
            yield name
        # Beside something that was not read, a failing program's points may have been empty too.
        if LEFT_EMPTY.search(notes) and line.get(name) == mark.verdict is not Verdict.AC:
            explains_the_total = total is None and the_sum is not None and not sure
            if is_unearned or explains_the_total:
                yield name
