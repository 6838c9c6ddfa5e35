"""This is the statement that contestants get."""

from pickorder.problems.prizes.layout import LAYOUT
from pickorder.problems.statement import Statement, bounds

TASK = """
A class of $n$ students, who are numbered from $1$ to $n$, has sat four exams. Each exam has one
prize, and nobody may take home more than one.

The prize for Korean is handed out first, then the one for English, then Math, and last Science.
Each goes to the best score in that exam among the students who are still without a prize. Between
equal scores, the lower student number wins.

Find the four winners.
"""
FIRST = """
Student $3$ wins Korean with $94$, and student $1$ wins English with $81$. Student $2$ wins Math
with $91$. The best score in Science is that of student $3$, but only student $4$ has no prize yet.
"""
SAMPLES = [  # The problem was set with these two samples.
    [(1, 49, 81, 74, 66), (2, 88, 70, 91, 38), (3, 94, 80, 85, 79), (4, 91, 27, 44, 60)],
    [
        (3, 65, 21, 8, 61),
        (8, 69, 2, 19, 58),
        (7, 85, 40, 42, 29),
        (4, 45, 1, 58, 56),
        (2, 4, 37, 83, 33),
        (6, 75, 60, 12, 42),
        (5, 80, 20, 74, 49),
        (1, 8, 26, 93, 33),
    ],
]


def statement(contest: bool) -> Statement:
    number, score, *_ = LAYOUT.fields
    return Statement(
        source="Baekjoon 24509",
        task=TASK,
        input=f"""
            Line one holds $n$ ({bounds("n", LAYOUT.count)}). Then come $n$ lines, one for each
            student, with five integers: the student's number $x$ ({bounds("x", number)}), and the
            scores $a$, $b$, $c$ and $d$ in Korean, English, Math and Science
            ({bounds("a, b, c, d", score)}). Every number occurs once, in any order.
        """,
        output="""
            Write one line with the winners' numbers, in the order in which the prizes are handed
            out, with a space between them.
        """,
        samples=SAMPLES,
        first_sample=FIRST,
    )
