"""Valid tables as `csv.writer` and pandas write them: none gives other rows in silence."""

import csv
import io
from random import Random
from typing import NamedTuple

import pandas
import pytest
from support import NAMES, rows_in

from pickorder import InputError, problems

pytestmark = pytest.mark.usefixtures("scan")
REMARKS = [
    "ok",
    "Ann Lee",
    "calm, kind; tidy|keen\ttoo",
    'a "B"',
    "late\n",
    "one\n\ntwo, 3\r\n",
    "Max",
]
SEEDS = 150
QUOTINGS = [csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC, csv.QUOTE_ALL]


class Style(NamedTuple):
    separator: str
    quoting: int
    line_end: str
    labels: list | None
    has_cell_for_labels: bool  # in the header


def some_table(dice, problem):
    """The clean rows, and a frame of them in any order of columns, with up to two more."""
    generators, count = problem.generators(), dice.choice([4, 5, 12, 120])
    rows = generators.rows(dice.choice(list(generators.shapes)), count, dice.randrange(99))
    unit = dice.choice(["", "", "\n(full)"])
    columns = [(name + unit, values) for name, values in zip(problem.layout.header, zip(*rows))]
    if dice.random() < 0.5:
        dice.shuffle(columns)
    for name in ["remark", "group"][: dice.randrange(3)]:
        texts, share = dice.choice([REMARKS, [15, 16, 17]]), dice.choice([0, 0.3, 1])
        cells = [dice.choice(texts) if dice.random() < share else "" for _ in rows]
        columns.insert(dice.choice([len(columns), dice.randrange(len(columns))]), (name, cells))
    return rows, pandas.DataFrame(dict(columns), dtype=object)


def some_style(dice, count):
    counting = [list(range(count)), [str(at) for at in range(1, count + 1)]]
    others = [dice.sample(range(count), count), [f"row{at}" for at in range(count)]]
    return Style(
        dice.choice(",;\t| "),
        dice.choice(QUOTINGS),
        dice.choice(["\n", "\r\n", "\r"]),
        dice.choice([None, None, *counting, *others]),
        dice.random() < 0.5,
    )


def by_csv_writer(frame, style):
    header, rows = list(frame), frame.values.tolist()
    if style.labels:
        header = [""] * style.has_cell_for_labels + header
        rows = [[label, *row] for label, row in zip(style.labels, rows)]
    text = io.StringIO(newline="")
    options = {"quoting": style.quoting, "lineterminator": style.line_end}
    csv.writer(text, delimiter=style.separator, **options).writerows([header, *rows])
    return text.getvalue()


def by_pandas(frame, style):
    return (frame.set_axis(style.labels) if style.labels else frame).to_csv(
        sep=style.separator,
        quoting=style.quoting,
        lineterminator=style.line_end,
        index=bool(style.labels),
        index_label=None if style.has_cell_for_labels else False,
    )


def is_listed_in_the_docs(frame, style):
    """As a form that is read. The others may be refused."""
    texts = [cell for cell in [*frame, *frame.values.flat] if isinstance(cell, str)]
    if style.quoting == csv.QUOTE_MINIMAL:
        # Before 3.13, Python leaves a line break bare unless it is in the line end that it writes.
        if style.line_end == "\r" and any("\n" in text for text in texts):
            return False
        if style.separator == " " and "" in texts:
            return False
    return not has_unmarked_labels(style)


def has_unmarked_labels(style):
    """Nothing in the header stands for them, and they do not count the rows."""
    labels = style.labels
    counts = labels and (labels == list(range(len(labels))) or labels[0] == "1")
    is_unnamed = not style.has_cell_for_labels or style.separator == " "
    return bool(labels) and is_unnamed and not counts


@pytest.mark.parametrize("write", [by_csv_writer, by_pandas])
@pytest.mark.parametrize("name", NAMES)
def test_a_written_table_reads_back(name, write):
    problem, read_back = problems.find(name), 0
    for seed in range(SEEDS):
        dice = Random(f"{name} {write.__name__} {seed}")
        rows, frame = some_table(dice, problem)
        style = some_style(dice, len(rows))
        text = write(frame, style)
        try:
            table = problem.read(text.encode())
        except InputError as error:
            assert not is_listed_in_the_docs(frame, style), (error, text)
            continue
        # These very bytes may also be another valid table, with a separator behind each row.
        is_ambiguous = has_unmarked_labels(style) and "not as a label" in "".join(table.notes)
        assert rows_in(table) == rows or is_ambiguous, text
        read_back += rows_in(table) == rows
    assert read_back > 0.7 * SEEDS
