"""Inputs are paired with their answers here, by their file names alone.

An input and its answer have the same path, except for words such as `in` and `out`. The versions of
that rule run from the strictest to the loosest, and each sees only what the earlier ones have left.
So a test that is called `big_output.in` finds `big_output.ans`, and not `big_input.in`.

>>> names = "in/1.txt out/1.txt 02 02.a 3.in.txt 3.out 4.in".split()
>>> for test in paired([Path(name) for name in names], Path()).tests:
...     print(*(file.as_posix() for file in [test.input, *test.answers]))
in/1.txt out/1.txt
02 02.a
3.in.txt 3.out
4.in
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from pickorder.file_names import WORD

INPUT, ANSWER = "input", "answer"
SUFFIX, FOLDER, NAME = "suffix", "folder", "name"
SURE_WORDS = {
    **dict.fromkeys(["in", "inp", "input", "inputs", "stdin"], INPUT),
    **dict.fromkeys(["out", "output", "outputs", "stdout"], ANSWER),
    **dict.fromkeys(["ans", "answer", "answers", "expected"], ANSWER),
}
# These have other meanings too, so they count only where they lead to a pair.
UNSURE_WORDS = {
    "i": INPUT,
    **dict.fromkeys(["o", "a", "ok", "sol", "exp", "res", "result", "results", "correct"], ANSWER),
}
NAMINGS = (
    "An input and its answer need the same name but for a word such as in, input, out, output or "
    "ans, as in 1.in and 1.out, input1.txt and output1.txt, in/1.txt and out/1.txt, or 01 and 01.a"
)
GLUED = re.compile(r"(inputs?|outputs?|answers?|expected|^test(?=in|out|ans))", re.IGNORECASE)
TEXT_SUFFIX = re.compile(r"(?:\.txt)+$", re.IGNORECASE)  # Notepad adds this unasked.
DATA_SUFFIX = re.compile(r"(?:\.(?:txt|dat|data|test|tst))+$", re.IGNORECASE)


class Pair(NamedTuple):
    input: Path
    answers: tuple[Path, ...] = ()  # none, or several such as 1.ans and 1.out


class Pairing(NamedTuple):
    tests: list[Pair]  # in the order of the files
    lone_answers: list[Path]
    others: list[Path]  # files whose names say nothing certain


class RoleWord(NamedTuple):
    """A role word, such as `in` or `ans`, tells an input from an answer."""

    at: int  # its index among the pieces of the path
    place: str
    role: str
    is_sure: bool


class SplitName:
    """A split name is a file's path, cut into words and what stands between them."""

    def __init__(self, file: Path, top: Path, is_input: bool = False) -> None:
        self.file, self.is_input = file, is_input
        self.pieces: list[str] = []
        self.role_words: list[RoleWord] = []
        *folders, name = file.parts[len(top.parts) :]
        for folder in folders:
            self.add_folder(folder)
        self.start = len(self.pieces)
        self.add_name(name)

    def add_folder(self, folder: str) -> None:
        pieces = pieces_of(folder)
        for at, piece in enumerate(pieces, len(self.pieces)):
            word = piece.casefold()
            if word in SURE_WORDS:
                self.role_words.append(RoleWord(at, FOLDER, SURE_WORDS[word], True))
            elif word in UNSURE_WORDS and piece == folder and len(word) > 1:
                self.role_words.append(RoleWord(at, FOLDER, UNSURE_WORDS[word], False))
        self.pieces += [*pieces, "/"]

    def add_name(self, name: str) -> None:
        stem = TEXT_SUFFIX.sub("", name)
        self.pieces += pieces_of(stem)
        self.end = len(self.pieces)
        words = {at: self.pieces[at].casefold() for at in range(self.start, self.end)}
        after_dots = [at for at in words if at > self.start and self.pieces[at - 1] == "."]
        if sure := [at for at, word in words.items() if word in SURE_WORDS]:
            suffix = max(set(sure).intersection(after_dots), default=None)
            for at in sure:
                place = SUFFIX if at == suffix else NAME
                self.role_words.append(RoleWord(at, place, SURE_WORDS[words[at]], True))
        elif (last := self.end - 1) in after_dots and words[last] in UNSURE_WORDS:
            self.role_words.append(RoleWord(last, SUFFIX, UNSURE_WORDS[words[last]], False))
        elif not self.role_words and any(word.isdigit() for word in words.values()):
            for at, word in words.items():
                if word in UNSURE_WORDS and word != "a":
                    self.role_words.append(RoleWord(at, NAME, UNSURE_WORDS[word], False))
        self.pieces.append(name[len(stem) :])

    def role(self, places: Sequence[str] = (SUFFIX, FOLDER, NAME)) -> RoleWord | None:
        """Return the role word that decides: the innermost one in the first place that has any."""
        ranked = sorted(
            self.role_words, key=lambda role_word: (places.index(role_word.place), -role_word.at)
        )
        return ranked[0] if ranked else None

    @cached_property
    def other_words(self) -> tuple[tuple[str, ...], ...]:
        """Return the words that tell this test from others, for each path part that has any."""
        marked = {role_word.at for role_word in self.role_words}
        # Beside a number, `test` tells nothing: test_inputs/1.txt may have outputs/1.txt.
        fillers = ("test", "tests") if any(map(str.isdigit, self.pieces)) else ()
        parts: list[list[str]] = [[]]
        for at, piece in enumerate(self.pieces[: self.end]):
            if piece == "/":
                parts.append([])
            elif at not in marked and piece.isalnum() and piece.casefold() not in fillers:
                parts[-1].append(piece.casefold())
        return tuple(tuple(words) for words in parts if words)


