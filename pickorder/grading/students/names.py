"""Which problem a file's name says that it is for."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from pickorder.judging.tasks.task import Task

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W_A-Za-z0-9]+")


def task_named(path: PurePosixPath, tasks: Sequence[Task], student: str) -> Task | None:
    """By the file, or else by the nearest folder that names any. None if that names several."""
    for part in reversed(path.parts):
        words = words_in(PurePosixPath(part).stem)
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
    ends = range(len(words) + 1)
    runs = {"".join(words[start:end]) for end in ends for start in range(end)}
    return any("".join(words_in(name)) in runs for name in names)
