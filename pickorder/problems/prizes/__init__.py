"""Who Owns the Prize?"""

from __future__ import annotations

from pickorder.problems.prizes.solver import TOP_SCORE, prize_winners, winners_of_any_numbers
from pickorder.problems.problem import Problem
from pickorder.reading.layout import Field, Layout, Table

SUBJECTS = ("Korean", "English", "Math", "Science")
COUNTS = range(len(SUBJECTS), 200_001)
SCORES = range(TOP_SCORE + 1)

NUMBER_HEADERS = [
    "number 번호 학번 "
    + " ".join(
        who + what
        for who in ("student", "pupil", "roll")
        for what in ("number", "num", "no", "nr", "id", "#")
    ),
    "id no nr num # student pupil roll x",
]
SUBJECT_HEADERS = [
    ["korean kor koreanlanguage 국어", "a"],
    ["english eng englishlanguage 영어", "b"],
    ["math maths mathematics mat 수학", "c"],
    ["science sci sciences 과학", "d"],
]


class Prizes(Problem):
    name = "prizes"
    title = "Who Owns the Prize?"
    layout = Layout(
        "student",
        Field("number of students", COUNTS, range(COUNTS.start, 5_000_001)),
        [
            Field(
                "student number",
                range(1, COUNTS.stop),
                range(2**31),
                headers=NUMBER_HEADERS,
                up_to_count=True,
            ),
            *(Field(f"{s} score", SCORES, headers=h) for s, h in zip(SUBJECTS, SUBJECT_HEADERS)),
        ],
        key=0,
    )
    separator = " "
    seconds, megabytes = 4, 1024
    solver = staticmethod(prize_winners)

    def pick(self, table: Table, contest: bool) -> list[int]:
        numbered_from_1 = table.layout.fields[0].up_to_count
        return (self.solver if numbered_from_1 else winners_of_any_numbers)(*table.columns)


PROBLEM = Prizes()
