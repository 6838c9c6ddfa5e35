"""What would change a verdict and lies outside the format: a checker, or other judges' settings."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from pickorder.judging.building import languages
from pickorder.judging.building.builds import LARGEST_SOURCE
from pickorder.judging.tasks import clutter
from pickorder.judging.tasks.checkers.choice import OPTION, TESTLIB, Choice
from pickorder.judging.tasks.cleaning import text_in
from pickorder.judging.tasks.formats.contests import is_group
from pickorder.judging.tasks.formats.folder import Folder, is_package
from pickorder.judging.tasks.jury_programs import OTHER_SUFFIXES
from pickorder.judging.tasks.words import words_in
from pickorder.wording import printable

JUDGES = {
    "init.yml": "DMOJ's",
    "task.yaml": "CMS's",
    "problem.conf": "UOJ's",
    "info.toml": "Library Checker's",
}
OUR_SETTINGS = ("problem.yaml", "domjudge-problem.ini", "testdata.yaml", "test_group.yaml")
SETTINGS_SUFFIXES = (".yaml", ".yml", ".toml", ".json", ".xml", ".conf", ".cfg", ".ini")
SETTING = re.compile(
    r"(?:time|mem(?:ory)?)[-_]?limit|\bchecker|judge_?type|\bsubtasks\b|^(?:time|memory)\s*[:=]"
    r"|\binteractor",
    re.IGNORECASE | re.MULTILINE,
)
INTERACTIVE = re.compile(r"""\binteractor|interactive["']?\s*[:=]\s*(?!\s|false)|: *interactive""")

CHECKER_NAME = re.compile(r"check(?:er)?|chk|spj|scorer|specialjudge|output(?:checker|validator)")
CHECKER_WORDS = {"check", "checker", "spj", "judge", "grader", "compare", "cmp", "comparator"}
CHECKER_WORDS |= {"validate", "validator", "verify", "verifier", "eval", "evaluator"}
SECOND_ARGUMENT = re.compile(r"(?i)\barg[sv]\s*\[\s*[2-3]\s*\]|,.*=\s*sys\.argv")
READS_FILES = re.compile(r"(?i)argv|\bargs\b|open|fstream|testlib|def check\b|\$\{?3")
RUNS_PROGRAMS = re.compile(r"\bsubprocess\b|\bsystem\s*\(")  # as a student's own test script does
TESTLIB_CHECKER = re.compile(r"\bregisterTestlibCmd\s*\(")
TESTLIB_INTERACTOR = re.compile(r"\bregisterInteraction\s*\(")


def refuse_part_of_package(folder: Folder) -> None:
    """Its tests would be judged without their settings."""
    real = folder.top.resolve()
    for part in real, *real.parents:
        has_settings = is_package(part.parent) or any(
            map(os.path.exists, map(part.parent.joinpath, JUDGES))
        )
        if has_settings and (part.name == "data" or (part == real and is_group(part.name))):
            advice = "give the package, and this folder after --tests if you want only these"
            raise folder.fault(folder.top, f"this is a part of the package {part.parent}; {advice}")


def notes_on_settings(folder: Folder, files: Sequence[Path], is_settled: bool) -> list[str]:
    """Refuse another judge's settings, unless both the checker and the time limit are settled."""
    notes = []
    for file in files:
        if file.suffix.lower() not in SETTINGS_SUFFIXES or file.name in OUR_SETTINGS:
            continue
        text = text_of_small(file)
        if not (file.name in JUDGES or SETTING.search(text) or INTERACTIVE.search(text)):
            continue
        if INTERACTIVE.search(text):
            raise folder.unsupported(file, "interactive problems")
        whose = JUDGES.get(file.name, "another judge's")
        if not is_settled:
            advice = f"say what they say, with both --time-limit and {OPTION}"
            raise folder.fault(file, f"these are {whose} settings, which are not read; {advice}")
        notes.append(printable(f"{whose} settings in {folder.name_of(file)} were not read"))
    return notes


def text_of_small(file: Path) -> str:
    return text_in(file) if file.is_file() and file.stat().st_size <= LARGEST_SOURCE else ""


def programs_among(files: Sequence[Path], judged: Path | None) -> dict[Path, str]:
    """Return each source or executable with its text, but for the one that is judged."""
    texts = {file: text_of_small(file) for file in files if is_source(file)}
    built = {file.with_suffix("") for file in texts}
    for file in files:
        has_source = file.with_suffix("") in built
        if is_checkers_name(file) and not has_source and clutter.is_executable(file):
            texts[file] = ""
    real = judged and os.path.realpath(judged)
    return {file: text for file, text in texts.items() if os.path.realpath(file) != real}


def is_source(file: Path) -> bool:
    return bool(languages.of_file(file.name)) or file.suffix in [*OTHER_SUFFIXES.split(), ".sh"]


def is_checkers_name(file: Path) -> bool:
    return bool(CHECKER_NAME.fullmatch("".join(words_in(file.stem))))


def refuse_interactor(folder: Folder, programs: dict[Path, str]) -> None:
    for file, text in programs.items():
        if "interactor" in words_in(file.stem) or TESTLIB_INTERACTOR.search(text):
            raise folder.unsupported(file, "interactive problems")


def checker_among(
    folder: Folder, files: Sequence[Path], programs: dict[Path, str]
) -> Choice | None:
    """Return the checker that lies there undeclared, if its protocol is certain."""
    certain = {text: file for file, text in programs.items() if TESTLIB_CHECKER.search(text)}
    if len(certain) == 1:
        headers = [file.parent for file in files if file.name == "testlib.h"]
        return Choice(TESTLIB, (folder.program(certain.popitem()[1], headers),))
    likely = [file for file, text in programs.items() if may_be_checker(file, text)]
    for file in [*certain.values(), *likely]:
        name = folder.name_of(file)
        advice = f"If it is called as `checker input output answer`, give --checker {name}"
        other = "If it is no checker, give --checker exact or --checker tokens"
        raise folder.fault(file, f"this may be the problem's checker. {advice}. {other}")
    return None


def may_be_checker(file: Path, text: str) -> bool:
    if file.stem.lower() == "check" and text:  # which is often a brute force or a test script
        return bool(READS_FILES.search(text)) and not RUNS_PROGRAMS.search(text)
    words = [word for name in (file.parent.name, file.stem) for word in words_in(name)]
    has_word = not CHECKER_WORDS.isdisjoint(words)
    takes_files = SECOND_ARGUMENT.search(text) and not RUNS_PROGRAMS.search(text)
    return is_checkers_name(file) or bool(has_word and takes_files)
