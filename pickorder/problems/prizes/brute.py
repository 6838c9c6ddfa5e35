"""This brute force follows the statement literally, and shares no code with the solver."""

from collections.abc import Sequence

Student = Sequence[int]  # number, Korean, English, Math, Science


def answer(rows: Sequence[Student], contest: bool = False) -> list[int]:
    winners: list[int] = []
    for subject in range(1, 5):
        eligible = [student for student in rows if student[0] not in winners]
        best = max(student[subject] for student in eligible)
        winners.append(min(student[0] for student in eligible if student[subject] == best))
    return winners
