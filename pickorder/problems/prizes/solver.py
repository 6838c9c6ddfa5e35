"""Seat the students by number, then find each subject's best score with a byte search.

Idea. A score fits in a byte. With a subject's scores as a byte string in the order of the
students' numbers, look for 100, then for 99, and so on. The first hit is the winner.

Why it is right. Scores are tried from the top down to 0, and find() returns the first position,
which is the smallest number. A winner's scores are struck out with a value that is no score.

Cost. O(n): one Python step for each student, and at most 4 * 101 searches that run in C.
"""

from __future__ import annotations

TYPE_CHECKING = False  # Only a type checker needs what follows, and imports take time.
if TYPE_CHECKING:
    from collections.abc import Sequence

TOP_SCORE = 100
NO_SCORE = 255


def prize_winners(numbers: Sequence[int], *subjects: Sequence[int]) -> list[int]:
    seats = by_number(numbers, subjects)
    # With n students and n seats after seat 0, a repeated number always leaves a seat empty.
    if NO_SCORE in seats[4::4]:
        raise ValueError("the students are not numbered from 1 to n")
    return award(seats)


def award(seats: bytearray) -> list[int]:
    winners = []
    for subject in range(4):
        scores = seats[subject::4]
        for score in range(TOP_SCORE, -1, -1):
            winner = scores.find(score)
            if winner != -1:
                winners.append(winner)
                seats[4 * winner : 4 * winner + 4] = [NO_SCORE] * 4
                break
    return winners


def by_number(numbers: Sequence[int], subjects: Sequence[Sequence[int]]) -> bytearray:
    """Return four bytes for each number from 0 to n, which hold that student's scores."""
    listed = bytearray(4 * len(numbers))
    for subject, scores in enumerate(subjects):
        listed[subject::4] = scores
    seats = bytearray([NO_SCORE] * 4) * (len(numbers) + 1)
    # Seen as one 32-bit word, a student's four scores move in a single step.
    listed_words, seat_words = memoryview(listed).cast("I"), memoryview(seats).cast("I")
    for number, four_scores in zip(numbers, listed_words):
        seat_words[number] = four_scores
    return seats
