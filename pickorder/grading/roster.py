"""The programs that some paths hold, and the files that are passed over."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging.building import languages
from pickorder.judging.building.program import is_executable
from pickorder.judging.tasks.files import natural_order

CLUTTER = ("__MACOSX", "__pycache__", "node_modules")


@dataclass(frozen=True)
class Entry:
    file: Path  # as the user would name it
    name: Path  # below the folder of the reports
    headers: Sequence[Path]  # which it may include


@dataclass(frozen=True)
class Roster:
    entries: Sequence[Entry]
    passed_over: Sequence[str]
    folders: Sequence[Path]  # that hold submissions


def read_roster(paths: Sequence[Path], save: Path | None) -> Roster:
    for path in paths:
        if not os.path.exists(path):
            raise Refusal(f"cannot grade {path}: there is no such file or folder")
    files: dict[str, Path] = {}
    passed_over: dict[str, None] = {}
    for path in paths:
        for file, why_not in (
            search(path, save) if path.is_dir() else [(path, fault_of(path, True))]
        ):
            if why_not is None:
                files.setdefault(os.path.abspath(file), file)
            else:
                passed_over[f"{file}{why_not and f' ({why_not})'}"] = None
    if not files:
        known = languages.usual_suffixes()
        advice = f"names must end in {known}, and a platform's download needs --students"
        raise Refusal(f"there is no program in {', '.join(map(str, paths))}; {advice}")
    folders = [Path(os.path.abspath(path if path.is_dir() else path.parent)) for path in paths]
    if len({folder.drive.lower() for folder in folders}) > 1:
        raise Refusal("the programs lie on several drives; grade those of one drive at a time")
    # From the user's folder if possible: one that is graded again then has the same name.
    top = Path(os.path.commonpath(folders))
    top = Path.cwd() if top.is_relative_to(Path.cwd()) else top.parent
    includers = Counter(os.path.dirname(name) for name in files if header_suffixes(name))
    entries = []
    for name, file in files.items():
        has_own_folder = header_suffixes(name) and includers[os.path.dirname(name)] == 1
        headers = headers_beside(name) if has_own_folder else []
        entries.append(Entry(file, Path(name).relative_to(top), headers))
    return Roster(entries, list(passed_over), folders)


def search(folder: Path, save: Path | None) -> Iterator[tuple[Path, str | None]]:
    """Each file with None if it is a program, or else with what there is to say of it."""
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        if path is not folder and os.path.islink(path):  # it may lead to another's work
            yield path, "a link"
        elif path is not folder and is_clutter(path.name):
            yield path, ""
        elif not os.path.isdir(path):
            yield path, fault_of(path, False)
        elif path is not folder and save and path.resolve() == save.resolve():
            yield path, "the reports"
        else:
            try:
                waiting += sorted(path.iterdir(), key=natural_order, reverse=True)
            except OSError as error:
                yield path, error.strerror or ""


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER


def fault_of(file: Path, is_named: bool) -> str | None:
    """An executable counts only if it is named: in a folder it is mostly a source's build."""
    is_program = languages.of_file(file.name) or (is_named and is_executable(file))
    return None if is_program and os.path.isfile(file) else ""


def header_suffixes(file: str) -> list[str]:
    language = languages.of_file(file)
    return language.headers.split() if language else []


def headers_beside(program: str) -> list[Path]:
    """For a program that has the folder to itself; otherwise they might be someone else's."""
    suffixes = header_suffixes(program)
    try:
        files = [file for file in Path(program).parent.iterdir() if file.suffix in suffixes]
    except OSError:
        return []
    return [file for file in files if file.is_file() and not file.is_symlink()]
