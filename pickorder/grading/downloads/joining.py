"""One student's work from several downloads, or from a platform's folder and one beside it."""

from collections import Counter
from collections.abc import Sequence

from pickorder.grading.downloads.no_platform import Ambiguous
from pickorder.grading.downloads.parcels import Parcel, Student
from pickorder.grading.matching.names import owner_words
from pickorder.judging.tasks.task import Task
from pickorder.judging.tasks.words import words_in
from pickorder.wording import listed

FEWEST_RECURRING = 3  # names; fewer may well be namesakes


class Joiner:
    """Takes one lot after another. Within a lot, no two parcels are one student's."""

    def __init__(self, tasks: Sequence[Task], one_each: bool) -> None:
        self.tasks, self.one_each = tasks, one_each
        self.parcels: list[Parcel] = []

    def add_of_platform(self, lot: Sequence[Parcel]) -> None:
        """Moodle numbers its participants anew for each assignment."""
        known = {parcel.student: parcel for parcel in self.parcels}
        earlier = Counter(parcel.student.name for parcel in self.parcels)
        by_name = {parcel.student.name: parcel for parcel in self.parcels}
        names = Counter(parcel.student.name for parcel in lot if parcel.student not in known)
        recurring = {name for name in names if earlier[name] == names[name] == 1}
        is_same_class = len(recurring) >= max(FEWEST_RECURRING, min(len(lot), len(known)) / 2)
        for parcel in lot:
            student = parcel.student
            if student in known:
                join(known[student], parcel)
            elif is_same_class and student.name in recurring:
                join(by_name[student.name], parcel)
                by_name[student.name].notes.append(f"has the number {student.id} too")
            else:
                self.parcels.append(parcel)
                if student.name in recurring:
                    for one in parcel, by_name[student.name]:
                        one.notes.append("another row has this name, with another number")

    def add_of_no_platform(self, lot: Sequence[Parcel]) -> None:
        earlier = [(parcel, self.spellings(parcel.student)) for parcel in self.parcels]
        for parcel in lot:
            name = parcel.student.name
            words = owner_words(name, self.tasks) or tuple(words_in(name))
            same = [one for one, ways in earlier if self.is_same(words, one.student, ways)]
            alike = same or [one for one, ways in earlier if is_part(words, one.student, ways)]
            if len(same) == 1:
                join(same[0], parcel)
            elif alike and not self.one_each:
                raise Ambiguous(two_readings(name, [one.student for one in alike]))
            else:
                self.parcels.append(parcel)

    def spellings(self, student: Student) -> tuple[str, ...]:
        return owner_words(student.name, self.tasks) or tuple(words_in(student.name))

    @staticmethod
    def is_same(words: tuple[str, ...], student: Student, own: tuple[str, ...]) -> bool:
        """Canvas writes the last name first, and with no space."""
        number = tuple(words_in(student.id))
        turns = {"".join(words[at:] + words[:at]) for at in range(len(words))}
        return bool(turns & {"".join(own), "".join(own + number), "".join(number)})


def is_part(words: tuple[str, ...], student: Student, own: tuple[str, ...]) -> bool:
    if not (words and own):
        return False
    whole, joined = "".join(own), "".join(words)
    is_an_end = len(joined) > 2 and (whole.startswith(joined) or whole.endswith(joined))
    if student.platform == "Canvas" and is_an_end:
        return True
    has_number = len(student.id) > 2 and student.id.casefold() in words
    return set(words) <= set(own) or set(own) <= set(words) or has_number


def join(parcel: Parcel, more: Parcel) -> None:
    parcel.pieces += more.pieces
    parcel.is_late |= more.is_late
    parcel.may_be_shared |= more.may_be_shared


def two_readings(name: str, students: Sequence[Student]) -> str:
    names = listed([f"{one.name} {one.id}".strip() for one in students], " or ")
    full = "_".join(filter(None, students[0][:2]))
    return (
        f"{name} may be more work of {names}, or another student's. "
        f"If it is more work, give it the whole name, as in {full}"
    )
