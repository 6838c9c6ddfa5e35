"""A roster settles whose a file or a folder is, by its name or by its first comments."""

from collections import Counter
from collections.abc import Sequence

from pickorder.file_names import words_in
from pickorder.grading.downloads.archive import Entry
from pickorder.grading.downloads.hand_ins import HandIn, Student
from pickorder.grading.downloads.no_platform import Ambiguous, names_only_many, stem_of
from pickorder.grading.downloads.scan import work_in
from pickorder.grading.matching.match_student import owner_words
from pickorder.grading.rosters.names import NameIndex, NameMatch, words_of
from pickorder.grading.rosters.roster import Member
from pickorder.grading.rosters.teams import Teams
from pickorder.judging.tasks.task import Task
from pickorder.wording import listed

FIRST_COMMENTS = 20  # lines
# A comment that only says who wrote the program may have these words too.
LABELS = """name names full author authors written created by student id number no login email
    nom nombre nome naam autor auteur matrikelnummer 이름 성명 학번 작성자 姓名 学号 氏名""".split()  # noqa: SIM905
OF_A_PART = {"util", "utils", "helper", "helpers", "lib"}


class LooseOwners:
    def __init__(
        self, names: NameIndex, teams: Teams, tasks: Sequence[Task], one_each: bool
    ) -> None:
        self.names, self.teams, self.tasks, self.one_each = names, teams, tasks, one_each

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
        if team := self.teams.members_of(name):
            return team
        if names_only_many(name):
            return []
        found = self.match(name).members
        if len(found) != 1 and len(signed := self.signers_of(entry)) == 1:
            found = signed if signed <= found or not found else found
        if len(found) > 1 and not self.one_each:
            names = listed(sorted(member.student.with_id for member in found), " or ")
            advice = "Put one student's whole name and number into its name"
            raise Ambiguous(f"by the roster, {entry.name} may be the work of {names}. {advice}")
        return list(found) if len(found) == 1 else []

    def match(self, name: str) -> NameMatch:
        words, unusual = words_of(name), set(owner_words(name, self.tasks)) - OF_A_PART
        telling = [word for word in words if unusual.issuperset(words_in(word))]
        return self.names.match(words, telling)

    def signers_of(self, entry: Entry) -> set[Member]:
        """Return the members who are named by a line of the first comments with no other words.

        A line such as "thanks to Ann Lee" does not say that the work is hers.
        """
        signers: set[Member] = set()
        for source in work_in([("", entry)]).sources:
            for line in "\n".join(source.comments[:FIRST_COMMENTS]).splitlines()[:FIRST_COMMENTS]:
                found = self.names.match(words_of(line), [])
                if all(word in LABELS or word.isdigit() for word in found.other_words):
                    signers |= found.members
        return signers

    def disown_doubtful(self, of_platforms: Sequence[HandIn], loose: Sequence[HandIn]) -> None:
        """Take back each file that may be named for a stranger, if its member has other work.

        zoe.py may be Zoe's copy of the work of the member in its comment, and "Mary Ann Lee" need
        not be Ann Lee. A word that is in the names of several members' files is no stranger's.
        """
        owned = [hand_in for hand_in in loose if hand_in.members and not hand_in.is_of_a_group]
        odd = {hand_in: self.odd_words(hand_in.student.name) for hand_in in owned}
        used = {(word, one.members[0]) for one, words in odd.items() for word in words}
        users = Counter(word for word, _ in used)
        doubtful = [one for one, words in odd.items() if any(users[word] == 1 for word in words)]
        claims = Counter(hand_in.members[0] for hand_in in doubtful)
        firm = (one for one in [*of_platforms, *loose] if one not in doubtful)
        with_work = {student for hand_in in firm for student in hand_in.members}
        for hand_in in doubtful:
            (owner,) = hand_in.members
            if owner in with_work or claims[owner] > len(self.tasks):
                hand_in.members = ()
                hand_in.notes.append(f"it names {owner.name}, who has sent other work")

    def odd_words(self, name: str) -> set[str]:
        """Return the words of a name that are neither usual nor from the roster."""
        found = self.match(name)
        if found.has_id or self.teams.members_of(name):
            return set()
        return {word for word in found.unknown_words if not word.isdigit()}
