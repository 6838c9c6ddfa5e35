"""The strict reader accepts only the canonical format, as a judge must feed it to a program."""

import re
from collections.abc import Sequence

from pickorder.decoding import decoded
from pickorder.errors import InputError
from pickorder.reading.digits import read_columns
from pickorder.reading.layout import Field, Layout, Table
from pickorder.wording import quoted

NAMES = {b" ": "a space", b"\t": "a tab", b"\r": "a carriage return", b"\n": "the end of the line"}
ENDS = {b" ": "a space", b"\n": "LF"}
# The bulk reader lets these pass, but they are not canonical.
SLACK = [b"  ", b" \n", b"\n ", b"\r", b"0(?<![0-9]0)[0-9]"]


def read(data: bytes, layout: Layout) -> tuple[Table, InputError | None]:
    """Return the rows before the first fault of format or range, and that fault if any."""
    table = Table(layout, [()])
    try:
        if decoded(data).encoding != "utf-8":
            raise fault(data, 0, "the file must be ASCII, with no byte order mark, and is not")
        start = check_line(data, 0, [layout.count], 0)
        count, slack = int(data[:start]), (re.search(pattern, data) for pattern in SLACK)
        end = min((match.start() + 1 for match in slack if match), default=len(data))
        ranges = [field.range_for(count) for field in layout.fields]
        columns, stop = read_columns(data, start, ranges, min(count, data.count(b"\n", start, end)))
        table = Table(layout, columns, range(2, len(columns[0]) + 2))
        if len(table) < count and stop == len(data):
            raise fault(data, stop, layout.wrong_count(count, len(table)).cause)
        if len(table) < count:
            check_line(data, stop, layout.fields, count)
        if stop < len(data):
            raise unexpected(data, stop, f"the end of the file after row {count}")
    except InputError as error:
        return table, error
    return table, None


def check_line(data: bytes, at: int, fields: Sequence[Field], count: int) -> int:
    """Return where the next line starts.

    Raise InputError for the first fault in the line at `at`.
    """
    for field in fields:
        word, end = word_at(data, at), b"\n" if field is fields[-1] else b" "
        if re.fullmatch("0[0-9]+", word):
            raise fault(data, at, f"{field.name} is {quoted(word)}, with a leading zero")
        if not re.fullmatch("0|-?[1-9][0-9]*", word):
            raise unexpected(data, at, f"the {field.name}")
        if int(word) not in field.range_for(count):
            raise fault(data, at, field.out_of_range(int(word), count).cause)
        at += len(word) + 1
        if data[at - 1 : at] != end:
            raise unexpected(data, at - 1, f"{ENDS[end]} after the {field.name}")
    return at


def word_at(data: bytes, at: int) -> str:
    return re.split(b"[ \t\r\n]", data[at : at + 100])[0].decode(errors="replace")


def unexpected(data: bytes, at: int, expected: str) -> InputError:
    word = quoted(word_at(data, at)) if at < len(data) else "the end of the file"
    return fault(data, at, f"expected {expected}, but found {NAMES.get(data[at : at + 1], word)}")


def fault(data: bytes, at: int, cause: str) -> InputError:
    line, column = data.count(b"\n", 0, at) + 1, at - data.rfind(b"\n", 0, at)
    return InputError(cause, line=line, column=column)
