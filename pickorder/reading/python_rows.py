"""The library's functions take any iterable of rows of integers, or a pandas DataFrame."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from operator import index
from typing import Any, SupportsIndex
from warnings import warn

from pickorder.errors import InputError
from pickorder.reading.layout import Layout, Table
from pickorder.wording import shortened


def read(rows: Iterable[Iterable[SupportsIndex]], layout: Layout) -> Table:
    rows = rows_of_frame(rows, layout) if hasattr(rows, "itertuples") else rows
    # A set has no order, which is fine unless positions are the labels.
    if not is_sequence(rows) and not (isinstance(rows, Set) and layout.key is not None):
        raise InputError(f"expected rows of integers, but found {type(rows).__name__}")
    values, most = list[int](), layout.count.allowed[-1]
    for count, row in enumerate(rows, 1):
        if count > most:
            raise layout.count.out_of_range(f"over {most}", row=count)
        values += integers(row, layout, count)
    return Table(layout, [values[at :: layout.width] for at in range(layout.width)]).checked()


def rows_of_frame(frame: Any, layout: Layout) -> Any:
    from pickorder.reading import column_names, summaries

    if column_names.is_known(str(frame.index.name), layout):
        frame = frame.reset_index(allow_duplicates=True)
    header, notes = [*map(str, frame)], list[str]()
    if not (absent := column_names.missing(header, layout)):
        sample = [
            [*map(str, row)] for row in frame.head(column_names.SAMPLE).itertuples(index=False)
        ]
        choices = column_names.choices(header, sample, layout, lambda: len(frame))
        wanted = [choice.best.at for choice in choices]
        notes += [note for choice in choices for note in choice.notes(line=None)]
    elif len(header) == layout.width:
        # Known names keep their columns, and the others go in order. In `a b c d`, b is not blue.
        named = [] if "".join(header).lower() in "abcdefghijklmnopqrstuvwxyz" else header
        known = [column_names.claims(field, named) for field in layout.fields]
        others = (at for at in range(layout.width) if at not in [min(k) for k in known if k])
        wanted = [min(k) if k else next(others) for k in known]
        notes += [f"took {[header[at] for at in wanted]} as {layout.header}"] if any(known) else []
    else:
        raise InputError(f"of {len(header)} columns, none is named for the {absent[0].name}")
    labels = [summaries.label_in(str(cell)) for row in frame.tail(1).itertuples() for cell in row]
    if any(label and label.is_a_sum() for label in labels):
        notes.append("took the last row as a row, not as a summary")
    if notes:
        warn("; ".join(notes), stacklevel=5)
    return frame.iloc[:, wanted].itertuples(index=False, name=None)


def is_sequence(thing: object) -> bool:
    """Return whether a thing yields values in order. A 0-dimensional NumPy array only claims to."""
    is_iterable = isinstance(thing, Iterable) and getattr(thing, "ndim", 1) > 0
    return is_iterable and not isinstance(thing, (str, bytes, bytearray, Mapping, Set))


def integers(row: Any, layout: Layout, number: int) -> list[int]:
    if not isinstance(row, (tuple, list)):
        found = "over 100" if is_sequence(row) else type(row).__name__
        # The row may be an endless iterator.
        if not is_sequence(row) or len(row := list(islice(row, 101))) > 100:
            raise InputError(f"expected {layout.width} integers, but found {found}", row=number)
    if len(row) != layout.width:
        raise layout.wrong_width(len(row), number)
    values: list[int] = []
    try:
        values += map(index, row)
    except TypeError:
        name, value = layout.fields[len(values)].name, shortened(repr(row[len(values)]))
        cause = f"{name} is {value}, but must be an integer"
        raise InputError(cause, row=number, field=name) from None
    return values
