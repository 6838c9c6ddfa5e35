"""Without --students, each program under the given paths counts as a student with one file."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.file_names import natural_order
from pickorder.grading.downloads.archive import is_clutter
from pickorder.grading.downloads.hand_ins import ClassWork, HandIn, LoneProgram, Student
from pickorder.grading.downloads.other_files import FEEDBACK_LIST
from pickorder.judging.building import languages
from pickorder.judging.building.program import is_executable
from pickorder.walking import walk


def programs_in(paths: Sequence[Path], save: Path | None) -> ClassWork:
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
    # Names start from the current folder if possible, so a regraded program keeps its name.
    top = Path(os.path.commonpath(folders))
    top = Path.cwd() if top.is_relative_to(Path.cwd()) else top.parent
    includers = Counter(os.path.dirname(name) for name in files if header_suffixes(name))
    hand_ins = []
    for name, file in files.items():
        has_own_folder = header_suffixes(name) and includers[os.path.dirname(name)] == 1
        headers = headers_beside(name) if has_own_folder else []
        program = LoneProgram(file, Path(name).relative_to(top), headers)
        hand_ins.append(HandIn(Student(program.name), lone=program))
    return ClassWork(hand_ins, list(passed_over))


def search(folder: Path, save: Path | None) -> list[tuple[Path, str | None]]:
    """List each file with None if it is a program, or else with why it is not (which may be "")."""
    found: list[tuple[Path, str | None]] = []

    def why_left_out(path: Path) -> str | None:
        if os.path.islink(path):  # It may lead to another student's work.
            return "a link"
        if is_clutter(path.name):
            return ""
        return "the reports" if os.path.isdir(path) and is_for_reports(path, save) else None

    def on_error(path: Path, error: OSError) -> None:
        found.append((path, error.strerror or ""))

    for path in walk(folder, lambda inner: why_left_out(inner) is None, on_error):
        cause = why_left_out(path)
        found.append((path, fault_of(path, False) if cause is None else cause))
    return sorted(found, key=lambda item: natural_order(item[0]))


def is_for_reports(folder: Path, save: Path | None) -> bool:
    return os.path.exists(folder / FEEDBACK_LIST) or bool(
        save and folder.resolve() == save.resolve()
    )


def fault_of(file: Path, is_named: bool) -> str | None:
    """Return None if the file is a program, and "" if it is not.

    An executable counts only if the user names it, since in a folder it is mostly a source's build.
    """
    is_program = languages.of_file(file.name) or (is_named and is_executable(file))
    return None if is_program and os.path.isfile(file) else ""


def header_suffixes(file: str) -> list[str]:
    language = languages.of_file(file)
    return language.headers.split() if language else []


def headers_beside(program: str) -> list[Path]:
    """Return the headers in a program's folder.

    The program must have the folder to itself, or they might be someone else's.
    """
    suffixes = header_suffixes(program)
    try:
        files = [file for file in Path(program).parent.iterdir() if file.suffix in suffixes]
    except OSError:
        return []
    return [file for file in files if file.is_file() and not file.is_symlink()]
