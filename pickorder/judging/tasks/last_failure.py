"""The case on which a program last failed, which is tried first until the program is accepted."""

import os
from dataclasses import astuple, replace

from pickorder.judging.system.cache import Cache
from pickorder.judging.tasks.task import Case, Origin, Plan, Planned, Task


class LastFailure:
    def __init__(self, cache: Cache, task: Task, given: str | list[str]) -> None:
        program = os.path.realpath(given) if isinstance(given, str) else (os.getcwd(), given)
        self.cache, self.key = cache, ("failure", task.key, program)

    def recall(self, plan: Plan) -> Planned | None:
        if not (entry := self.cache.get(self.key)):
            return None
        group, origin, case = entry
        if case:
            return Planned(group, Origin(*origin), lambda _: Case(*case), is_probe=True)
        same = (one for one in plan.cases if one.origin.name == Origin(*origin).name)
        return next((replace(planned, is_probe=True) for planned in same), None)

    def keep(self, group: str, origin: Origin, case: Case) -> None:
        """One that lies in files goes by its name, since they may be edited or removed."""
        content = astuple(case) if isinstance(case.given, bytes) else None
        self.cache.put(self.key, (group, astuple(origin), content))

    def forget(self) -> None:
        self.cache.drop(self.key)
