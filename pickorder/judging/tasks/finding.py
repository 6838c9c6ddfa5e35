"""These functions find the tests among files.

Each file is used, is clearly not a test, or is refused by name.
"""

import os
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pickorder.errors import InputError
from pickorder.file_names import has_digit, words_in
from pickorder.judging.tasks import clutter, leftovers
from pickorder.judging.tasks.cleaning import cleaned
from pickorder.judging.tasks.clutter import OWN_FILE, own_files, starts_series
from pickorder.judging.tasks.listing import files_below, readable_entries
from pickorder.judging.tasks.pairing import (
    ANSWER,
    INPUT,
    NAMINGS,
    SURE_WORDS,
    UNSURE_WORDS,
    Pair,
    SplitName,
    paired,
)
from pickorder.judging.tasks.task import content_of
from pickorder.wording import listed, shortened

MAY_BE_NONE = "this may be a test or not; if it is one, give it a number, and else move it away"

NameOf = Callable[[Path], str]  # gives a file's name as the user would look for it


@dataclass(frozen=True)
class FoundTests:
    tests: list[Pair]
    notes: list[str] = field(default_factory=list)


def tests_at(path: Path, name_of: NameOf = str, own_names: Collection[str] = ()) -> FoundTests:
    """Find the tests that `--tests` names, which is one input or a folder."""
    if not os.path.isdir(path):
        return FoundTests([with_answers(path)])
    inside = files_below(path, clutter.FOLDERS)
    if mirrors := mirrors_of(path):
        beside = [file for folder in mirrors for file in files_below(folder, clutter.FOLDERS)]
        found = tests_among(inside + beside, path.parent, name_of, own_names)
    else:
        found = tests_among(inside, path, name_of, own_names)
    if not found.tests:
        raise nothing_pairs(inside, path, name_of)
    return found


def with_answers(file: Path) -> Pair:
    """Find the answers of a file that the user has named as an input."""
    mirrors = mirrors_of(file.parent)
    top = file.parent.parent if mirrors else file.parent
    near = [one for folder in [file.parent, *mirrors] for one in readable_entries(folder)]
    others = [one for one in near if one != file and os.path.isfile(one)]
    tests = paired([file, *others], top, given=file).tests
    (test,) = [test for test in tests if test.input == file]
    answers = [one for one in test.answers if not clutter.is_clutter(one)]
    numbered = [other for other in tests if other.answers and has_digit(other.input.name)]
    if OWN_FILE.fullmatch(file.name) and numbered and not starts_series(file, numbered):
        answers = [] if any(OWN_FILE.fullmatch(one.name) for one in answers) else answers
    return Pair(file, tuple(answers))


def mirrors_of(folder: Path) -> list[Path]:
    """List the folders beside a folder of inputs that may hold its answers, as out/ beside in/."""
    if SURE_WORDS.get(folder.name.casefold()) != INPUT:
        return []
    roles = SURE_WORDS | UNSURE_WORDS
    beside = filter(os.path.isdir, readable_entries(folder.parent))
    return [one for one in beside if set(map(roles.get, words_in(one.name))) == {ANSWER}]


def tests_among(
    files: Sequence[Path], top: Path, name_of: NameOf, own_names: Collection[str] = ()
) -> FoundTests:
    """Pair the files into tests, and account for the rest.

    An input may still lack its answer. `own_names` are the names of the files that the task has a
    program read and write.
    """
    junk = set(filter(clutter.is_clutter, files))
    stems = {file.with_suffix("") for file in junk if file.suffix.lower() != ".yaml"}
    tests, lone_answers, others = paired([file for file in files if file not in junk], top)
    suffixes = {file.suffix for test in tests for file in test.answers}

    def counts(file: Path) -> bool:
        return not clutter.is_harmless_alone(file, top, stems)

    def counts_alone(file: Path) -> bool:
        return counts(file) and leftovers.looks_like_test(file, suffixes)

    tests = [test for test in tests if not is_pair_of_notes(test)]
    tests = [test for test in tests if test.answers or counts_alone(test.input)]
    lone_answers = list(filter(counts_alone, lone_answers))
    own = own_files(tests, lone_answers, top, own_names)
    own_ones = [file for partners in own for file in partners]
    guesses = guesses_among(tests, top)
    tests = [test for test in tests if test.input not in own_ones and test not in guesses]
    unsure = [test.input for test in guesses if counts(test.input)]
    if not any(has_digit(str(test.input.relative_to(top))) for test in tests):
        unsure += [first for first, *partners in own if partners]
    faults = [(file, MAY_BE_NONE) for file in unsure]
    if tests:
        lone_answers = [file for file in lone_answers if file not in own_ones]
        faults += leftovers.faults(tests, lone_answers, list(filter(counts, others)), top)
    for file, cause in faults:
        raise InputError(cause, file=name_of(file))
    said = f"taken for a program's own files, and not for a test: {names_of(own_ones, top)}"
    return FoundTests(tests, [said] if own else [])


def is_pair_of_notes(test: Pair) -> bool:
    """Return whether the pair is documentation, such as input_format.txt and output_format.txt."""
    return all(map(clutter.is_note, [test.input, *test.answers]))


def guesses_among(tests: Sequence[Pair], top: Path) -> list[Pair]:
    """List pairs such as task.txt and task.sol, beside numbered tests that are named otherwise."""

    def naming(test: Pair) -> tuple[str, str]:
        return test.input.suffix, test.answers[0].name.removeprefix(test.input.stem)

    pairs = [test for test in tests if test.answers]
    usual = {naming(test) for test in pairs if has_digit(test.input.name)}
    odd = [test for test in pairs if usual and naming(test) not in usual]
    return [test for test in odd if not SplitName(test.input, top).role_words]


def answer_of(test: Pair, name_of: NameOf) -> Path | None:
    """Return the test's answer file, if any.

    Raise InputError if it has two that differ. Either of those may be what a student's program
    wrote.
    """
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
    cause = (
        f"no input with its answer was found here: it holds {names_of(likely, top) or 'no file'}"
    )
    return InputError(f"{cause}. {NAMINGS}", file=name_of(top))


def names_of(files: Sequence[Path], top: Path) -> str:
    return listed([shortened(file.relative_to(top).as_posix(), 200) for file in files])
