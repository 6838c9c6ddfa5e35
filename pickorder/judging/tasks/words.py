"""The words in the name of a file or a folder."""

import re

WORD = re.compile(r"([A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W_A-Za-z0-9]+)")


def words_in(name: str) -> list[str]:
    """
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
