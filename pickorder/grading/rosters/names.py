"""The words of a file's name, or of a comment, are matched with the names and IDs on a roster."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pickorder.grading.rosters.roster import Member, Roster

# Among other words, a shorter number may be a year or a course's code.
FEWEST_DIGITS = 5
SHORTEST_ID = 3  # Files are often numbered 1, 2, 3 for no reason.
MOST_WORDS = 12  # in one name or ID
LATIN = "A-Za-z\u00c0-\u024f\u1e00-\u1eff"
# A word ends at a digit, at a sign, or where another script begins.
WORD = re.compile(rf"[0-9]+|[{LATIN}]+|[^\0-\u024f\u1e00-\u206f\s]+")
OF_EAST_ASIA = re.compile("[\u3040-\ud7af]{3,}")  # Such a name is whole without a space.


class NameMatch(NamedTuple):
    members: set[Member]  # Several mean that there is a doubt.
    other_words: list[str]  # all those outside a whole name or an ID
    unknown_words: list[str]  # the telling ones among them, unless they are a part of a name
    has_id: bool


class NameIndex:
    def __init__(self, roster: Roster) -> None:
        self.by_name: dict[str, set[Member]] = defaultdict(set)
        self.by_id: dict[str, set[Member]] = defaultdict(set)
        self.by_word: dict[str, set[Member]] = defaultdict(set)
        self.whole: dict[str, set[Member]] = defaultdict(set)  # These count among other words.
        for member in roster.members:
            name = member.student.name if roster.has_names else ""
            # A file's name often lacks the accents, but one with other accents is another's.
            for spelling in {name, without_accents(name)}:
                self.add_name(member, words_of(spelling))
            # No student knows the platform's own number, so among other words it is chance.
            if len(member.student.id) >= SHORTEST_ID:
                self.by_id[member.student.id].add(member)
            for identifier in member.identifiers:
                self.add_identifier(member, identifier)

    def add_name(self, member: Member, words: Sequence[str]) -> None:
        for word in words:
            self.by_word[word].add(member)
        for turn in range(len(words)):  # Either the first name or the last may come first.
            spelling = "".join([*words[turn:], *words[:turn]])
            self.by_name[spelling].add(member)
            self.whole[spelling + member.student.id].add(member)
            if len(words) > 1 or OF_EAST_ASIA.fullmatch(spelling):
                self.whole[spelling].add(member)

    def add_identifier(self, member: Member, identifier: str) -> None:
        login, at, _ = identifier.partition("@")
        for spelling in run_together(identifier), run_together(login):
            if len(spelling) >= SHORTEST_ID:
                self.by_id[spelling].add(member)
            if sum(map(str.isdigit, spelling)) >= FEWEST_DIGITS:
                self.whole[spelling].add(member)
        if at:
            self.whole[run_together(identifier)].add(member)

    def with_name(self, name: str) -> set[Member]:
        return self.by_name.get(run_together(name), set())

    def with_id(self, identifier: str) -> set[Member]:
        return self.by_id.get(run_together(identifier), set())

    def match(self, words: Sequence[str], telling: Sequence[str]) -> NameMatch:
        """Return the members that these words may stand for.

        `telling` has those of the words that no file would have for another reason. Only they
        count as a part of a name.
        """
        runs = [words[start:end] for start, end in self.spans_in(words)]
        others = [word for word in words if not any(word in run for run in runs)]
        rest = [word for word in others if word in telling]
        partly_named = self.partly_named(rest)
        clues = [self.whole["".join(run)] for run in runs]
        if rest and not partly_named:  # "M Ann Lee" may be Mary Ann Lee as well as Ann Lee.
            clues = [clue | self.partly_named(run) for clue, run in zip(clues, runs)]
        clues += [partly_named] if partly_named else []
        members = (set.intersection(*clues) or set.union(*clues)) if clues else set()
        has_id = any("".join(run) not in self.by_name for run in runs)
        return NameMatch(members, others, [] if partly_named else rest, has_id)

    def spans_in(self, words: Sequence[str]) -> Iterator[tuple[int, int]]:
        """Yield where each whole name or ID starts and ends, unless it is part of a longer one."""
        reached = 0
        for start in range(len(words)):
            ends = range(min(len(words), start + MOST_WORDS), max(start, reached), -1)
            if end := next((e for e in ends if "".join(words[start:e]) in self.whole), None):
                yield start, (reached := end)

    def partly_named(self, words: Sequence[str]) -> set[Member]:
        """Return the members who have all these words in their name, or have them as their login.

        A number keeps `kim1` and `kim2` from being taken for the only Kim.
        """
        spelling = "".join(words)
        if len(spelling) < 2 and spelling.isascii():
            return set()
        with_each = set.intersection(*(self.by_word.get(word, set()) for word in words))
        return with_each | self.by_id.get(spelling, set())


def words_of(text: str) -> list[str]:
    """Return the words of a name in lower case.

    >>> words_of("HW3_JoséNúñez (2)"), words_of("prizes김철수")
    (['hw', '3', 'josé', 'núñez', '2'], ['prizes', '김철수'])
    """
    spaced = re.sub("(?<=[a-z\u00df-\u00ff])(?=[A-Z])", " ", unicodedata.normalize("NFC", text))
    return [word.casefold() for word in WORD.findall(spaced)]


def run_together(text: str) -> str:
    return "".join(words_of(text))


def without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
