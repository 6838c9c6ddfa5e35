"""A file's lines are numbered here, and decoded a block at a time."""

import re
from typing import NamedTuple

from pickorder.errors import InputError
from pickorder.reading.text import plain, text_lines

BLOCK = 65536  # characters


class Line(NamedTuple):
    number: int  # from 1
    text: str


class Lines:
    """This iterator yields the lines that are not blank, from the one numbered `first`."""

    def __init__(self, data: bytes, first: int = 1) -> None:
        self.stream, self.first = text_lines(data), first
        self.number = 0  # This is the number of the last line that has been passed.
        self.block, self.at = "", 0
        self.is_fresh = False  # A block is fresh until it has been lent.

    def resume(self, byte: int, number: int) -> None:
        """Go on below line `number`, which ends at that byte. Call this before reading any line."""
        self.stream.buffer.seek(byte)
        self.number = number

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> Line:
        while True:
            while self.at == len(self.block):
                self.read_block()
            end = self.block.index("\n", self.at)
            text = self.block[self.at : end]
            self.at, self.number = end + 1, self.number + 1
            if self.number < self.first:
                continue
            if not text.isascii():
                text = plain(text)
            if text.strip():
                return Line(self.number, text)

    def read_block(self) -> None:
        block = (self.stream.read(BLOCK) + self.stream.readline()).replace("\x1a", " ")
        if not block:
            raise StopIteration
        if "\0" in block or re.search("[\x01-\x08\x0e-\x19]", block[:8]):
            raise InputError("this is not plain text; save a workbook as CSV, and UTF-16 as UTF-8")
        self.block = block if block.endswith("\n") else block + "\n"
        self.at, self.is_fresh = 0, True
        # A flood of empty rows would take minutes line by line.
        if not block.lstrip(" \t\n,;\xa0"):
            self.skip(self.block.count("\n"), len(self.block))

    def lend_block(self) -> str:
        """Return the rest of the block, but only once, as trying it at every line is too slow."""
        rest = self.block[self.at :] if self.is_fresh else ""
        self.is_fresh = False
        return rest

    def skip(self, lines: int, letters: int) -> None:
        """Skip this many lines of the block, which together have `letters` characters."""
        self.number += lines
        self.at += letters
