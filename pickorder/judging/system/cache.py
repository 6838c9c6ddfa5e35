"""The cache keeps values between runs to save time. Any failure in it counts as a miss."""

import hashlib
import marshal
import os
import shutil
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

from pickorder.judging.system import scratch
from pickorder.judging.system.fillers import Fillers
from pickorder.judging.system.launcher.folders import BLOCK
from pickorder.judging.system.machine import MEGABYTE
from pickorder.walking import walk

LARGEST = 512 * MEGABYTE
LEFT_FREE = 100 * MEGABYTE  # The runs need the disk more than the cache does.
FORMAT = 3
CODE = (".py", ".c", ".js", ".cjs", ".css", ".html")

Value = TypeVar("Value")


class Cache:
    """Each entry is a checksummed file that is renamed into place, so processes need no lock."""

    def __init__(self, folder: Path, fillers: Fillers | None = None) -> None:
        self.folder = folder
        self.fillers = fillers  # Without them, nothing is made ahead of its use.
        self.has_grown = False
        self.locks: dict[str, threading.Lock] = {}

    def once(self, key: object, make: Callable[[], Value]) -> Value:
        """Return the entry, making it on a miss. Other threads that want it wait meanwhile."""
        with self.lock_for(key):
            value: Value | None = self.get(key)
            if value is None:
                self.put(key, value := make())
            return value

    def lock_for(self, key: object) -> threading.Lock:
        return self.locks.setdefault(digest_of_key(key), threading.Lock())

    def get(self, key: object) -> Any:
        """Return the cached value, or None on a miss."""
        path = self.folder / digest_of_key(key)
        with suppress(OSError, ValueError, EOFError):
            entry = memoryview(path.read_bytes())
            if entry[:4] == checksum(path.name, entry[4:]):
                with suppress(OSError):
                    os.utime(path)
                return marshal.loads(entry[4:])
        return None

    def put(self, key: object, value: Any) -> None:
        if not has_room(self.folder):
            return
        name, content = digest_of_key(key), marshal.dumps(value)
        self.has_grown = True
        with suppress(OSError):
            # The name is chosen here, because mkstemp may hang where Windows denies access.
            draft = self.folder / os.urandom(8).hex()
            try:
                with open(draft, "xb", opener=partial(os.open, mode=0o600)) as file:
                    file.writelines([checksum(name, content), content])
                draft.replace(self.folder / name)
            finally:
                draft.unlink(missing_ok=True)

    def drop(self, key: object) -> None:
        with suppress(OSError):
            (self.folder / digest_of_key(key)).unlink()

    def close(self) -> None:
        if self.fillers:
            self.fillers.start()
        self.trim()

    def trim(self) -> None:
        """Remove the entries that have gone unused for longest, until the rest fit."""
        if not self.has_grown:
            return
        entries, room = [], LARGEST
        with suppress(OSError):
            for path in self.folder.iterdir():
                with suppress(OSError):  # Another judge may be removing entries too.
                    entries.append((path.lstat(), path))
        for stat, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            room -= stat.st_size + BLOCK
            if room < 0:
                with suppress(OSError):
                    path.unlink()


@contextmanager
def open_cache(part: str = "", fillers: Fillers | None = None) -> Iterator[Cache]:
    """Open the user's cache, or a temporary one if that is unusable.

    With a temporary one, each test case is still generated only once for a whole class. A named
    part has a size limit of its own, so other entries cannot crowd it out.
    """
    with ExitStack() as held:
        folder = usable_folder(part) or held.enter_context(scratch.new_folder())
        yield held.enter_context(closing(Cache(folder, fillers)))


def usable_folder(part: str) -> Path | None:
    folder = users_folder(part)
    return folder if folder and has_room(folder) else None


def users_folder(part: str = "") -> Path | None:
    with suppress(OSError, RuntimeError):  # The user may have no home folder, for example.
        folder = user_cache_path("pickorder", appauthor=False)
        if folder.is_absolute():
            folder.mkdir(0o700, parents=True, exist_ok=True)
            (folder / part).mkdir(exist_ok=True)
            return folder / part
    return None


def has_room(folder: Path) -> bool:
    with suppress(OSError):
        return os.access(folder, os.W_OK) and shutil.disk_usage(folder).free > LEFT_FREE
    return False


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@cache
def digest_of_code(*folders: Path) -> str:
    """Return a digest of pickorder's code in these folders, so that versions share no entries."""
    files = [file for folder in folders for file in walk(folder) if file.suffix in CODE]
    return digest(b"".join(file.read_bytes() for file in sorted(files)))


def digest_of_key(key: object) -> str:
    return digest(ascii((FORMAT, key)).encode())


def checksum(name: str, content: bytes | memoryview) -> bytes:
    return zlib.crc32(content, zlib.crc32(name.encode())).to_bytes(4, "big")
