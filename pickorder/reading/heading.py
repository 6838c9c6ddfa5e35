"""The heading is all that stands above the rows: a `sep=` line, titles, the count and a header."""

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
    stated_count: int = 0  # 0 if the file states none
    count_line: int = 1
    header: Record | None = None
    separator: str = ""  # the declared separator, or the header's, if any
    first_row: Line | None = None
    answer_follows: bool = False  # whether a pasted answer comes straight after the rows
    notes: tuple[str, ...] = ()

    def with_count(self, cell: str, line: Line, layout: Layout) -> "Heading":
        """Return the heading with this count. Raise InputError if the cell is not a valid count."""
        (count,) = integers([cell], [layout.count], line.number)
        return self._replace(stated_count=count, count_line=line.number)


def read_heading(data: bytes, layout: Layout) -> Heading:
    return Survey(data, layout).to_the_first_row()


class Survey:
    """A survey reads the lines above the first row.

    Text counts as a title only once a count or a header follows, since it may be a mistyped first
    row.
    """

    def __init__(self, data: bytes, layout: Layout) -> None:
        self.data, self.layout = data, layout
        self.found = Heading()
        self.pending: list[Line] = []  # These lines are titles, if a count or a header follows.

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
        """Take a line into the heading and return True, or return False if it is the first row."""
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
        """Return the number that stands alone on a line while there is no count yet, or else ""."""
        if self.found.stated_count or len(line.text) > LONGEST_ROW:
            return ""
        # The line is part of a quoted cell.
        if (self.found.header or self.pending) and has_odd_quote(line.text):
            return ""
        # Below a header, `5,,,,` is a row with empty cells.
        padding = "" if self.found.header else ",;" + self.found.separator
        cell = line.text.strip().rstrip(padding + '" \t').lstrip('"')
        return cell if NUMBER.fullmatch(cell) else ""

    def valid_count_in(self, line: Line) -> int:
        """Return the count on this line if it is a valid one, or else 0."""
        with suppress(InputError):
            return integers([self.count_in(line)], [self.layout.count], line.number)[0]
        return 0

    def is_sure_count(self, line: Line) -> bool:
        """Return whether a line is a count and not a date, like 20250301 or 2025 under a title."""
        count = self.valid_count_in(line)
        may_be_date = titles.is_year_or_day(count) or self.count_in(line).startswith("0")
        return bool(count) and not (self.pending and may_be_date)

    def is_sure_row(self, line: Line) -> bool:
        """Return whether a line is surely a row.

        One line of numbers under a title may be a date.
        """
        if not self.looks_like_row(line) or titles.may_be_date(line.text, self.layout):
            return False
        has_title = not all(is_comment(above.text) for above in self.pending)
        return not has_title or any(map(self.looks_like_row, self.pending))

    def looks_like_row(self, line: Line) -> bool:
        return titles.looks_like_row(line.text, self.layout)

    def take_count(self, line: Line) -> None:
        self.found = self.found.with_count(self.count_in(line), line, self.layout)

    def take_header(self, line: Line) -> bool:
        """Take the line as the header if it names every field, and return whether it does."""
        lines = [line]
        if has_odd_quote(line.text):  # A quoted cell may go on below.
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
            return None  # A title's stray quote has run on into the header.
        if separator == SPACES:
            return record._replace(cells=column_names.phrases(record.cells, self.layout))
        return record

    def notes_on_dates(self) -> tuple[str, ...]:
        """Return a note if a line that is now taken as a title looks like a count or a row."""
        for line in self.pending:
            if self.valid_count_in(line):
                return (f"took line {line.number} as a date, not as the count",)
            if titles.is_whole_row(line.text, self.layout):
                return (f"took line {line.number} as a date, not as a row",)
        return ()

    def accept_titles(self, comment: str = "") -> None:
        """Accept the pending lines as titles of a table with no header.

        Raise InputError if one looks like a misspelt or foreign header, since skipping it would put
        the columns out of order.
        """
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
        """Decide what the lines are that have neither a count nor a header below them."""
        # The number was not a date after all.
        if count := next(filter(self.count_in, self.pending), None):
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
        """Return the line to read as the first row, so that reading it will name the typo.

        Raise InputError if it is no row at all.
        """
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
