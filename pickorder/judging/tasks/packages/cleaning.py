"""Text files without what Notepad, PowerShell or Git on Windows has added to them."""

import json
import os
from pathlib import Path

from pickorder.judging.system import scratch
from pickorder.judging.system.runs import opened
from pickorder.judging.tasks.input_files import GLANCE
from pickorder.judging.tasks.task import content_of

BYTE_ORDER_MARKS = (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")


def text_of(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), "replace")


def cleaned(content: bytes) -> bytes:
    unmarked = text_of(content).encode() if content.startswith(BYTE_ORDER_MARKS) else content
    return unmarked.replace(b"\r\n", b"\n")


def clean_file(file: Path, spare: Path) -> Path:
    """Itself, or else a copy at `spare`. Only its two ends are read to tell."""
    with opened(file) as stream:
        start = stream.read(GLANCE)
        stream.seek(max(0, stream.seek(0, os.SEEK_END) - GLANCE))
        if not (start.startswith(BYTE_ORDER_MARKS) or b"\r\n" in start + b" " + stream.read()):
            return file
    content = cleaned(content_of(file))
    with scratch.writing():
        spare.write_bytes(content)
    return spare
