"""Which problem a file's name says that it is for."""

import re
from collections.abc import Iterable, Sequence

from pickorder.judging.tasks.task import Task

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W_A-Za-z0-9]+")


def task_named(names: Iterable[str], tasks: Sequence[Task], student: str) -> Task | None:
    """By the first of these names that has any in it. None if that has several."""
    for name in names:
        words = words_in(name)
        named = [task for task in tasks if has_any(words, names_of(task, student))]
        if named:
            return named[0] if len(named) == 1 else None
    return None


def names_of(task: Task, student: str) -> list[str]:
    """Artur's artur.py may be for any problem."""
    return [task.stem, *(alias for alias in task.aliases if alias not in student.casefold())]


def words_in(name: str) -> list[str]:
    """
    >>> words_in("HW3_OddEcho (2)")
    ['hw', '3', 'odd', 'echo', '2']
    """
    return [word.casefold() for word in WORD.findall(name)]


def has_any(words: list[str], names: list[str]) -> bool:
    """As one word, or as several in a row."""
    spaced = f" {' '.join(words)} "
    patterns = (" ?".join(map(re.escape, "".join(words_in(name)))) for name in names)
    return any(re.search(f" {pattern} ", spaced) for pattern in patterns if pattern)
