"""These functions turn a word of the command line into an argument's value."""

import glob
import re
from argparse import ArgumentTypeError
from collections.abc import Iterable
from contextlib import suppress
from math import inf
from pathlib import Path

from pickorder import host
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


def port(word: str) -> int:
    with suppress(ValueError):
        if 0 < int(word) < 2**16:
            return int(word)
    raise ArgumentTypeError(f"{quoted(word)} is not a number from 1 to {2**16 - 1}")


def points(word: str) -> list[tuple[str, float]]:
    """Parse a list of points into (group, number) pairs. Either all have a group's name or none."""
    given = []
    for item in word.split(","):
        name, _, number = item.rpartition("=")
        if not re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]+)?", number.strip()):
            raise ArgumentTypeError(f"{quoted(item)} is not like 30, 2.5 or small=30")
        given.append((name.strip(), float(number)))
    if len({bool(name) for name, _ in given}) > 1:
        raise ArgumentTypeError("name all of the groups, or none")
    return given


def expanded(words: Iterable[str]) -> list[str]:
    """Expand wildcards such as *.in on Windows, whose shells leave them as they are.

    That is safe, because no file name there can contain * or ?.
    """
    names = []
    for word in words:
        is_pattern = host.IS_WINDOWS and ("*" in word or "?" in word)
        found = sorted(glob.glob(word.replace("[", "[[]"))) if is_pattern else []
        names += found or [word]
    return names


def path(word: str) -> Path:
    if not word:  # Path would take an empty word for the current folder.
        raise ArgumentTypeError("the path is empty")
    return Path(word)
