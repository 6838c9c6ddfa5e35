"""Short names make paths usable by Windows tools that know only one code page.

MinGW is such a tool. Most disks keep a second name such as 3F2A~1 for each file, which has only
characters of the system's code page.
"""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

LONGEST_PATH = 32768


def plain(path: Path) -> Path:
    """Return an absolute path with each non-ASCII part replaced by its short name, if any."""
    if sys.platform == "win32" and not str(path).isascii() and path.name:
        import ctypes

        short = ctypes.create_unicode_buffer(LONGEST_PATH)
        if not path.name.isascii():
            ctypes.windll.kernel32.GetShortPathNameW(str(path), short, LONGEST_PATH)
        return plain(path.parent) / (Path(short.value).name or path.name)
    return path


def spelled_out(printed: bytes, paths: Iterable[Path]) -> bytes:
    """Return a tool's output with the usual names of these paths restored, in UTF-8."""
    for path in paths:
        if sys.platform == "win32" and not str(path).isascii():
            # GCC prints UTF-8 from version 13 on, and the system's code page before that.
            for encoding in "utf-8", "mbcs":
                short = str(plain(path)).encode(encoding, "replace")
                printed = printed.replace(short, os.fsencode(path))
    return printed
