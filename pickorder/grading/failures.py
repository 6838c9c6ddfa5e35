"""Programs that fail alike are grouped, to show the coach what the class has not understood."""

from collections.abc import Sequence
from typing import NamedTuple

from pickorder.grading.student_rows import ProblemMark, StudentRow
from pickorder.judging.verdict import Verdict


class CommonFailure(NamedTuple):
    problem: str
    rows: list[StudentRow]

    @property
    def example(self) -> ProblemMark:
        return self.rows[0].marks[self.problem]

    @property
    def title(self) -> str:
        where, _ = self.example.symptom
        return f"{self.problem}, {self.example.verdict}{where and f' on {where}'}"


def commonest_failures(rows: Sequence[StudentRow]) -> list[CommonFailure]:
    alike: dict[object, CommonFailure] = {}
    for row in rows:
        for name, mark in row.marks.items():
            if mark.verdict not in (Verdict.AC, Verdict.JE, None):
                key = name, mark.verdict, mark.symptom
                alike.setdefault(key, CommonFailure(name, [])).rows.append(row)
    return sorted(alike.values(), key=lambda failure: len(failure.rows), reverse=True)
