"""Files as people save them are read in one direction: lines, records, a form, checked columns."""

from collections.abc import Iterable
from functools import cache
from itertools import chain, islice

from pickorder.errors import InputError
from pickorder.reading import bulk, column_names, deciding, pasted, unfolding
from pickorder.reading.cells import numbers_in, words
from pickorder.reading.closing import Closing
from pickorder.reading.columns import Columns
from pickorder.reading.form import Form, bare_form
from pickorder.reading.heading import Heading, read_heading
from pickorder.reading.layout import Layout, Table
from pickorder.reading.lines import Lines
from pickorder.reading.records import SPACES, UNCLOSED, Record, Records, has_odd_quote
from pickorder.reading.sample import Sample


def read_any(data: bytes, layout: Layout) -> Table:
    heading = read_heading(data, layout)
    if not (first_row := heading.first_row):
        if heading.stated_count:
            raise layout.wrong_count(heading.stated_count, 0, heading.count_line)
        raise InputError("the input has no rows" if data.strip() else "the input is empty")
    separator = deciding.separator_of_rows(heading, layout)
    if unfolding.is_on_one_line(data, heading, separator, layout):
        heading, rows = unfolding.unfold(first_row, separator, heading, layout)
        below = Lines(data, first_row.number + 1)
        return bare_body(heading, layout, below, separator).read(rows)
    lines = Lines(data, first_row.number)
    records = Records(lines, separator)
    first = list(islice(records, column_names.SAMPLE))

    @cache
    def most_rows() -> int:
        return len(first) if len(first) < column_names.SAMPLE else max(map(data.count, b"\r\n"))

    form, first_rows = deciding.decide(heading, Sample(layout, separator, first, most_rows))
    return Body(heading, form, lines, records).read(first_rows)


def read_on(data: bytes, layout: Layout, count: int, clean: list[memoryview], stop: int) -> Table:
    """Read the rest of a file whose count and first clean rows end at byte `stop`."""
    lines = Lines(data)
    lines.resume(stop, number=1 + len(clean[0]))
    body = bare_body(Heading(count), layout, lines, SPACES)
    body.columns.extend(clean, first_line=2)
    return body.read([])


def bare_body(heading: Heading, layout: Layout, lines: Lines, separator: str) -> "Body":
    """Return a Body for rows that hold just the fields in order, with no form to choose."""
    return Body(heading, bare_form(layout, separator), lines, Records(lines, separator))


class Body:
    """A body reads the rows, in bulk where the lines are regular and elsewhere record by record."""

    def __init__(self, heading: Heading, form: Form, lines: Lines, records: Records) -> None:
        self.heading, self.form, self.lines, self.records = heading, form, lines, records
        self.columns = Columns(form, heading.stated_count)
        self.closing = Closing(self.columns)
        self.notes = [*heading.notes, *form.notes]
        self.swallowing: list[int] = []  # On these lines, a quoted cell begins that may hide a row.

    def read(self, first: Iterable[Record]) -> Table:
        """Read all rows and return the table. `first` are the records that were read already."""
        if self.heading.header:
            self.mind_line_breaks(self.heading.header)
        for record in chain(first, self.records):
            if self.heading.answer_follows and self.columns.room() <= len(self.closing.held):
                below = f"line {record.line} and all below it"
                self.notes.append(f"took {below} as the sample's answer")
                break
            self.mind_line_breaks(record)
            self.closing.take(record)
            if record.last_line == self.lines.number and not self.closing.held:
                self.take_regular_lines()
        return self.table()

    def take_regular_lines(self) -> None:
        block = self.lines.lend_block()
        if block and (regular := bulk.regular_rows(block, self.form, self.columns.room())):
            found, letters = regular
            self.columns.extend(found, first_line=self.lines.number + 1)
            self.lines.skip(len(found[0]), letters)

    def mind_line_breaks(self, record: Record) -> None:
        """Note a quoted cell that may have swallowed a row, or raise InputError if it is unclosed.

        Two ditto marks on different lines are read as the quotes around one cell.
        """
        if record.last_line == record.line:
            return
        # A cell's last line break may have been stripped, so every cell is looked at.
        most_numbers = max(len(numbers_in(words(cell))) for cell in record.cells)
        if most_numbers < self.form.layout.width - 1:
            return
        # The quote that ended this cell is really the start of another.
        if has_odd_quote(record.text):
            raise InputError(UNCLOSED, line=record.line)
        self.swallowing.append(record.line)

    def table(self) -> Table:
        layout, heading, columns = self.form.layout, self.heading, self.columns
        if self.swallowing:
            places = " and ".join(f"line {number}" for number in self.swallowing[:3])
            self.notes.append(f"took what looks like a row as text in quotes, from {places}")
        if self.records.answer_heading:
            self.notes += pasted.notes_on_the_rest(self.records.answer_heading, self.lines)
        self.notes += self.closing.finish()
        if heading.stated_count not in (0, len(columns)):
            raise layout.wrong_count(heading.stated_count, len(columns), heading.count_line)
        if not columns:
            raise InputError("the input has no rows")
        values = [memoryview(column) for column in columns.values]
        # A range that depends on the count is checked last, as a wrong count is the better message.
        return Table(layout, values, columns.lines, self.notes).checked()
