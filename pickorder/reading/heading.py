"""What may stand above the rows: a `sep=` line, titles, the count and a header."""

import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pickorder.errors import InputError
from pickorder.reading import column_names, pasted, titles
from pickorder.reading.cells import LONGEST_ROW, NUMBER, integers, words
from pickorder.reading.layout import Layout
from pickorder.reading.lines import Line, Lines
from pickorder.reading.records import SPACES, Record, Records, has_odd_quote, is_filler
from pickorder.wording import quoted

MOST_TITLES = MOST_HEADER_LINES = 100
SEPARATORS = "\t;,|" + SPACES
SEPARATOR_LINE = re.compile(r'(?i)\s*"?sep=([^\w"])"?[\s,;]*')


class Heading(NamedTuple):
    stated_count: int = 0  # if it has one
    count_line: int = 1
    header: Record | None = None
    separator: str = ""  # if it is declared, or the header's
    first_row: Line | None = None
    answer_follows: bool = False  # straight after the rows
    notes: tuple[str, ...] = ()

    def with_count(self, cell: str, line: Line, layout: Layout) -> "Heading":
        """Raises InputError if the cell is no valid count."""
        (count,) = integers([cell], [layout.count], line.number)
        return self._replace(stated_count=count, count_line=line.number)


def read_heading(data: bytes, layout: Layout) -> Heading:
    return Survey(data, layout).to_the_first_row()


