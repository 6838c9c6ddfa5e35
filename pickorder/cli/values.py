"""From a word of a call to an argument's value."""

from argparse import ArgumentTypeError
from contextlib import suppress
from math import inf
from pathlib import Path

from pickorder.wording import quoted


def positive(word: str) -> float:
    with suppress(ValueError):
        if 0 < float(word) < inf:
            return float(word)
    raise ArgumentTypeError(f"{quoted(word)} is not a number above 0")


def count(word: str) -> int:
    with suppress(ValueError):
        if int(word) > 0:
            return int(word)
    raise ArgumentTypeError(f"{quoted(word)} is not a whole number above 0")


def path(word: str) -> Path:
    if not word:  # which Path would take for the current folder
        raise ArgumentTypeError("the path is empty")
    return Path(word)
