"""The case on which a program last failed is remembered and tried first, until it is accepted."""

import os
import time
from collections.abc import Sequence
from dataclasses import astuple

from pickorder.judging.system.cache import Cache, open_cache
from pickorder.judging.tasks.task import CaseData, Origin, Plan, Task, TestCase


class LastFailure:
    def __init__(self, cache: Cache, task: Task, given: str | list[str]) -> None:
        self.cache, self.key = cache, key_of(task.key, given)

    def recall(self, plan: Plan) -> TestCase | None:
        if not (entry := self.cache.get(self.key)):
            return None
        group, origin, case, _ = entry
        if case:
            return TestCase(group, Origin(*origin), lambda _: CaseData(*case), is_probe=True)
        return plan.probe_named(Origin(*origin).name)

    def keep(self, group: str, origin: Origin, case: CaseData) -> None:
        """Remember a failing case.

        A case that is in files is remembered by name, since they may be edited or removed.
        """
        content = astuple(case) if isinstance(case.given, bytes) else None
        self.cache.put(self.key, (group, astuple(origin), content, time.time()))

    def forget(self) -> None:
        self.cache.drop(self.key)


def key_of(task_key: object, given: str | list[str]) -> tuple[object, ...]:
    program = os.path.realpath(given) if isinstance(given, str) else (os.getcwd(), given)
    return "last failure", task_key, program


def latest_task_key(task_keys: Sequence[object], given: str) -> object:
    """Return the key of the task that this program has failed most recently, or None."""
    with open_cache() as cache:
        entries = {key: cache.get(key_of(key, given)) for key in task_keys}
    times = {key: entry[-1] for key, entry in entries.items() if entry}
    return max(times, key=times.__getitem__, default=None)
