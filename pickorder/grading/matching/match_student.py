"""The names of files and folders tell whose they are, and whether several people made them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile
from pathlib import PurePosixPath

from pickorder.file_names import words_in
from pickorder.grading.matching.link import Project
from pickorder.grading.matching.match_problem import task_named
from pickorder.grading.matching.source_file import SourceFile
from pickorder.judging.tasks.task import Task

# A student adds these words to their own name, and none of them is a person's name.
ADDED = (
    r"final|latest|fixed|copy|backup|draft|attempt|v|version|updated?|late|resubmit|resubmission"
    r"|solution|hw|homework|assignment|lab|exercise|task|problem|project|report|statement|old"
)
# One person tells their own files apart by these words. Some are names too, as in Sol Kim.
IN_FILES = ADDED + (
    r"|older|new|newer|last|fix|bak|try|ver|submit|main|app|program|code|src|source|java|sol|solve"
    r"|solver|answer|starter|template|ex|part|tests?|tester|gen|generator|check|checker|brute|force"
    r"|naive|slow|fast|faster|optimi[sz]ed|wrong|debug|temp|tmp|scratch|untitled|my|the|py|cpp|zip"
)
SHORTEST = 3  # letters; a shorter problem name may also be a way to number people
MOST_LOOKED_AT = 60  # programs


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
    """Return a name's words without the usual ones and the problems' names.

    A number right after one of those goes too.
    """
    text = " ".join(words_in(re.sub(r"\([0-9]+\)", "", unicodedata.normalize("NFC", name))))
    titles = ("".join(words_in(one)) for task in tasks for one in (task.stem, *task.aliases[1:]))
    plain = "|".join([*(" ?".join(map(re.escape, title)) for title in titles if title), usual])
    return tuple(re.sub(rf"(?<!\S)(?:{plain})(?: [0-9]{{1,2}})?(?!\S)", "", text).split())


def mains_of(sources: Sequence[SourceFile]) -> list[PurePosixPath]:
    programs = Project(sources).programs(lambda _: (), lambda _: True)
    return [one.main.own_path for one in islice(programs, MOST_LOOKED_AT) if not one.is_auxiliary]


def of_several(paths: Iterable[PurePosixPath], tasks: Sequence[Task], owner: str) -> list[str]:
    """Return one path for each person that these may be from."""
    own = set(words_in(owner))
    by_owner: dict[tuple[str, ...], str] = {}
    for path in paths:
        words = owner_words(str(path.parent / path.stem), tasks)
        if not own.issuperset(words):
            by_owner.setdefault(words, str(path))
    return list(by_owner.values())


def rivals(mains: Sequence[PurePosixPath], tasks: Sequence[Task], owner: str) -> list[str]:
    """Return programs of several names, where one student would have sent only one of them."""
    folders = zip(*(main.parts[:-1] for main in mains))
    # This many leading folders are common to all the paths.
    depth = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))
    by_task: dict[Task | None, list[PurePosixPath]] = {task: [] for task in [None, *tasks]}
    for path in (PurePosixPath(*main.parts[depth:]) for main in mains):
        task = task_named([path.stem, *reversed(path.parts[:-1])], tasks, owner)
        by_task[task if len(tasks) > 1 else tasks[0]].append(path)
    for task, paths in by_task.items():
        if len(found := of_several(paths, tasks, owner)) > (1 if task else len(tasks)):
            return found
    return []
