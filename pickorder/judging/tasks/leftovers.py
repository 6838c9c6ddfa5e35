"""A file that may be a test but cannot be used is a reason to refuse its folder."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from pickorder.file_names import has_digit, words_in
from pickorder.judging.tasks.clutter import OWN_FILE
from pickorder.judging.tasks.pairing import (
    NAMINGS,
    SUFFIX,
    UNSURE_WORDS,
    Pair,
    SplitName,
    is_data,
    paired,
)
from pickorder.judging.tasks.task import content_of
from pickorder.wording import shortened

NUMBERED = re.compile(r"(?:test|case|testcase|sample)?[ _-]?[0-9]+", re.IGNORECASE)
NOT_TEXT = (".gz", ".bz2", ".xz", ".zst", ".zip", ".7z", ".rar", ".rtf", ".doc", ".docx", ".odt")
CLOSED_ARCHIVE = re.compile(r"(.+?)\.(?:tar(?:\.\w+)?|tgz|7z|rar)", re.IGNORECASE)
ANSWER_WORDS = {"solution", "solutions", "key", *(word for word in UNSURE_WORDS if len(word) > 1)}
UNPAIRED = f"this looks like a test, but no file pairs with it. {NAMINGS}"

Fault = tuple[Path, str]  # a file, and what to say of it


def looks_like_test(file: Path, suffixes: set[str]) -> bool:
    """Return whether a file with no partner, but with a word such as `in`, looks like a test.

    `suffixes` are those of the answers that were found.
    """
    role_words = SplitName(file, file.parent).role_words
    if any(role_word.place == SUFFIX for role_word in role_words) or (
        role_words and has_digit(file.name)
    ):
        return True
    is_sentence = file.name.count(" ") > 1 and not has_digit(file.name)
    return not is_sentence and (is_data(file) or file.suffix in suffixes)


def faults(
    tests: Sequence[Pair], lone_answers: Sequence[Path], others: Sequence[Path], top: Path
) -> Iterator[Fault]:
    used = [file for test in tests for file in (test.input, *test.answers)]
    for file in used:
        if file.suffix.lower() in NOT_TEXT:
            advice = "unpack it, or save it as text"
            yield file, f"this looks like a test, but is not plain text; {advice}"
    for file in lone_answers:
        yield file, f"this answer has no input of its own; add that, or move it away. {NAMINGS}"
    shapes = set(map(shape_of, used))
    described = {SplitName(test.input, top).other_words for test in tests} if others else set()
    unknown = [file for file in others if SplitName(file, top).other_words not in described]
    like_tests = [file for file in others if shape_of(file) in shapes]
    like_tests += [file for file in unknown if is_data(file) and NUMBERED.fullmatch(file.stem)]
    for file in [*like_tests, *likely_pairs(unknown, top)]:
        yield file, UNPAIRED
    for file in others:
        if file.suffix.lower() == ".zip" and (packed := further_test_in(file, used)):
            cause = f"this holds a test that is not among the others ({shortened(packed, 200)})"
            yield file, f"{cause}; unpack it, or move it away"
        archive = CLOSED_ARCHIVE.fullmatch(file.name)
        if archive and not any(one.is_relative_to(file.parent / archive[1]) for one in used):
            yield file, "this may hold further tests; move it away once it is unpacked"


def shape_of(file: Path) -> tuple[Path, str]:
    return file.parent, re.sub("[0-9]+", "0", file.name)


def likely_pairs(files: Sequence[Path], top: Path) -> Iterator[Path]:
    """Yield one of any two that pair by words we do not know, as q2.txt and a2.txt do."""
    by_numbers: dict[object, list[Path]] = defaultdict(list)
    by_words: dict[object, list[Path]] = defaultdict(list)
    for file in files:
        if is_data(file) or NUMBERED.fullmatch(file.stem):
            if numbers := re.findall("[0-9]+", file.name):
                by_numbers[tuple(numbers)].append(file)
            by_words[tuple(w for w in words_in(file.name) if w not in ANSWER_WORDS)].append(file)
    yield from (alike[0] for alike in by_numbers.values() if len(alike) > 1)
    for alike in by_words.values():
        says_answer = {ANSWER_WORDS.isdisjoint(words_in(str(f.relative_to(top)))) for f in alike}
        if says_answer == {True, False}:
            yield alike[0]


def further_test_in(archive: Path, used: Sequence[Path]) -> str:
    """Return the name of a test that only this zip has, or an empty string.

    A zip alone is no fault, since a download often stays beside what was unpacked from it.
    """
    from pickorder.zips import checksums_in  # This import is late, so that only a zip pays for it.

    packed = {Path(name): checksum for name, checksum in checksums_in(archive).items()}
    tests = paired([file for file in packed if not file.name.startswith(".")], Path()).tests
    inputs = [t.input for t in tests if t.answers and not OWN_FILE.fullmatch(t.input.name)]
    names = {file.name for file in inputs}
    unpacked = {zlib.crc32(content_of(file)) for file in used if file.name in names}
    return next((file.as_posix() for file in inputs if packed[file] not in unpacked), "")
