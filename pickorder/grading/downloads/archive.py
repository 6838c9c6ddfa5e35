"""A folder, a zip or a tar is read as a tree. Nothing is unpacked, and no link is followed."""

import os
import re
import tarfile
import threading
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, cast

from pickorder import zips

FAULTS = (*zips.FAULTS, tarfile.TarError)
LINK, OUTSIDE = "it is a link", "it would land outside its folder"
HAS_PASSWORD = 0x1  # a flag of a zip's entry
ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:")
DEEPEST = 40  # levels of folders
CLUTTER = ("__MACOSX", "__pycache__", "node_modules")
LARGEST_SUMMED = 2**24  # bytes; a larger file is identified by its size alone

Opener = Callable[[], AbstractContextManager[IO[bytes]]]


class Entry(NamedTuple):
    """An entry is a file, a folder or something barred. Its functions may raise any of FAULTS."""

    name: str
    open: Opener | None = None
    inside: Callable[[], list["Entry"]] | None = None
    why_barred: str = ""
    size: int = 0
    checksum: int | None = None  # the CRC, if the archive lists one


def is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in CLUTTER


def start_of(file: Entry, most: int) -> bytes:
    if not file.open:
        return b""
    with file.open() as stream:
        return stream.read(most)


def stamp_of(file: Entry) -> int:
    """Return a number that changes with the file, and is the same in a zip as out of it."""
    if file.size > LARGEST_SUMMED:
        return file.size
    return zlib.crc32(start_of(file, file.size)) if file.checksum is None else file.checksum


def on_disk(path: Path, left_out: Sequence[Path] = ()) -> Entry:
    if path.is_dir():
        return Entry(path.name, inside=partial(in_folder, path, left_out))
    if path.is_file():
        return Entry(path.name, open=lambda: path.open("rb"), size=path.stat().st_size)
    return Entry(path.name, why_barred="it is not a plain file")


def in_folder(folder: Path, left_out: Sequence[Path] = ()) -> list[Entry]:
    """Return a folder's entries, except for the resolved paths in `left_out`.

    A link is barred, since it may lead to someone else's work.
    """
    real = folder.resolve()
    below = [path for path in left_out if real in path.parents]
    return [
        Entry(path.name, why_barred=LINK) if os.path.islink(path) else on_disk(path, below)
        for path in folder.iterdir()
        if real / path.name not in below
    ]


def in_zip(file: IO[bytes]) -> list[Entry]:
    archive, lock = zipfile.ZipFile(file), threading.Lock()

    @contextmanager
    def open_entry(entry: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
        """Open an entry under a lock, as some Pythons (3.12.1) mix up two that are read at once."""
        with lock, archive.open(entry) as stream:
            yield stream

    def sent(entry: zipfile.ZipInfo) -> Entry:
        if entry.flag_bits & HAS_PASSWORD:
            raise zips.Unreadable("it needs a password")
        name = zips.entry_name(entry)
        if zips.is_folder(entry):
            return Entry(name, inside=list)
        if zips.is_link(entry):
            return Entry(name, why_barred=LINK)
        return Entry(
            name, open=partial(open_entry, entry), size=entry.file_size, checksum=entry.CRC
        )

    return tree(map(sent, archive.infolist()))


def in_tar(file: IO[bytes]) -> list[Entry]:
    archive = tarfile.TarFile(fileobj=file)

    def sent(entry: tarfile.TarInfo) -> Entry:
        if entry.isdir():
            return Entry(entry.name, inside=list)
        if not entry.isfile():
            return Entry(entry.name, why_barred=LINK)
        opener = cast(Opener, partial(archive.extractfile, entry))
        return Entry(entry.name, open=opener, size=entry.size)

    return tree(map(sent, archive))


def tree(entries: Iterable[Entry]) -> list[Entry]:
    """Build a tree from entries that are named by their whole paths, and return its top level."""
    folders: dict[tuple[str, ...], list[Entry]] = {(): []}

    def folder_at(parts: tuple[str, ...]) -> list[Entry]:
        if parts not in folders:
            folders[parts] = []
            folder_at(parts[:-1]).append(Entry(parts[-1], inside=folders[parts].copy))
        return folders[parts]

    for entry in entries:
        parts = entry.name.replace("\\", "/").split("/")  # Some Windows tools write backslashes.
        parts = [part for part in parts if part not in ("", ".")]
        if len(parts) > DEEPEST + 1:
            parts = [*parts[:DEEPEST], parts[-1]]
            entry = Entry(entry.name, why_barred=f"it lies over {DEEPEST} folders deep")
        is_absolute = bool(ABSOLUTE.match(entry.name))
        if parts and (is_absolute or ".." in parts):
            at = 0 if is_absolute else parts.index("..")
            name = "/".join(parts[at:]) if at else entry.name
            folder_at(tuple(parts[:at])).append(Entry(name, why_barred=OUTSIDE))
        elif entry.inside:
            folder_at(tuple(parts))
        elif parts:
            folder_at(tuple(parts[:-1])).append(entry._replace(name=parts[-1]))
    return folders[()]
