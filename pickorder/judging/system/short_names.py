"""Paths in plain ASCII, for the tools on Windows that take only the letters of one code page.

MinGW is one. Most disks keep a second name such as 3F2A~1 for each file, and that is used.
"""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

LONGEST_PATH = 32768


def plain(path: Path) -> Path:
    """The same full path, as far as it has no such name, and on any other system."""
    if sys.platform == "win32" and not str(path).isascii() and path.name:
        import ctypes

        short = ctypes.create_unicode_buffer(LONGEST_PATH)
        if not path.name.isascii():
            ctypes.windll.kernel32.GetShortPathNameW(str(path), short, LONGEST_PATH)
        return plain(path.parent) / (Path(short.value).name or path.name)
    return path


def spelled_out(printed: bytes, paths: Iterable[Path]) -> bytes:
    """What such a tool has printed, with the usual names of these paths, in UTF-8."""
    for path in paths:
        if sys.platform == "win32" and not str(path).isascii():
            printed = printed.replace(str(plain(path)).encode("mbcs", "replace"), os.fsencode(path))
    return printed
