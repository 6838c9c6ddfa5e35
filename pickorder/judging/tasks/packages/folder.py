"""Where a package lies: in the user's folder, or in one that its zip has been unpacked to."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from pickorder.errors import InputError, Refusal
from pickorder.judging.tasks.input_files import is_input

PROPER_NAME = re.compile(r"\w[\w.-]*", re.ASCII)
DECIDING = {"data", "output_validator", "output_validators", "include", "problem.yaml"}


@dataclass(frozen=True)
class Folder:
    given: str  # the folder or the zip, as the user wrote it
    base: Path  # what that name stands for
    top: Path  # of the package, which may lie further down

    def name_of(self, path: Path) -> str:
        """As the user would look for it."""
        if not path.is_relative_to(self.base):
            return str(path)
        return os.path.join(self.given, *path.relative_to(self.base).parts)

    def short_name_of(self, test: Path) -> str:
        """Such as secret/1.in."""
        tops = [top for top in (self.top / "data", self.top) if test.is_relative_to(top)]
        return test.relative_to(tops[0]).as_posix() if tops else str(test)

    def path_of(self, name: Path) -> Path:
        """The reverse, by which a user can name a test inside the zip."""
        return self.base / name.relative_to(self.given) if name.is_relative_to(self.given) else name

    def fault(self, path: Path, cause: str) -> InputError:
        return InputError(cause, file=self.name_of(path))

    def unsupported(self, path: Path, what: str) -> InputError:
        return self.fault(path, f"pickorder does not support {what}, so it gives no verdict")


def located(given: str, spare: Path) -> Folder:
    """`spare` is an empty folder, for a zip."""
    if os.path.isdir(given):
        return Folder(given, Path(given), top_in(Path(given)))
    import zipfile  # only a zip pays for these

    from pickorder.unpacking import unpack

    if not zipfile.is_zipfile(given):
        raise Refusal(f"{given} is no problem package: it is neither a folder nor a whole zip")
    broken_links = unpack(given, spare)
    folder = Folder(given, spare, top_in(spare))
    for link in map(Path, broken_links):
        if DECIDING.intersection(link.parts) or link.suffix in (".in", ".ans", ".out"):
            raise folder.fault(spare / link, "this is a link to nothing in the zip")
    return folder


def top_in(folder: Path) -> Path:
    """A zip, and so what is unpacked from it, often holds the package as its only folder."""
    inside = [path for path in entries(folder) if path.is_dir() or is_input(path)]
    is_wrapped = not is_package(folder) and len(inside) == 1 and is_package(inside[0])
    return inside[0] if is_wrapped else folder


def is_package(folder: Path) -> bool:
    return os.path.exists(folder / "problem.yaml") or has_data(folder)


def has_data(folder: Path) -> bool:
    return os.path.isdir(folder / "data/sample") or os.path.isdir(folder / "data/secret")


def entries(folder: Path) -> list[Path]:
    """Without those that the format says to ignore, or that a Mac adds. None if it is no folder."""
    try:
        inside = sorted(folder.iterdir()) if os.path.isdir(folder) else []
    except OSError as error:
        raise Refusal(f"cannot read {folder}: {error.strerror}") from None
    return [path for path in inside if not is_ignored(path.name)]


def properly_named(paths: list[Path], top: Path) -> list[Path]:
    """By the format's rule, which keeps "check copy.py" out. All, if that would leave none."""
    return [path for path in paths if has_proper_name(path, top)] or paths


def has_proper_name(path: Path, top: Path) -> bool:
    return all(map(PROPER_NAME.fullmatch, path.relative_to(top).parts))


def is_ignored(name: str) -> bool:
    return name.startswith((".", "-")) or name in ("__MACOSX", "__pycache__")
