"""Results are stored in the cache, so that a class that is graded again runs only what is new."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from pickorder.judging.building import languages, toolchain
from pickorder.judging.building.languages.language import Language
from pickorder.judging.results.result import Failure, Result
from pickorder.judging.system.cache import Cache, digest_of_code, digest_of_key
from pickorder.judging.system.machine import PACKAGE
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import CaseData, Plan, Task

PART = "marks"  # the part of the cache that holds results
NOT_STORED = CaseData(b"", None)


class ResultCache:
    """A result cache holds the results for one plan of one task."""

    def __init__(self, store: Cache, task: Task, plan: Plan, conditions: object) -> None:
        """Set up the cache for this task and plan.

        `conditions` has plain values for all else that a verdict depends on, such as limits.
        """
        self.store, self.task, self.plan = store, task, plan
        tests = [(one.group, one.origin.name, one.origin.rows, one.origin.shape) for one in plan]
        of_task = task.fingerprint(), task.has_stated_time, repr(task.site), tests
        self.key = digest_of_key((digest_of_code(PACKAGE), of_task, conditions))
        self.toolchain_key = cache(toolchain_key)

    def once(
        self, file: str, identity: object, batch: Batch, judge: Callable[[], Result]
    ) -> Result:
        """Return a program's stored result, or else judge the program.

        `identity` has plain values for all that the program is made of, or is None if that cannot
        be known. A failure for something that this machine lacks is not stored, since that may be
        there next time.
        """
        if not (language := languages.of_file_on(self.task.site, file)) or identity is None:
            return judge()
        runtimes = dict.fromkeys([language, languages.of_file(file)])
        key = self.key, list(map(self.toolchain_key, runtimes)), identity
        with self.store.lock_for(key):
            if content := self.store.get(key):
                return restored(content, self.plan, batch)
            if not (result := judge()).environment_cause:
                self.store.put(key, stored(result))
            return result


def toolchain_key(language: Language) -> str:
    return digest_of_key((toolchain.fingerprint(language), toolchain.libraries(language)))


def stored(result: Result) -> bytes:
    """Pickle a result. The plan can load its own test cases again, so those are left out."""

    def without_case(failure: Failure) -> Failure:
        if failure.position is None or failure.is_shrunk:
            return failure
        return replace(failure, judged=replace(failure.judged, case=NOT_STORED))

    return pickle.dumps(result.with_failures(without_case))


def restored(content: bytes, plan: Plan, batch: Batch) -> Result:
    """Unpickle a result, and load its failing cases again.

    The cache is the user's own, and holds built programs too, so a pickle adds no risk.
    """

    def with_case(failure: Failure) -> Failure:
        if failure.position is None:
            return failure
        test = plan.at(failure.position)
        case = failure.judged.case if failure.is_shrunk else test.load(batch)
        # The origin has the package's path, which this call may spell in another way.
        return replace(failure, origin=test.origin, judged=replace(failure.judged, case=case))

    result: Result = pickle.loads(content)
    return result.with_failures(with_case)
