"""The canonical format, which is all that a judge may feed a program."""

import re
from array import array

from pickorder.errors import InputError
from pickorder.reading.decoding import is_marked_or_wide
from pickorder.reading.digits import lane
from pickorder.reading.head_start import take_clean_blocks
from pickorder.reading.layout import Field, Layout, Table
from pickorder.wording import quoted, shortened

WORD = re.compile(rb"[^ \t\r\n]{0,100}")
INTEGER = re.compile(rb"0|-?[1-9][0-9]*")
LEADING_ZERO = re.compile(rb"0(?<![0-9]0)[0-9]")
NAMES = {
    b"": "the end of the file",
    b" ": "a space",
    b"\t": "a tab",
    b"\r": "a carriage return",
    b"\n": "the end of the line",
}


def read(data: bytes, layout: Layout) -> tuple[Table, InputError | None]:
    """The rows before the first fault of format or range, and that fault."""
    scanner = Scanner(data)
    columns = [array(lane(field.allowed)[0]) for field in layout.fields]
    fault = None
    try:
        if is_marked_or_wide(data):
            raise scanner.fault("the file must be ASCII, with no byte order mark, and is not")
        count = scanner.value(layout.count, None, b"\n")
        ranges = [field.range_for(count) for field in layout.fields]
        scanner.at = take_clean_blocks(data, scanner.at, ranges, columns, count, is_canonical)
        scanner.line, scanner.line_start = 2 + len(columns[0]), scanner.at
        ends = [b" "] * (layout.width - 1) + [b"\n"]
        for row in range(len(columns[0]), count):
            if scanner.at == len(data):
                raise layout.wrong_count(count, row, line=scanner.line, column=1)
            values = [scanner.value(field, count, end) for field, end in zip(layout.fields, ends)]
            for column, value in zip(columns, values):
                column.append(value)
        if scanner.at < len(data):
            raise scanner.unexpected(f"the end of the file after row {count}")
    except InputError as error:
        fault = error
    return Table(layout, columns, range(2, len(columns[0]) + 2)), fault


def is_canonical(block: bytes) -> bool:
    """Bulk reading forgives only these: leading zeros, and white space at a block's end."""
    return block[-2:-1].isdigit() and not LEADING_ZERO.search(block)


def column_of(table: Table, row: int, field: int) -> int:
    """Where a field of a canonical row starts."""
    return 1 + sum(len(str(column[row])) + 1 for column in table.columns[:field])


class Scanner:
    def __init__(self, data: bytes) -> None:
        self.data, self.at, self.line, self.line_start = data, 0, 1, 0

    def fault(self, cause: str) -> InputError:
        return InputError(cause, line=self.line, column=self.at - self.line_start + 1)

    def word(self) -> bytes:
        match = WORD.match(self.data, self.at)
        return match[0] if match else b""

    def unexpected(self, expected: str) -> InputError:
        found = NAMES.get(self.data[self.at : self.at + 1])
        found = found or quoted(self.word().decode(errors="replace"))
        return self.fault(f"expected {expected}, but found {found}")

    def value(self, field: Field, count: int | None, end: bytes) -> int:
        """Take one integer and the separator after it."""
        word = self.word()
        if not INTEGER.fullmatch(word):
            if word.isdigit():
                raise self.fault(f"{field.name} is {quoted(word.decode())}, with a leading zero")
            raise self.unexpected(f"the {field.name}")
        value = int(word)
        if value not in field.range_for(count):
            shown = value if len(word) < 19 else shortened(word.decode())
            column = self.at - self.line_start + 1
            raise field.out_of_range(shown, count, line=self.line, column=column)
        self.at += len(word)
        if not self.data.startswith(end, self.at):
            raise self.unexpected(f"{'a space' if end == b' ' else 'LF'} after the {field.name}")
        self.at += 1
        if end == b"\n":
            self.line, self.line_start = self.line + 1, self.at
        return value
