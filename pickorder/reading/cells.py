"""From a line to its cells, and from a cell to its integer."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain

from pickorder.errors import InputError
from pickorder.reading.layout import Field
from pickorder.reading.text import Line
from pickorder.wording import quoted, shortened

SPACES = " "  # as a separator: any run of white space
LONGEST_LINE = 100_000  # for one row; more would only fill memory with cells
HUGE = 10**18  # stands for every number that is far too large

NUMBER = re.compile(r"[+-]?[0-9]+(?:\.|[.,]([0-9]+))?(?:[eE]([+-]?[0-9]{1,4}))?")
THOUSANDS = re.compile(r"\+?[1-9][0-9]{0,2}(?:[.,][0-9]{3})+")
WORD = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
# Bare separators, or a rule or a fence of Markdown.
FILLER = re.compile(r'[\s,;"]*|(?=.*(\||---))[\s|:+-]*|\s*[`~]{3,} {0,9}([A-Za-z][\w+-]*)?[\s,;]*')


def guess_separator(row: str) -> str:
    """What separates the values of a row that has no header to tell."""
    row = row[:1000].rstrip(",; \t")
    if ";" in row or row.count("|") > 2:
        return ";" if ";" in row else "|"
    words = row.split()
    decimal_commas = len(words) > 1 and all(NUMBER.fullmatch(w) for w in words if "," in w)
    return "," if "," in row and not decimal_commas else SPACES


def split(number: int, line: str, separator: str, following: Iterable[Line] = ()) -> list[str]:
    """The line's cells, unquoted and trimmed. A quoted cell may go on in the `following` lines."""
    if len(line) > LONGEST_LINE:
        raise InputError(f"the line is over {LONGEST_LINE} characters long", line=number)
    if separator == SPACES:
        line = line.rstrip().rstrip(",;")
        return [a.strip() or b for a, b in WORD.findall(line)] if '"' in line else line.split()
    cells = line.split(separator)
    if '"' in line:
        texts = (text + "\n" for _, text in chain([(number, line)], following))
        try:
            cells = next(csv.reader(texts, delimiter=separator, skipinitialspace=True))
        except csv.Error:  # it has grown past the module's limit
            cells = ["\n"]
        if cells[-1][-1:] == "\n" or any("\n" in c and c.count(separator) > 3 for c in cells):
            raise InputError("a quoted cell does not end with a quote in its row", line=number)
    return [cell.strip() for cell in cells]


def trimmed(row: list[str], width: int) -> list[str]:
    """Without the empty cells that trailing separators add."""
    while len(row) > width and not row[-1]:
        row.pop()
    return row


def integers(row: Sequence[str], fields: Sequence[Field], line: int, count: int = 0) -> list[int]:
    values = []
    for cell, field in zip(row, fields):
        is_plain = len(cell) < 19 and cell.isascii() and cell.isdigit()
        value = int(cell) if is_plain else spelt_out(cell, field, zip(row, fields))
        if isinstance(value, str):
            shown = quoted(cell) if cell else "empty"
            raise InputError(f"{field.name} is {shown}, {value}", line=line)
        if value not in field.allowed:
            raise field.out_of_range(value if value < HUGE else shortened(cell), count, line=line)
        values.append(value)
    return values


def spelt_out(cell: str, field: Field, row: Iterable[tuple[str, Field]]) -> int | str:
    """The value of a cell that is not just digits, or else what is wrong with it."""
    from decimal import Decimal  # too slow to load for a file of plain digits

    match = NUMBER.fullmatch(cell)
    if not match or (value := Decimal(cell.replace(",", "."))) != value.to_integral_value():
        grouped = THOUSANDS.fullmatch(cell)
        return "but must be a whole number" + (" with no thousands separator" if grouped else "")
    number = int(value) if value.copy_abs() < HUGE else HUGE
    # A cell such as 0.000, or a score of 70.000, shows what the row means by .000.
    sure = (other.endswith(cell[-4:]) and not may_be_thousands(other, its) for other, its in row)
    if may_be_thousands(cell, field) and not any(sure):
        return f"which could mean {number} or {number * 1000}; write it as one of those"
    # A spreadsheet shows 1234567891 as 1.23457E+09, and saves what it shows.
    if 10**6 <= number < HUGE and 0 < len(match[1] or "") < int(match[2] or 0):
        return "which may have lost digits to rounding; save it as a whole number"
    return number


def may_be_thousands(cell: str, field: Field) -> bool:
    return bool(THOUSANDS.fullmatch(cell)) and int(re.sub("[.,]", "", cell)[:19]) in field.extended
