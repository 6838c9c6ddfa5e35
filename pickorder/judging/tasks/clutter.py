"""Some files beside tests are clearly not tests.

They are sources, builds, notes, backups, and the files that a program itself reads and writes.
"""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from pickorder.file_names import has_digit, words_in
from pickorder.judging.building import languages
from pickorder.judging.building.languages import OTHER_SUFFIXES
from pickorder.judging.tasks.listing import head
from pickorder.judging.tasks.pairing import Pair, SplitName

# Tools make some of these folders, and a package keeps its programs in the others.
FOLDERS = re.compile(
    r"__MACOSX|__pycache__|node_modules|venv|site-packages|CMakeFiles|.*\.dSYM"
    r"|attachments|generators|submissions|\w+_(?:validator|visualizer)\w*"
)
BUILD_FOLDER = re.compile(r"build|target|bin|obj|Debug|Release|cmake-build-.*")
SUFFIXES = {
    *OTHER_SUFFIXES.split(),
    *(".h", ".hpp", ".sh", ".bat", ".cmd", ".ps1", ".ipynb"),
    *(".exe", ".dll", ".obj", ".pdb", ".class", ".jar", ".pyc", ".log", ".err"),
    *(".md", ".rst", ".tex", ".pdf", ".html", ".css", ".png", ".jpg", ".jpeg", ".gif", ".svg"),
    *(".yaml", ".yml", ".toml", ".desc", ".hint", ".interaction", ".statement", ".download"),
    *(".bak", ".orig", ".swp", ".tmp"),
}
# The test task.in.c follows task.in.b, and is not C source.
LETTERED_TEST = re.compile(r"\.(?:in|out|ans)\.[a-z]$")
EXECUTABLES = (b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
BY_TOOLS = re.compile(r"(?:a|nohup|gmon)\.out|(?:Makefile|MANIFEST|requirements|configure)\.in")
NOTE_WORDS = {"readme", "note", "notes", "todo", "format", "spec", "statement", "description"}
NOTE_WORDS |= {"editorial", "explanation", "license"}
OWN_FILE = re.compile(r"(?:in|inp|input|out|output)(?:\.(?:txt|in|out|dat))*", re.IGNORECASE)


def is_clutter(file: Path) -> bool:
    """Return whether the file is clearly not a test, even if its name pairs with another."""
    if LETTERED_TEST.search(file.name):
        return False
    if languages.of_file(file.name) or file.suffix.lower() in SUFFIXES:
        return True
    return file.name.endswith(("~", "#")) or is_executable(file)


def is_executable(file: Path) -> bool:
    if not (os.path.isfile(file) and os.access(file, os.R_OK)):
        return False
    start = head(file)
    if start.startswith(b"#!/") and not file.suffix:
        return True
    return start.startswith(EXECUTABLES[0]) or (start.startswith(EXECUTABLES) and b"\0" in start)


def is_harmless_alone(file: Path, top: Path, stems: Collection[Path]) -> bool:
    """Return whether a file without a partner is not a test. `stems` are the clutter's stems."""
    if BY_TOOLS.fullmatch(file.name) or is_note(file):
        return True
    if file.suffix in (".out", ".txt") and file.with_suffix("") in stems:
        return True
    is_template = file.suffix == ".in" and Path(file.stem).suffix in (".h", ".cmake", ".pc")
    return is_template or any(map(BUILD_FOLDER.fullmatch, file.relative_to(top).parts[:-1]))


def is_note(file: Path) -> bool:
    # A name such as notes_input1.txt is a test's.
    if has_digit(file.name) and SplitName(file, file.parent).role_words:
        return False
    return file.suffix.lower() in ("", ".txt") and not NOTE_WORDS.isdisjoint(words_in(file.name))


def own_files(
    tests: Sequence[Pair], lone_answers: Sequence[Path], top: Path, own_names: Collection[str]
) -> list[Sequence[Path]]:
    """List a program's own files, such as input.txt, that lie beside the real tests.

    Each comes with its partners.
    """

    def is_own(file: Path) -> bool:
        return bool(OWN_FILE.fullmatch(file.name)) or file.name in own_names

    def is_own_pair(test: Pair) -> bool:
        has_own_answer = not test.answers or any(map(is_own, test.answers))
        return test.input.parent in folders and is_own(test.input) and has_own_answer

    folders = {top, *(test.input.parent for test in tests if not is_own(test.input))}
    if not (real := [test for test in tests if not is_own_pair(test)]):
        return []
    pairs = [test for test in tests if is_own_pair(test) and not starts_series(test.input, real)]
    answers = [file for file in lone_answers if file.parent in folders and is_own(file)]
    return [*([test.input, *test.answers] for test in pairs), *([file] for file in answers)]


def starts_series(file: Path, tests: Sequence[Pair]) -> bool:
    """Return whether the file is an input.txt before input2.txt, with no input1.txt between."""
    numbers = [
        int(number[0])
        for test in tests
        if (number := re.search("[0-9]{1,9}", test.input.name))
        and test.input.parent == file.parent
        and words_in(test.input.name.replace(number[0], "", 1)) == words_in(file.name)
    ]
    return min(numbers, default=0) == 2
