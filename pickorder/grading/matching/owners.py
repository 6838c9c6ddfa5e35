"""Whether the files in one place may be the work of several people, by their names alone."""

from collections.abc import Iterable, Sequence
from itertools import islice, takewhile
from pathlib import PurePosixPath

from pickorder.grading.matching.link import Project
from pickorder.grading.matching.names import owner_words, task_named
from pickorder.grading.matching.sources import Source
from pickorder.judging.tasks.task import Task
from pickorder.judging.tasks.words import words_in

MOST_LOOKED_AT = 60  # programs


def mains_of(sources: Sequence[Source]) -> list[PurePosixPath]:
    programs = Project(sources).programs(lambda _: (), lambda _: True)
    return [one.main.own_path for one in islice(programs, MOST_LOOKED_AT) if not one.is_spare]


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
    depth = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))  # which all share
    by_task: dict[Task | None, list[PurePosixPath]] = {task: [] for task in [None, *tasks]}
    for path in (PurePosixPath(*main.parts[depth:]) for main in mains):
        task = task_named([path.stem, *reversed(path.parts[:-1])], tasks, owner)
        by_task[task if len(tasks) > 1 else tasks[0]].append(path)
    for task, paths in by_task.items():
        if len(found := of_several(paths, tasks, owner)) > (1 if task else len(tasks)):
            return found
    return []
