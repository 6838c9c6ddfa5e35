"""A checker or an interactor may lie near the tests, though no settings name it."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from pickorder.errors import InputError
from pickorder.file_names import words_in
from pickorder.judging.building import languages
from pickorder.judging.building.languages import OTHER_SUFFIXES
from pickorder.judging.tasks import clutter
from pickorder.judging.tasks.checkers.checker import TESTLIB, CheckerChoice
from pickorder.judging.tasks.checkers.interactor import InteractorChoice
from pickorder.judging.tasks.cleaning import text_if_small
from pickorder.judging.tasks.formats.contests import is_group
from pickorder.judging.tasks.formats.folder import ProblemFolder, has_data
from pickorder.judging.tasks.listing import readable_entries

SURE_NAME = re.compile(r"(?:checker|chk|spj|scorer|specialjudge|output(?:checker|validator))[0-9]*")
WORDS = {"check", "checker", "spj", "judge", "grader", "compare", "cmp", "comparator"}
WORDS |= {"validate", "validator", "verify", "verifier", "eval", "evaluator"}
READS_FILES = re.compile(r"(?i)argv|\bargs\b|paramstr|open|fstream|testlib|def check\b|\$\{?3")
TAKES_FILES = re.compile(r"(?i)\barg[sv]\s*\[\s*(?:[23]\s*\]|1\s*:)|=\s*sys\.argv|\$\{?3")
# A student's own script that tries a program on the tests is often named like a checker.
RUNS_PROGRAMS = re.compile(r"\bsubprocess\b|\bsystem\(")
TESTLIB_CHECKER = re.compile(r"\bregisterTestlibCmd\s*\(")
TESTLIB_INTERACTOR = re.compile(r"\bregisterInteraction\s*\(")

Programs = dict[Path, str]  # each program's text, which is empty for an executable


def programs_among(files: Sequence[Path], judged: Path | None) -> Programs:
    """Return the sources, and the executables named like a checker, except the judged program."""
    programs = {file: text_if_small(file) for file in files if is_source(file)}
    stems = {file.with_suffix("") for file in programs}
    for file in files:
        is_named = file.stem.lower() == "check" or has_sure_name(file)
        if is_named and file.with_suffix("") not in stems and is_built(file):
            programs[file] = ""
    real = judged and os.path.realpath(judged)
    return {file: text for file, text in programs.items() if os.path.realpath(file) != real}


def is_source(file: Path) -> bool:
    return bool(languages.of_file(file.name)) or file.suffix in [*OTHER_SUFFIXES.split(), ".sh"]


def is_built(file: Path) -> bool:
    return file.suffix == ".jar" or clutter.is_executable(file)


def has_sure_name(path: Path) -> bool:
    return bool(SURE_NAME.fullmatch("".join(words_in(path.stem))))


def is_like_interactor(file: Path, text: str) -> bool:
    return "interactor" in words_in(file.stem) or bool(TESTLIB_INTERACTOR.search(text))


def interactor_among(
    folder: ProblemFolder, files: Sequence[Path], programs: Programs
) -> InteractorChoice | None:
    """Return the interactor if its protocol is certain, and refuse any other that may be one."""
    certain = {text: file for file, text in programs.items() if TESTLIB_INTERACTOR.search(text)}
    if len(certain) == 1 and not has_data(folder.top):
        return InteractorChoice(TESTLIB, folder.program(certain.popitem()[1], testlib_homes(files)))
    for file, text in programs.items():
        if is_like_interactor(file, text):
            option = f"--interactor {folder.name_of(file)}"
            advice = f"If it is called as `interactor input output answer`, give {option}"
            other = "If it is no interactor, move it away"
            raise folder.fault(file, f"this may be the problem's interactor. {advice}. {other}")
    return None


def testlib_homes(files: Sequence[Path]) -> list[Path]:
    return [file.parent for file in files if file.name == "testlib.h"]


def checker_among(
    folder: ProblemFolder, files: Sequence[Path], programs: Programs
) -> CheckerChoice | None:
    """Return the checker if its protocol is certain, and refuse any other that may be one."""
    certain = {text: file for file, text in programs.items() if TESTLIB_CHECKER.search(text)}
    if len(certain) == 1:
        return CheckerChoice(TESTLIB, (folder.program(certain.popitem()[1], testlib_homes(files)),))
    for file, text in programs.items():
        is_in_its_folder = file.parent != folder.top and has_sure_name(file.parent)
        if is_in_its_folder or may_be_checker(file, text):
            raise refusal(folder, file)
    return None


def refuse_checker_above(folder: ProblemFolder, judged: Path | None) -> None:
    """Refuse a checker that lies beside the folder of tests, or at the top of its contest."""
    above = [one for one in folder.top.parents if one.is_relative_to(folder.base)]
    if is_group(folder.top.resolve().name):
        above.append(folder.top / ".." if folder.top.name in ("", "..") else folder.top.parent)
    files = [file for one in above for file in readable_entries(one) if os.path.isfile(file)]
    for file, text in programs_among(files, judged).items():
        if has_sure_name(file) or TESTLIB_CHECKER.search(text):
            raise refusal(folder, file)


def may_be_checker(file: Path, text: str) -> bool:
    if has_sure_name(file) or TESTLIB_CHECKER.search(text) or is_built(file):
        return True
    if RUNS_PROGRAMS.search(text) or WORDS.isdisjoint(words := words_in(file.stem)):
        return False
    # A check.cpp may be a brute force and a spell_checker.py a solution, and those open no file.
    is_likely = words == ["check"] or "checker" in words
    return bool((READS_FILES if is_likely else TAKES_FILES).search(text))


def refusal(folder: ProblemFolder, file: Path) -> InputError:
    option = f"--checker {folder.name_of(file)}"
    advice = f"If it is called as `checker input output answer`, give {option}"
    other = "If it is no checker, give --checker exact or --checker tokens"
    return folder.fault(file, f"this may be the problem's checker. {advice}. {other}")
