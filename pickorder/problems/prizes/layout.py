"""The layout gives the input's limits and the names of its columns."""

from pickorder.problems.prizes.solver import TOP_SCORE
from pickorder.reading.layout import Field, Layout

SUBJECTS = ("Korean", "English", "Math", "Science")
COUNTS = range(len(SUBJECTS), 200_001)
NUMBERS = range(1, COUNTS.stop)
SCORES = range(TOP_SCORE + 1)


def paired(firsts: str, seconds: str) -> str:
    return " ".join(first + second for first in firsts.split() for second in seconds.split())


NUMBER_HEADERS = [
    "number 번호 학번 " + paired("student pupil roll", "number num no nr id #"),
    "id no nr num # student pupil roll x",
    "code studentcode pupilcode candidate 수험번호 학생번호 출석번호 "
    + paired("exam examinee candidate registration reg admission", "number no id code"),
]
SUBJECT_HEADERS = [
    ["korean kor koreanlanguage 국어", "a"],
    ["english eng englishlanguage 영어", "b"],
    ["math maths mathematics mat 수학", "c"],
    ["science sci sciences 과학", "d"],
]

LAYOUT = Layout(
    "student",
    Field("number of students", COUNTS, range(COUNTS.start, 5_000_001)),
    [
        Field("student number", NUMBERS, range(2**31), headers=NUMBER_HEADERS, up_to_count=True),
        *(Field(f"{s} score", SCORES, headers=h) for s, h in zip(SUBJECTS, SUBJECT_HEADERS)),
    ],
    key=0,
)
