"""Why an answer is what it is: what every problem's reasons.py provides."""

from __future__ import annotations

from abc import ABC, abstractmethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from pickorder.reading.layout import Table

    Facts = dict[str, Any]  # becomes a JSON object

MOST_NAMED = 5  # a reason names this many items of a kind, and counts the rest


class Step:
    """One pick: a sentence, the figures behind it and, on request, those figures as lines."""

    def __init__(
        self,
        turn: int,
        pick: int | None,
        reason: str,
        figures: Facts | None = None,
        details: Sequence[str] = (),
    ) -> None:
        self.turn, self.pick, self.reason = turn, pick, reason
        self.figures, self.details = figures or {}, details

    def facts(self) -> Facts:
        return {"step": self.turn + 1, "pick": self.pick, "reason": self.reason, **self.figures}

    def frame(self) -> Facts:
        """What the player needs. A view adds what it draws."""
        words = {"reason": self.reason, "details": self.details}
        return {"step": self.turn + 1, "pick": self.pick, **words}


class Scene:
    """What a page shows: frames in order, what they all share, and what was left out."""

    def __init__(self, frames: list[Facts], shared: Facts, left_out: str = "") -> None:
        self.frames, self.shared, self.left_out = frames, shared, left_out


class Story(ABC):
    """A table and the solver's answer to it. A `turn` is a position in the answer, from 0."""

    step_word: str  # what one pick is called

    def __init__(self, table: Table, answer: list[int], contest: bool) -> None:
        self.table, self.answer, self.contest = table, answer, contest
        self.noun = table.layout.noun

    def place(self, turn: int) -> str:
        return f"{self.step_word} {turn + 1}"

    def repeated(self, item: int, turn: int) -> str:
        """Why an item that was picked at `turn` cannot be picked again."""
        return f"{self.noun} {item} is repeated: it went in {self.place(turn)}"

    def follow(self, picks: Sequence[int]) -> int:
        """Go along with someone's picks for as long as they are right, and say how many are.

        Afterwards the answer begins with those picks, even if it is not the only right one.
        """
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
    def scene(self, turn: int | None, wrong: int | None) -> Scene:
        """For view.js. The frames cover all turns, and `turn` has one that shows item `wrong`."""


def listed(noun: str, items: Sequence[int], total: int = 0) -> str:
    """`card 1`, `cards 1, 2 and 3`, or `cards 1, 2 and 7 more` for the first of `total`."""
    words = [str(item) for item in items]
    if total > len(words):
        words.append(f"{total - len(words)} more")
    if len(words) == 1:
        return f"{noun} {words[0]}"
    return f"{noun}s {', '.join(words[:-1])} and {words[-1]}"
