"""What has come of one program, and the book in which that is kept, so that none is run twice."""

import io
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pickorder.errors import Refusal
from pickorder.judging.building import languages, toolchain
from pickorder.judging.building.languages import Language
from pickorder.judging.diagnosis.sources import Remark
from pickorder.judging.judge import Judge
from pickorder.judging.outcome import Outcome
from pickorder.judging.system.cache import Cache, digest_of_code, name_of
from pickorder.judging.system.machine import PACKAGE
from pickorder.judging.tasks.task import Planned, Task
from pickorder.wording import printable

PART = "marks"  # of the cache
NO_VERDICT = "JE"  # the fault is the machine's


@dataclass(frozen=True)
class Mark:
    outcome: Outcome | None = None
    cause: str = ""  # why there is none
    near_misses: Sequence[str] = ()  # groups with a TLE that pass in twice a limit of our own

    @property
    def verdict(self) -> str:
        return self.outcome.verdict if self.outcome else NO_VERDICT

    @property
    def lack(self) -> str:
        """Why its failure may not happen on the student's own machine."""
        if not self.outcome:
            return ""
        hints = filter(is_of_this_machine, self.outcome.diagnosis.hints)
        return self.outcome.lack or next((hint.message for hint in hints), "")


def is_of_this_machine(hint: Remark) -> bool:
    """A hint on the exit code has a line only where the source leaves that code to chance."""
    return hint.kind in ("windows", "narrow_long") or (
        hint.kind == "exit_code" and bool(hint.place)
    )


def language_of(file: str, task: Task) -> Language | None:
    language = languages.of_file(file)
    return language and languages.as_on(task.site, language)


def cause_of(error: Exception) -> str:
    return printable(error.args[0] if isinstance(error, Refusal) else f"judging failed: {error!r}")


class Book:
    """The marks for one task, on the terms of one judge."""

    def __init__(self, kept: Cache, judge: Judge, has_sandbox: bool) -> None:
        self.kept, self.task = kept, judge.task
        task, terms = judge.task, judge.terms
        origins = [(planned.group, planned.origin) for planned in judge.plan.cases]
        cases = [(group, origin.name, origin.rows, origin.shape) for group, origin in origins]
        limits = repr(task.site), terms.limits(task, None), terms.seconds, terms.megabytes
        manner = digest_of_code(PACKAGE), has_sandbox, terms.every_group, terms.explains
        self.terms = name_of((task.fingerprint(), task.has_stated_time, cases, limits, manner))
        self.surroundings = cache(
            lambda row: name_of((toolchain.surroundings(row), toolchain.libraries(row)))
        )

    def mark(self, file: str, identity: object, judge: Judge, judged: Callable[[], Mark]) -> Mark:
        """`identity` has plain values for all that the program is made of, or is None.

        What the machine lacks is not kept, since it may be there next time.
        """
        if not (language := language_of(file, self.task)) or identity is None:
            return judged()
        runtimes = dict.fromkeys([language, languages.of_file(file)])
        key = self.terms, list(map(self.surroundings, runtimes)), identity
        with self.kept.lock_for(key):
            if stored := self.kept.get(key):
                return unpacked(stored, judge)
            if not (mark := judged()).lack:
                self.kept.put(key, packed(mark, judge))
            return mark


def packed(mark: Mark, judge: Judge) -> bytes:
    """What belongs to the task goes by its place in the plan, so that no test is stored again."""
    places = {planned.load: at for at, planned in enumerate(judge.plan.cases)}
    outcome, shared = mark.outcome, {}
    assert outcome
    for failure in outcome.failure, outcome.other_fault, outcome.presentation_error:
        if failure and not failure.is_shrunk:
            shared[id(failure.trial.case)] = "case", places[failure.planned.load]
    if judge.task.scale:
        shared[id(judge.task.scale)] = "scale", 0

    class Packer(pickle.Pickler):
        def persistent_id(self, value: object) -> tuple[str, int] | None:
            if isinstance(value, Planned):
                return "planned", places[value.load]
            return shared.get(id(value))

    Packer(stream := io.BytesIO()).dump(mark)
    return stream.getvalue()


def unpacked(stored: bytes, judge: Judge) -> Mark:
    """The cache is the user's own, and holds built programs too, so a pickle adds no risk."""

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, name: tuple[str, int]) -> Any:
            kind, at = name
            if kind == "scale":
                return judge.task.scale
            planned = judge.plan.cases[at]
            return planned.load(judge.batch) if kind == "case" else planned

    mark: Mark = Unpacker(io.BytesIO(stored)).load()
    return mark
