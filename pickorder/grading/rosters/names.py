"""The words of a file's name, or of a comment, are matched with the names and IDs on a roster."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pickorder.grading.rosters.roster import Member, Roster

# Among other words, a shorter number may be a year or a course's code.
FEWEST_DIGITS, FEWEST_DIGITS_ALONE = 5, 3
MOST_WORDS = 12  # in one name or ID
LATIN = "A-Za-z\u00c0-\u024f\u1e00-\u1eff"
# A word ends at a digit, at a sign, or where another script begins.
WORD = re.compile(rf"[0-9]+|[{LATIN}]+|[^\0-\u024f\u1e00-\u206f\s]+")
OF_EAST_ASIA = re.compile("[\u3040-\ud7af]{3,}")  # Such a name is whole without a space.


class NameIndex:
    def __init__(self, roster: Roster) -> None:
        self.whole: dict[str, set[Member]] = defaultdict(set)  # These count among other words.
        self.alone: dict[str, set[Member]] = defaultdict(set)  # These count only by themselves.
        self.by_word: dict[str, set[Member]] = defaultdict(set)
        for member in roster.members:
            name = member.student.name if roster.has_names else ""
            # A file's name often lacks the accents, but one with other accents is another's.
            for spelling in {name, without_accents(name)}:
                self.add_name(member, words_of(spelling))
            for identifier in member.student.id, *member.identifiers:
                self.add_identifier(member, identifier)

    def add_name(self, member: Member, words: Sequence[str]) -> None:
        for word in words:
            self.by_word[word].add(member)
        is_whole = len(words) > 1 or any(map(OF_EAST_ASIA.fullmatch, words))
        index = self.whole if is_whole else self.alone
        for turn in range(len(words)):  # Either the first name or the last may come first.
            spelling = "".join([*words[turn:], *words[:turn]])
            index[spelling].add(member)
            self.whole[spelling + member.student.id].add(member)

    def add_identifier(self, member: Member, identifier: str) -> None:
        login, at, _ = identifier.partition("@")
        if at:
            self.whole[run_together(identifier)].add(member)
        spelling = run_together(login)
        if sum(map(str.isdigit, spelling)) >= FEWEST_DIGITS:
            self.whole[spelling].add(member)
        elif len(spelling) >= FEWEST_DIGITS_ALONE:
            self.alone[spelling].add(member)

    def members_in(self, words: Sequence[str], telling: Sequence[str]) -> set[Member]:
        """Return the members that these words may stand for. Several mean that there is a doubt.

        `telling` has those of the words that no file would have for another reason. Only they
        count as a part of a name.
        """
        spans = list(self.spans_in(words))
        clues = [self.whole["".join(words[start:end])] for start, end in spans]
        used = {word for start, end in spans for word in words[start:end]}
        rest = [word for word in telling if word not in used]
        if partly_named := self.partly_named(rest):
            clues.append(partly_named)
        return (set.intersection(*clues) or set.union(*clues)) if clues else set()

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
        return with_each | self.alone.get(spelling, set())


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
