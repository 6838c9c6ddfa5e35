"""A record is the cell in which each row of the table says how we wrote that row.

Whatever differs from that later is the coach's. The cell lies in the row, so it lasts through
sorting, copying and an empty cache. It is ASCII with no separator, so no spreadsheet changes it.
"""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pickorder.grading.downloads.hand_ins import Student
from pickorder.grading.student_rows import Cell, StudentRow
from pickorder.grading.tables import safe_cell
from pickorder.judging.system.cache import digest_of_key

TOTAL, NOTES = "total", "notes"
FORM = re.compile(r"r1 (\w+) (\w+) (\w+) ([\w.!/]+) ([\w./]+)")
UNKNOWN = "x"
# A code page makes ? or other letters of all but ASCII, and a spreadsheet may drop an apostrophe.
UNIT = re.compile(r"([^ -~]|\?)+|[^']")


@dataclass(frozen=True)
class Record:
    student: str
    work: str  # the digest of the work that was graded
    work_when_typed: str
    cells: Mapping[str, tuple[str, bool]]  # by column: its checksum, and whether it was typed
    notes: Sequence[tuple[int, str]]  # the length and the checksum of each of our notes

    def has(self, column: str) -> bool:
        return checksum(column) in self.cells

    def has_changed(self, column: str, cell: Cell) -> bool:
        return self.cells.get(checksum(column), ("", False))[0] != checksum_of(cell)

    def is_typed(self, column: str, cell: Cell) -> bool:
        """Return whether the coach has typed this cell. An emptied cell gets our points again."""
        if cell is None or not self.has(column):
            return False
        return self.has_changed(column, cell) or self.cells[checksum(column)][1]

    def coachs_part(self, notes: str) -> str:
        """Return the cell without our own notes, wherever in it those now stand."""
        for length, wanted in self.notes:
            units, text = list(UNIT.finditer(notes)), normalized(notes)
            # The search runs backwards, since our notes were written last.
            starts = reversed(range(len(text) - length + 1 if length else 0))
            at = next((at for at in starts if checksum(text[at : at + length]) == wanted), None)
            if at is not None:
                notes = f"{notes[: units[at].start()]};{notes[units[at + length - 1].end() :]}"
        parts = re.split(r";(?:\s*;)+", notes)
        return "; ".join(filter(None, (part.lstrip("; '.,:").rstrip("; ") for part in parts)))


def normalized(text: str) -> str:
    """Return the text reduced to what survives in any spreadsheet and any code page."""
    return "".join("?" if unit[1] else unit[0] for unit in UNIT.finditer(text))


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):x}"


def checksum_of(cell: Cell) -> str:
    return checksum("" if cell is None else normalized(str(safe_cell(cell))))


def key_of(student: Student) -> str:
    """Return a student's key. It uses any platform's number, which outlasts a change of name."""
    number = student.id or student.group
    return digest_of_key((student.platform, number) if number else student.name)[:10]


def written(row: StudentRow) -> str:
    cells = {f"{name}_points": (row.points(name), name in row.typed.points) for name in row.marks}
    cells |= {TOTAL: (row.total, row.typed.total is not None), NOTES: (row.typed.notes, False)}
    sums = [f"{checksum(k)}.{checksum_of(cell)}{'!' * typed}" for k, (cell, typed) in cells.items()]
    ours = (normalized(str(safe_cell(note))) for note in row.our_notes)
    notes = "/".join(f"{len(note)}.{checksum(note)}" for note in ours)
    works = row.work or row.typed.work, row.typed.work if row.typed else ""
    parts = key_of(row.student), *works, "/".join(sums), notes
    return " ".join(["r1", *(part or UNKNOWN for part in parts)])


def read(cell: str) -> Record | None:
    if not (found := FORM.fullmatch(cell.strip())):
        return None
    student, work, when_typed, sums, notes = (part * (part != UNKNOWN) for part in found.groups())
    cells = {key: (value, bool(mark)) for key, value, mark in re.findall(r"(\w+)\.(\w+)(!?)", sums)}
    ours = [(int(length), value) for length, value in re.findall(r"([0-9]+)\.(\w+)", notes)]
    return Record(student, work, when_typed, cells, ours)
