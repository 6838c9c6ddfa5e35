"""Why an answer is what it is: what every problem's reasons.py provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from pickorder.reading.layout import Table

Facts = dict[str, Any]  # becomes a JSON object

MOST_NAMED = 5  # a reason names this many items of a kind, and counts the rest


@dataclass
class Step:
    """One pick: a sentence, the figures behind it and, on request, those figures as lines."""

    turn: int
    pick: int | None
    reason: str
    figures: Facts = field(default_factory=dict)
    details: Sequence[str] = ()

    def facts(self) -> Facts:
        return {"step": self.turn + 1, "pick": self.pick, "reason": self.reason, **self.figures}

    def frame(self) -> Facts:
        """What the player needs. A view adds what it draws."""
        words = {"reason": self.reason, "details": self.details}
        return {"step": self.turn + 1, "pick": self.pick, **words}


@dataclass
class Scene:
    """What a page shows. It fills in a frame's `place`, and numbers the method's steps."""

    frames: list[Facts]
    shared: Facts  # by all frames
    left_out: str = ""
    run: Sequence[int] = ()  # the first picks, if they are too many to have a frame each
    is_whole: bool = True  # the search finds every item


@dataclass(frozen=True)
class Story(ABC):
    """A table and a right answer to it. A `turn` is a position in the answer, from 0."""

    step_word: ClassVar[str]  # what one pick is called
    table: Table
    answer: Sequence[int]
    contest: bool

    @property
    def noun(self) -> str:
        return self.table.layout.noun

    def place(self, turn: int) -> str:
        return f"{self.step_word} {turn + 1}"

    def repeated(self, item: int, turn: int) -> str:
        """Why an item that was picked at `turn` cannot be picked again."""
        return f"{self.noun} {item} is repeated: it went in {self.place(turn)}"

    def along(self, picks: Sequence[int]) -> "Story":
        """Of all right answers, the story of one that agrees with these picks for longest."""
        return self

    def agreeing(self, picks: Sequence[int]) -> int:
        """How many of the first picks are those of the answer."""
        pairs = enumerate(zip(picks, self.answer))
        shorter = min(len(picks), len(self.answer))
        return next((turn for turn, (pick, right) in pairs if pick != right), shorter)

    @abstractmethod
    def why_not(self, turn: int, item: int) -> str:
        """Why an item that has not been picked yet is the wrong pick at this turn."""

    @abstractmethod
    def steps(self, turns: range, detailed: bool = False) -> Iterator[Step]:
        """The steps of consecutive turns."""

    @abstractmethod
    def life(self, item: int) -> Iterator[Step]:
        """What happens to one item. Turn -1 is the start, before any pick."""

    @abstractmethod
    def scene(self, turn: int | None, wrong: int | None, sought: int | None = None) -> Scene:
        """For view.js. `turn` has a frame that shows item `wrong`.

        Every item can be found or, past the statement's limits, at least the one that is sought.
        """


def listed(noun: str, items: Sequence[int], total: int = 0) -> str:
    """`card 1`, `cards 1 and 2`, or `cards 1, 2, 3, 4, 5 and 7 more`. `items` may stop short."""
    words = [str(item) for item in items[:MOST_NAMED]]
    if more := (total or len(items)) - len(words):
        words.append(f"{more} more")
    return f"{noun}{'s' if len(words) > 1 else ''} {joined(words)}"


def joined(words: Sequence[str]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]