def pieces_of(name: str) -> list[str]:
    return [piece for part in GLUED.split(name) for piece in WORD.split(part) if piece]


# A rule yields each way to read a name: what its partner has in common with it, and its own role.
PairingRule = Callable[[SplitName], Iterator[tuple[object, str]]]


def but_for_one_word(place: str, name: SplitName) -> Iterator[tuple[object, str]]:
    has_suffix = any(role_word.place == SUFFIX for role_word in name.role_words)
    for role_word in name.role_words:
        before, after = (
            "".join(name.pieces[: role_word.at]),
            "".join(name.pieces[role_word.at + 1 :]),
        )
        is_whole_folder = before[-1:] in ("", "/") and after.startswith("/")
        # AtCoder has out/1.in for in/1.in. Any other word yields to a suffix.
        if role_word.place == place and (place == SUFFIX or is_whole_folder or not has_suffix):
            yield (before, after), role_word.role


def but_for_all_words(places: Sequence[str], name: SplitName) -> Iterator[tuple[object, str]]:
    if role_word := name.role(places):
        yield name.other_words, role_word.role


def with_unmarked_input(name: SplitName) -> Iterator[tuple[object, str]]:
    """Read `01` or `01.dat` as the input of `01.a` or `01.ans`."""
    role_word = name.role((SUFFIX, NAME, FOLDER))
    if role_word and role_word.role == ANSWER and not name.is_input:
        if role_word.is_sure or role_word.place == SUFFIX:
            yield name.other_words, ANSWER
    elif name.is_input or (not role_word and is_data(name.file)):
        *folders, last = name.other_words or [()]
        yield name.other_words, INPUT
        if name.file.suffix[1:].casefold() in last[-1:]:
            yield (*folders, last[:-1]), INPUT


def is_data(file: Path) -> bool:
    return not re.search("[^.0-9]", Path(DATA_SUFFIX.sub("", file.name) or "_").suffix)


RULES: Sequence[PairingRule] = (
    partial(but_for_one_word, SUFFIX),
    partial(but_for_one_word, FOLDER),
    partial(but_for_one_word, NAME),
    partial(but_for_all_words, (SUFFIX, FOLDER, NAME)),
    partial(but_for_all_words, (SUFFIX, NAME, FOLDER)),
    with_unmarked_input,
)


def paired(files: Sequence[Path], top: Path, given: Path | None = None) -> Pairing:
    """Pair files that lie below `top`. The `given` one is an input, whatever its name says."""
    left = {file: SplitName(file, top, file == given) for file in files}
    tests = {}
    for rule in RULES:
        for inputs, answers in alike(left.values(), rule):
            inputs, answers = [f for f in inputs if f in left], [f for f in answers if f in left]
            if len(inputs) == 1 and answers:
                tests[inputs[0]] = Pair(inputs[0], tuple(answers))
                for file in *inputs, *answers:
                    del left[file]
    lone_answers, others = [], []
    for file, name in left.items():
        role_word = name.role()
        role = role_word.role if role_word and role_word.is_sure else None
        if role == INPUT or name.is_input:
            tests[file] = Pair(file)
        elif role == ANSWER:
            lone_answers.append(file)
        else:
            others.append(file)
    return Pairing([tests[file] for file in files if file in tests], lone_answers, others)


def alike(names: Iterable[SplitName], rule: PairingRule) -> Iterable[tuple[list[Path], list[Path]]]:
    """Group the inputs and the answers whose names the rule reduces to the same key."""
    groups: dict[object, tuple[list[Path], list[Path]]] = defaultdict(lambda: ([], []))
    for name in names:
        for common, role in rule(name):
            inputs, answers = groups[common]
            if role == INPUT:
                inputs.append(name.file)
            elif not name.is_input:
                answers.append(name.file)
    return groups.values()
