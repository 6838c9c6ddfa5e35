"""These functions turn a cell's text into its integer."""

import re
from collections.abc import Sequence

from pickorder.errors import InputError
from pickorder.reading.layout import Field
from pickorder.wording import quoted, shortened

LONGEST_ROW = 100_000  # characters; more would only fill memory with cells
HUGE = 10**18  # stands for every number that is far too large

NUMBER = re.compile(r"[+-]?[0-9]+(?:\.|[.,]([0-9]+))?(?:[eE]([+-]?[0-9]{1,4}))?")
THOUSANDS = re.compile(r"\+?[1-9][0-9]{0,2}(?:[.,][0-9]{3})+")


def words(text: str) -> list[str]:
    """Split a text whose separator is not known at every possible separator."""
    return re.findall(r'[^\s,;|"]+', text[:LONGEST_ROW])


def numbers_in(cells: Sequence[str]) -> list[float]:
    return [float(cell.replace(",", ".")) for cell in cells if NUMBER.fullmatch(cell)]


def trimmed(cells: Sequence[str], width: int = 0) -> Sequence[str]:
    """Return the cells without the empty ones past `width` that trailing separators add."""
    end = len(cells)
    while end > width and not cells[end - 1]:
        end -= 1
    return cells[:end]


def integers(row: Sequence[str], fields: Sequence[Field], line: int, count: int = 0) -> list[int]:
    values = []
    for cell, field in zip(row, fields):
        is_plain = len(cell) < 19 and cell.isascii() and cell.isdigit()
        try:
            value = int(cell) if is_plain else spelt_out(cell, field, list(zip(row, fields)))
        except ValueError as fault:
            shown = quoted(cell) if cell else "empty"
            raise InputError(f"{field.name} is {shown}, {fault}", line=line) from None
        if value not in field.allowed:
            raise field.out_of_range(value if value < HUGE else shortened(cell), count, line=line)
        values.append(value)
    return values


def spelt_out(cell: str, field: Field, row: list[tuple[str, Field]]) -> int:
    """Return the value of a cell that is not just digits, or raise ValueError with the reason."""
    from decimal import Decimal  # A file of plain digits should not pay for this slow import.

    match = NUMBER.fullmatch(cell)
    if not match or (value := Decimal(cell.replace(",", "."))) != value.to_integral_value():
        how = " with no thousands separator" if THOUSANDS.fullmatch(cell) else ""
        raise ValueError(f"but must be a whole number{how}")
    number = int(value) if value.copy_abs() < HUGE else HUGE
    if may_be_thousands(cell, field) and not shows_decimals(row, ending=cell[-4:]):
        raise ValueError(f"which could mean {number} or {number * 1000}; write it as one of those")
    # A spreadsheet shows 1234567891 as 1.23457E+09, and saves what it shows.
    decimals, exponent = len(match[1] or ""), int(match[2] or 0)
    if 10**6 <= number < HUGE and 0 < decimals < exponent:
        raise ValueError("which may have lost digits to rounding; save it as a whole number")
    return number


def may_be_thousands(cell: str, field: Field) -> bool:
    if not THOUSANDS.fullmatch(cell):
        return False
    return int(re.sub("[.,]", "", cell)[:19]) in field.extended


def shows_decimals(row: list[tuple[str, Field]], ending: str) -> bool:
    """Return whether a cell such as 0.000, or a score of 70.000, shows that .000 means decimals."""
    return any(cell.endswith(ending) and not may_be_thousands(cell, field) for cell, field in row)
