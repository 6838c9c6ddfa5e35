"""How a file's rows are laid out, as its heading and its first rows show."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from pickorder.errors import InputError
from pickorder.reading import names
from pickorder.reading.cells import NUMBER, SPACES, guess_separator, split, trimmed
from pickorder.reading.closing import SUMMARY
from pickorder.reading.heading import Heading, words
from pickorder.reading.text import Line, Lines
from pickorder.wording import counted

Record = tuple[int, str, list[str]]  # a line, and its cells
PHRASE = re.compile(r"[^\W\d]\S*(?: [^\W\d]\S*)*|\S+")


class Form:
    def __init__(self, heading: Heading) -> None:
        self.heading, self.layout, self.width = heading, heading.layout, heading.layout.width
        self.wanted, self.separator = list(range(self.width)), SPACES

    def settle(self, lines: Lines, rest: Lines, data: bytes) -> Iterator[Record]:
        """Learn the form from the heading and a sample of the rows, and return all rows."""
        heading, start = self.heading, self.heading.read(lines)
        start += islice(rest, 0 if heading.header else 1)
        line, self.width = start[0][1] if start else "", len(heading.header) or self.width
        # Tabs need only mark cells where there is a column to skip; otherwise they may just align.
        known = heading.separator.strip("\t" if self.width == self.layout.width else "")
        holds = known in line or line.count('"') % 2  # a quoted name may go on in the next line
        self.separator = known if known and holds else guess_separator(line)
        if not heading.header and len(start) == 1 and heading.count != 1:
            return self.unfold(*start[0])
        records = self.records(chain(start, rest), lines if heading.header else ())
        sample = list(islice(records, names.SAMPLE))
        if sample[1:] and not heading.header and not heading.count:
            self.mind_column_numbers(sample)
        if rows := [record for record in sample if not SUMMARY.match(record[1][:200])] or sample:
            self.fit(rows[0][1], [trimmed(row, self.width) for _, _, row in rows], data)
        return chain(sample, records)

    def records(self, lines: Iterable[Line], following: Iterable[Line] = ()) -> Iterator[Record]:
        for number, line in lines:
            row, spaced = split(number, line, self.separator, following), self.separator == SPACES
            tabbed = spaced and line.count("\t") == self.width - 1
            if tabbed and (len(row) < self.width or "\t\t" in line.strip()):
                row = split(number, line, "\t")  # it has an empty cell
            elif spaced and self.heading.header and len(row) > self.width and '"' not in line:
                row = PHRASE.findall(line)  # a name may have spaces in it
            if any(row):
                yield number, line, row

    def mind_column_numbers(self, sample: list[Record]) -> None:
        """`0 1 2 3` is what pandas calls columns that have no names."""
        (number, line, row), heading, noun = sample[0], self.heading, self.layout.noun
        if list(filter(None, row)) != list(map(str, range(self.width))):
            return
        if sum(map(bool, sample[1][2])) > self.width:  # it has a label, and the header has none
            heading.header = [n and self.layout.header[int(n)] for n in trimmed(row, 0)]
            heading.header_line, self.width = sample.pop(0)[:2], len(heading.header)
        elif line.split() != row or "\t" in line or 0 not in self.layout.fields[0].allowed:
            cause = f"this could be a {noun}, or pandas' header for unnamed columns"
            raise InputError(f"{cause}; name the columns or add the count", line=number)
        else:
            heading.notes.append(f"took line {number} as a {noun}, not as pandas' column numbers")

    def fit(self, line: str, rows: list[list[str]], data: bytes) -> None:
        """Allow for an empty margin, NumPy's `#`, and the row labels of R and pandas."""
        header, (number, above) = self.heading.header, self.heading.header_line
        extra, labels = len(rows[0]) - self.width, [row[0] for row in rows]
        if not header:
            margin = extra if extra > 0 and not any(any(row[:extra]) for row in rows) else 0
            self.width, self.wanted = self.width + margin, [at + margin for at in self.wanted]
            return
        if header[0] == "#" and extra == -1 and not names.missing(header[1:], self.layout):
            del header[0]
        elif all(len(row) == self.width + 1 for row in rows):
            only_some_quoted = line[0] == '"' and line.count('"') < 2 * self.width
            is_text = only_some_quoted or not NUMBER.fullmatch(labels[0])
            lines_up = names.is_known(header[0], self.layout) or not NUMBER.fullmatch(rows[0][1])
            if above[: line.find(labels[0]) + len(labels[0])].isspace() or (is_text and lines_up):
                header.insert(0, "")
            elif names.counts_rows(labels):
                header.insert(0, "")
                self.heading.notes.append("took each row's first value as a label, and left it out")
        self.width, whole = len(header), [row for row in rows if len(row) == len(header)]
        total = len(whole) if len(rows) < names.SAMPLE // 2 else data.count(b"\n") or len(data)
        self.wanted = names.positions(header, whole, total, self.layout, self.heading.notes, number)

    def unfold(self, number: int, line: str) -> Iterator[Record]:
        """All rows on one line. One value more than whole rows need is the count."""
        mark, width = re.escape(self.separator), self.width
        cell = r"(\S+)" if self.separator == SPACES else f'(?:^|{mark})((?: *"[^"]*")?[^{mark}]*)'
        line = line.rstrip().rstrip(self.separator + ",; ").removeprefix("|")
        values = (match[1].strip().strip('"') for match in re.finditer(cell, line))
        most = (self.layout.count.allowed[-1] + 1) * width
        if (total := sum(1 for _ in islice(re.finditer(cell, line), most))) == most:
            raise self.layout.too_many(number)
        if total > width and total % width == 1 and not self.heading.count:
            self.heading.take_count(number, next(values))
        elif total > width and total % width:
            cause = f"found {total} values on one line, but a {self.layout.noun} has {width}"
            raise InputError(cause + ", so some are missing or extra", line=number)
        rows = ((number, "", list(row)) for row in zip(*[values] * width))
        return rows if total > width else self.records([(number, line)])

    def wanted_of(self, row: list[str]) -> list[str]:
        row = trimmed(row, self.width)
        if len(row) == self.width:
            return [row[at] for at in self.wanted]
        if len(row) == 1 and len(words(row[0])) == self.width:
            raise InputError("this row does not separate its values as the first row does")
        if self.heading.header:
            named = counted(self.width, "column")
            raise InputError(f"found {counted(len(row), 'value')}, but the header has {named}")
        raise self.layout.wrong_width(len(row[self.wanted[0] :]))
