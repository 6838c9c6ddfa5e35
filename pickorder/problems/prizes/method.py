"""These frames show the solver at work: its seats, and each scan that it makes of them."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from pickorder.problems.lesson import Work, closing, method_frame
from pickorder.problems.prizes.layout import COUNTS, SUBJECTS
from pickorder.problems.prizes.solver import NO_SCORE, TOP_SCORE, award, by_number
from pickorder.problems.story import Facts, Scene, Story, listed

LARGEST = COUNTS[-1]
PRIZES = len(SUBJECTS)
MOST_SCANS = PRIZES * (TOP_SCORE + 1)


class Scan(NamedTuple):
    subject: int
    score: int
    seat: int  # -1 if the scan found nothing
    seats: bytes  # all seats at the time of the scan


class WatchedSeats(bytearray):
    """These seats record each scan that the solver makes of one subject's slice of them."""

    scans: list[Scan]

    def __getitem__(self, where: Any) -> Any:
        seats, scans = bytes(self), self.scans

        class Scores(bytes):
            def find(self, score: Any, *_: Any) -> int:
                scans.append(Scan(where.start, score, super().find(score), seats))
                return scans[-1].seat

        return Scores(seats[where])


def scene(story: Story) -> Scene:
    given, *subjects = story.table.columns
    # With --extended the numbers may be sparse, and the solver seats their ranks.
    numbers = sorted(given)
    seats = WatchedSeats(by_number([numbers.index(number) + 1 for number in given], subjects))
    seats.scans, first = [], bytes(seats)
    award(seats)
    frames = list(opening(list(given), list(first)))
    by_subject = [list(same) for _, same in groupby(seats.scans, lambda scan: scan.subject)]
    afters = [scans[0].seats for scans in by_subject[1:]] + [bytes(seats)]
    for scans, after in zip(by_subject, afters):
        frames += prize(scans, first, after, numbers)
    frames.append(saved(len(numbers), len(seats.scans)))
    shared = {"numbers": numbers, "first": list(first), "top": TOP_SCORE, "struck": NO_SCORE}
    return Scene(frames, shared)


def opening(given: list[int], seats: list[int]) -> Iterator[Facts]:
    yield method_frame(
        "the plain way",
        "for each prize, loop over all students and keep the maximum",
        f"that is {PRIZES * len(given)} steps here, and {PRIZES * LARGEST:,} with {LARGEST:,} "
        f"students",
        "it keeps within the time limit, but a loop is slow in Python",
        seats=seats,
        order=given,
    )
    yield method_frame(
        "the plan",
        f"seat the students by number, then scan a row for {TOP_SCORE}, for {TOP_SCORE - 1}, "
        "and so on: the first hit is the top score",
        "Python's built-in find() does a scan as one step, far faster than a loop of ours",
        f"with many students, even {TOP_SCORE + 1} scans beat one loop for the maximum",
        seats=seats,
        order=given,
    )
    yield method_frame(
        "seats",
        "a tie goes to the smaller number, so the students are seated by number, in one step each",
        "a scan goes from the first seat on and stops at its first hit, so it settles ties",
        f'then the winner\'s scores become {NO_SCORE}, a mark for "has won" that no scan asks for',
        seats=seats,
    )


def prize(scans: list[Scan], first: bytes, after: bytes, numbers: list[int]) -> Iterator[Facts]:
    *misses, hit = scans
    place, winner = SUBJECTS[hit.subject], numbers[hit.seat - 1]
    state: Facts = {"subject": hit.subject, "seats": list(hit.seats)}
    scores = [seats[PRIZES + hit.subject :: PRIZES] for seats in (first, hit.seats)]
    students = list(zip(numbers, *scores))
    if misses:
        top, last = misses[0].score, misses[-1].score
        reason = f"nobody has {top}, so the scan for it finds no hit"
        if top != last:
            reason = f"nobody has a score from {top} down to {last}, "
            reason += f"so {len(misses)} scans find no hit"
        details = [
            f"student {number} had {was}, but has won, and has {NO_SCORE} now"
            for number, was, score in students
            if was > hit.score and score == NO_SCORE
        ]
        yield method_frame(place, reason, *details, score=last, **state)
    tied = [number for number, _, score in students if score == hit.score][1:]
    details = [f"it never reaches the {hit.score} of {listed('student', tied)}"] if tied else []
    reason = f"the scan for {hit.score} has its first hit at student {winner}, who therefore wins"
    state["score"] = hit.score
    yield method_frame(place, reason, *details, pick=winner, **state)
    reason = f"nobody may win twice, so the four scores of student {winner} become {NO_SCORE}"
    why = f"no scan asks for more than {TOP_SCORE}; a 0 would not do, as a student can win with 0"
    yield method_frame(place, reason, why, won=winner, **{**state, "seats": list(after)})


def saved(count: int, scans: int) -> Facts:
    here = Work(count, PRIZES * count, count + scans)
    return closing(
        f"seating took {count} steps and the scans took {scans}: {here.fast} in all, "
        f"where the plain way takes {here.plain}",
        f"{LARGEST:,} students take one step each to be seated, and still no more than "
        f"{TOP_SCORE + 1} scans for each prize",
        here,
        Work(LARGEST, PRIZES * LARGEST, LARGEST + MOST_SCANS),
        units=("step", "step"),
    )
