"""The tests among some files. Each file is used, or is plainly no test, or is refused by name."""

import os
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pickorder.errors import InputError
from pickorder.judging.tasks import clutter
from pickorder.judging.tasks.cleaning import cleaned
from pickorder.judging.tasks.files import files_below
from pickorder.judging.tasks.pairing import SURE_WORDS, UNSURE_WORDS, Name, Pair, is_data, paired
from pickorder.judging.tasks.task import content_of
from pickorder.judging.tasks.words import words_in
from pickorder.wording import listed, shortened

NAMINGS = (
    "An input and its answer need the same name but for a word such as in, input, out, output or "
    "ans, as in 1.in and 1.out, input1.txt and output1.txt, in/1.txt and out/1.txt, or 01 and 01.a"
)
# What a student's program reads and writes while it is tried by hand.
OWN_FILE = re.compile(r"(?:in|inp|input|out|output)(?:\.(?:txt|in|out|dat))*", re.IGNORECASE)
NUMBERED = re.compile(r"(?:test|case|testcase|sample)?[ _-]?[0-9]+", re.IGNORECASE)
NOT_TEXT = (".gz", ".bz2", ".xz", ".zst", ".zip", ".7z", ".rar", ".rtf", ".doc", ".docx", ".odt")

NameOf = Callable[[Path], str]  # a file, as the user would look for it


@dataclass(frozen=True)
class Found:
    tests: list[Pair]
    notes: list[str] = field(default_factory=list)


def tests_at(path: Path, name_of: NameOf = str, own_names: Collection[str] = ()) -> Found:
    """Find what `--tests` names: an input, or a folder."""
    if not os.path.isdir(path):
        return Found([test_of(path)])
    inside = files_below(path, clutter.FOLDERS)
    if mirrors := mirrors_of(path):
        beside = [file for folder in mirrors for file in files_below(folder, clutter.FOLDERS)]
        found = tests_among(inside + beside, path.parent, name_of, own_names)
    else:
        found = tests_among(inside, path, name_of, own_names)
    if not found.tests:
        raise nothing_pairs(inside, path, name_of)
    return found


def test_of(file: Path) -> Pair:
    """Find the answers of a file that the user has named as an input."""
    mirrors = mirrors_of(file.parent)
    top = file.parent.parent if mirrors else file.parent
    near = [one for folder in [file.parent, *mirrors] for one in listing(folder) if one != file]
    tests = paired([file, *filter(os.path.isfile, near)], top, given=file).tests
    (test,) = [test for test in tests if test.input == file]
    answers = [one for one in test.answers if not clutter.is_clutter(one)]
    numbered = [other for other in tests if other.answers and has_digit(other.input.name)]
    if OWN_FILE.fullmatch(file.name) and numbered and not starts_series(file, numbered):
        answers = [one for one in answers if not OWN_FILE.fullmatch(one.name)]
    return Pair(file, tuple(answers))


def mirrors_of(folder: Path) -> list[Path]:
    """List the folders beside a folder of inputs that may hold its answers, as out/ beside in/."""
    if SURE_WORDS.get(folder.name.casefold()) != "input":
        return []
    words = SURE_WORDS | UNSURE_WORDS
    beside = (one for one in listing(folder.parent) if os.path.isdir(one))
    return [one for one in beside if {words.get(w) for w in words_in(one.name)} == {"answer"}]


def listing(folder: Path) -> list[Path]:
    """A file can be readable in a folder that is not, and then nothing lies beside it."""
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    return []


def tests_among(
    files: Sequence[Path], top: Path, name_of: NameOf, own_names: Collection[str] = ()
) -> Found:
    """Pair the files, and account for the rest. An input may still lack its answer.

    `own_names` are those of the files that the task has a program read and write.
    """
    junk = set(filter(clutter.is_clutter, files))
    stems = {file.with_suffix("") for file in junk if file.suffix.lower() != ".yaml"}
    tests, lone_answers, others = paired([file for file in files if file not in junk], top)

    def counts(file: Path) -> bool:
        return not clutter.is_harmless_alone(file, top, stems)

    tests = [test for test in tests if (test.answers and not is_prose(test)) or counts(test.input)]
    lone_answers = list(filter(counts, lone_answers))
    own = own_files(tests, lone_answers, top, name_of, own_names)
    tests = [test for test in tests if test.input not in own]
    if tests:
        for file, cause in faults(tests, lone_answers, list(filter(counts, others)), top):
            if file not in own:
                raise InputError(cause, file=name_of(file))
    names = listed([shortened(file.relative_to(top).as_posix(), 200) for file in own])
    said = f"taken for a program's own files, and not for a test: {names}"
    return Found(tests, [said] if own else [])


