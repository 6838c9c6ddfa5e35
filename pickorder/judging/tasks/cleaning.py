"""These functions remove what Notepad, PowerShell, DOS or Git on Windows adds to text files."""

import os
import re
from functools import partial
from pathlib import Path

from pickorder.decoding import decoded
from pickorder.judging.system import scratch
from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.runs import open_bytes
from pickorder.judging.tasks.listing import head
from pickorder.judging.tasks.task import content_of

BYTE_ORDER_MARKS = (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")
DOS_END = b"\x1a"
LINE_END = re.compile(rb"\r(?<!\r\r)\r*\n")  # A file that was converted twice has \r\r\n.


def text_in(file: Path) -> str:
    """Return the file's text, or an empty string if there is no such file."""
    return (
        decoded(content_of(file)).read()
        if os.path.lexists(file) and not os.path.isdir(file)
        else ""
    )


def text_if_small(file: Path) -> str:
    return text_in(file) if file.is_file() and file.stat().st_size <= MEGABYTE else ""


def cleaned(content: bytes) -> bytes:
    if content.startswith(BYTE_ORDER_MARKS[1:]):
        content = decoded(content).read().encode()
    content = LINE_END.sub(b"\n", content.removeprefix(BYTE_ORDER_MARKS[0]))
    if b"\n" not in content:  # An old Mac ends its lines with \r alone.
        content = content.replace(b"\r", b"\n")
    ending = content.rstrip(b"\n")
    return ending.rstrip(DOS_END) if ending.endswith(DOS_END) else content


def clean_file(file: Path, spare: Path) -> Path:
    """Return the file itself if it is clean, or else a clean copy at `spare`."""
    if not may_be_unclean(file):
        return file
    content = content_of(file)
    if (clean := cleaned(content)) == content:
        return file
    return scratch.written(spare, clean)


def may_be_unclean(file: Path) -> bool:
    with open_bytes(file) as stream:
        pieces = iter(partial(stream.read, MEGABYTE), b"")
        has_sign = any(b"\r" in piece or DOS_END in piece for piece in pieces)
    return has_sign or head(file).startswith(BYTE_ORDER_MARKS)
