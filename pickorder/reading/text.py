"""The bytes of a table become plain text here, however the file was saved."""

import io
import re

from pickorder.decoding import decoded

# NFKC is not used, because it would turn a footnote mark, as in 10², into a digit.
LOOK_ALIKES = {
    **{ord(plain) + 0xFEE0: plain for plain in "0123456789+-."},  # full-width forms
    **dict.fromkeys([0xFEFF, 0x2060, *range(0x200B, 0x2010), *range(0x202A, 0x202F)], ""),
    0x2212: "-",
    # These bytes were not UTF-8. From A0, the no-break space, Western code pages follow Unicode.
    **{0xDC00 + byte: chr(byte if byte >= 0xA0 else 0xFFFD) for byte in range(0x80, 0x100)},
}


def text_lines(data: bytes) -> "io.TextIOWrapper[io.BytesIO]":
    """Return a table's lines, each ending in LF. Bytes that are not UTF-8 are kept for `plain`."""
    data = data.removesuffix(b"\x1a") if len(data) % 2 else data  # DOS ends UTF-16 with it too.
    lines = decoded(data, newline=None)
    if lines.encoding.startswith("utf-8"):
        lines.reconfigure(errors="surrogateescape")
    return lines


def plain(line: str) -> str:
    if re.search("[\udc80-\udcff]", line):
        # Korean Excel saves in this code page. Any other agrees with it on ASCII, if not on names.
        line = line.encode(errors="surrogateescape").decode("euc-kr", "surrogateescape")
    if "," not in line:  # Beside real commas, a full-width one is part of somebody's text.
        line = line.replace("\N{FULLWIDTH COMMA}", ",")
    return line.translate(LOOK_ALIKES)
