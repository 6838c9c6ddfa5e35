"""Zips are packed and unpacked here. Unpacking keeps to limits, and to its own folder."""

import io
import os
import posixpath
import shutil
import stat
import zipfile
import zlib
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from lzma import LZMAError
from pathlib import Path, PureWindowsPath

from pickorder import host
from pickorder.errors import Refusal
from pickorder.file_names import for_windows
from pickorder.wording import quoted

MOST_FILES, MOST_MEGABYTES = 50_000, 2048
MOST_HOPS = 8  # links that may be followed in a row
LONGEST_LINK = 4096  # bytes
IS_UTF8 = 0x800  # a flag of a zip's entry
# RuntimeError is for a password, and for a compression that Python lacks.
DAMAGE = (zipfile.BadZipFile, zlib.error, LZMAError, EOFError, RuntimeError, ValueError)


class Unreadable(Exception):
    """An archive or a file in it cannot be read, and the message says why."""


FAULTS = (Unreadable, *DAMAGE, OSError)


def unpack(file: str, folder: Path) -> list[str]:
    """Unpack a zip, with a copy for each link. Return the links that lead to nothing in the zip."""
    try:
        with zipfile.ZipFile(file) as archive:
            contents = ZipContents(archive)
            # The sizes can be trusted, because zipfile reads no more than an entry declares.
            if sum(entry.file_size for _, entry in contents.files) > MOST_MEGABYTES * 2**20:
                raise Unreadable(
                    f"it holds over {MOST_MEGABYTES} MB; unpack it, and give the folder"
                )
            for name, entry in contents.files:
                write(archive, entry, place_for(name, folder))
    except FAULTS as error:
        raise Refusal(f"cannot unpack {file}: {why_unread(error)}") from None
    return contents.broken_links


def checksums_in(file: Path) -> dict[str, int]:
    """Return the CRC of each file in a zip, or none if it cannot be read."""
    with suppress(*FAULTS), zipfile.ZipFile(file) as archive:
        return {path_of(one): one.CRC for one in archive.infolist() if not is_folder(one)}
    return {}


def why_unread(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error) or "it is cut short"


class ZipContents:
    """The contents list each file to write, by its name, with the entry that has its bytes."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.entries = {path_of(one): one for one in archive.infolist() if not is_folder(one)}
        self.names = sorted(self.entries)
        self.broken_links: list[str] = []
        self.files: list[tuple[str, zipfile.ZipInfo]] = []
        self.seen = 0
        for name, entry in self.entries.items():
            self.files += self.followed(name, name, entry, MOST_HOPS)

    def followed(
        self, name: str, own_name: str, entry: zipfile.ZipInfo, hops: int
    ) -> Iterator[tuple[str, zipfile.ZipInfo]]:
        self.seen += 1
        if self.seen > MOST_FILES:
            raise Unreadable(f"it holds over {MOST_FILES} files; unpack it, and give the folder")
        if not is_link(entry):
            yield name, entry
            return
        with self.archive.open(entry) as link:
            text = os.fsdecode(link.read(LONGEST_LINK))
        target = posixpath.normpath(posixpath.join(posixpath.dirname(own_name), text))
        is_circle = not hops or own_name.startswith(f"{target}/")
        if not (reached := [] if is_circle else self.at(target)):
            self.broken_links.append(name)
        for other in reached:
            its_name = name + other.removeprefix(target)
            yield from self.followed(its_name, other, self.entries[other], hops - 1)

    def at(self, target: str) -> list[str]:
        """Return the name of the file at `target`, or the names of all files in that folder."""
        if target in self.entries:
            return [target]
        # In ASCII, 0 follows /.
        start, end = (bisect_left(self.names, target + mark) for mark in "/0")
        return self.names[start:end]


def is_folder(entry: zipfile.ZipInfo) -> bool:
    return entry.filename.endswith(("/", "\\"))


def is_link(entry: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(entry.external_attr >> 16)


def entry_name(entry: zipfile.ZipInfo) -> str:
    """Return an entry's name, decoded as UTF-8 if possible.

    A Mac writes UTF-8 without saying so, and zipfile then takes it for DOS's code page.
    """
    if not entry.flag_bits & IS_UTF8:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def path_of(entry: zipfile.ZipInfo) -> str:
    """Return an entry's path with forward slashes, as some Windows tools write backslashes.

    Raise Unreadable if the entry would land outside its folder.
    """
    path = PureWindowsPath(entry_name(entry))
    if path.anchor or ".." in path.parts or not path.parts:
        raise Unreadable(f"{quoted(entry_name(entry), 200)} would land outside its folder")
    return path.as_posix()


def place_for(name: str, folder: Path) -> Path:
    parts = name.split("/")
    path = folder.joinpath(*map(for_windows, parts) if host.IS_WINDOWS else parts)
    if path.is_file():  # One file would overwrite the other.
        raise Unreadable(f"this disk cannot tell {quoted(name, 200)} from another of its names")
    return path


def write(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(entry) as packed, path.open("wb") as file:
        shutil.copyfileobj(packed, file)
    if entry.external_attr >> 16 & stat.S_IXUSR:
        path.chmod(0o755)


def zipped(files: Iterable[tuple[str, bytes]], scripts: Collection[str] = ()) -> bytes:
    """Return a zip of these files. It has no date in it, so the same files give the same bytes."""
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name)
            mode = 0o100755 if name in scripts else 0o100644
            entry.create_system, entry.external_attr = 3, mode << 16  # This marks a Unix file.
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()
