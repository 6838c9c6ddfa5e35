"""Columns are matched to fields by the names in a header and a sample of the rows."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from pickorder.errors import InputError
from pickorder.reading.cells import numbers_in
from pickorder.reading.layout import Field, Layout
from pickorder.wording import quoted

SAMPLE = 100  # rows
UNITS = r"(?s)^#(?=\s*\w)|\(.*?\)|\[.*?\]|scores?|marks?|points?|angle|degrees?|deg\b|점수|[^\w#]|_"
COUNTERS = {"no", "nr", "num", "#", "x", "번호"}  # what a column that only counts rows is called
SUREST = 0  # the best of a field's tiers of names

# This counts the whole table's rows on demand, which is seldom needed and slow.
MostRows = Callable[[], int]


def plain_name(cell: str) -> str:
    """Return a column's name in plain form: `Korean Score (%)` and `korean_score` give `korean`."""
    return without_units(cell[:100])


@lru_cache(maxsize=256)  # Each name is compared with every field.
def without_units(name: str) -> str:
    return re.sub(UNITS, "", normalize("NFKC", name).casefold())


def claims(field: Field, header: Sequence[str]) -> dict[int, int]:
    """Return the columns that have a name of this field, each with its tier, surest first."""
    names = [plain_name(cell) for cell in header]
    tiers = {}
    for tier, known in enumerate(map(str.split, field.headers)):
        tiers.update({at: tier for at, name in enumerate(names) if name in known})
    return tiers


def missing(header: Sequence[str], layout: Layout) -> list[Field]:
    return [field for field in layout.fields if not claims(field, header)]


def is_known(name: str, layout: Layout) -> bool:
    return len(missing([name], layout)) < layout.width


def phrases(header: list[str], layout: Layout) -> list[str]:
    """Rejoin the words of a space-separated header that name one column, such as `red angle`."""
    joined = header[:1]
    for word in header[1:]:
        if joined[-1] != "#" and is_known(f"{joined[-1]} {word}", layout):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def counts_rows(cells: Sequence[str]) -> bool:
    """Return whether the cells count up from 0 or from 1."""
    return numbers_in(cells) in ([*range(len(cells))], [*range(1, len(cells) + 1)])


def is_all_but_a_slip(valid: int, rows: int) -> bool:
    """Return whether all rows are valid, allowing one slip so that it is reported on its line."""
    slips = 1 if rows > 2 else 0
    return valid >= rows - slips


class Column(NamedTuple):
    at: int
    name: str
    cells: list[str]  # the column's cells in the first rows

    def is_counter(self) -> bool:
        """Return whether the column is named as a mere count of the rows, and is one."""
        return plain_name(self.name) in COUNTERS and counts_rows(self.cells)


class Choice:
    """A choice picks the column for one field."""

    def __init__(
        self, field: Field, columns: list[Column], layout: Layout, most_rows: MostRows
    ) -> None:
        self.field, self.columns, self.layout = field, columns, layout
        self.most_rows = most_rows
        self.tiers = claims(field, [column.name for column in columns])
        self.claimants = [columns[at] for at in self.tiers]
        self.candidates = self.fitting_claimants()
        self.best = self.candidates[0]

    def fitting_claimants(self) -> list[Column]:
        """Return the claimants with numbers.

        A row counter gives way to any that could be the key.
        """
        numeric = [column for column in self.claimants if numbers_in(column.cells)]
        if not numeric:
            return self.claimants[:1]
        surest = [column for column in numeric if self.tier(column) == self.tier(numeric[0])]
        if any(column.is_counter() for column in surest):
            return [column for column in numeric if self.could_be_key(column)] or numeric
        return numeric

    def could_be_key(self, column: Column) -> bool:
        allowed, cells = self.field.range_for(self.most_rows()), column.cells
        fitting = {n for n in numbers_in(cells) if n.is_integer() and int(n) in allowed}
        return is_all_but_a_slip(len(fitting), len(cells)) and not counts_rows(cells)

    def tier(self, column: Column) -> int:
        return self.tiers[column.at]

    def rivals(self) -> list[Column]:
        """Return the other columns that the user may have meant."""
        rivals = [column for column in self.claimants if self.is_rival(column)]
        is_vague = self.tier(self.best) != SUREST
        if self.best.is_counter() or (is_vague and counts_rows(self.best.cells)):
            named = [column for column in self.columns if column.name]
            unknown = [column for column in named if not is_known(column.name, self.layout)]
            rivals += [column for column in unknown if self.could_be_key(column)]
        return [column for column in rivals if column.cells != self.best.cells]

    def is_rival(self, claimant: Column) -> bool:
        # A column called `Student` may hold people's names.
        if not re.search("[0-9]", "".join(claimant.cells)):
            return False
        # The surest name beside a count of the rows leaves no doubt.
        is_outranked = self.tier(self.best) == SUREST != self.tier(claimant)
        return not (is_outranked and counts_rows(claimant.cells))

    def notes(self, line: int | None) -> list[str]:
        """Return a note on the rivals left out. Raise InputError if one has an equal claim."""
        if not (rivals := self.rivals()):
            return []
        took = quoted(self.best.name)
        left = " and ".join(quoted(column.name) for column in rivals[:3])
        for rival in rivals:
            if rival in self.candidates and self.tier(rival) == self.tier(self.best):
                raise InputError(f"{took} and {left} both fit the {self.field.name}", line=line)
        return [f"took {took} as the {self.field.name}, and left out {left}"]


def choices(
    header: Sequence[str], rows: Sequence[Sequence[str]], layout: Layout, most_rows: MostRows
) -> list[Choice]:
    """Return a choice for each field, given the first rows, which are as wide as the header."""
    columns = [Column(at, name, [row[at] for row in rows]) for at, name in enumerate(header)]
    return [Choice(field, columns, layout, most_rows) for field in layout.fields]
