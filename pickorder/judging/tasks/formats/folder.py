"""A problem lies in the user's folder, or in a folder to which its zip has been unpacked."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pickorder.errors import InputError, Refusal
from pickorder.judging.system.stamps import stamps
from pickorder.judging.tasks import clutter
from pickorder.judging.tasks.jury_programs import JuryProgram
from pickorder.judging.tasks.pairing import SplitName

DECIDING = {"data", "tests", "output_validator", "output_validators", "include"}
DECIDING |= {"problem.yaml", "problem.xml"}


@dataclass(frozen=True)
class ProblemFolder:
    given: str  # the folder or the zip, as the user wrote it
    base: Path  # the folder that `given` stands for
    top: Path  # the problem's own folder, which may lie further down

    def name_of(self, path: Path) -> str:
        """Return a path's name as the user would look for it."""
        if not path.is_relative_to(self.base):
            return str(path)
        parts = path.relative_to(self.base).parts
        if self.given != os.curdir:
            return os.path.join(self.given, *parts)
        return os.path.join(*parts) if parts else "the working folder"

    def short_name_of(self, test: Path) -> str:
        """Return a test's short name, such as secret/1.in."""
        tops = [top for top in (self.top / "data", self.top) if test.is_relative_to(top)]
        return test.relative_to(tops[0]).as_posix() if tops else str(test)

    def own_name_of(self, test: Path) -> str:
        """Return the short name of a test that may be the problem's own, however it is spelt."""
        inside = parts_below(self.top, test.parent)
        return self.short_name_of(test if inside is None else self.top.joinpath(*inside, test.name))

    def path_of(self, name: Path) -> Path:
        """Undo `name_of`, so that a user can name a test inside the zip."""
        return self.base / name.relative_to(self.given) if name.is_relative_to(self.given) else name

    def program(self, path: Path, header_folders: Sequence[Path] = ()) -> JuryProgram:
        return JuryProgram(path, self.name_of(path), tuple(header_folders), self.top)

    def stamps(self, files: Sequence[Path]) -> object:
        """Return values that change when the files do.

        The files of a zip are unpacked anew each time, so the zip stands for them.
        """
        if os.path.isdir(self.given):
            return stamps(files)
        inside = [self.name_of(file) for file in files if file.is_relative_to(self.base)]
        outside = [file for file in files if not file.is_relative_to(self.base)]
        return inside, stamps([self.given, *outside])

    def fault(self, path: Path, cause: str) -> InputError:
        return InputError(cause, file=self.name_of(path))

    def unsupported(self, path: Path, what: str) -> InputError:
        return self.fault(path, f"pickorder does not support {what}, so it gives no verdict")


def located(given: str, spare: Path) -> ProblemFolder:
    """Return the folder that `given` names. A zip is unpacked into `spare`, an empty folder."""
    if os.path.isdir(given):
        return ProblemFolder(given, Path(given), Path(given))
    import zipfile  # These imports are late, so that only a zip pays for them.

    from pickorder.zips import unpack

    if not zipfile.is_zipfile(given):
        raise Refusal(f"{given} is no problem package: it is neither a folder nor a whole zip")
    folder = ProblemFolder(given, spare, spare)
    for link in map(Path, unpack(given, spare)):
        may_be_test = SplitName(link, Path()).role() and not clutter.is_clutter(link)
        if may_be_test or DECIDING.intersection(link.parts):
            raise folder.fault(spare / link, "this is a link to nothing in the zip")
    return folder


def has_data(folder: Path) -> bool:
    return os.path.isdir(folder / "data/sample") or os.path.isdir(folder / "data/secret")


def is_package(folder: Path) -> bool:
    """Return whether the folder itself says that it is one problem."""
    names = "problem.yaml", "problem.yml", "problem.xml", "domjudge-problem.ini"
    return has_data(folder) or any(os.path.exists(folder / name) for name in names)


def parts_below(top: Path, folder: Path) -> tuple[str, ...] | None:
    """Return the parts of the path from `top` down to `folder`, or None if it lies outside.

    The two may be spelt in any way. They are compared as written first, since a group may be a link
    to another.
    """
    for spell in os.path.abspath, os.path.realpath:
        if Path(spell(folder)).is_relative_to(spell(top)):
            return Path(spell(folder)).relative_to(spell(top)).parts
    return None
