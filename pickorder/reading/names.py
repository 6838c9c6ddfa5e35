"""Which column is which field, by the names in a header and a sample of the rows."""

import re
from unicodedata import normalize

from pickorder.errors import InputError
from pickorder.reading.cells import NUMBER
from pickorder.reading.layout import Field, Layout
from pickorder.wording import quoted

SAMPLE = 100  # rows
UNITS = r"^#(?=\s*\w)|\(.*?\)|\[.*?\]|scores?|marks?|points?|angle|degrees?|deg\b|점수|[^\w#]|_"
COUNTERS = {"no", "nr", "num", "#", "x", "번호"}  # what a column that only counts rows is called


def plain_name(cell: str) -> str:
    """`Korean Score (%)` and `korean_score` are both `korean`."""
    return re.sub(UNITS, "", normalize("NFKC", cell[:100]).casefold())


def claims(field: Field, header: list[str]) -> dict[int, int]:
    """The columns that have a name of this field, each with how vague it is, surest first."""
    names, tiers = list(enumerate(map(plain_name, header))), enumerate(field.headers)
    return {at: tier for tier, known in tiers for at, name in names if name in known.split()}


def missing(header: list[str], layout: Layout) -> list[Field]:
    return [field for field in layout.fields if not claims(field, header)]


def is_known(name: str, layout: Layout) -> bool:
    return len(missing([name], layout)) < layout.width


def numbers_in(column: list[str]) -> list[float]:
    return [float(cell.replace(",", ".")) for cell in column if NUMBER.fullmatch(cell)]


def counts_rows(column: list[str]) -> bool:
    return numbers_in(column) in ([*range(len(column))], [*range(1, len(column) + 1)])


def could_be_key(column: list[str], allowed: range) -> bool:
    """One slip is let pass, so that it is reported on its line."""
    fitting = {n for n in numbers_in(column) if n.is_integer() and int(n) in allowed}
    return len(fitting) >= len(column) - (len(column) > 2) and not counts_rows(column)


def positions(
    header: list[str], head: list[list[str]], rows: int, layout: Layout, notes: list[str], line: int
) -> list[int]:
    """Each field's column, by the `head` of that many rows. `notes` gets any doubtful choice."""
    columns, chosen = [[row[at] for row in head] for at in range(len(header))], []
    counting = [at for at, column in enumerate(columns) if counts_rows(column)]
    counters = [at for at in counting if plain_name(header[at]) in COUNTERS]
    unknown = [at for at, name in enumerate(header) if name and not is_known(name, layout)]
    for field in layout.fields:
        tiers, allowed = claims(field, header), field.range_for(rows)
        named = [at for at in tiers if numbers_in(columns[at])] or list(tiers)[:1]
        if min(named, key=lambda at: (tiers[at], at not in counters)) in counters:
            named = [at for at in named if could_be_key(columns[at], allowed)] or named
        # The surest name beside a count of the rows leaves no doubt, and nor do people's names.
        best, rivals = named[0], [at for at in tiers if re.search("[0-9]", "".join(columns[at]))]
        rivals = [at for at in rivals if at not in counting or tiers[best] or not tiers[at]]
        if best in counters or (best in counting and tiers[best]):
            rivals += [at for at in unknown if could_be_key(columns[at], allowed)]
        if rivals := [at for at in rivals if columns[at] != columns[best]]:
            took, left = quoted(header[best]), " and ".join(quoted(header[at]) for at in rivals[:3])
            if any(at in named and tiers[at] == tiers[best] for at in rivals):
                raise InputError(f"{took} and {left} both fit the {field.name}", line=line or None)
            notes.append(f"took {took} as the {field.name}, and left out {left}")
        chosen.append(best)
    return chosen
