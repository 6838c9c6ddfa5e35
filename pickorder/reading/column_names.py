"""Which column is which field, by the names in a header and a sample of the rows."""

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
SUREST = 0  # of a field's tiers of names

MostRows = Callable[[], int]  # in the whole table; it is seldom needed, and slow to count


def plain_name(cell: str) -> str:
    """`Korean Score (%)` and `korean_score` are both `korean`."""
    return without_units(cell[:100])


@lru_cache(maxsize=256)  # each name is held against every field
def without_units(name: str) -> str:
    return re.sub(UNITS, "", normalize("NFKC", name).casefold())


def claims(field: Field, header: Sequence[str]) -> dict[int, int]:
    """The columns that have a name of this field, each with that name's tier, surest first."""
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
    """Spaces also part `red angle` and `student number`, which each name one column."""
    joined = header[:1]
    for word in header[1:]:
        if joined[-1] != "#" and is_known(f"{joined[-1]} {word}", layout):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def counts_rows(cells: Sequence[str]) -> bool:
    """From 0 or from 1."""
    return numbers_in(cells) in ([*range(len(cells))], [*range(1, len(cells) + 1)])


def is_all_but_a_slip(valid: int, rows: int) -> bool:
    """One slip is let pass, so that it is reported on its line."""
    slips = 1 if rows > 2 else 0
    return valid >= rows - slips


class Column(NamedTuple):
    at: int
    name: str
    cells: list[str]  # of the first rows

    def is_counter(self) -> bool:
        """It is named as a mere count of the rows, and is one."""
        return plain_name(self.name) in COUNTERS and counts_rows(self.cells)


class Choice:
    """The column for one field."""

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
        """Those with numbers. A counter gives way to any that could name the rows."""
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
        """The other columns that the user may have meant."""
        rivals = [column for column in self.claimants if self.is_rival(column)]
        is_vague = self.tier(self.best) != SUREST
        if self.best.is_counter() or (is_vague and counts_rows(self.best.cells)):
            named = [column for column in self.columns if column.name]
            unknown = [column for column in named if not is_known(column.name, self.layout)]
            rivals += [column for column in unknown if self.could_be_key(column)]
        return [column for column in rivals if column.cells != self.best.cells]

    def is_rival(self, claimant: Column) -> bool:
        if not re.search("[0-9]", "".join(claimant.cells)):  # people's names, under `Student`
            return False
        # The surest name beside a count of the rows leaves no doubt.
        is_outranked = self.tier(self.best) == SUREST != self.tier(claimant)
        return not (is_outranked and counts_rows(claimant.cells))

    def notes(self, line: int | None) -> list[str]:
        """Raises InputError if a rival has an equal claim."""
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
    """For each field, by the first `rows`, which are as wide as the header."""
    columns = [Column(at, name, [row[at] for row in rows]) for at, name in enumerate(header)]
    return [Choice(field, columns, layout, most_rows) for field in layout.fields]
