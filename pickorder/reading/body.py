"""The rows of a file as people save it: in bulk where they are regular, and else one by one."""

from array import array
from itertools import chain

from pickorder.errors import InputError
from pickorder.reading import cells, closing
from pickorder.reading.digits import lane, read_columns
from pickorder.reading.form import Form
from pickorder.reading.heading import Heading
from pickorder.reading.layout import Layout, Table
from pickorder.reading.text import Text


class Body:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.heading = layout, Heading(layout)
        self.lines: range | array[int] = range(0)  # of the rows; a range while there is no gap
        self.columns = [array(lane(field.allowed)[0]) for field in layout.fields]
        self.form, self.summaries = Form(self.heading), closing.Summaries(self.heading)

    def read(self, data: bytes, count: int, clean: list[memoryview], stop: int) -> Table:
        """Goes on at byte `stop` if the file began with the count and some clean rows."""
        layout, heading, form = self.layout, self.heading, self.form
        self.extend(clean, above=1)
        heading.count = count if self.lines else 0
        text = Text(data, stop, self.lines[-1]) if self.lines else Text(data)
        rest = closing.above_answer(lines := text.lines(), heading.notes)
        records = form.records(rest) if self.lines else form.settle(lines, rest, data)
        for number, line, row in records:
            if heading.answer_follows and not self.room():
                heading.notes.append(f"took line {number} and all below it as the sample's answer")
                break
            key = "" if layout.key is None else "".join(row[form.wanted[layout.key] :][:1])
            self.summaries.see(number, line, key, self.take_row(number, row))
            if not self.summaries.excused:
                text.offer(self.take_regular, below=number)
        rows = self.summaries.settle(self.lines, self.columns)
        if heading.count not in (0, rows):
            raise layout.wrong_count(heading.count, rows, heading.count_line)
        if not rows:
            raise InputError(f"the input {'has no rows' if data.strip() else 'is empty'}")
        columns = [memoryview(column)[:rows] for column in self.columns]
        # A range that depends on the count waits till now: a wrong count is the better message.
        return Table(layout, columns, self.lines[:rows], heading.notes).checked()

    def room(self) -> int:
        return (self.heading.count or self.layout.count.allowed[-1]) - len(self.lines)

    def take_row(self, number: int, row: list[str]) -> InputError | None:
        """Or return its fault."""
        layout, count = self.layout, self.heading.count
        try:
            if not self.room() and len(row) != self.form.width and count:
                raise InputError('this follows the last row; put "Output" above a pasted answer')
            if not self.room():
                raise layout.wrong_count(count, count + 1) if count else layout.too_many(number)
            values = cells.integers(self.form.wanted_of(row), layout.fields, number, count)
        except InputError as error:
            error.line = number
            return error
        self.add_lines(range(number, number + 1))
        for column, value in zip(self.columns, values):
            column.append(value)
        return None

    def take_regular(self, block: str, above: int) -> int:
        form, line, spaced = self.form, block[: block.find("\n")], self.form.separator == " "
        mark = "\t" if spaced and "\t" in line.strip() else form.separator
        ranges = [range(2**31) if spaced else None] * form.width
        for at, field in zip(form.wanted, self.layout.fields):
            ranges[at] = field.allowed
        if mark not in " \t,;|" or (None in ranges and closing.may_be_in(block)):
            return 0
        # With spaces for trailing separators, and one byte for each letter, offsets still hold.
        if mark != " " and (trailing := line.count(mark) + 1 - form.width) > 0:
            block = block.replace(mark * trailing + "\n", " " * trailing + "\n")
        text = block.encode("ascii", "replace")
        found, stop = read_columns(text, 0, ranges, self.room(), mark.encode())
        self.extend([found[at - ranges[:at].count(None)] for at in form.wanted], above)
        return stop

    def extend(self, found: list[memoryview], above: int) -> None:
        self.add_lines(range(above + 1, above + 1 + len(found[0])))
        for own, part in zip(self.columns, found):
            own += array(own.typecode, bytes(part) if part.format == own.typecode else part)

    def add_lines(self, new: range) -> None:
        if isinstance(self.lines, array):
            self.lines.extend(new)
        elif not self.lines or self.lines.stop == new.start:
            self.lines = range(new.start - len(self.lines), new.stop)
        else:
            self.lines = array("I", chain(self.lines, new))
