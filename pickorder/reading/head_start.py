"""Lets a slow reader take the clean beginning of a long input in bulk.

Otherwise a fault in the last of millions of rows would take half a minute to find.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence

from pickorder.reading.digits import Irregular, blocks, read_columns


def take_clean_blocks(
    text: bytes,
    start: int,
    ranges: Sequence[range],
    columns: list[array[int]],
    most: int,
    suits: Callable[[bytes], bool] = bool,
) -> int:
    """Add up to `most` rows to the columns, one from each line. Returns the offset to go on at.

    The last block is always left, because the end of an input has rules of its own.
    """
    for block in blocks(text, start):
        rows = block.count(b"\n")
        if start + len(block) == len(text) or len(columns[0]) + rows > most:
            break
        if len(block) > 2**17 or not suits(block):  # a block that long ends in no ordinary row
            break
        try:
            parts = read_columns(block, 0, ranges)
        except Irregular:
            break
        if len(parts[0]) != rows:
            break
        for column, part in zip(columns, parts):
            column.extend(part)
        start += len(block)
    return start
