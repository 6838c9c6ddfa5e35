"""The solver at work: its seats, and each search that it makes in them."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from pickorder.problems.prizes.layout import SUBJECTS
from pickorder.problems.prizes.solver import NO_SCORE, TOP_SCORE, award, by_number
from pickorder.problems.story import Facts, Scene, Story, listed, method_frame


class Search(NamedTuple):
    subject: int
    score: int
    seat: int  # or -1
    seats: bytes  # as they were then


class WatchedSeats(bytearray):
    """One subject's slice of them is watched too, and writes down each search."""

    searches: list[Search]

    def __getitem__(self, where: Any) -> Any:
        seats, searches = bytes(self), self.searches

        class Scores(bytes):
            def find(self, score: Any, *_: Any) -> int:
                searches.append(Search(where.start, score, super().find(score), seats))
                return searches[-1].seat

        return Scores(seats[where])


def scene(story: Story) -> Scene:
    given, *subjects = story.table.columns
    numbers = sorted(given)  # with --extended they may be sparse, and the solver seats their ranks
    seats = WatchedSeats(by_number([numbers.index(number) + 1 for number in given], subjects))
    seats.searches = []
    idea = "each student's four scores go to the seat with their number"
    why = "a search from the first seat on meets the smallest number first, so it settles ties"
    frames = [method_frame("seats", idea, why, seats=list(seats))]
    award(seats)
    by_subject = [list(same) for _, same in groupby(seats.searches, lambda search: search.subject)]
    afters = [searches[0].seats for searches in by_subject[1:]] + [bytes(seats)]
    for searches, after in zip(by_subject, afters):
        frames += prize(searches, after, numbers)
    return Scene(frames, {"numbers": numbers, "top": TOP_SCORE, "struck": NO_SCORE})


def prize(searches: list[Search], after: bytes, numbers: list[int]) -> Iterator[Facts]:
    *misses, hit = searches
    place, winner = SUBJECTS[hit.subject], numbers[hit.seat - 1]
    state: Facts = {"subject": hit.subject, "seats": list(hit.seats)}
    if misses:
        first, last = misses[0].score, misses[-1].score
        reason = f"the search for {first} finds nobody"
        if first != last:
            reason = f"{len(misses)} searches, for {first} down to {last}, find nobody"
        yield method_frame(place, reason, score=last, **state)
    scores = hit.seats[hit.subject :: 4]
    tied = [number for number, score in zip(numbers, scores[1:]) if score == hit.score][1:]
    details = [f"it never reaches the {hit.score} of {listed('student', tied)}"] if tied else []
    reason = f"the search for {hit.score} stops at student {winner}, who wins"
    state.update(score=hit.score, winner=winner)
    yield method_frame(place, reason, *details, pick=winner, **state)
    reason = f"student {winner}'s four scores are overwritten with {NO_SCORE}"
    why = "no search looks for that, so nobody wins twice"
    yield method_frame(place, reason, why, **{**state, "seats": list(after)})
