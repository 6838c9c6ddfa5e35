"""Whole columns of numbers are parsed at once, with no Python work for each number."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Literal

    Ranges = Sequence[range | None]

DIGITS = b"0123456789"
TO_VALUES = bytes.maketrans(b" " + DIGITS, bytes([0, *range(10)]))


def scan_in_python(
    text: bytes, start: int, ranges: Ranges, most: int, separator: bytes, /
) -> tuple[list[bytearray], int]:
    """Return the columns of up to `most` regular lines from `start`, and the offset after them.

    A regular line has a cell for each range, and ends in LF or CRLF. A cell is a number in its
    range, no longer than the largest one, with any spaces around it. Unless spaces are the
    separator, a range may be None: that cell is passed over, if its quotes are in pairs.
    """
    wanted = [allowed for allowed in ranges if allowed]
    # A block of this size stays in the processor's cache.
    columns, size = [bytearray() for _ in wanted], 65536
    while stop := text.rfind(b"\n", start, start + size) + 1 or text.find(b"\n", start) + 1:
        block, rows = text[start:stop], text.count(b"\n", start, stop)
        cells = rows <= most and bare(block, rows, ranges, separator)
        if cells and (parts := read_block(cells, rows, wanted, separator)):
            for column, part in zip(columns, parts):
                column += part
            start, most = stop, most - rows
        elif rows == 1:
            break
        else:
            size = len(block) // 2  # Halving the block closes in on the irregular line.
    return columns, start


def bare(block: bytes, rows: int, ranges: Ranges, separator: bytes) -> bytes:
    """Return only the wanted cells, without spaces around them, or b"" if a line is irregular."""
    block, width = block.replace(b"\r\n", b"\n") if b"\r" in block else block, len(ranges)
    if None in ranges:
        marks = block.translate(None, bytes(range(256)).translate(None, separator + b'"\n'))
        if marks.replace(b'""', b"") != (separator * (width - 1) + b"\n") * rows:
            return b""
        cells = block[:-1].replace(b"\n", separator).split(separator)
        kept = [cells[at::width] for at in range(width) if ranges[at]]
        block, width = b"\n".join(map(separator.join, zip(*kept))) + b"\n", len(kept)
    marks = (separator * (width - 1) + b"\n") * rows
    if block.translate(None, DIGITS) == marks:
        return block
    while b"  " in block:
        block = block.replace(b"  ", b" ")
    for mark in {separator, b"\n"} - {b" "}:
        block = block.replace(b" " + mark, mark).replace(mark + b" ", mark).lstrip(b" ")
    return block if block.translate(None, DIGITS) == marks else b""


def read_block(block: bytes, rows: int, ranges: Sequence[range], separator: bytes) -> list[bytes]:
    """Return a block's columns, or none if a line is irregular, much faster than int() would.

    Written backwards, a number begins with its units. expandtabs() puts each number on a tab
    stop, and then one slice holds the units of a whole column, the next its tens, and so on:

        "305 7\\n42 68\\n"  becomes  "86  24  7   503 "
    """
    cell = max(len(str(allowed[-1])) for allowed in ranges) + 1
    stride, to_tabs = cell * len(ranges), bytes.maketrans(separator + b"\n", b"\t\t")
    grid = (block[-2::-1] + b"\n").translate(to_tabs).expandtabs(cell)
    columns = []
    for index, allowed in enumerate(ranges):
        units, length = len(grid) - (index + 1) * cell, len(str(allowed[-1]))
        places = [grid[units + place :: -stride] for place in range(length + 1)]
        if len(grid) != rows * stride or b" " in places[0] or not places.pop().isspace():
            return []
        columns.append(add_up(places, allowed))
    return columns if all(columns) else []


def lane(allowed: range) -> tuple[Literal["B", "H", "I"], int]:
    """Return the type code and size of the smallest integer that holds these below its top bit."""
    return ("B", 1) if allowed[-1] < 2**7 else ("H", 2) if allowed[-1] < 2**15 else ("I", 4)


def add_up(places: list[bytes], allowed: range) -> bytes:
    """Return a column's packed values from its digits, or b"" if one is out of range.

    Units + 10 * tens + ... are added up in one big integer, which has a lane for each row.
    """
    size, order, total = lane(allowed)[1], sys.byteorder, 0
    lanes = bytearray(size * len(places[0]))
    for digits in reversed(places):
        lanes[0 if order == "little" else size - 1 :: size] = digits.translate(TO_VALUES)
        total = total * 10 + int.from_bytes(lanes, order)
    ones = int.from_bytes((1).to_bytes(size, "little") * len(places[0]), "little")
    # A lane that starts with its top bit set loses it to a borrow just if it goes below 0.
    tops = ones << 8 * size - 1
    is_low = allowed.start and (tops + total - ones * allowed.start) & tops != tops
    is_high = (tops + ones * allowed[-1] - total) & tops != tops
    # A leading digit that is too large could have overflowed into the next lane.
    overflowed = places[-1].translate(None, b" " + DIGITS[: int(str(allowed[-1])[0]) + 1])
    return b"" if is_low or is_high or overflowed else total.to_bytes(len(lanes), order)


try:
    from pickorder.reading._digits import scan  # type: ignore[import, unused-ignore]
except ImportError:  # An uninstalled clone, or an install with no compiler, lacks the C.
    scan = scan_in_python


def read_columns(
    text: bytes, start: int, ranges: Ranges, most: int, separator: bytes = b" "
) -> tuple[list[memoryview], int]:
    found, stop = scan(text, start, list(ranges), most, separator)
    return [memoryview(c).cast(lane(r)[0]) for c, r in zip(found, filter(None, ranges))], stop
