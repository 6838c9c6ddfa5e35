"""One student's work is joined from several downloads, or from a download and a folder."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from pickorder.file_names import words_in
from pickorder.grading.downloads.hand_ins import HandIn, Student
from pickorder.grading.downloads.no_platform import Ambiguous
from pickorder.grading.matching.match_student import student_words
from pickorder.grading.rosters.names import without_accents
from pickorder.judging.tasks.task import Task
from pickorder.wording import listed

FEWEST_RECURRING = 3  # names that must recur to show the same class; fewer may be namesakes
SHORTEST_PART = 3  # letters or digits that it takes to point to a student
NUMBERED = re.compile(r"(?i)(?:student|pupil|team|group|user|pc|s)?[ _-]?[0-9]{1,2}")

Words = tuple[str, ...]


class Joiner:
    """A joiner merges one list of hand-ins after another.

    Within a list, the students all differ.
    """

    def __init__(self, tasks: Sequence[Task], one_each: bool) -> None:
        self.tasks, self.one_each = tasks, one_each
        self.hand_ins: list[HandIn] = []

    def add_of_platform(self, hand_ins: Sequence[HandIn]) -> None:
        """Add the hand-ins of a platform's download, joining those of known students.

        If enough names recur, match by name too, since Moodle renumbers its participants for each
        assignment.
        """
        known = {hand_in.student: hand_in for hand_in in self.hand_ins}
        earlier = Counter(hand_in.student.name for hand_in in self.hand_ins)
        by_name = {hand_in.student.name: hand_in for hand_in in self.hand_ins}
        names = Counter(
            hand_in.student.name for hand_in in hand_ins if hand_in.student not in known
        )
        recurring = {name for name in names if earlier[name] == names[name] == 1}
        is_same_class = len(recurring) >= max(FEWEST_RECURRING, min(len(hand_ins), len(known)) / 2)
        for hand_in in hand_ins:
            student = hand_in.student
            if student in known:
                join(known[student], hand_in)
            elif is_same_class and student.name in recurring:
                join(by_name[student.name], hand_in)
                by_name[student.name].notes.append(f"has the number {student.id} too")
                by_name[student.name].other_ids.append(student.id)
            else:
                self.hand_ins.append(hand_in)
                if student.name in recurring:
                    for one in hand_in, by_name[student.name]:
                        one.notes.append("another row has this name, with another number")

    def add_of_members(self, hand_ins: Sequence[HandIn]) -> None:
        """Add hand-ins that no platform has named, but whose owners the roster has settled."""
        known = {tuple(one.members): one for one in self.hand_ins if one.members}
        for hand_in in hand_ins:
            name = hand_in.student.name
            if same := known.get(tuple(hand_in.members)):
                same.parts += hand_in.parts
                same.may_be_shared |= hand_in.may_be_shared
            else:
                same = known[tuple(hand_in.members)] = hand_in
                self.hand_ins.append(hand_in)
                if len(hand_in.members) == 1:
                    hand_in.student = hand_in.members[0]
            same.file_names.append(name)
            if name != same.student.name:
                same.notes.append(f"by the roster, {name} is their work")

    def add_of_no_platform(self, hand_ins: Sequence[HandIn]) -> None:
        earlier = Names({hand_in: self.words_of(hand_in) for hand_in in self.hand_ins})
        for hand_in in hand_ins:
            same = earlier.same_as(words := self.words_of(hand_in))
            if len(same) == 1 and not differ_in_accents(same[0].student, hand_in.student):
                self.check_numbering(same[0], hand_in)
                join(same[0], hand_in)
            elif not self.one_each and (alike := same or earlier.like(words)):
                raise more_or_another(hand_in.student.name, [one.student for one in alike])
            else:
                self.hand_ins.append(hand_in)

    def check_numbering(self, hand_in: HandIn, more: HandIn) -> None:
        """Raise Ambiguous if a name such as team1 may mean different students in two sections.

        Each section may count its teams from 1. A folder of late work or of another problem does
        not.
        """
        name, places = more.student.name, [one.parts[0].download for one in (hand_in, more)]
        are_sections = all(student_words(place, self.tasks) for place in places)
        is_doubtful = are_sections and not hand_in.student.platform and NUMBERED.fullmatch(name)
        if is_doubtful and not self.one_each:
            raise Ambiguous(
                f"{name} may be the {hand_in.student.name} of {places[0]}, or another with that "
                "number. If it is another, rename it; --one-each would join the two"
            )

    def words_of(self, hand_in: HandIn) -> Words:
        """Return the words of the student's name without accents, which file names often lack."""
        name = without_accents(hand_in.student.name)
        return student_words(name, self.tasks) or tuple(words_in(name))


class Names:
    """This index finds the students so far by the ways in which a folder may be named for one."""

    def __init__(self, words: dict[HandIn, Words]) -> None:
        self.whole: dict[str, list[HandIn]] = defaultdict(list)
        self.by_word: dict[str, set[HandIn]] = defaultdict(set)
        self.by_end: dict[str, set[HandIn]] = defaultdict(set)
        for hand_in, own in words.items():
            name, number = "".join(own), "".join(words_in(hand_in.student.id))
            for spelling in {name, name + number, number} - {""}:
                self.whole[spelling].append(hand_in)
            for word in own:
                self.by_word[word].add(hand_in)
            # Canvas runs the first and last names together.
            if hand_in.student.platform and len(own) == 1:
                for length in range(SHORTEST_PART, len(name)):
                    self.by_end[name[:length]].add(hand_in)
                    self.by_end[name[-length:]].add(hand_in)

    def same_as(self, words: Words) -> list[HandIn]:
        """Return the hand-ins with this very name. A platform may put the last name first."""
        turns = ("".join(words[at:] + words[:at]) for at in range(1, len(words)))
        turned = [one for turn in turns for one in self.whole.get(turn, []) if one.student.platform]
        return list(dict.fromkeys(self.whole.get("".join(words)) or turned))

    def like(self, words: Words) -> list[HandIn]:
        """Return the hand-ins whose name has all these words, or whose name or id is in them."""
        with_word = sorted((self.by_word.get(word, set()) for word in words), key=len)
        found = set.intersection(*with_word) if words else set()
        found |= self.by_end.get("".join(words), set())
        for start in range(len(words)):
            parts = ("".join(words[start:end]) for end in range(start + 1, len(words) + 1))
            names = (part for part in parts if len(part) >= SHORTEST_PART)
            found.update(one for name in names for one in self.whole.get(name, []))
        return sorted(found, key=lambda hand_in: hand_in.student)


def differ_in_accents(one: Student, other: Student) -> bool:
    """Return whether two names have conflicting accents, and so may be two, as in Vietnamese.

    A name with no accents at all may stand for either.
    """
    own, others = (
        {c for c in student.name.casefold() if not c.isascii() and c.isalpha()}
        for student in (one, other)
    )
    return bool(own and others) and not (own <= others or others <= own)


def join(hand_in: HandIn, more: HandIn) -> None:
    hand_in.parts += more.parts
    hand_in.is_late |= more.is_late
    hand_in.may_be_shared |= more.may_be_shared
    hand_in.notes.append(f"joined with the work of {more.student.name} in {more.parts[0].download}")


def more_or_another(name: str, students: Sequence[Student]) -> Ambiguous:
    names = listed([one.with_id for one in students], " or ")
    full = "_".join(filter(None, students[0][:2]))
    return Ambiguous(
        f"{name} may be more work of {names}, or another student's. "
        f"If it is more work, give it the whole name, as in {full}"
    )
