"""A failing case as files: its input, its answer and, if the task has one, its page."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pickorder.file_names import for_windows
from pickorder.judging.outcome import Outcome
from pickorder.judging.reports.card import card
from pickorder.judging.tasks.task import Card, Case, Task
from pickorder.saving import Taken, save_new

ENDS = ".in", ".ans", ".html"


class Counterexample(NamedTuple):
    case: Case
    card: Card


def counterexample_in(outcome: Outcome) -> Counterexample | None:
    failure = outcome.failure
    return Counterexample(failure.trial.case, card(outcome, failure)) if failure else None


def save_failure(task: Task, example: Counterexample | None, folder: Path) -> list[str]:
    """Under the first number that is free. Returns the paths."""
    if not example:
        return []
    case, ends = example.case, ENDS if task.page else ENDS[:-1]
    for number in count(1):
        paths = [folder / for_windows(f"{task.stem}-{number}{end}") for end in ends]
        if any(map(os.path.lexists, paths)):
            continue
        pages = [task.page(case, paths[0].name, example.card)] if task.page else []
        with suppress(Taken):  # by another judge, just now
            save_new(folder, zip(paths, [case.input, case.expected, *pages]))
            break
    return [str(path) for path in paths]
