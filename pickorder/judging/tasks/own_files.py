"""The input.txt and output.txt that a student's program reads and writes while it is tried out."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from pickorder.judging.tasks.pairing import Pair
from pickorder.judging.tasks.words import words_in

OWN_FILE = re.compile(r"(?:in|inp|input|out|output)(?:\.(?:txt|in|out|dat))*", re.IGNORECASE)


def own_files(
    tests: Sequence[Pair], lone_answers: Sequence[Path], top: Path, own_names: Collection[str]
) -> list[Sequence[Path]]:
    """List them, each with its partners, where they lie beside the real tests."""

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
    """Return whether it is the input.txt before input2.txt, with no input1.txt between."""
    numbers = [
        int(number[0])
        for test in tests
        if (number := re.search("[0-9]{1,9}", test.input.name))
        and test.input.parent == file.parent
        and words_in(test.input.name.replace(number[0], "", 1)) == words_in(file.name)
    ]
    return min(numbers, default=0) == 2
