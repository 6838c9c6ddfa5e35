"""A roster settles whose work each hand-in of a platform is, and shows who has sent none."""

from collections.abc import Sequence

from pickorder.errors import InputError
from pickorder.grading.downloads import platforms
from pickorder.grading.downloads.hand_ins import HandIn, ParsedName, Student
from pickorder.grading.downloads.loose_owners import LooseOwners
from pickorder.grading.downloads.platforms import MOODLE
from pickorder.grading.rosters.names import NameIndex, run_together, without_accents, words_of
from pickorder.grading.rosters.roster import Member, Roster
from pickorder.grading.rosters.teams import Teams
from pickorder.judging.tasks.task import Task
from pickorder.wording import listed, quoted

NOT_ON_THE_ROSTER = "this work fits nobody on the roster"
MAY_BE_A_GROUP = (
    "the roster has this number under another name; "
    "if it is a group's work, type the points of the other members"
)
MOST_NAMED = 12  # members of a group


class RosterMatcher:
    def __init__(self, roster: Roster, tasks: Sequence[Task], one_each: bool) -> None:
        self.roster, self.names, self.teams = roster, NameIndex(roster), Teams(roster)
        self.loose = LooseOwners(self.names, self.teams, tasks, one_each)
        self.by_number = {member.student.id: member for member in roster.members}

    def with_groups_settled(self, parsed_names: Sequence[ParsedName]) -> list[ParsedName]:
        """Return the names of a download from Moodle as those of groups, or of participants.

        Both have a number, and only the worksheet shows which kind it is.
        """
        if self.roster.platform != MOODLE.name:
            return list(parsed_names)
        students = {parsed.student for parsed in parsed_names}
        participants = sum(map(self.is_participant, students))
        are_groups = self.teams.adopt_column_with([one.name for one in students], participants)
        if not (are_groups or participants):
            return list(parsed_names)
        return [platforms.named(parsed, MOODLE, are_groups) for parsed in parsed_names]

    def is_participant(self, student: Student) -> bool:
        """Return whether Moodle's number is that of a member with this name, or with a hidden one.

        The number alone may be a group's, or be from another site. One word of the name will do,
        since the download and the worksheet need not write it alike.
        """
        if not (member := self.by_number.get(student.id or student.group)):
            return False
        identifier, name = member.cells[:2]
        known = {*words_of(without_accents(name)), run_together(identifier.rstrip("0123456789"))}
        sent = {*words_of(without_accents(student.name)), run_together(student.name)}
        return bool(known & sent) or run_together(name) == run_together(student.name)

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
            members = self.teams.members_of(student.name)
        hand_in.members = [member.student for member in members]

    def of_other_platform(self, student: Student) -> list[Member]:
        """Return the one member with the school's ID, or else with just this name."""
        found = self.names.with_name(student.name)
        if platforms.has_schools_ids(student.platform):
            holders = self.names.with_id(student.id)
            found = {one for one in holders if one.student.id != student.id} or found
        return list(found) if len(found) == 1 else []

    def of_canvas(self, hand_in: HandIn) -> list[Member]:
        """Return the member with the hand-in's number, unless its name is another member's.

        A group's work has the group's name, and the number of one of its members.
        """
        if not (member := self.by_number.get(hand_in.student.id)):
            return []
        if named := self.names.with_name(hand_in.student.name):
            return [member] if member in named else []
        hand_in.notes.append(MAY_BE_A_GROUP)
        return [member]

    def complete(self, hand_ins: list[HandIn]) -> None:
        """Note whose work is nobody's or a group's, and add an empty hand-in for each absentee."""
        present = {student for hand_in in hand_ins for student in hand_in.members}
        if not present:
            example = quoted(hand_ins[0].student.with_id)
            cause = f"nobody on this roster fits any of the work, such as that of {example}"
            advice = "download both from the same assignment"
            raise InputError(f"{cause}; {advice}", file=str(self.roster.path))
        for hand_in in hand_ins:
            if not hand_in.members:
                hand_in.notes.append(NOT_ON_THE_ROSTER)
                continue
            hand_in.team = self.teams.name_for(self.by_number[hand_in.members[0].id])
            if hand_in.is_of_a_group:
                names = [student.name for student in hand_in.members]
                hand_in.notes.append(f"its members are {listed(names, most=MOST_NAMED)}")
        absent = (one.student for one in self.roster.members if one.student not in present)
        hand_ins += [HandIn(student, members=[student]) for student in absent]
