"""From the bytes of a file, however it was saved, to its lines of text."""

import codecs
from collections.abc import Iterator
from contextlib import suppress

from pickorder.errors import InputError
from pickorder.reading.digits import blocks

Line = tuple[int, str]  # its number from 1, and its text

SIGNATURES = {
    b"PK\x03\x04": "a workbook (.xlsx or .ods) or another zip archive",
    b"\xd0\xcf\x11\xe0": "a workbook (.xls) or another Office document",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a rich text document",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
CONTROLS = bytes([*range(9), *range(14, 26)])  # one in 12 of random bytes, and none of a text
# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Not NFKC, which would turn a footnote mark, as in 10², into a digit.
LOOK_ALIKES = {
    **{ord(plain) + 0xFEE0: plain for plain in "0123456789+-."},  # full-width forms
    **dict.fromkeys([0xFEFF, 0x2060, *range(0x200B, 0x2010), *range(0x202A, 0x202F)], ""),
    0x2212: "-",
}


def plain_text(data: bytes) -> bytes:
    """The same text with LF line ends, in an encoding that agrees with ASCII.

    It stays bytes because one emoji would make a str of the whole input four times as large.
    """
    for signature, kind in SIGNATURES.items():
        if data.startswith(signature):
            raise not_text(kind)
    if encoding := wide_encoding(data):
        if len(data) % 2:  # DOS adds its one-byte end-of-file mark to any encoding
            data = data.removesuffix(b"\x1a")
        pieces = (data[at : at + 2**20] for at in range(0, len(data), 2**20))
        data = b"".join(piece.encode() for piece in codecs.iterdecode(pieces, encoding, "replace"))
    start = data[:4096]
    if b"\0" in data or len(start) - len(start.translate(None, CONTROLS)) > 4 + len(start) // 25:
        raise not_text("a binary file")
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.rstrip(b"\x1a \t\n") if b"\x1a" in data[-16:] else data  # DOS's end-of-file mark


def plain_output(data: bytes) -> bytes:
    """A program's output without what saving it has added: PowerShell's `>` writes UTF-16."""
    if is_marked_or_wide(data):
        with suppress(InputError):  # not text after all, which is a wrong answer like any other
            return plain_text(data)
    return data


def not_text(kind: str) -> InputError:
    return InputError(f"this is {kind}, not plain text; save it as CSV")


def is_marked_or_wide(data: bytes) -> bool:
    return data.startswith(codecs.BOM_UTF8) or wide_encoding(data) is not None


def wide_encoding(data: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in its digits and spaces: every other byte is zero.
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if abs(even - odd) > len(data[:4096]) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def lines(text: bytes, start: int = 0) -> Iterator[Line]:
    """The lines from offset `start` that are not blank, with look-alikes of digits replaced."""
    first = 1 + text.count(b"\n", 0, start)
    for block in blocks(text, start):
        if block.strip(b" \t\n,;\xc2\xa0"):  # or a flood of empty rows would take minutes
            for number, raw in enumerate(block.split(b"\n"), first):
                line = raw.decode() if raw.isascii() else decode(raw)
                if line and not line.isspace():
                    yield number, line
        first += block.count(b"\n")


def decode(raw: bytes) -> str:
    # Legacy code pages agree on digits, separators and quotes, so a wrong guess only garbles names.
    # The Korean one is tried because a header may name the subjects in it.
    for encoding, errors in [("utf-8", "strict"), ("euc-kr", "strict"), ("cp1252", "replace")]:
        with suppress(UnicodeDecodeError):
            line = raw.decode(encoding, errors)
            break
    if "," not in line:  # beside real commas, a full-width one is part of somebody's text
        line = line.replace("\N{FULLWIDTH COMMA}", ",")
    return line.translate(LOOK_ALIKES)
