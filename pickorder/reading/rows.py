"""The library's way in: any iterable of rows of integers."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from operator import index
from typing import SupportsIndex

from pickorder.errors import InputError
from pickorder.reading.layout import Field, Layout, Table
from pickorder.wording import shortened

# Each of these can be iterated, but does not give a row's values in their order.
NOT_ROWS = (str, bytes, bytearray, Mapping, Set)


def read(rows: Iterable[Iterable[SupportsIndex]], layout: Layout) -> Table:
    # A set has no order, which is fine unless positions are the labels.
    if not is_sequence(rows) and not (isinstance(rows, Set) and layout.key is not None):
        raise InputError(f"expected rows of integers, but found {type(rows).__name__}")
    values: list[int] = []
    count, most = 0, layout.count.allowed[-1]
    for count, row in enumerate(rows, 1):
        if count > most:
            raise layout.count.out_of_range(f"over {most}", row=count)
        values += integers(row, layout, count)
    if count not in layout.count.allowed:
        raise layout.count.out_of_range(count)

    columns = [values[i :: layout.width] for i in range(layout.width)]
    ranges = [field.range_for(count) for field in layout.fields]
    if any(min(c) not in allowed or max(c) not in allowed for c, allowed in zip(columns, ranges)):
        at = next(i for i, value in enumerate(values) if value not in ranges[i % layout.width])
        before, column = divmod(at, layout.width)
        # Python refuses to print an integer of thousands of digits.
        shown = values[at] if abs(values[at]) < 10**40 else "over 40 digits long"
        raise layout.fields[column].out_of_range(shown, count, row=before + 1)
    return Table(layout, columns)


def is_sequence(thing: object) -> bool:
    if isinstance(thing, NOT_ROWS):
        return False
    # A NumPy array of no dimensions claims to be iterable, and is not.
    return isinstance(thing, Iterable) and getattr(thing, "ndim", 1) > 0


def integers(row: Iterable[SupportsIndex], layout: Layout, number: int) -> list[int]:
    if not isinstance(row, (tuple, list)):
        if not is_sequence(row):
            cause = f"expected {layout.width} integers, but found {type(row).__name__}"
            raise InputError(cause, row=number)
        row = list(islice(row, 101))  # it may be endless
        if len(row) > 100:
            raise InputError(f"expected {layout.width} integers, but found over 100", row=number)
    if len(row) != layout.width:
        raise layout.wrong_width(len(row), row=number)
    try:
        return list(map(index, row))
    except TypeError:
        return [integer(value, field, number) for value, field in zip(row, layout.fields)]


def integer(value: SupportsIndex, field: Field, number: int) -> int:
    try:
        return index(value)
    except TypeError:
        cause = f"{field.name} is {shortened(repr(value))}, but must be an integer"
        raise InputError(cause, row=number, field=field.name) from None
