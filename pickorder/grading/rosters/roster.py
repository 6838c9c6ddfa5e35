"""These types describe a roster in the same way for every platform."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from pickorder.grading.downloads.hand_ins import Student

DECIMAL_SIGNS = ".,\N{ARABIC DECIMAL SEPARATOR}"
# The last sign is the decimal one, since Canvas writes 1,000.00 or 1.000,00 by the user's language.
NUMBER = re.compile(
    rf"(?P<whole>-?[0-9]+(?:[.,'\s][0-9]{{3}})*?)(?:(?P<sign>[{DECIMAL_SIGNS}])(?P<part>[0-9]+))?"
)

RosterLine = Sequence[str]  # the cells of one row of the file


class Unusable(Exception):
    """The file is a platform's roster, but cannot take marks. The message says why."""


@dataclass(frozen=True, eq=False)
class Member:
    student: Student
    cells: RosterLine
    identifiers: Sequence[str]  # whatever else names them alone, such as an email address


@dataclass(frozen=True)
class Layout:
    """A layout is what a platform's reader has found in the file."""

    platform: str
    heading: Sequence[RosterLine]  # the rows that have to stand above the members in the copy
    members: Sequence[Member]
    grade_column: int
    maximum: str  # as the file writes it
    kept_columns: Sequence[int]  # the columns of the copy
    upload: str  # where on the platform the copy goes
    assignment: str = ""  # its title, if the file may hold several
    has_names: bool = True
    team_columns: Sequence[int] = ()  # One of these may hold the name of each member's group.
    highest_share: int = 1  # of the maximum, that a mark may have
    delimiters: str = ","  # those that the platform takes without being told, the usual one first


@dataclass(frozen=True)
class Roster(Layout):
    path: Path = Path()
    delimiter: str = ","
    has_byte_order_mark: bool = False


def copy_of(roster: Path) -> Path:
    return roster.with_name(f"{roster.stem}-marked.csv")


def number_in(cell: str) -> Decimal | None:
    """Return the number in a cell, whichever decimal sign it has.

    >>> [str(number_in(cell)) for cell in ("7,50", "1,000.00", "1 000,00", "10", "EX")]
    ['7.50', '1000.00', '1000.00', '10', 'None']
    """
    if not (found := NUMBER.fullmatch(cell.strip())):
        return None
    return Decimal(re.sub("[^0-9-]", "", found["whole"]) + "." + (found["part"] or ""))


def identifying_columns(rows: Sequence[RosterLine], columns: range) -> list[int]:
    """Return the columns that look like an ID: no cell has a space, and no two are the same."""

    def identifies(column: int) -> bool:
        cells = [row[column] for row in rows if row[column]]
        return len(set(cells)) == len(cells) and not any(" " in cell for cell in cells)

    return list(filter(identifies, columns))