class Survey:
    """Text is a title only once a count or a header follows: it may be a mistyped first row."""

    def __init__(self, data: bytes, layout: Layout) -> None:
        self.data, self.layout = data, layout
        self.found = Heading()
        self.pending: list[Line] = []  # titles, if all goes well

    def to_the_first_row(self) -> Heading:
        for line in Lines(self.data):
            if self.found.header and line.number <= self.found.header.last_line:
                continue
            if is_filler(line.text, self.found.separator or SPACES):
                continue
            if not self.take(line):
                self.found = self.found._replace(first_row=line)
                break
        self.settle_pending()
        return self.found

    def take(self, line: Line) -> bool:
        """False for the first row."""
        found, is_lone_number = self.found, bool(self.count_in(line))
        if not found.separator and (declared := SEPARATOR_LINE.fullmatch(line.text)):
            self.found = found._replace(separator=declared[1])
        elif is_lone_number and found.header:
            self.take_count(line)
        elif found.header or len(self.pending) > MOST_TITLES:
            return False
        elif is_lone_number and self.is_sure_count(line):
            self.found = found._replace(notes=self.notes_on_dates())
            self.accept_titles()
            self.take_count(line)
        elif is_lone_number:
            self.pending.append(line)
        elif self.is_sure_row(line):
            return False
        elif not self.take_header(line):
            self.pending.append(line)
        return True

    def count_in(self, line: Line) -> str:
        """A number that stands alone, while there is no count yet."""
        if self.found.stated_count or len(line.text) > LONGEST_ROW:
            return ""
        if (self.found.header or self.pending) and has_odd_quote(line.text):  # part of a cell
            return ""
        # Below a header, `5,,,,` is a row with empty cells.
        padding = "" if self.found.header else ",;" + self.found.separator
        cell = line.text.strip().rstrip(padding + '" \t').lstrip('"')
        return cell if NUMBER.fullmatch(cell) else ""

    def valid_count_in(self, line: Line) -> int:
        """Or else 0."""
        with suppress(InputError):
            return integers([self.count_in(line)], [self.layout.count], line.number)[0]
        return 0

    def is_sure_count(self, line: Line) -> bool:
        """And no date, such as 20250301, or 2025 under a title."""
        count = self.valid_count_in(line)
        may_be_date = titles.is_year_or_day(count) or self.count_in(line).startswith("0")
        return bool(count) and not (self.pending and may_be_date)

    def is_sure_row(self, line: Line) -> bool:
        """One line of numbers under a title may be a date, in any spelling."""
        if not self.looks_like_row(line) or titles.may_be_date(line.text, self.layout):
            return False
        has_title = not all(is_comment(above.text) for above in self.pending)
        return not has_title or any(map(self.looks_like_row, self.pending))

    def looks_like_row(self, line: Line) -> bool:
        return titles.looks_like_row(line.text, self.layout)

    def take_count(self, line: Line) -> None:
        self.found = self.found.with_count(self.count_in(line), line, self.layout)

    def take_header(self, line: Line) -> bool:
        """Whether some separator parts the line into a name for every field."""
        lines = [line]
        if has_odd_quote(line.text):  # a cell may go on below
            lines = list(islice(Lines(self.data, line.number), MOST_HEADER_LINES))
        for separator in self.found.separator or SEPARATORS:
            header = self.first_record(lines, separator)
            if header and not column_names.missing(header.cells, self.layout):
                notes = self.notes_on_dates()
                self.found = self.found._replace(header=header, separator=separator, notes=notes)
                self.pending = []
                return True
        return False

    def first_record(self, lines: list[Line], separator: str) -> Record | None:
        try:
            record = next(Records(iter(lines), separator))
        except (InputError, StopIteration):
            return None
        if record.last_line > record.line and has_odd_quote(record.text):
            return None  # a title's stray quote has run on into the header
        if separator == SPACES:
            return record._replace(cells=column_names.phrases(record.cells, self.layout))
        return record

    def notes_on_dates(self) -> tuple[str, ...]:
        """Of the pending lines, which have turned out to be titles."""
        for line in self.pending:
            if self.valid_count_in(line):
                return (f"took line {line.number} as a date, not as the count",)
            if titles.is_whole_row(line.text, self.layout):
                return (f"took line {line.number} as a date, not as a row",)
        return ()

    def accept_titles(self, comment: str = "") -> None:
        """With no header. To skip a misspelt or foreign one would put the columns out of order."""
        layout, notes = self.layout, list[str]()
        for line in self.pending:
            if titles.looks_like_header(line.text[:1000].removeprefix(comment), layout):
                raise titles.header_error(line, layout)
            if pasted.has_both_headings(line.text):
                self.found = self.found._replace(answer_follows=True)
            elif titles.has_a_word_for_each_column(line.text, layout):
                order = " ".join(layout.header)
                notes = [f'took {quoted(line.text)} as a title, and the columns as "{order}"']
        self.found = self.found._replace(notes=(*self.found.notes, *notes))
        self.pending = []

    def settle_pending(self) -> None:
        """The lines that have neither a count nor a header below them."""
        if count := next(filter(self.count_in, self.pending), None):  # it was no date after all
            at = self.pending.index(count)
            self.pending, below = self.pending[:at], self.pending[at + 1 :]
            self.accept_titles()
            self.take_count(count)
            self.pending = below
        unclear = [line for line in self.pending if not is_comment(line.text)]
        self.accept_titles(comment="# ")
        if unclear:
            self.found = self.found._replace(first_row=self.mistyped_row(unclear))

    def mistyped_row(self, unclear: list[Line]) -> Line:
        """Reading it will name the typo. Raises InputError if it is no row at all."""
        first, layout = unclear[0], self.layout
        if self.looks_like_row(first):
            return first
        last = [line for line in unclear if not self.looks_like_row(line)][-1]
        last_words = words(last.text)
        if len(last_words) >= layout.width - 1 and not any(w[0].isdigit() for w in last_words):
            raise titles.header_error(last, layout)
        if len(words(first.text)) == layout.width:
            return first
        expected = (
            "a row" if self.found.stated_count else f"the {layout.count.name}, a header or a row"
        )
        cause = f"expected {expected}, but found {quoted(first.text.strip())}"
        raise InputError(cause, line=first.number)


def is_comment(text: str) -> bool:
    return text.startswith("#") or pasted.is_input_heading(text)
