"""From the bytes of a file, however it was saved, to its lines of text."""

import io
import re
from collections.abc import Callable, Iterator
from json import detect_encoding

from pickorder.errors import InputError

Line = tuple[int, str]  # its number from 1, and its text, which is not blank
Lines = Iterator[Line]

# Not NFKC, which would turn a footnote mark, as in 10², into a digit.
LOOK_ALIKES = {
    **{ord(plain) + 0xFEE0: plain for plain in "0123456789+-."},  # full-width forms
    **dict.fromkeys([0xFEFF, 0x2060, *range(0x200B, 0x2010), *range(0x202A, 0x202F)], ""),
    0x2212: "-",
    # Bytes that were no text. From A0, the no-break space, Western code pages follow Unicode.
    **{0xDC00 + byte: chr(byte if byte >= 0xA0 else 0xFFFD) for byte in range(0x80, 0x100)},
}


def decoded(data: bytes) -> "io.TextIOWrapper[io.BytesIO]":
    """With LF for every line end. A stream, as one emoji makes a whole str four times as large."""
    encoding = detect_encoding(data)
    # With no byte order mark, that goes by the first letter, and a Korean one misleads it.
    lead = data[0:4096:2].count(0) - data[1:4096:2].count(0)
    if encoding in ("utf-8", "utf-16-le", "utf-16-be") and abs(lead) > len(data[:4096]) // 8:
        encoding = "utf-16-be" if lead > 0 else "utf-16-le"
    data = data.removesuffix(b"\x1a") if len(data) % 2 else data  # DOS ends UTF-16 with it too
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors)


def plain(line: str) -> str:
    if re.search("[\udc80-\udcff]", line):
        # Korean Excel saves in this code page. Any other agrees with it on ASCII, if not on names.
        line = line.encode(errors="surrogateescape").decode("euc-kr", "surrogateescape")
    if "," not in line:  # beside real commas, a full-width one is part of somebody's text
        line = line.replace("\N{FULLWIDTH COMMA}", ",")
    return line.translate(LOOK_ALIKES)


class Text:
    """What follows the `number` lines that end at byte `start`, read a block at a time."""

    def __init__(self, data: bytes, start: int = 0, number: int = 0) -> None:
        self.stream, self.number = decoded(data), number
        self.stream.buffer.seek(start)

    def lines(self) -> Lines:
        while block := (self.stream.read(65536) + self.stream.readline()).replace("\x1a", " "):
            if "\0" in block or re.search("[\x01-\x08\x0e-\x19]", block[:8]):
                raise InputError("this is not plain text; if it is a workbook, save it as CSV")
            self.block, self.at, self.fresh = block.removesuffix("\n") + "\n", 0, True
            if not block.lstrip(" \t\n,;\xa0"):  # a flood of empty rows would take minutes
                self.block, self.number = "", self.number + block.count("\n")
            while end := self.block.find("\n", self.at) + 1:
                line, self.at, self.number = self.block[self.at : end - 1], end, self.number + 1
                if (line := line if line.isascii() else plain(line)).strip():
                    yield self.number, line

    def offer(self, take: Callable[[str, int], int], below: int) -> None:
        """Once in a block, hand over the lines `below` one. `take` counts the letters it reads."""
        if self.fresh and below == self.number:  # or something has read ahead
            end, self.fresh = self.at + take(self.block[self.at :], self.number), False
            self.at, self.number = end, self.number + self.block.count("\n", self.at, end)
