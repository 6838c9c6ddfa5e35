"""From the bytes of a file, however it was saved, to its text."""

import io
import re
from json import detect_encoding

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
