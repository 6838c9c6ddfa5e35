"""These helpers make file names safe for Windows, split them into words, and compare them."""

import os
import re
from pathlib import Path, PurePath

FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]|[. ]$')  # Windows drops a last dot or space.
DEVICE = re.compile(r"(?i)^(con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³])(?= *(?:\.|$))")
WORD = re.compile(r"([A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W_A-Za-z0-9]+)")


def for_windows(name: str) -> str:
    """Return the name, changed where necessary so that Windows allows it.

    >>> [for_windows(name) for name in ("why?.in", "aux.in", "Jr.", "auxiliary.in")]
    ['why%3F.in', 'aux_.in', 'Jr%2E', 'auxiliary.in']
    """
    return DEVICE.sub(r"\1_", FORBIDDEN.sub(lambda sign: f"%{ord(sign[0]):02X}", name))


def suits_windows(path: str | PurePath) -> bool:
    path = PurePath(path)
    return all(for_windows(name) == name for name in path.parts if name not in (path.anchor, ".."))


def words_in(name: str) -> list[str]:
    """Return the words and numbers in a name, in lower case.

    >>> words_in("HW3_OddEcho (2)")
    ['hw', '3', 'odd', 'echo', '2']
    """
    return [word.casefold() for word in WORD.findall(name)]


def has_digit(name: str) -> bool:
    return any(map(str.isdigit, name))


def has_any(words: list[str], names: list[str]) -> bool:
    """Return whether one of the names is among the words, as one word or as several in a row."""
    spaced = f" {' '.join(words)} "
    patterns = (" ?".join(map(re.escape, "".join(words_in(name)))) for name in names)
    return any(re.search(f" {pattern} ", spaced) for pattern in patterns if pattern)


def natural_order(file: PurePath) -> list[str]:
    """Return a sort key that compares numbers by value, so that 2.in comes before 10.in."""
    return [re.sub("[0-9]+", lambda digits: digits[0].zfill(20), part) for part in file.parts]


def lies_in(path: Path, folder: Path) -> bool:
    """Return whether a path is in a folder or below it, once their links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
