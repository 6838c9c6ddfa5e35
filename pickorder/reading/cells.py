"""From a line to its cells, and from a cell to its integer."""

import csv
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain

from pickorder.errors import InputError
from pickorder.reading.decoding import Line
from pickorder.reading.layout import Field
from pickorder.wording import quoted, shortened

SPACES = " "  # as a separator: any run of white space
LONGEST_LINE = 100_000  # for one row; more would only fill memory with cells

NUMBER = re.compile(
    r"[+-]?[0-9]+(?:\.|[.,](?P<decimals>[0-9]+))?(?:[eE](?P<power>[+-]?[0-9]{1,4}))?"
)
THOUSANDS = re.compile(r"\+?[1-9][0-9]{0,2}(?:[.,][0-9]{3})+")
WORD = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
FILLER = re.compile(r'[\s,;"]*|\s*(?:`{3,}|~{3,})\s*(?:[A-Za-z][\w+-]*)?[\s,;]*')


def is_filler(line: str) -> bool:
    """Whether the line is bare separators or a Markdown fence."""
    return len(line) <= LONGEST_LINE and FILLER.fullmatch(line) is not None


def guess_separator(row: str) -> str:
    """What separates the values of a row that has no header to tell."""
    row = row[:1000].rstrip(",; \t")
    if ";" in row:
        return ";"
    words = row.split()
    decimal_commas = len(words) > 1 and all(NUMBER.fullmatch(w) for w in words if "," in w)
    return "," if "," in row and not decimal_commas else SPACES


def split(line: str, separator: str, following: Iterator[Line] | None = None) -> list[str]:
    """The line's cells, unquoted and trimmed. A quoted cell may go on in the `following` lines."""
    if len(line) > LONGEST_LINE:
        raise InputError(f"the line is over {LONGEST_LINE} characters long")
    if separator == SPACES:
        line = line.rstrip().rstrip(",;")
        return [a.strip() or b for a, b in WORD.findall(line)] if '"' in line else line.split()
    cells = split_quoted(line, separator, following) if '"' in line else line.split(separator)
    return [cell.strip() for cell in cells]


def split_quoted(line: str, separator: str, following: Iterator[Line] | None) -> list[str]:
    texts = chain([line], (text for _, text in following or ()))
    padded = re.compile(f'"[ \xa0]+(?={re.escape(separator)}|$)')  # strict CSV refuses `"a" ,`
    source = (padded.sub('"', text) + "\n" for text in texts)
    try:
        cells = next(csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        cells = []
    if not cells:
        raise InputError("a quoted cell does not end with a quote")
    if any("\n" in cell and cell.count(separator) > 3 for cell in cells):
        raise InputError("a quoted cell runs on into what looks like the next row")
    return cells


def integer(
    cell: str, field: Field, row: Sequence[str] = (), fields: Sequence[Field] = ()
) -> int | str:
    """The cell's value, or its shortened text if that is too large for any field."""
    if len(cell) < 19 and cell.isascii() and cell.isdigit():
        return int(cell)

    def refusal(cause: str) -> InputError:
        shown = quoted(cell) if cell else "empty"
        return InputError(f"{field.name} is {shown}, {cause}", field=field.name)

    match = NUMBER.fullmatch(cell)
    value = Decimal(cell.replace(",", ".")) if match else None
    if value is None or value != value.to_integral_value():
        grouped = THOUSANDS.fullmatch(cell)
        raise refusal(
            "but must be a whole number" + (" with no thousands separator" if grouped else "")
        )
    if value.copy_abs() >= 10**18:
        return shortened(cell)
    number = int(value)
    if may_be_thousands(cell, field) and not has_three_decimals(row, fields, cell[-4]):
        raise refusal(f"which could mean {number} or {number * 1000}; write it as one of those")
    # A spreadsheet shows 1234567891 as 1.23457E+09, and saves what it shows.
    assert match
    if number >= 10**6 and 0 < len(match["decimals"] or "") < int(match["power"] or 0):
        raise refusal("which may have lost digits to rounding; save it as a whole number")
    return number


def may_be_thousands(cell: str, field: Field) -> bool:
    return bool(THOUSANDS.fullmatch(cell)) and int(re.sub("[.,]", "", cell)[:19]) in field.extended


def has_three_decimals(row: Sequence[str], fields: Sequence[Field], mark: str) -> bool:
    """Whether a cell such as 0.000, or a score of 70.000, shows what the row means by .000."""
    return any(c.endswith(mark + "000") and not may_be_thousands(c, f) for c, f in zip(row, fields))
