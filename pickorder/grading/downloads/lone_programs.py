"""The programs that some paths hold, each as a student with one file."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.grading.downloads.archive import is_clutter
from pickorder.grading.downloads.other_files import FEEDBACK_LIST
from pickorder.grading.downloads.parcels import Class, LoneProgram, Parcel, Student
from pickorder.judging.building import languages
from pickorder.judging.building.program import is_executable
from pickorder.judging.tasks.files import natural_order


def programs_in(paths: Sequence[Path], save: Path | None) -> Class:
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
    parcels = []
    for name, file in files.items():
        has_own_folder = header_suffixes(name) and includers[os.path.dirname(name)] == 1
        headers = headers_beside(name) if has_own_folder else []
        program = LoneProgram(file, Path(name).relative_to(top), headers)
        parcels.append(Parcel(Student(program.name), lone=program))
    return Class(parcels, list(passed_over))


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
        elif path is not folder and is_for_reports(path, save):
            yield path, "the reports"
        else:
            try:
                waiting += sorted(path.iterdir(), key=natural_order, reverse=True)
            except OSError as error:
                yield path, error.strerror or ""


def is_for_reports(folder: Path, save: Path | None) -> bool:
    return os.path.exists(folder / FEEDBACK_LIST) or bool(
        save and folder.resolve() == save.resolve()
    )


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
