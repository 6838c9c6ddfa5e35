"""These functions list and measure a folder while a program may be changing it."""

from __future__ import annotations

import os
import stat
from contextlib import suppress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

BLOCK = 4096  # bytes that even the smallest file takes


def entries(*folders: bytes) -> Iterator[tuple[bytes, os.stat_result]]:
    """Yield the path and status of each entry at any depth, without following links."""
    waiting = list(folders)
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as listing:
            for entry in listing:
                with suppress(OSError):
                    # Windows' listing gives a stale size for a file that is open.
                    facts = os.lstat(entry.path)
                    if stat.S_ISDIR(facts.st_mode):
                        waiting.append(entry.path)
                    yield entry.path, facts


def are_filled(folders: list[bytes], room: int) -> bool:
    for _, facts in entries(*folders):
        room -= max(facts.st_size, BLOCK)
        if room < 0:
            return True
    return False
