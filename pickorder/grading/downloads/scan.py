"""A scan finds one student's sources anywhere in the hand-in, and lists what else was sent."""

import bz2
import gzip
import lzma
import re
import tempfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, Any

from pickorder.decoding import decoded
from pickorder.file_names import natural_order
from pickorder.grading.downloads import archive, other_files
from pickorder.grading.downloads.archive import Entry, Opener, is_clutter
from pickorder.grading.downloads.other_files import GLANCE, OTHER_ARCHIVES, OTHER_LANGUAGES
from pickorder.grading.downloads.platforms import is_a_class
from pickorder.grading.matching.source_file import COPY_NUMBER, SourceFile, is_source
from pickorder.judging.building.builds import LARGEST_SOURCE
from pickorder.judging.system.cache import digest, digest_of_key
from pickorder.judging.system.machine import MEGABYTE
from pickorder.zips import Unreadable, why_unread

# The limits are per student. Only sources and archives count towards the megabytes.
MOST_FILES, MOST_MEGABYTES, DEEPEST_ARCHIVE = 200_000, 1024, 5
MOST_SOURCES, MOST_SOURCE_MEGABYTES = 1000, 64

# Each suffix of an archive maps to the function that decompresses it, if it is a tar.
ARCHIVES: dict[str, Callable[[Any], Any]] = {
    ".zip": nullcontext,
    ".tar": nullcontext,
    ".tar.gz": gzip.open,
    ".tgz": gzip.open,
    ".tar.bz2": bz2.open,
    ".tar.xz": lzma.open,
}
# Each format has a function that lists it, and the bytes that occur in each of its entries.
ZIP, TAR = (archive.in_zip, b"PK\x01\x02"), (archive.in_tar, b"ustar")

BY_TOOLS = ("site-packages", "CMakeFiles", "module-info.java", "package-info.java")
IN_VENV = ("bin", "Scripts", "lib", "Lib", "lib64", "include", "Include", "share")


@dataclass
class ScannedWork:
    sources: list[SourceFile] = field(default_factory=list)
    # Each unread file that may hold a program is listed with the cause.
    unread: list[str] = field(default_factory=list)
    unread_paths: list[PurePosixPath] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    stamps: list[int] = field(default_factory=list)  # checksums of the files that are not sources

    def digest(self) -> str:
        """Return a digest that survives renaming, unpacking or downloading the work again."""
        sources = {digest(source.content) for source in self.sources}
        return digest_of_key((sorted(sources), sorted(set(self.stamps))))[:8]


def archive_ending(name: str) -> str:
    name = re.sub(rf"(?<=\.tar){COPY_NUMBER}", "", name.lower())
    return next((end for end in [*ARCHIVES, *OTHER_ARCHIVES] if name.endswith(end)), "")


def may_hold_work(name: str) -> bool:
    return is_source(name) or bool(archive_ending(name)) or name.lower().endswith(OTHER_LANGUAGES)


def work_in(entries: Iterable[tuple[str, Entry]]) -> ScannedWork:
    """Scan a student's entries, each paired with the name of its attempt if there are several."""
    scanner = Scanner()
    for scanner.attempt, entry in entries:
        scanner.look_at_one(entry, PurePosixPath(scanner.attempt), depth=0)
    return scanner.work


def is_feedback(entry: Entry) -> bool:
    """Return whether an entry is our own feedback, even a folder that lacks its list of files."""
    if not entry.inside:
        return entry.name == other_files.FOR_MOODLE or is_class_page(entry)
    try:
        inside = {one.name: one for one in entry.inside()}
        if other_files.FEEDBACK_LIST in inside:
            return True
        kept = [one for one in inside.values() if not is_clutter(one.name)]
        folders = [one.inside() for one in kept if one.inside]
        files = [one.name for one in kept if one.open and one.name != other_files.FOR_MOODLE]
        # A student may send an old report back, beside the new work.
        if any(map(may_hold_work, files)) or len(folders) < 1 + bool(files):
            return False
        return all(map(is_one_students_feedback, folders))
    except archive.FAULTS:
        return False


def is_class_page(file: Entry) -> bool:
    is_named_so = file.name == other_files.CLASS_PAGE
    with suppress(*archive.FAULTS):
        start = decoded(archive.start_of(file, GLANCE) if is_named_so else b"").read()
        return bool(other_files.OUR_PAGE.match(start))
    return False


def is_one_students_feedback(files: Sequence[Entry]) -> bool:
    if any(file.inside or may_hold_work(file.name) for file in files):
        return False
    reports = (archive.start_of(file, GLANCE) for file in files if file.name == other_files.REPORT)
    return any(other_files.OUR_REPORT.search(decoded(report).read()) for report in reports)


