"""The name of a file or a folder may tell which problem it is for."""

from collections.abc import Iterable, Sequence

from pickorder.file_names import has_any, words_in
from pickorder.judging.tasks.task import Task


def task_named(names: Iterable[str], tasks: Sequence[Task], student: str) -> Task | None:
    """Return the problem in the first name that mentions any, or None if that mentions several."""
    for name in names:
        words = words_in(name)
        named = [task for task in tasks if has_any(words, names_of(task, student))]
        if named:
            return named[0] if len(named) == 1 else None
    return None


def names_of(task: Task, student: str) -> list[str]:
    """Return a problem's names, except any alias that is part of the student's name.

    Artur's artur.py may be for any problem.
    """
    return [task.stem, *(alias for alias in task.aliases if alias not in student.casefold())]
