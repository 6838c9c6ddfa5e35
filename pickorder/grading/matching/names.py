"""What a file's name says: which problem it is for, and whose it may be."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from pickorder.judging.tasks.task import Task
from pickorder.judging.tasks.words import has_any, words_in

# Words that one person uses to tell their own files apart, and that are nobody's name.
USUAL = re.compile(
    r"old|older|new|newer|final|last|latest|fix|fixed|copy|backup|bak|draft|try|attempt|v|ver|version"
    r"|updated?|late|resubmit|resubmission|submit|submission|main|app|program|code|src|source|java"
    r"|sol|solve|solver|solution|answer|starter|template|hw|homework|assignment|lab|exercise|ex|task"
    r"|problem|part|project|report|statement|tests?|tester|gen|generator|check|checker|brute|force"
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


def owner_words(name: str, tasks: Sequence[Task], strips_short: bool = False) -> tuple[str, ...]:
    """Return the words that may say whose it is. Two names with the same may be one person's.

    >>> [owner_words(name, []) for name in ("HW3_Ann_v2", "team1/main (1)", "2023001")]
    [('ann',), ('team', '1'), ('2023001',)]
    """
    text = " ".join(words_in(re.sub(r"\([0-9]+\)", "", unicodedata.normalize("NFC", name))))
    titles = ("".join(words_in(one)) for task in tasks for one in (task.stem, *task.aliases[1:]))
    usable = (title for title in titles if title and (strips_short or len(title) >= SHORTEST))
    for_problems = [" ?".join(map(re.escape, title)) for title in usable]
    plain = "|".join([*for_problems, USUAL.pattern])
    return tuple(re.sub(rf"(?<!\S)(?:{plain})(?: [0-9]{{1,2}})*(?!\S)", "", text).split())
