"""What a file's name says: which problem it is for, and whose it may be."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from pickorder.judging.tasks.task import Task
from pickorder.judging.tasks.words import has_any, words_in

# Words that a student adds to their own name, and that are nobody's name.
ADDED = (
    r"final|latest|fixed|copy|backup|draft|attempt|v|version|updated?|late|resubmit|resubmission"
    r"|solution|hw|homework|assignment|lab|exercise|task|problem|project|report|statement|old"
)
# Words by which one person tells their own files apart. Some are names too, as in Sol Kim.
IN_FILES = ADDED + (
    r"|older|new|newer|last|fix|bak|try|ver|submit|main|app|program|code|src|source|java|sol|solve"
    r"|solver|answer|starter|template|ex|part|tests?|tester|gen|generator|check|checker|brute|force"
    r"|naive|slow|fast|faster|optimi[sz]ed|wrong|debug|temp|tmp|scratch|untitled|my|the|py|cpp|zip"
)
SHORTEST = 3  # letters of a problem's name that is not also a way to number people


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


def student_words(name: str, tasks: Sequence[Task]) -> tuple[str, ...]:
    """Return the words of a folder's or a file's name that say which student it is.

    >>> [student_words(name, []) for name in ("HW3_Ann_v2", "Sol Kim (1)", "hw1_07")]
    [('ann',), ('sol', 'kim'), ('07',)]
    """
    return without(ADDED, name, [task for task in tasks if len(task.stem) >= SHORTEST])


def owner_words(path: str, tasks: Sequence[Task]) -> tuple[str, ...]:
    """Return the words of a path inside a folder that may name someone.

    >>> [owner_words(path, []) for path in ("src/my_solution2", "team1/main", "submission_1/gen")]
    [(), ('team', '1'), ('submission', '1')]
    """
    return without(IN_FILES, path, tasks)


def without(usual: str, name: str, tasks: Sequence[Task]) -> tuple[str, ...]:
    """The usual words and the problems' names go, each with a number after it."""
    text = " ".join(words_in(re.sub(r"\([0-9]+\)", "", unicodedata.normalize("NFC", name))))
    titles = ("".join(words_in(one)) for task in tasks for one in (task.stem, *task.aliases[1:]))
    plain = "|".join([*(" ?".join(map(re.escape, title)) for title in titles if title), usual])
    return tuple(re.sub(rf"(?<!\S)(?:{plain})(?: [0-9]{{1,2}})?(?!\S)", "", text).split())
