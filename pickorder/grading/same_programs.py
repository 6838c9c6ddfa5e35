"""Students who have sent the same program are pointed out to the coach. No mark depends on that.

Programs are the same if their tokens are, so only comments and white space may differ.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pickorder.grading.downloads.hand_ins import HandIn
from pickorder.grading.student_rows import StudentRow
from pickorder.judging.verdict import Verdict
from pickorder.wording import listed

# So many of a class do not copy one failing program from each other, but got it from the coach.
STARTERS_SHARE, FEWEST_WITH_A_STARTER = 1 / 3, 5


class SamePrograms(NamedTuple):
    problem: str
    rows: Sequence[int]  # the students' places in the class


def same_programs(rows: Sequence[StudentRow], hand_ins: Sequence[HandIn]) -> Iterator[SamePrograms]:
    for problem in rows[0].marks:
        senders: dict[str, list[int]] = defaultdict(list)
        for at, row in enumerate(rows):
            if digest := row.marks[problem].program_digest:
                senders[digest].append(at)
        with_a_program = sum(bool(row.marks[problem].file) for row in rows)
        many = max(FEWEST_WITH_A_STARTER, STARTERS_SHARE * with_a_program)
        for places in senders.values():
            has_failed = rows[places[0]].marks[problem].verdict is not Verdict.AC
            submissions = {submission_in(hand_ins[at]) for at in places}
            if len(submissions) > 1 and not (has_failed and len(places) >= many):
                yield SamePrograms(problem, places)


def submission_in(hand_in: HandIn) -> object:
    """Return a value that a group's members share. Some platforms give each of them its work."""
    return hand_in.team or tuple(part.entry for part in hand_in.parts)


def with_notes(rows: Sequence[StudentRow], found: Sequence[SamePrograms]) -> list[StudentRow]:
    noted = list(rows)
    for problem, places in found:
        names = {at: rows[at].student.with_id for at in places}
        for at in places:
            others = listed([name for other, name in names.items() if other != at], most=3)
            note = f"{problem}: the same program as {others}, apart from comments and white space"
            noted[at] = replace(noted[at], private_notes=[*noted[at].private_notes, note])
    return noted