def is_prose(test: Pair) -> bool:
    """A statement may have its solution beside it, or the input's format that of the output."""
    return all(map(clutter.is_note, [test.input, *test.answers])) and not has_digit(test.input.name)


def own_files(
    tests: Sequence[Pair],
    lone_answers: Sequence[Path],
    top: Path,
    name_of: NameOf,
    own_names: Collection[str],
) -> list[Path]:
    """List a student's input.txt and output.txt, where they lie beside the real tests."""

    def is_own(files: Sequence[Path]) -> bool:
        return all(OWN_FILE.fullmatch(file.name) or file.name in own_names for file in files)

    folders = {top, *(test.input.parent for test in tests if not is_own([test.input]))}
    groups = [*([test.input, *test.answers] for test in tests), *([one] for one in lone_answers)]
    own = [files for files in groups if files[0].parent in folders and is_own(files)]
    real = [test for test in tests if [test.input, *test.answers] not in own]
    own = [files for files in own if real and not starts_series(files[0], real)]
    if own and not any(has_digit(str(test.input.relative_to(top))) for test in real):
        for file, *_ in (files for files in own if len(files) > 1):
            cause = "this may be a test, or a program's own file; give it a number, or move it away"
            raise InputError(cause, file=name_of(file))
    return [file for files in own for file in files]


def starts_series(file: Path, tests: Sequence[Pair]) -> bool:
    """Return whether it is the input.txt before input2.txt, with no input1.txt between."""
    numbers = [
        int(number[0])
        for test in tests
        if (number := re.search("[0-9]{1,9}", test.input.name))
        and test.input.parent == file.parent
        and words_in(test.input.name.replace(number[0], "", 1)) == words_in(file.name)
    ]
    return min(numbers, default=0) == 2


def has_digit(name: str) -> bool:
    return any(map(str.isdigit, name))


def faults(
    tests: Sequence[Pair], lone_answers: Sequence[Path], others: Sequence[Path], top: Path
) -> Iterator[tuple[Path, str]]:
    """Yield each file that looks like a test and cannot be used, with the cause."""
    used = [file for test in tests for file in (test.input, *test.answers)]
    for file in used:
        if file.suffix.lower() in NOT_TEXT:
            yield (
                file,
                "this looks like a test, but is not plain text; unpack it or save it as text",
            )
    for file in lone_answers:
        yield file, f"this answer has no input of its own; add that, or move it away. {NAMINGS}"
    shapes = set(map(shape_of, used))
    described = {Name(test.input, top).other_words for test in tests} if others else set()
    for file in others:
        is_numbered = is_data(file) and NUMBERED.fullmatch(file.stem)
        if shape_of(file) in shapes or (
            is_numbered and Name(file, top).other_words not in described
        ):
            yield file, f"this looks like a test, but no file pairs with it. {NAMINGS}"
        elif file.suffix.lower() == ".zip" and (packed := test_only_in(file, used)):
            cause = f"this holds a test that is not among the others ({shortened(packed, 200)})"
            yield file, f"{cause}; unpack it, or move it away"


def shape_of(file: Path) -> tuple[Path, str]:
    return file.parent, re.sub("[0-9]+", "0", file.name)


def test_only_in(archive: Path, used: Sequence[Path]) -> str:
    """A download often stays beside what was unpacked from it, and is harmless then."""
    from pickorder.unpacking import names_in  # only a zip pays for this

    packed = [Path(name) for name in names_in(archive) if not Path(name).name.startswith(".")]
    unpacked = {file.name for file in used}
    for test in paired(packed, Path()).tests:
        name = test.input.name
        if test.answers and name not in unpacked and not OWN_FILE.fullmatch(name):
            return test.input.as_posix()
    return ""


def answer_of(test: Pair, name_of: NameOf) -> Path | None:
    """Return its one answer. Of two that differ, either may be what a student's program wrote."""
    if not test.answers:
        return None
    first, *others = test.answers
    for other in others:
        if cleaned(content_of(other)).split() != cleaned(content_of(first)).split():
            answers = f"{name_of(first)} and {name_of(other)}"
            cause = f"this input has two answers that differ, {answers}; move the wrong one away"
            raise InputError(cause, file=name_of(test.input))
    return first


def nothing_pairs(files: Sequence[Path], top: Path, name_of: NameOf) -> InputError:
    likely = [file for file in files if not clutter.is_clutter(file)] or files
    names = [shortened(file.relative_to(top).as_posix(), 200) for file in likely]
    held = f"it holds {listed(names)}" if names else "it holds no file"
    cause = f"no input with its answer was found here: {held}. {NAMINGS}"
    return InputError(cause, file=name_of(top))
