"""All that is held of one student: a class of any size has to fit in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pickorder.grading.rows import NO_VERDICT
from pickorder.grading.students.choosing import Choice
from pickorder.grading.students.platforms import Student
from pickorder.grading.students.points import rounded
from pickorder.judging.tasks.task import Task


@dataclass(frozen=True)
class Result:
    """For one problem."""

    verdict: str | None = None  # None without a program
    points: float | None = None
    file: str | None = None
    language: str | None = None
    reason: str = ""
    symptom: tuple[str, str] = "", ""
    advice: str = ""  # for the coach alone


@dataclass(frozen=True)
class StudentRow:
    student: Student
    results: Mapping[str, Result]  # by the problem's name
    notes: Sequence[str]
    saved: Sequence[str] = ()

    @property
    def total(self) -> float | None:
        """None while any points are open, since a part of it would pass for the whole."""
        points = [result.points for result in self.results.values()]
        return None if None in points else rounded(sum(filter(None, points)))

    @property
    def is_all_right(self) -> bool:
        return all(result.verdict == "AC" for result in self.results.values())

    @property
    def coachs_notes(self) -> list[str]:
        advice = [f"{name}: {one.advice}" for name, one in self.results.items() if one.advice]
        return [*advice, *self.notes]


def result_of(choice: Choice) -> Result:
    if not (choice.program and choice.mark):
        return Result(points=choice.points)
    row, file = choice.mark.row, choice.program.name
    advice = row.reason if row.verdict == NO_VERDICT else row.advice
    symptom = choice.mark.symptom
    return Result(row.verdict, choice.points, file, row.language, row.reason, symptom, advice)


def open_row(student: Student, tasks: Sequence[Task], note: str) -> StudentRow:
    return StudentRow(student, {task.stem: Result() for task in tasks}, [note])
