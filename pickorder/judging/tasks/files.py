"""The files in a folder, in the order in which people count them."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from pickorder.errors import Refusal
from pickorder.judging.system.runs import opened

GLANCE = 4096  # bytes
PROPER_NAME = re.compile(r"\w[\w.-]*", re.ASCII)


def files_below(
    top: Path, passed_over: re.Pattern[str] | None = None, with_hidden: bool = False
) -> list[Path]:
    """List the files at any depth, but none that is hidden or in a folder of that pattern."""

    def refuse(error: OSError) -> NoReturn:
        raise Refusal(f"cannot read {error.filename}: {error.strerror}")

    def is_seen(name: str) -> bool:
        return with_hidden or not name.startswith(".")

    def is_entered(name: str) -> bool:
        return is_seen(name) and not (passed_over and passed_over.fullmatch(name))

    files, seen = [], set()
    for name, folders, names in os.walk(top, onerror=refuse, followlinks=True):
        folder = Path(name)
        above = folder.parents[: len(folder.parts) - len(top.parts)]
        # A link may repeat a folder, as a second group. Links in that could go on without end.
        is_repeat, is_in_link = folder.resolve() in seen, any(map(os.path.islink, above[:-1]))
        if is_repeat and (any(map(folder.samefile, above)) or (is_in_link and folder.is_symlink())):
            folders.clear()
            continue
        seen.add(folder.resolve())
        folders[:] = sorted(filter(is_entered, folders))
        files += [folder / name for name in names if is_seen(name)]
    return sorted(files, key=natural_order)


def natural_order(file: Path) -> list[str]:
    """2.in comes before 10.in."""
    return [re.sub("[0-9]+", lambda digits: digits[0].zfill(20), part) for part in file.parts]


def entries(folder: Path) -> list[Path]:
    """List a folder without what the ICPC's format ignores or a Mac adds. A file has none."""
    try:
        inside = sorted(folder.iterdir()) if os.path.isdir(folder) else []
    except OSError as error:
        raise Refusal(f"cannot read {folder}: {error.strerror}") from None
    return [path for path in inside if not is_ignored(path.name)]


def readable_entries(folder: Path) -> list[Path]:
    """List a folder that the user has not named, and so may be unable to read."""
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    return []


def is_ignored(name: str) -> bool:
    return name.startswith((".", "-")) or name in ("__MACOSX", "__pycache__")


def properly_named(paths: list[Path], top: Path) -> list[Path]:
    """Apply the format's rule for names, which keeps "check copy.py" out, unless none is left."""
    proper = [p for p in paths if all(map(PROPER_NAME.fullmatch, p.relative_to(top).parts))]
    return proper or paths


def head(file: Path) -> bytes:
    with opened(file) as stream:
        return stream.read(GLANCE)
