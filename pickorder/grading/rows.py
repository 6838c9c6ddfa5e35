"""All that is held of one student: a class of any size has to fit in memory."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from pickorder.grading.choosing import Choice
from pickorder.grading.downloads.parcels import LoneProgram, Student
from pickorder.grading.marking import GRACE, students_view
from pickorder.grading.marks import Mark, language_of
from pickorder.grading.points import Weights, for_passed, rounded
from pickorder.judging.outcome import Outcome
from pickorder.judging.reports.one_line import one_line
from pickorder.judging.tasks.task import Doubt, Task
from pickorder.wording import printable

PARTICULARS = r"[0-9]+|['`\u2018][^'\u2019]*['\u2019]"  # of a compile error: its line and names
BY_HAND = "the points are typed by hand"

Cell = str | float | None


@dataclass(frozen=True)
class Result:
    """For one problem."""

    verdict: str | None = None  # None without a program
    points: float | None = None  # None if the coach has to decide
    file: str | None = None
    language: str | None = None
    reason: str = ""
    groups: Mapping[str, str | None] = field(default_factory=dict)  # with each one's verdict
    seconds: float | None = None
    megabytes: float | None = None
    symptom: tuple[str, str] = "", ""  # the same for programs that fail alike: where, and how
    advice: str = ""  # for the coach alone, on why the points are open
    doubt: Doubt | None = None  # of a PE
    for_passed: float = 0  # the points of the groups that it has passed, even if its own are open
    full: float = 0


@dataclass(frozen=True)
class Typed:
    """What the coach has typed into a student's row."""

    points: Mapping[str, float | str] = field(default_factory=dict)  # by the problem's name
    total: Cell = None
    notes: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)  # of the coach's own
    work: str = ""  # as it was then

    def __bool__(self) -> bool:
        return bool(self.points or self.notes or self.total is not None)


@dataclass(frozen=True)
class Row:
    student: Student
    results: Mapping[str, Result]  # by the problem's name
    notes: Sequence[str] = ()  # which the student reads too
    private_notes: Sequence[str] = ()
    work: str = ""  # changes with what the student has sent; empty if that was not read
    typed: Typed = field(default_factory=Typed)
    saved: Sequence[str] = ()

    def points(self, problem: str) -> Cell:
        return self.typed.points.get(problem, self.results[problem].points)

    @property
    def sum(self) -> float | None:
        """None while any points are open, since a part of it would pass for the whole."""
        return sum_of([self.points(problem) for problem in self.results])

    @property
    def total(self) -> Cell:
        return self.sum if self.typed.total is None else self.typed.total

    @property
    def is_all_right(self) -> bool:
        return all(result.verdict == "AC" for result in self.results.values())

    @property
    def our_notes(self) -> list[str]:
        """All but the coach's own."""
        notes = [f"{name}: {one.advice}" for name, one in self.results.items() if one.advice]
        for name, points in self.typed.points.items():
            notes.append(f"{name}: {note_on_typed(points, self.results[name])}")
        if self.typed.total is not None:
            notes.append("the total is typed by hand")
        if self.typed and self.typed.work and self.work not in ("", self.typed.work):
            notes.insert(0, "the work has changed since you typed into this row")
        return [*notes, *self.notes, *self.private_notes]

    @property
    def coachs_notes(self) -> list[str]:
        return [*filter(None, [self.typed.notes]), *self.our_notes]


def note_on_typed(points: float | str, result: Result) -> str:
    if isinstance(points, str):
        return f"{BY_HAND} and are no number, so there is no total"
    said = BY_HAND if result.points is None else f"{BY_HAND}, in place of {result.points}"
    return f"{said}, and are over the full {result.full}" if 0 < result.full < points else said


def sum_of(points: Sequence[Cell]) -> float | None:
    numbers = [one for one in points if isinstance(one, int | float)]
    return rounded(sum(numbers)) if len(numbers) == len(points) else None


def result_of(choice: Choice, task: Task, weights: Weights) -> Result:
    result = Result(points=choice.points, advice=choice.doubt, full=rounded(sum(weights.values())))
    if not (choice.program and choice.mark):
        return result
    program, mark, outcome = choice.program, choice.mark, choice.mark.outcome
    result = replace(result, verdict=mark.verdict, file=program.name)
    if not outcome:
        language = language_of(program.name, task)
        result = replace(result, language=language.name if language else None, reason=mark.cause)
        return replace(result, groups=dict.fromkeys(task.groups), advice=mark.cause)
    if outcome.slowest:
        result = replace(result, seconds=outcome.seconds, megabytes=outcome.megabytes)
    is_lone = isinstance(program, LoneProgram)  # then the reason may say what to type
    shown = outcome if is_lone else students_view(program, outcome, task, shows_tests=True)
    return replace(
        result,
        language=outcome.language,
        reason=one_line(shown),
        groups=outcome.groups,
        for_passed=for_passed(outcome.groups, weights),
        symptom=symptom_of(shown),
        advice=choice.doubt or (printable(advice_on(mark)) if choice.points is None else ""),
        doubt=outcome.doubt if "PE" in outcome.groups.values() else None,
    )


def advice_on(mark: Mark) -> str:
    outcome, said = mark.outcome, []
    assert outcome
    if mark.lack:
        said.append(f"{outcome.verdict} here, but perhaps not for the student: {mark.lack}")
    if mark.near_misses:
        limit = f"{outcome.limits.seconds:g} s, a limit that nobody has stated"
        said.append(f"TLE at {limit}, but it passes within {GRACE} times that; give --time-limit")
    if (error := outcome.presentation_error) and outcome.doubt and "PE" in outcome.groups.values():
        said.append(f"PE on {error.origin.name}, {error.trial.reason}: {outcome.doubt.advice}")
    return "; ".join(said)


def symptom_of(outcome: Outcome) -> tuple[str, str]:
    """The first case to fail is the same for the same mistake, which the shrunk one need not be."""
    hint = next((hint.kind for hint in outcome.diagnosis.hints), "")
    if not (failure := outcome.failure):
        return "", hint or re.sub(PARTICULARS, "", outcome.reason)
    where = failure.origin.name if failure.origin.file else f"case {outcome.cases}"
    return where, hint or failure.trial.error.partition(":")[0]


def open_row(student: Student, tasks: Sequence[Task], note: str) -> Row:
    results = {task.stem: Result(reason=note, groups=dict.fromkeys(task.groups)) for task in tasks}
    return Row(student, results, [note])
