"""What is kept between runs to save time. Whatever goes wrong here counts as a miss."""

import hashlib
import marshal
import os
import shutil
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from pickorder.judging.limits import MEGABYTE

LARGEST = 512 * MEGABYTE
LEFT_FREE = 100 * MEGABYTE  # the runs need the disk more than the cache does
BLOCK = 4096  # bytes that even the smallest file takes
FORMAT = 2


class Cache:
    """A file for each entry, with a checksum, and renamed into place: judges need no lock."""

    def __init__(self) -> None:
        self.folder: Path | None = None
        self.has_grown = False
        with suppress(OSError, RuntimeError):  # as for a user without a home
            folder = user_cache_path("pickorder", appauthor=False)
            if folder.is_absolute():
                folder.mkdir(0o700, parents=True, exist_ok=True)
                self.folder = folder

    def has_room(self) -> bool:
        with suppress(OSError):
            if self.folder and os.access(self.folder, os.W_OK):
                return shutil.disk_usage(self.folder).free > LEFT_FREE
        return False

    def get(self, key: object) -> Any:
        """None for a miss."""
        if self.folder is None:
            return None
        path = self.folder / name_of(key)
        with suppress(OSError, ValueError, EOFError):
            entry = memoryview(path.read_bytes())
            if entry[:4] == checksum(path.name, entry[4:]):
                with suppress(OSError):
                    os.utime(path)
                return marshal.loads(entry[4:])
        return None

    def put(self, key: object, value: Any) -> None:
        if self.folder is None or not self.has_room():
            return
        name, content = name_of(key), marshal.dumps(value)
        self.has_grown = True
        with suppress(OSError):
            descriptor, draft = tempfile.mkstemp(dir=self.folder)
            try:
                with open(descriptor, "wb") as file:
                    file.writelines([checksum(name, content), content])
                os.replace(draft, self.folder / name)
            finally:
                Path(draft).unlink(missing_ok=True)

    def drop(self, key: object) -> None:
        if self.folder:
            with suppress(OSError):
                (self.folder / name_of(key)).unlink()

    def close(self) -> None:
        """Remove the entries that have gone unused for longest, until the rest fit."""
        if self.folder is None or not self.has_grown:
            return
        entries, room = [], LARGEST
        with suppress(OSError):
            for path in self.folder.iterdir():
                with suppress(OSError):  # another judge may be at it too
                    entries.append((path.lstat(), path))
        for stat, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            room -= stat.st_size + BLOCK
            if room < 0:
                with suppress(OSError):
                    path.unlink()


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def name_of(key: object) -> str:
    return digest(ascii((FORMAT, key)).encode())


def checksum(name: str, content: bytes | memoryview) -> bytes:
    return zlib.crc32(content, zlib.crc32(name.encode())).to_bytes(4, "big")
