"""What a folder, a zip or a tar holds, as a tree. Nothing is unpacked, and no link is followed."""

import os
import tarfile
import threading
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO, cast

from pickorder import unpacking

FAULTS = (*unpacking.FAULTS, tarfile.TarError)
LINK, OUTSIDE = "it is a link", "it would land outside its folder"
HAS_PASSWORD = 0x1  # a flag of a zip's entry
DEEPEST = 40  # folders

Opener = Callable[[], AbstractContextManager[IO[bytes]]]


@dataclass(frozen=True)
class Sent:
    """A file, a folder, or something that is barred. Its functions raise any of FAULTS."""

    name: str
    open: Opener | None = None
    inside: Callable[[], list["Sent"]] | None = None
    why_barred: str = ""


def on_disk(path: Path) -> Sent:
    if path.is_dir():
        return Sent(path.name, inside=partial(in_folder, path))
    if path.is_file():
        return Sent(path.name, open=lambda: path.open("rb"))
    return Sent(path.name, why_barred="it is not a plain file")


def in_folder(folder: Path) -> list[Sent]:
    """A link may lead to someone else's work."""
    paths = folder.iterdir()
    return [Sent(p.name, why_barred=LINK) if os.path.islink(p) else on_disk(p) for p in paths]


def in_zip(file: IO[bytes]) -> list[Sent]:
    archive, lock = zipfile.ZipFile(file), threading.Lock()

    @contextmanager
    def opened(entry: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
        """Some Pythons, such as 3.12.1, mix up two entries that threads read at once."""
        with lock, archive.open(entry) as stream:
            yield stream

    def sent(entry: zipfile.ZipInfo) -> Sent:
        if entry.flag_bits & HAS_PASSWORD:
            raise unpacking.Unfit("it needs a password")
        name = unpacking.name_of(entry)
        if unpacking.is_folder(entry):
            return Sent(name, inside=list)
        if unpacking.is_link(entry):
            return Sent(name, why_barred=LINK)
        return Sent(name, open=partial(opened, entry))

    return tree(map(sent, archive.infolist()))


def in_tar(file: IO[bytes]) -> list[Sent]:
    archive = tarfile.TarFile(fileobj=file)

    def sent(entry: tarfile.TarInfo) -> Sent:
        if entry.isdir():
            return Sent(entry.name, inside=list)
        if not entry.isfile():
            return Sent(entry.name, why_barred=LINK)
        return Sent(entry.name, open=lambda: cast(IO[bytes], archive.extractfile(entry)))

    return tree(map(sent, archive))


def tree(entries: Iterable[Sent]) -> list[Sent]:
    """From entries that are named by their whole paths."""
    folders: dict[tuple[str, ...], list[Sent]] = {(): []}

    def folder_at(parts: tuple[str, ...]) -> list[Sent]:
        if parts not in folders:
            folders[parts] = []
            folder_at(parts[:-1]).append(Sent(parts[-1], inside=folders[parts].copy))
        return folders[parts]

    for entry in entries:
        parts = entry.name.replace("\\", "/").split("/")  # some of Windows' tools write backslashes
        parts = [part for part in parts if part not in ("", ".")]
        if len(parts) > DEEPEST + 1:
            parts = [*parts[:DEEPEST], parts[-1]]
            entry = Sent(entry.name, why_barred=f"it lies over {DEEPEST} folders deep")
        is_absolute = bool(PureWindowsPath(entry.name).anchor)
        if parts and (is_absolute or ".." in parts):
            at = 0 if is_absolute else parts.index("..")
            name = "/".join(parts[at:]) if at else entry.name
            folder_at(tuple(parts[:at])).append(Sent(name, why_barred=OUTSIDE))
        elif entry.inside:
            folder_at(tuple(parts))
        elif parts:
            folder_at(tuple(parts[:-1])).append(replace(entry, name=parts[-1]))
    return folders[()]
