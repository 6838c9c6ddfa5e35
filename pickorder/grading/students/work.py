"""One student's sources, from wherever they lie in what was sent, and what else was sent."""

import bz2
import gzip
import lzma
import re
import tempfile
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, Any

from pickorder.grading.roster import is_clutter
from pickorder.grading.students import sent
from pickorder.grading.students.platforms import is_a_class
from pickorder.grading.students.sent import Opener, Sent
from pickorder.grading.students.sources import COPY_NUMBER, Source, is_source
from pickorder.judging.building.builds import LARGEST_SOURCE
from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.tasks.files import natural_order
from pickorder.judging.tasks.jury_programs import OTHER_SUFFIXES
from pickorder.unpacking import Unfit, why_unread

# For one student. Only sources and archives are read, so nothing else counts in the megabytes.
MOST_FILES, MOST_MEGABYTES, DEEPEST_ARCHIVE = 200_000, 1024, 5
MOST_SOURCES, MOST_SOURCE_MEGABYTES = 1000, 64

# By their endings, with what takes the compression off a tar.
ARCHIVES: dict[str, Callable[[Any], Any]] = {
    ".zip": nullcontext,
    ".tar": nullcontext,
    ".tar.gz": gzip.open,
    ".tgz": gzip.open,
    ".tar.bz2": bz2.open,
    ".tar.xz": lzma.open,
}
OTHER_ARCHIVES = (".rar", ".7z", ".egg", ".alz", ".zipx", ".gz", ".bz2", ".xz", ".zst")
OTHER_LANGUAGES = (*OTHER_SUFFIXES.split(), ".ipynb", ".pyw")
ZIP, TAR = (sent.in_zip, b"PK\x01\x02"), (sent.in_tar, b"ustar")  # each entry has those bytes

BY_TOOLS = ("site-packages", "CMakeFiles", "module-info.java", "package-info.java")
IN_VENV = ("bin", "Scripts", "lib", "Lib", "lib64", "include", "Include", "share")


@dataclass
class Work:
    sources: list[Source] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # what may hold a program, each with the cause
    others: list[str] = field(default_factory=list)


def archive_ending(name: str) -> str:
    name = re.sub(rf"(?<=\.tar){COPY_NUMBER}", "", name.lower())
    return next((end for end in [*ARCHIVES, *OTHER_ARCHIVES] if name.endswith(end)), "")


def may_hold_work(name: str) -> bool:
    return is_source(name) or bool(archive_ending(name)) or name.lower().endswith(OTHER_LANGUAGES)


def work_in(entries: Iterable[Sent]) -> Work:
    """A folder without a name stands for what it holds."""
    search = Search()
    for entry in entries:
        search.look_at_one(entry, PurePosixPath(), depth=0)
    return search.work


class Search:
    def __init__(self) -> None:
        self.work = Work()
        self.files = self.bytes = self.source_bytes = 0

    def look_at(self, entries: list[Sent], folder: PurePosixPath, depth: int) -> None:
        self.files += len(entries)
        check_files(self.files)
        if is_a_class(entries):
            raise Unfit("it holds the work of several students, and has to be graded by itself")
        is_venv = any(entry.name == "pyvenv.cfg" for entry in entries)
        ignored = BY_TOOLS + IN_VENV if is_venv else BY_TOOLS
        for entry in sorted(entries, key=lambda entry: natural_order(Path(entry.name))):
            is_ignored = is_clutter(entry.name) or entry.name in ignored
            if not is_ignored or entry.why_barred == sent.OUTSIDE:  # .. is no hidden name
                self.look_at_one(entry, folder, depth)

    def look_at_one(self, entry: Sent, folder: PurePosixPath, depth: int) -> None:
        path = folder / entry.name.lstrip("/")
        try:
            self.take(entry, path, depth)
        except sent.FAULTS as error:
            name = path if path.name else "the folder"
            self.work.unread.append(f"{name} was not read: {why_unread(error)}")

    def take(self, entry: Sent, path: PurePosixPath, depth: int) -> None:
        if entry.inside:
            self.look_at(entry.inside(), path, depth)
        elif entry.name and not may_hold_work(entry.name):
            self.work.others.append(str(path))
        elif not entry.open:
            raise Unfit(entry.why_barred)
        elif is_source(entry.name):
            self.add_source(entry.open, path)
        elif archive_ending(entry.name) in ARCHIVES:
            self.look_in_archive(entry.open, path, depth + 1)
        elif archive_ending(entry.name):
            raise Unfit("only a zip or a tar can be opened")
        else:
            raise Unfit("its language cannot be judged")

    def read(self, stream: IO[bytes], most: int) -> bytes:
        if self.bytes > MOST_MEGABYTES * MEGABYTE:
            raise Unfit(f"the archives and sources come to over {MOST_MEGABYTES} MB")
        self.bytes += len(content := stream.read(most))
        return content

    def add_source(self, opened: Opener, path: PurePosixPath) -> None:
        if len(self.work.sources) >= MOST_SOURCES:
            raise Unfit(f"there are over {MOST_SOURCES} source files")
        if self.source_bytes > MOST_SOURCE_MEGABYTES * MEGABYTE:
            raise Unfit(f"the source files come to over {MOST_SOURCE_MEGABYTES} MB")
        with opened() as stream:
            content = self.read(stream, LARGEST_SOURCE + 1)
        if len(content) > LARGEST_SOURCE:
            raise Unfit(f"it is over {LARGEST_SOURCE // MEGABYTE} MB")
        self.source_bytes += len(content)
        self.work.sources.append(Source(path, content))

    def look_in_archive(self, opened: Opener, path: PurePosixPath, depth: int) -> None:
        """In a copy, since a compressed stream starts anew for each step back."""
        if depth > DEEPEST_ARCHIVE:
            raise Unfit(f"archives lie over {DEEPEST_ARCHIVE} deep in each other")
        ending, entries = archive_ending(path.name), 0
        listing, entry_mark = ZIP if ending == ".zip" else TAR
        with tempfile.TemporaryFile() as copy:
            with opened() as packed, ARCHIVES[ending](packed) as stream:
                while piece := self.read(stream, MEGABYTE):
                    entries += piece.count(entry_mark)  # now, as a listing would fill the memory
                    check_files(entries)
                    copy.write(piece)
            copy.seek(0)
            self.look_at(listing(copy), path, depth)


def check_files(count: int) -> None:
    if count > MOST_FILES:
        raise Unfit(f"there are over {MOST_FILES} files")
