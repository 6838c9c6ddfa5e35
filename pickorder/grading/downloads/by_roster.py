"""A roster settles whose work each hand-in is, and shows who has sent none."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from pickorder.errors import InputError
from pickorder.file_names import words_in
from pickorder.grading.downloads import platforms
from pickorder.grading.downloads.archive import Entry
from pickorder.grading.downloads.hand_ins import HandIn, ParsedName, Student
from pickorder.grading.downloads.no_platform import Ambiguous, names_only_many, stem_of
from pickorder.grading.downloads.platforms import MOODLE
from pickorder.grading.downloads.scan import work_in
from pickorder.grading.matching.match_student import owner_words
from pickorder.grading.rosters.names import NameIndex, run_together, without_accents, words_of
from pickorder.grading.rosters.roster import Member, Roster
from pickorder.judging.tasks.task import Task
from pickorder.wording import listed, quoted

NOT_ON_THE_ROSTER = "this work fits nobody on the roster"
MOST_NAMED = 12  # members of a group
FIRST_COMMENTS = 20  # lines
# A comment that only says who wrote the program may have these words too.
LABELS = """name names full author authors written created by student id number no login email
    nom nombre nome naam autor auteur matrikelnummer 이름 성명 학번 작성자 姓名 学号 氏名""".split()  # noqa: SIM905


class RosterMatcher:
    def __init__(self, roster: Roster, tasks: Sequence[Task], one_each: bool) -> None:
        self.roster, self.tasks, self.one_each = roster, tasks, one_each
        self.names = NameIndex(roster)
        self.by_number = {member.student.id: member for member in roster.members}
        titles = roster.heading[0]
        titled = (at for at in roster.team_columns if platforms.OF_A_GROUP.search(titles[at]))
        self.team_column = next(titled, None)

    def with_groups_settled(self, parsed_names: Sequence[ParsedName]) -> list[ParsedName]:
        """Return the names of a download from Moodle as those of groups, or of participants.

        Both have a number, and only the worksheet shows which kind it is.
        """
        if self.roster.platform != MOODLE.name:
            return list(parsed_names)
        students = {parsed.student for parsed in parsed_names}
        participants = sum(map(self.is_participant, students))
        names = {run_together(student.name) for student in students}
        teams = {at: len(names & self.teams_in(at).keys()) for at in self.roster.team_columns}
        most = max(teams.values(), default=0)
        if not (most or participants):
            return list(parsed_names)
        if most > participants:
            self.team_column = max(teams, key=teams.__getitem__)
        return [platforms.named(one, MOODLE, most > participants) for one in parsed_names]

    def is_participant(self, student: Student) -> bool:
        """Return whether Moodle's number is that of a member with this name, or with a hidden one.

        The number alone may be a group's, or be from another site.
        """
        if not (member := self.by_number.get(student.id or student.group)):
            return False
        return have_a_word_in_common(student.name, f"{member.student.name} {member.cells[0]}")

    def teams_in(self, column: int) -> dict[str, list[Member]]:
        teams: dict[str, list[Member]] = defaultdict(list)
        for member in self.roster.members:
            teams[run_together(member.cells[column])].append(member)
        teams.pop("", None)
        return teams

    def team(self, name: str) -> list[Member]:
        """Return the members of the group with this name. A file's name may lack its signs."""
        if (column := self.team_column) is None:
            return []
        alike = self.teams_in(column).get(run_together(name), [])
        if len({member.cells[column] for member in alike}) > 1:  # as 1.11 and 11.1 are
            return [member for member in alike if member.cells[column].replace("_", " ") == name]
        return alike

    def match(self, hand_in: HandIn) -> None:
        """Find the members for a hand-in that a platform has named."""
        student = hand_in.student
        if student.platform != self.roster.platform:
            members = self.of_other_platform(student)
        elif student.platform != MOODLE.name:
            members = self.of_canvas(hand_in)
        elif student.id:
            numbered = [student._replace(id=one) for one in (student.id, *hand_in.other_ids)]
            members = [self.by_number[one.id] for one in numbered if self.is_participant(one)]
        else:
            members = self.team(student.name)
        hand_in.members = [member.student for member in members]

    def of_other_platform(self, student: Student) -> list[Member]:
        is_schools = platforms.has_schools_ids(student.platform)
        words = words_of(f"{student.name} {student.id * is_schools}")
        found = self.names.members_in(words, words_of(student.id * is_schools))
        return list(found) if len(found) == 1 else []

    def of_canvas(self, hand_in: HandIn) -> list[Member]:
        """Return the member with the hand-in's number, unless its name is another member's.

        A group's work has the group's name, and the number of one of its members.
        """
        name = hand_in.student.name
        if not (member := self.by_number.get(hand_in.student.id)):
            return []
        if have_a_word_in_common(name, member.student.name):
            return [member]
        if self.names.members_in(words_of(name), []):
            return []
        whose = f"this number is that of {member.student.name}"
        hand_in.notes.append(f"{whose}; if it is a group's work, type the others' points")
        return [member]

    def owners_of(self, entries: Sequence[Entry]) -> dict[str, Sequence[Student]]:
        """Return the member or the group that each file or folder is from, if that is known."""
        owners = {one.name: tuple(own.student for own in self.owner_of(one)) for one in entries}
        counts = Counter(owners.values())
        return {
            name: own
            for name, own in owners.items()
            if own and not (self.one_each and counts[own] > 1)
        }

    def owner_of(self, entry: Entry) -> list[Member]:
        name = stem_of(entry)
        if team := self.team(name):
            return team
        if names_only_many(name):
            return []
        found = self.named_by(name)
        if len(found) != 1 and len(signed := self.signers_of(entry)) == 1:
            found = signed if signed <= found or not found else found
        if len(found) > 1 and not self.one_each:
            students = sorted(member.student for member in found)
            names = listed([f"{one.name} ({one.id})" for one in students], " or ")
            advice = "Put one student's whole name and number into its name"
            raise Ambiguous(f"by the roster, {entry.name} may be the work of {names}. {advice}")
        return list(found) if len(found) == 1 else []

    def named_by(self, name: str) -> set[Member]:
        words, unusual = words_of(name), set(owner_words(name, self.tasks))
        telling = [word for word in words if unusual.issuperset(words_in(word))]
        return self.names.members_in(words, telling)

    def disown_copies(self, hand_ins: Sequence[HandIn]) -> None:
        """Take back a file that only a comment gives to a member who has other work too.

        A file that is named zoe.py may be Zoe's copy of the work of the member in its comment.
        """
        claims = Counter(student for hand_in in hand_ins for student in hand_in.members)
        for hand_in in (one for one in hand_ins if len(one.members) == 1):
            name, (owner,) = hand_in.student.name, hand_in.members
            is_by_comment = not (hand_in.student.platform or self.team(name) or self.named_by(name))
            if is_by_comment and owner_words(name, self.tasks) and claims[owner] > 1:
                hand_in.members = ()
                hand_in.notes.append(f"a comment names {owner.name}, who has sent other work")

    def signers_of(self, entry: Entry) -> set[Member]:
        """Return the members who are named by a line of the first comments with no other words.

        A line such as "thanks to Ann Lee" does not say that the work is hers.
        """
        signers: set[Member] = set()
        for source in work_in([("", entry)]).sources:
            for line in "\n".join(source.comments[:FIRST_COMMENTS]).splitlines()[:FIRST_COMMENTS]:
                words = words_of(line)
                spans = list(self.names.spans_in(words))
                named = {word for start, end in spans for word in words[start:end]}
                if all(word in named or word in LABELS or word.isdigit() for word in words):
                    signers |= self.names.members_in(words, [])
        return signers

    def complete(self, hand_ins: list[HandIn]) -> None:
        """Note whose work is nobody's or a group's, and add an empty hand-in for each absentee."""
        present = {student for hand_in in hand_ins for student in hand_in.members}
        if not present:
            example = " ".join(filter(None, hand_ins[0].student[:2]))
            cause = f"nobody on this roster fits any of the work, such as that of {quoted(example)}"
            advice = "download both from the same assignment"
            raise InputError(f"{cause}; {advice}", file=str(self.roster.path))
        for hand_in in hand_ins:
            names = [student.name for student in hand_in.members]
            if not names:
                hand_in.notes.append(NOT_ON_THE_ROSTER)
            elif len(names) > 1 or hand_in.student.group:
                hand_in.notes.append(f"counts for {listed(names, ' and ', MOST_NAMED)}")
        absent = (one.student for one in self.roster.members if one.student not in present)
        hand_ins += [HandIn(student, members=[student]) for student in absent]


def have_a_word_in_common(sent: str, listed_name: str) -> bool:
    """Return whether a name in a download has a word of the roster's. It may be run together."""
    letters = run_together(without_accents(sent))
    words = words_of(re.sub("[0-9]+$", "", without_accents(listed_name)))
    return "".join(words) == letters or any(
        word in words_of(without_accents(sent)) or (len(word) > 1 and is_an_end(word, letters))
        for word in words
    )


def is_an_end(word: str, letters: str) -> bool:
    return letters.startswith(word) or letters.endswith(word)
