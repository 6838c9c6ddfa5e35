"""The table of an earlier grading is read and replaced here, and a copy of it is kept.

A spreadsheet or the coach may have saved it in another form since.
"""

import csv
import glob
import os
import re
import stat
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from pickorder.errors import InputError
from pickorder.grading import records
from pickorder.grading.records import NOTES, TOTAL
from pickorder.grading.student_rows import Cell
from pickorder.grading.tables import RECORD, AsTyped, columns_of
from pickorder.judging.results.points import rounded
from pickorder.judging.tasks.task import content_of
from pickorder.reading.text import plain, text_lines
from pickorder.saving import FileInUse, free_name, holds, save, save_new, writing_to

NUMBER = re.compile(r"[+-]?(?:[0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]{1,2})?")
COMMON = "student", "id", TOTAL, NOTES, RECORD
NAMELESS = re.compile("column [0-9]+")

TableLine = Mapping[str, str]  # a line's cells, by column


def value_of(cell: str) -> Cell:
    """Return a cell as a number (even 7,5 or 7.50), as text, or as None if it is empty."""
    text = cell.strip().removeprefix("'")
    return rounded(float(text.replace(",", "."))) if NUMBER.fullmatch(text) else text or None


def folded(title: str) -> str:
    return re.sub(r"""[\s_'"-]""", "", title.casefold())


def heading_in(text: Sequence[str]) -> tuple[int, str] | None:
    """Return the index of the line that has our column titles, and its delimiter."""
    ours = set(map(folded, COMMON))
    for at, line in enumerate(text):
        for delimiter in ",;\t":
            if len(ours.intersection(map(folded, line.split(delimiter)))) > 1:
                return at, delimiter
    return None


def lines_in(path: Path | None, problems: Sequence[str]) -> list[TableLine]:
    """Return the lines of the earlier table, or none if the file is not a table of students."""
    if not (path and os.path.isfile(path)):
        return []
    text = [plain(line) for line in text_lines(content_of(path))]
    if not (heading := heading_in(text)):
        return []
    start, delimiter = heading
    reader = csv.reader(text[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        titles, *table = reader
    except csv.Error as error:
        cause = f"what you have typed here cannot be read ({error}); mend it, or move the file"
        raise InputError(cause, file=str(path), line=start + reader.line_num) from None
    titles += [""] * (max(map(len, table), default=0) - len(titles))
    table = [[cell.replace("\n", " ") for cell in cells] for cells in table]
    columns = columns_for(titles, problems)
    lines: list[TableLine] = [
        dict(zip(columns, cells)) for cells in table if "".join(cells).strip()
    ]
    for name in (f"{problem}_points" for problem in problems):
        earlier = filter(None, (records.read(line.get(RECORD, "")) for line in lines))
        if name not in columns and any(record.has(name) for record in earlier):
            cause = f"the column {name} is gone, and may have had your points; name it so again"
            raise InputError(f"{cause}, or move the file", file=str(path), line=start + 1)
    return lines


def columns_for(titles: Sequence[str], problems: Sequence[str]) -> list[str]:
    """Return the column name for each title, using ours where the title matches one.

    A title may have been respelt, and a code page may lack the letters of a problem's name.
    """
    ours = [*COMMON, *(column for problem in problems for column in columns_of(problem))]
    columns: list[str] = []
    for number, title in enumerate(titles, 1):
        free = [column for column in ours if column not in columns]
        alike = [column for column in free if folded(column) == folded(title)]
        alike += [c for c in free if records.normalized(c) == records.normalized(title.strip())]
        column = alike[0] if alike else title.strip().removeprefix("'")
        columns.append(
            column if column and column not in columns else f"{column} column {number}".strip()
        )
    return columns


def problems_in(line: TableLine) -> list[str]:
    """Return the problems that a line has points for. A coach's style_points is not one."""
    names = (column.removesuffix("_points") for column in line if column.endswith("_points"))
    if record := records.read(line.get(RECORD, "")):
        return [name for name in names if record.has(f"{name}_points")]
    return [name for name in names if name in line or f"{name}_file" in line]


def own_columns(line: TableLine) -> dict[str, str]:
    """Return the cells in the columns that the coach has added."""
    ours = {*COMMON, *(column for name in problems_in(line) for column in columns_of(name))}
    own = {column: AsTyped(cell) for column, cell in line.items() if column not in ours}
    return {column: cell for column, cell in own.items() if cell or not NAMELESS.match(column)}


def replace_table(path: Path, content: bytes) -> Path | None:
    """Save the table. An earlier one that differs is kept beside it, and its path is returned.

    If the file cannot be replaced, the new table is put beside it, and FileInUse says where.
    """
    with writing_to(path):
        if holds(path, content):
            return None
        kept = keep_copy(path) if path.is_file() and path.stat().st_size else None
    try:
        save(path, content)
    except FileInUse:
        if kept:
            with suppress(OSError):
                kept.unlink()
        raise FileInUse(
            path, f". Nothing is lost: the new one is {beside(path, content)}"
        ) from None
    return kept


def keep_copy(path: Path) -> Path:
    """Copy the table and return the copy's path. It keeps the mode, since marks may be private."""
    real = path.resolve() if path.is_symlink() else path
    copy = free_name(real, "-earlier")
    modes = {copy: stat.S_IMODE(real.stat().st_mode) | stat.S_IWUSR}
    save_new(copy.parent, [(copy, real.read_bytes())], modes)
    return copy


def beside(path: Path, content: bytes) -> Path:
    """Save the new table beside the old one, unless an earlier grading has left the same there."""
    for file in sorted(path.parent.glob(f"{glob.escape(path.stem)}-new-*")):
        if holds(file, content):
            return file
    save(file := free_name(path, "-new"), content)
    return file
