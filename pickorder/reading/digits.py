"""Whole columns of numbers at once, with no Python work for each number."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Literal

DIGITS = b"0123456789"
TO_TABS = bytes.maketrans(b" \n", b"\t\t")
TO_VALUES = bytes.maketrans(b" " + DIGITS, bytes([0, *range(10)]))


class Irregular(Exception):
    """The text is not lines of numbers, each in its range, with single spaces between them."""


def read_columns(text: bytes, start: int, ranges: Sequence[range]) -> list[Sequence[int]]:
    """The columns of the lines from `start` on, much faster than by split() and int().

    Written backwards, a number begins with its units. expandtabs() puts each number on a tab
    stop, and then one slice holds the units of a whole column, the next its tens, and so on:

        "305 7\\n42 68\\n"  becomes  "86  24  7   503 "
    """
    cell = max(len(str(allowed[-1])) for allowed in ranges) + 1
    stride = cell * len(ranges)
    separators = b" " * (len(ranges) - 1) + b"\n"
    columns = [bytearray() for _ in ranges]
    for block in blocks(text, start):
        backwards = block.rstrip()[::-1] + b"\n"
        grid = backwards.translate(TO_TABS).expandtabs(cell)
        if backwards.translate(None, DIGITS) != separators * (len(grid) // stride):
            raise Irregular
        for index, allowed in enumerate(ranges):
            units, length = len(grid) - (index + 1) * cell, len(str(allowed[-1]))
            places = [grid[units + place :: -stride] for place in range(length + 1)]
            if len(grid) % stride or b" " in places[0] or not places.pop().isspace():
                raise Irregular
            columns[index] += add_up(places, allowed)
    return [memoryview(column).cast(lane(allowed)[0]) for column, allowed in zip(columns, ranges)]


def blocks(text: bytes, start: int = 0) -> Iterator[bytes]:
    """Runs of whole lines, small enough to stay in the processor's cache."""
    while start < len(text):
        end = text.find(b"\n", start + 65536) + 1 or len(text)
        yield text[start:end]
        start = end


def lane(allowed: range) -> tuple[Literal["B", "H", "I"], int]:
    """The type code and size of the smallest integer that holds these values below its top bit."""
    return ("B", 1) if allowed[-1] < 2**7 else ("H", 2) if allowed[-1] < 2**15 else ("I", 4)


def add_up(places: list[bytes], allowed: range) -> bytes:
    """Units + 10 * tens + ... for all rows together, in one big integer with a lane for each."""
    size = lane(allowed)[1]
    lanes, total = bytearray(size * len(places[0])), 0
    for digits in reversed(places):
        lanes[0 if sys.byteorder == "little" else size - 1 :: size] = digits.translate(TO_VALUES)
        total = total * 10 + int.from_bytes(lanes, sys.byteorder)
    if not all_within(allowed, total, places[-1]):
        raise Irregular
    return total.to_bytes(len(lanes), sys.byteorder)


def all_within(allowed: range, total: int, leading_digits: bytes) -> bool:
    """Whether every lane of `total` holds an allowed value."""
    # A larger leading digit could have overflowed into the next lane.
    if leading_digits.translate(None, b" " + DIGITS[: int(str(allowed[-1])[0]) + 1]):
        return False
    size = lane(allowed)[1]
    ones = int.from_bytes((1).to_bytes(size, "little") * len(leading_digits), "little")
    # A lane that starts with its top bit set loses it to a borrow just if it goes below 0.
    top_bits = ones << 8 * size - 1
    if allowed.start and (top_bits + total - ones * allowed.start) & top_bits != top_bits:
        return False
    return (top_bits + ones * allowed[-1] - total) & top_bits == top_bits
