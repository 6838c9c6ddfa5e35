"""A story explains why an answer is what it is. Every problem's reasons.py provides one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from pickorder.reading.layout import Table

Facts = dict[str, Any]  # Facts become a JSON object.

MOST_NAMED = 5  # A reason names this many items of a kind, and counts the rest.


@dataclass
class Step:
    """A step explains one pick with a sentence, its figures and, on request, lines of detail."""

    turn: int
    pick: int | None
    reason: str
    figures: Facts = field(default_factory=dict)
    details: Sequence[str] = ()

    def facts(self) -> Facts:
        return {"step": self.turn + 1, "pick": self.pick, "reason": self.reason, **self.figures}

    def frame(self) -> Facts:
        """Return what the page's player needs of this step. Each problem adds what it draws."""
        words = {"reason": self.reason, "details": self.details}
        return {"step": self.turn + 1, "pick": self.pick, **words}


@dataclass
class Scene:
    """A scene is what a page shows.

    The page adds each frame's `place` and the method's numbering.
    """

    frames: list[Facts]
    shared: Facts  # the facts that all frames share
    left_out: str = ""
    run: Sequence[int] = ()  # the first picks, if they are too many to have a frame each
    is_whole: bool = True  # whether the page's search can find every item


@dataclass(frozen=True)
class Story(ABC):
    """A story holds a table and a right answer to it. A `turn` is an index into the answer."""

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
        """Return why an item that was picked at `turn` cannot be picked again."""
        return f"{self.noun} {item} is repeated: it went in {self.place(turn)}"

    def along(self, picks: Sequence[int]) -> "Story":
        """Return the story of the right answer that agrees with these picks for longest."""
        return self

    def agreeing(self, picks: Sequence[int]) -> int:
        """Return how many of the first picks agree with the answer."""
        pairs = enumerate(zip(picks, self.answer))
        shorter = min(len(picks), len(self.answer))
        return next((turn for turn, (pick, right) in pairs if pick != right), shorter)

    @abstractmethod
    def why_not(self, turn: int, item: int) -> str:
        """Return why an item that has not been picked yet is the wrong pick at this turn."""

    @abstractmethod
    def steps(self, turns: range, detailed: bool = False) -> Iterator[Step]:
        """Yield the steps of these consecutive turns."""

    @abstractmethod
    def life(self, item: int) -> Iterator[Step]:
        """Yield the steps that concern one item. Turn -1 is the start, before any pick."""

    @abstractmethod
    def scene(self, turn: int | None, wrong: int | None, sought: int | None = None) -> Scene:
        """Return the scene for view.js, in which `turn` has a frame that shows the item `wrong`.

        Every item can be found or, past the statement's limits, at least the one that is sought.
        """


def listed(noun: str, items: Sequence[int], total: int = 0) -> str:
    """Return `card 1`, `cards 1 and 2`, or `cards 1, 2, 3, 4, 5 and 7 more`.

    If `total` is given, `items` need only hold the first of them.
    """
    words = [str(item) for item in items[:MOST_NAMED]]
    if more := (total or len(items)) - len(words):
        words.append(f"{more} more")
    return f"{noun}{'s' if len(words) > 1 else ''} {joined(words)}"


def joined(words: Sequence[str]) -> str:
    """Join words as `a`, `a and b`, or `a, b and c`."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]
