"""The slow path: inputs as people save them. It reads what is clear and refuses the rest."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from pickorder.errors import InputError
from pickorder.reading import cells, decoding
from pickorder.reading.cells import SPACES
from pickorder.reading.decoding import Line
from pickorder.reading.digits import lane
from pickorder.reading.head_start import take_clean_blocks
from pickorder.reading.heading import MOST_TITLES, Heading, positions, read_count
from pickorder.reading.heading import read as read_heading
from pickorder.reading.layout import Layout, Table
from pickorder.wording import counted

Record = tuple[int, Sequence[str]]  # a line's number, and a cell for each field


def read(data: bytes, layout: Layout) -> Table:
    text = decoding.plain_text(data)
    lines = decoding.lines(text)
    heading = read_heading(lines, layout)
    if heading.first_row is None:
        if heading.count is not None:
            raise layout.wrong_count(heading.count, 0, line=heading.count_line)
        if heading.header:
            raise InputError("the input has a header, but no rows")
        raise InputError(f"the input is empty, but must start with the {layout.count.name}")
    first, line = heading.first_row
    refuse_flood(text, first, layout, heading)
    separator = row_separator(line, layout, heading)
    columns, start = [array(lane(allowed)[0]) for allowed in ranges(layout)], 0
    if separator == SPACES and not heading.header and first <= MOST_TITLES:
        start = len(text) - len(text.split(b"\n", first - 1)[-1])
        most = heading.count or layout.count.allowed[-1]
        start = take_clean_blocks(text, start, ranges(layout), columns, most)
    if columns[0]:
        records = split_rows(decoding.lines(text, start), separator, layout, heading)
    elif not heading.header and is_only_row(text, first):
        records = unfold(heading.first_row, separator, layout, heading)
    else:
        refuse_column_numbers(heading, separator, layout)
        records = split_rows(chain([heading.first_row], lines), separator, layout, heading)
    return collect(records, columns, first, layout, heading)


def ranges(layout: Layout) -> list[range]:
    """A range that depends on the count waits: a wrong count would be the better message."""
    return [field.extended if field.up_to_count else field.allowed for field in layout.fields]


def refuse_column_numbers(heading: Heading, separator: str, layout: Layout) -> None:
    assert heading.first_row
    number, line = heading.first_row
    unnamed = separator.join(map(str, range(layout.width)))
    if separator != SPACES and heading.count is None and not heading.header and line == unnamed:
        cause = f"{line} could be a {layout.noun}, or pandas' header for unnamed columns"
        raise InputError(f"{cause}; name the columns or add the count", line=number)


def rows_from(text: bytes, first: int) -> Iterator[int]:
    """The numbers of the lines, from `first` on, that hold something."""
    for number, line in decoding.lines(text):
        if number >= first and (line[0].isdigit() or not cells.is_filler(line)):
            yield number


def is_only_row(text: bytes, first: int) -> bool:
    return len(list(islice(rows_from(text, first), 2))) == 1


def refuse_flood(text: bytes, first: int, layout: Layout, heading: Heading) -> None:
    """Counting millions of rows is ten times as quick as reading up to the one too many."""
    most = heading.count or layout.count.allowed[-1]
    if 10**6 < most < text.count(b"\n") + 1:
        for number in islice(rows_from(text, first), most, None):
            raise surplus(number, layout, heading)


def surplus(line: int, layout: Layout, heading: Heading) -> InputError:
    if heading.count is not None:
        return layout.wrong_count(heading.count, heading.count + 1, line=line)
    most, extended = layout.count.allowed[-1], layout.count.extended[-1]
    cause = f"this is {layout.noun} {most + 1}, but there may be {most} at most"
    hint = f" (--extended allows {extended})" if extended > most else ""
    return InputError(cause + hint, line=line, field=layout.count.name)


def row_separator(row: str, layout: Layout, heading: Heading) -> str:
    separator = heading.separator
    # Tabs need only mark cells where there is a column to skip; otherwise they may just align.
    if separator == "\t" and len(heading.header or ()) == layout.width:
        separator = None
    if separator is None or separator not in row:
        return cells.guess_separator(row)
    return separator


def split_rows(
    lines: Iterator[Line], separator: str, layout: Layout, heading: Heading
) -> Iterator[Record]:
    width = len(heading.header) if heading.header else layout.width
    wanted: list[int] = []
    for number, line in lines:
        if not line[0].isdigit() and cells.is_filler(line):
            continue
        try:
            row = cells.split(line, separator, lines)
            if not any(row):
                continue
            tabbed = separator == SPACES and line.count("\t") == width - 1
            if tabbed and (len(row) < width or "\t\t" in line.strip()):
                row = cells.split(line, "\t")  # it has an empty cell
            if len(row) == 1 < len(line.replace(",", " ").replace(";", " ").split()) == width:
                raise InputError("this row does not separate its values as the first row does")
            while len(row) > width and not row[-1]:
                row.pop()
            if len(row) != width and heading.header:
                found, named = counted(len(row), "value"), counted(width, "column")
                raise InputError(f"found {found}, but the header has {named}")
            if len(row) != width:
                raise layout.wrong_width(len(row))
        except InputError as error:
            error.line = number
            raise
        if heading.header:
            wanted = wanted or positions(heading, row, layout)
            row = [row[at] for at in wanted]
        yield number, row


def unfold(only: Line, separator: str, layout: Layout, heading: Heading) -> Iterator[Record]:
    """All rows on one line. One value more than whole rows need is the count."""
    number, line = only
    mark = re.escape(separator)
    pattern = re.compile(
        r"(\S+)" if separator == SPACES else f'(?:^|{mark})((?: *"[^"]*")?[^{mark}]*)'
    )
    line = line.rstrip().rstrip(separator + ",; ")
    values = (match[1].strip().strip('"') for match in pattern.finditer(line))
    most = layout.count.allowed[-1] * layout.width
    total = sum(1 for _ in islice(pattern.finditer(line), most + layout.width))
    if total <= layout.width or (heading.count == 1 and total > layout.width):
        yield from split_rows(iter([only]), separator, layout, heading)
        return
    if total == most + layout.width:
        raise surplus(number, layout, Heading())
    if heading.count is None and total % layout.width == 1:
        try:
            heading.count, heading.count_line = read_count(next(values), layout), number
        except InputError as error:
            error.line = number
            raise
    elif total % layout.width:
        cause = f"found {total} values on one line, but a {layout.noun} has {layout.width}"
        raise InputError(cause + ", so some are missing or extra", line=number)
    for row in zip(*[values] * layout.width):
        yield number, row


def collect(
    records: Iterator[Record],
    columns: list[array[int]],
    first: int,
    layout: Layout,
    heading: Heading,
) -> Table:
    """Add the records to the columns, which may hold the rows from line `first` on already."""
    lines, limits = array("I", range(first, first + len(columns[0]))), ranges(layout)
    for number, row in records:
        if len(lines) == (heading.count or layout.count.allowed[-1]):
            raise surplus(number, layout, heading)
        try:
            for cell, field, allowed, column in zip(row, layout.fields, limits, columns):
                value = cells.integer(cell, field, row, layout.fields)
                if isinstance(value, str) or value not in allowed:
                    raise field.out_of_range(value, heading.count)
                column.append(value)
        except InputError as error:
            error.line, error.row = number, len(lines) + 1
            raise
        lines.append(number)

    count = len(lines)
    if heading.count not in (None, count):
        raise layout.wrong_count(heading.count or 0, count, line=heading.count_line)
    if count not in layout.count.allowed:
        raise layout.count.out_of_range(count, line=lines[-1])
    for field, column in zip(layout.fields, columns):
        allowed = field.range_for(count)
        for at, value in enumerate(column if field.up_to_count else ()):
            if value not in allowed:
                raise field.out_of_range(value, count, line=lines[at], row=at + 1)
    return Table(layout, columns, lines)
