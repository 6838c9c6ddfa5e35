"""The case on which a program last failed is remembered and tried first, until it is accepted."""

import os
from dataclasses import astuple

from pickorder.judging.system.cache import Cache
from pickorder.judging.tasks.task import CaseData, Origin, Plan, Task, TestCase


class LastFailure:
    def __init__(self, cache: Cache, task: Task, given: str | list[str]) -> None:
        program = os.path.realpath(given) if isinstance(given, str) else (os.getcwd(), given)
        self.cache, self.key = cache, ("failure", task.key, program)

    def recall(self, plan: Plan) -> TestCase | None:
        if not (entry := self.cache.get(self.key)):
            return None
        group, origin, case = entry
        if case:
            return TestCase(group, Origin(*origin), lambda _: CaseData(*case), is_probe=True)
        return plan.probe_named(Origin(*origin).name)

    def keep(self, group: str, origin: Origin, case: CaseData) -> None:
        """Remember a failing case.

        A case that is in files is remembered by name, since they may be edited or removed.
        """
        content = astuple(case) if isinstance(case.given, bytes) else None
        self.cache.put(self.key, (group, astuple(origin), content))

    def forget(self) -> None:
        self.cache.drop(self.key)
