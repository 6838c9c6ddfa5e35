"""The case on which a program last failed, which is tried first until the program is accepted."""

import os
from dataclasses import astuple

from pickorder.judging.system.cache import Cache
from pickorder.judging.tasks.task import Case, Origin, Planned, Task


class LastFailure:
    def __init__(self, cache: Cache, task: Task, given: str | list[str]) -> None:
        program = os.path.realpath(given) if isinstance(given, str) else (os.getcwd(), given)
        self.cache, self.key = cache, ("failure", task.key, program)

    def recall(self) -> Planned | None:
        if not (entry := self.cache.get(self.key)):
            return None
        group, origin, case = entry
        return Planned(group, Origin(*origin), lambda _: Case(*case), is_probe=True)

    def keep(self, group: str, origin: Origin, case: Case) -> None:
        self.cache.put(self.key, (group, astuple(origin), astuple(case)))

    def forget(self) -> None:
        self.cache.drop(self.key)
