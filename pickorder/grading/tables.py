"""The rows as lines to read, as CSV and as JSON."""

import csv
import io
import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from rich.cells import cell_len

from pickorder.grading.rows import NO_VERDICT, Row
from pickorder.judging.reports.text import Line
from pickorder.wording import counted, printable

FIGURES = 2  # the last columns before the reason
STYLES = {"AC": "green", "TLE": "yellow", "MLE": "yellow", "PE": "magenta", NO_VERDICT: "magenta"}
# Where a cell would begin as a formula. In some countries, Excel splits a line at its semicolons.
FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')
# Python calls these unprintable, but names have them: Persian ones the joiners, and Japanese ones
# a wide space, or a character of private use or newer than Python.
JOINERS, IN_NAMES = "\u200c\u200d\u200e\u200f\u180e", ("Zs", "Co", "Cn")

Cell = str | float | None


def keys(groups: Sequence[str]) -> list[str]:
    return ["program", "language", "verdict", *groups, "cpu_seconds", "peak_megabytes", "reason"]


def values(row: Row) -> list[Cell]:
    figures = [row.seconds and round(row.seconds, 3), row.megabytes and round(row.megabytes, 1)]
    return [row.program, row.language, row.verdict, *row.groups.values(), *figures, row.reason]


def as_json(rows: Sequence[Row]) -> str:
    return "".join(json_line(keys(list(row.groups)), values(row), row.saved) for row in rows)


def json_line(names: Sequence[str], cells: Sequence[Cell], saved: Sequence[str]) -> str:
    return json.dumps({**dict(zip(names, cells)), "saved": saved}) + "\n"


def readable(text: str) -> str:
    """A Mac stores a Korean name letter by letter, and Windows shows it so."""
    return "".join(
        c if c in JOINERS or unicodedata.category(c) in IN_NAMES else printable(c)
        for c in unicodedata.normalize("NFC", text)
    )


def as_csv(rows: Sequence[Row], groups: Sequence[str]) -> bytes:
    return csv_of([keys(groups), *map(values, rows)])


def csv_of(table: Sequence[Sequence[Cell]]) -> bytes:
    """Without a byte order mark, Excel reads it in the local code page."""
    writer = csv.writer(text := io.StringIO())
    for cells in table:
        writer.writerow(FORMULA.sub("'", readable(c)) if isinstance(c, str) else c for c in cells)
    return text.getvalue().encode("utf-8-sig")


def lines(
    rows: Sequence[Row], groups: Sequence[str], total: int, is_narrow: bool
) -> Iterator[Line]:
    """On a narrow screen, each reason has a line of its own, and shared folders are left out."""
    folders = zip(*(row.program.split(os.sep)[:-1] for row in rows))
    shared = takewhile(lambda names: is_narrow and len(set(names)) == 1, folders)
    left_out = sum(len(names[0] + os.sep) for names in shared)
    names = [(is_narrow and group.partition("/")[2]) or group for group in groups]
    titles = ["program", "language", "verdict", *map(readable, names), "s", "MB"]
    heading, *body = aligned([titles, *(cells_of(row, left_out) for row in rows)], FIGURES)
    yield heading + ("" if is_narrow else "  reason"), "bold"
    for row, line in zip(rows, body):
        reason = "" if is_narrow else row.reason
        yield f"{line}  {reason}".rstrip(), STYLES.get(row.verdict, "red")
        if is_narrow and row.reason:
            yield f"    {row.reason}", ""
    counts = tally(row.verdict for row in rows)
    part = f"{len(rows)} of " * (len(rows) < total)
    yield f"{part}{counted(total, 'program')}{counts and ': '}{counts}", "bold"


def aligned(table: Sequence[Sequence[str]], figures: int) -> Iterator[str]:
    """So many of the last columns are set to the right."""
    widths = [max(map(cell_len, column)) for column in zip(*table)]
    for cells in table:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(cells, widths)]
        yield "  ".join(
            gap + cell if at >= len(cells) - figures else cell + gap
            for at, (cell, gap) in enumerate(zip(cells, gaps))
        )


def tally(verdicts: Iterable[str]) -> str:
    return ", ".join(f"{count} {verdict}" for verdict, count in Counter(verdicts).most_common())


def cells_of(row: Row, left_out: int) -> list[str]:
    seconds = "-" if row.seconds is None else f"{row.seconds:.2f}"
    megabytes = f"{row.megabytes:.0f}" if row.megabytes else "-"
    groups = [verdict or "-" for verdict in row.groups.values()]
    language = (row.language or "-").partition(" (")[0]
    return [readable(row.program[left_out:]), language, row.verdict, *groups, seconds, megabytes]
