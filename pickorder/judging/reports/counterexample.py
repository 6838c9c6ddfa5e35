"""A failing case as files: its input, its answer and, if the task has one, its page."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from pickorder.judging.outcome import Outcome
from pickorder.judging.reports.card import card
from pickorder.judging.tasks.task import Task
from pickorder.saving import Taken, save_new


def save_failure(task: Task, outcome: Outcome, folder: Path) -> list[str]:
    """Under the first number that is free. Returns the paths."""
    if not (failure := outcome.failure):
        return []
    case, ends = failure.trial.case, [".in", ".ans", ".html"] if task.page else [".in", ".ans"]
    for number in count(1):
        paths = [folder / f"{task.stem}-{number}{end}" for end in ends]
        if any(map(os.path.lexists, paths)):
            continue
        pages = [task.page(case, paths[0].name, card(outcome, failure))] if task.page else []
        with suppress(Taken):  # by another judge, just now
            save_new(folder, zip(paths, [case.input, case.expected, *pages]))
            break
    return [str(path) for path in paths]
