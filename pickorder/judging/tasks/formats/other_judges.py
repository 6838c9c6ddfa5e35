"""Settings that pickorder does not read could change a verdict, so they are refused or noted."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from pickorder.errors import InputError
from pickorder.judging.tasks.cleaning import text_if_small
from pickorder.judging.tasks.formats.contests import is_group
from pickorder.judging.tasks.formats.folder import ProblemFolder, has_data, is_package
from pickorder.wording import printable

JUDGES = {
    "init.yml": "DMOJ's",
    "task.yaml": "CMS's",
    "config.yaml": "Hydro's",
    "config.yml": "Hydro's",
    "problem.conf": "UOJ's",
    "info.toml": "Library Checker's",
    "problem.xml": "Polygon's",
}
OURS = ("problem.yaml", "domjudge-problem.ini", "testdata.yaml", "test_group.yaml")
# These belong to tools that make a package, and change no verdict.
OF_TOOLS = ("generators.yaml", "submissions.yaml")
SUFFIXES = (".yaml", ".yml", ".toml", ".json", ".xml", ".conf", ".cfg", ".ini")
SETTING = re.compile(
    r"""(?:time|mem(?:ory)?)[-_]?limit|judge_?type|\b(?:checker|spj|subtasks|interactor)\b"""
    r"""|(?:^|["'])(?:time|memory)["']?\s*[:=]""",
    re.IGNORECASE | re.MULTILINE,
)
INTERACTIVE = re.compile(
    r"""\binteractor|interactive["']?\s*[:=]\s*(?!\s|false)|: *interactive|interaction_mode +on"""
)
ADVICE = (
    "Look into the file, and give both --time-limit and --checker, and --memory-limit if it has one"
)


class NoInteractor(InputError):
    """A file says that the problem is interactive, and no interactor is known."""


def no_interactor(folder: ProblemFolder, file: Path) -> NoInteractor:
    cause = "this problem is interactive; give its interactor, as --interactor FILE"
    return NoInteractor(cause, file=folder.name_of(file))


def refuse_part_of_package(folder: ProblemFolder) -> None:
    """Refuse a problem's folder of tests, which would be judged without the settings above it."""
    real = folder.top.resolve()
    for part in real, *real.parents:
        if not (part.name == "data" or (part == real and is_group(part.name))):
            continue
        if is_package(part.parent) or any(os.path.exists(part.parent / name) for name in JUDGES):
            advice = "give the package, and this folder after --tests if you want only these"
            raise folder.fault(folder.top, f"this is a part of the package {part.parent}; {advice}")


def notes_on_settings(
    folder: ProblemFolder, files: Sequence[Path], is_settled: bool, has_interactor: bool
) -> list[str]:
    """Return notes on another judge's settings files, which are not read.

    Raise InputError instead, unless both the checker and the time limit are settled.
    """
    # A whole package has its own settings, and what its tools keep beside them only repeats those.
    is_whole = has_data(folder.top) and os.path.exists(folder.top / "problem.yaml")
    notes = []
    for file in files:
        if file.suffix.lower() not in SUFFIXES or file.name in OURS + OF_TOOLS:
            continue
        text = text_if_small(file)
        has_settings = SETTING.search(text) or INTERACTIVE.search(text)
        if file.name not in JUDGES and (is_whole or not has_settings):
            continue
        if INTERACTIVE.search(text) and not has_interactor:
            raise no_interactor(folder, file)
        whose = JUDGES.get(file.name, "another judge's")
        if not is_settled:
            raise folder.fault(file, f"these are {whose} settings, which are not read. {ADVICE}")
        notes.append(printable(f"{whose} settings in {folder.name_of(file)} were not read"))
    return notes
