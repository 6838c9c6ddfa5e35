"""These functions list the files in a folder, in the order in which people count them."""

import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.file_names import natural_order
from pickorder.judging.system.runs import open_bytes
from pickorder.walking import walk

GLANCE = 4096  # bytes
PROPER_NAME = re.compile(r"\w[\w.-]*", re.ASCII)


def files_below(
    top: Path, passed_over: re.Pattern[str] | None = None, with_hidden: bool = False
) -> list[Path]:
    """List the files at any depth, skipping folders that match `passed_over`.

    Hidden files and folders are skipped too, unless `with_hidden` is set.
    """
    entered, declined = {top.resolve()}, set()

    def is_seen(path: Path) -> bool:
        return with_hidden or not path.name.startswith(".")

    def is_endless(folder: Path) -> bool:
        """Return whether entering this folder could make the walk endless.

        A link may repeat a folder as a second group, but links inside that could go on for ever.
        """
        if folder.resolve() not in entered:
            return False
        above = folder.parents[: len(folder.parts) - len(top.parts)]
        is_in_link = any(map(os.path.islink, above[:-1]))
        return any(map(folder.samefile, above)) or (is_in_link and folder.is_symlink())

    def enters(folder: Path) -> bool:
        is_passed_over = passed_over and passed_over.fullmatch(folder.name)
        if is_passed_over or not is_seen(folder) or is_endless(folder):
            declined.add(folder)
            return False
        entered.add(folder.resolve())
        return True

    files = [path for path in walk(top, enters) if is_seen(path) and path not in declined]
    return sorted(files, key=natural_order)


def has_more_files_than(top: Path, most: int, passed_over: re.Pattern[str]) -> bool:
    def enters(folder: Path) -> bool:
        is_skipped = folder.name.startswith(".") or passed_over.fullmatch(folder.name)
        return not (is_skipped or os.path.islink(folder))

    return any(islice(walk(top, enters), most, None))


def entries(folder: Path) -> list[Path]:
    """List a folder, without what the ICPC's format ignores or a Mac adds. A file gives []."""
    try:
        inside = sorted(folder.iterdir()) if os.path.isdir(folder) else []
    except OSError as error:
        raise Refusal(f"cannot read {folder}: {error.strerror}") from None
    return [path for path in inside if not is_ignored(path.name)]


def readable_entries(folder: Path) -> list[Path]:
    """List a folder that the user has not named, or return [] if it cannot be read."""
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    return []


def is_ignored(name: str) -> bool:
    return name.startswith((".", "-")) or name in ("__MACOSX", "__pycache__")


def properly_named(paths: list[Path], top: Path) -> list[Path]:
    """Keep the paths whose names the format allows, or all of them if none would be left.

    The rule keeps out names such as "check copy.py".
    """
    proper = [p for p in paths if all(map(PROPER_NAME.fullmatch, p.relative_to(top).parts))]
    return proper or paths


def head(file: Path) -> bytes:
    with open_bytes(file) as stream:
        return stream.read(GLANCE)