class Scanner:
    def __init__(self) -> None:
        self.work, self.attempt = ScannedWork(), ""
        self.files = self.bytes = self.source_bytes = 0

    def look_at(self, entries: list[Entry], folder: PurePosixPath, depth: int) -> None:
        self.files += len(entries)
        check_files(self.files)
        if is_a_class(entries):
            raise Unreadable("it holds the work of several students; give it as a PATH of its own")
        is_venv = any(entry.name == "pyvenv.cfg" for entry in entries)
        ignored = BY_TOOLS + IN_VENV if is_venv else BY_TOOLS
        for entry in sorted(entries, key=lambda entry: natural_order(Path(entry.name))):
            is_ignored = is_clutter(entry.name) or entry.name in ignored
            # A name that starts with .. looks hidden, but must be reported.
            if not is_ignored or entry.why_barred == archive.OUTSIDE:
                self.look_at_one(entry, folder, depth)

    def look_at_one(self, entry: Entry, folder: PurePosixPath, depth: int) -> None:
        path = folder / entry.name.lstrip("/")
        try:
            self.take(entry, path, depth)
        except archive.FAULTS as error:
            self.work.unread_paths.append(path)
            name = path if path.name else "the folder"
            self.work.unread.append(f"{name} was not read: {why_unread(error)}")

    def take(self, entry: Entry, path: PurePosixPath, depth: int) -> None:
        if entry.inside:
            self.look_at(entry.inside(), path, depth)
        elif entry.name and not may_hold_work(entry.name):
            self.add_other(entry, path)
        elif not entry.open:
            raise Unreadable(entry.why_barred)
        elif is_source(entry.name):
            self.add_source(entry.open, path)
        elif archive_ending(entry.name) in ARCHIVES:
            self.look_in_archive(entry.open, path, depth + 1)
        else:
            self.work.stamps.append(archive.stamp_of(entry))
            if archive_ending(entry.name):
                raise Unreadable("only a zip or a tar can be opened")
            raise Unreadable("its language cannot be judged")

    def add_other(self, file: Entry, path: PurePosixPath) -> None:
        self.work.stamps.append(archive.stamp_of(file))
        if other_files.is_text(file.name):
            text = decoded(archive.start_of(file, GLANCE)).read()
            if other_files.looks_like_code(text) and not other_files.OUR_REPORT.match(text):
                raise Unreadable("it has code as text, and not as a source file")
        self.work.others.append(str(path))

    def read(self, stream: IO[bytes], most: int) -> bytes:
        if self.bytes > MOST_MEGABYTES * MEGABYTE:
            raise Unreadable(f"the archives and sources come to over {MOST_MEGABYTES} MB")
        self.bytes += len(content := stream.read(most))
        return content

    def add_source(self, opener: Opener, path: PurePosixPath) -> None:
        if len(self.work.sources) >= MOST_SOURCES:
            raise Unreadable(f"there are over {MOST_SOURCES} source files")
        if self.source_bytes > MOST_SOURCE_MEGABYTES * MEGABYTE:
            raise Unreadable(f"the source files come to over {MOST_SOURCE_MEGABYTES} MB")
        with opener() as stream:
            content = self.read(stream, LARGEST_SOURCE + 1)
        if len(content) > LARGEST_SOURCE:
            raise Unreadable(f"it is over {LARGEST_SOURCE // MEGABYTE} MB")
        if other_files.DOCUMENT.match(content):
            self.work.stamps.append(zlib.crc32(content))
            raise Unreadable("it is a document or a notebook, with the name of a source")
        self.source_bytes += len(content)
        self.work.sources.append(SourceFile(path, content, has_attempt=bool(self.attempt)))

    def look_in_archive(self, opener: Opener, path: PurePosixPath, depth: int) -> None:
        """Scan a temporary copy of an archive, as a compressed stream restarts at each seek."""
        if depth > DEEPEST_ARCHIVE:
            raise Unreadable(f"archives lie over {DEEPEST_ARCHIVE} deep in each other")
        ending, entries = archive_ending(path.name), 0
        listing, entry_mark = ZIP if ending == ".zip" else TAR
        with tempfile.TemporaryFile() as copy:
            with opener() as packed, ARCHIVES[ending](packed) as stream:
                while piece := self.read(stream, MEGABYTE):
                    # The entries are counted now, because listing too many would fill the memory.
                    entries += piece.count(entry_mark)
                    check_files(entries)
                    copy.write(piece)
            copy.seek(0)
            self.look_at(listing(copy), path, depth)


def check_files(count: int) -> None:
    if count > MOST_FILES:
        raise Unreadable(f"there are over {MOST_FILES} files")
