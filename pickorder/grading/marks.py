"""What has come of one program, and the book in which that is kept, so that none is run twice."""

import re
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cache
from typing import Any

from pickorder.errors import Refusal
from pickorder.grading.rows import NO_VERDICT, Row, row_of
from pickorder.judging.building import languages, toolchain
from pickorder.judging.building.languages import Language
from pickorder.judging.judge import Judge
from pickorder.judging.outcome import Outcome
from pickorder.judging.reports import text
from pickorder.judging.reports.card import card
from pickorder.judging.reports.counterexample import Counterexample
from pickorder.judging.system.cache import Cache, digest_of_code, name_of
from pickorder.judging.system.machine import PACKAGE
from pickorder.judging.tasks.task import Card, Case, Task
from pickorder.wording import printable

PART = "marks"  # of the cache
PARTICULARS = r"[0-9]+|['`\u2018][^'\u2019]*['\u2019]"  # of a compile error: its line and names


@dataclass(frozen=True)
class Mark:
    row: Row
    report: Sequence[str] = ()
    symptom: tuple[str, str] = "", ""  # the same for programs that fail alike: where, and how
    case: Case | int | None = None  # that it fails on; one from the plan goes by its place there
    card: Card | None = None

    def counterexample(self, judge: Judge) -> Counterexample | None:
        case = self.case
        if isinstance(case, int):
            case = judge.plan.cases[case].load(judge.batch)
        return Counterexample(case, self.card) if case and self.card else None


def mark_of(file: str, outcome: Outcome, judge: Judge) -> Mark:
    report = [line for line, _ in text.findings(outcome, is_saved=True)]
    mark = Mark(row_of(file, outcome), report, symptom_of(outcome))
    if not (failure := outcome.failure):
        return mark
    place = [planned.load for planned in judge.plan.cases].index(failure.planned.load)
    case = failure.trial.case if failure.is_shrunk else place
    return replace(mark, case=case, card=card(outcome, failure))


def symptom_of(outcome: Outcome) -> tuple[str, str]:
    """The first case to fail is the same for the same mistake, which the shrunk one need not be."""
    hint = next((hint.kind for hint in outcome.diagnosis.hints), "")
    if not (failure := outcome.failure):
        return "", hint or re.sub(PARTICULARS, "", outcome.reason)
    where = failure.origin.name if failure.origin.file else f"case {outcome.cases}"
    return where, hint or failure.trial.error.partition(":")[0]


def language_of(file: str, task: Task) -> Language | None:
    language = languages.of_file(file)
    return language and languages.as_on(task.site, language)


class Book:
    """The marks for one task, on the terms of one judge."""

    def __init__(self, kept: Cache, judge: Judge, has_sandbox: bool) -> None:
        self.kept, self.task = kept, judge.task
        task, terms = judge.task, judge.terms
        origins = [(planned.group, planned.origin) for planned in judge.plan.cases]
        cases = [(group, origin.name, origin.rows, origin.shape) for group, origin in origins]
        limits = repr(task.site), terms.limits(task, None), terms.seconds, terms.megabytes
        manner = digest_of_code(PACKAGE), has_sandbox, terms.every_group, terms.explains
        self.terms = name_of((task.fingerprint(), cases, limits, manner))
        self.surroundings = cache(
            lambda row: (toolchain.surroundings(row), toolchain.libraries(row))
        )

    def mark(self, file: str, identity: Callable[[], object], judged: Callable[[], Mark]) -> Mark:
        """`identity` gives plain values for all that the program is made of, or None.

        A JE is not kept, since the machine may be mended by next time.
        """
        language = language_of(file, self.task)
        try:
            if not language or (program := identity()) is None:
                return judged()
            runtimes = dict.fromkeys([language, languages.of_file(file)])
            key = self.terms, list(map(self.surroundings, runtimes)), program
            return from_plain(self.kept.once(key, lambda: astuple(judged())))
        except Exception as error:  # whatever a program has brought about, the others go on
            name, groups = language.name if language else None, dict.fromkeys(self.task.groups)
            return Mark(Row(file, name, NO_VERDICT, cause_of(error), groups))


def cause_of(error: Exception) -> str:
    return printable(error.args[0] if isinstance(error, Refusal) else f"judging failed: {error!r}")


def from_plain(values: tuple[Any, ...]) -> Mark:
    row, report, symptom, case, card = values
    case = Case(*case) if isinstance(case, tuple) else case
    return Mark(Row(*row), report, symptom, case, card and Card(*card))
