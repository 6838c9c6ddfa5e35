"""Paths for the tools on Windows that take only the letters of one code page.

MinGW is one. Most disks keep a second name such as 3F2A~1 for each file, and that is used. It has
only letters of the system's code page.
"""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

LONGEST_PATH = 32768


def plain(path: Path) -> Path:
    """A full path, with the short name for each part that is not in ASCII and has one."""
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
            for encoding in "utf-8", "mbcs":  # GCC from 13 on, and before
                short = str(plain(path)).encode(encoding, "replace")
                printed = printed.replace(short, os.fsencode(path))
    return printed
