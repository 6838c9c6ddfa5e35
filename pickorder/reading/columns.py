"""Columns collect the checked values of the rows that have been read so far."""

from array import array
from itertools import chain

from pickorder.errors import InputError
from pickorder.reading.cells import integers
from pickorder.reading.digits import lane
from pickorder.reading.form import Form
from pickorder.reading.records import Record


class Columns:
    def __init__(self, form: Form, count: int) -> None:
        """Start with no rows. `count` is the stated number of rows, or 0 if the file gives none."""
        self.form, self.layout, self.count = form, form.layout, count
        self.values = [array(lane(field.allowed)[0]) for field in self.layout.fields]
        self.lines: range | array[int] = range(0)  # This stays a range while there is no gap.

    def __len__(self) -> int:
        return len(self.lines)

    def room(self) -> int:
        return (self.count or self.layout.count.allowed[-1]) - len(self)

    def next_row(self, record: Record) -> list[int]:
        """Return a record's values as the next row. Raise InputError if it cannot be that row."""
        if not self.room():
            raise self.no_room(record)
        if not (cells := self.form.wanted_cells(record)):
            raise self.form.wrong_width(record)
        return integers(cells, self.layout.fields, record.line, self.count)

    def no_room(self, record: Record) -> InputError:
        if not self.count:
            return self.layout.too_many(record.line)
        if len(self.form.cells_of(record)) == self.form.width:
            return self.layout.wrong_count(self.count, self.count + 1, record.line)
        cause = 'this follows the last row; put "Output" above a pasted answer'
        return InputError(cause, line=record.line)

    def add(self, record: Record) -> None:
        for column, value in zip(self.values, self.next_row(record)):
            column.append(value)
        self.add_lines(range(record.line, record.line + 1))

    def extend(self, found: list[memoryview], first_line: int) -> None:
        """Append rows that have been read in bulk."""
        for column, part in zip(self.values, found):
            is_same_kind = part.format == column.typecode  # Bytes are much quicker to copy.
            column += array(column.typecode, bytes(part) if is_same_kind else part)
        self.add_lines(range(first_line, first_line + len(found[0])))

    def add_lines(self, new: range) -> None:
        if isinstance(self.lines, array):
            self.lines.extend(new)
        elif not self.lines or self.lines.stop == new.start:
            self.lines = range(new.start - len(self.lines), new.stop)
        elif new:
            self.lines = array("I", chain(self.lines, new))
