"""Why an answer is what it is: what every problem's reasons.py provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from pickorder.reading.layout import Table


class Story(ABC):
    """A table and the solver's answer to it. A `turn` is a position in the answer, from 0."""

    step_word: str  # what one pick is called
    gone: str  # what has happened to an item once it is picked

    def __init__(self, table: Table, answer: list[int], contest: bool) -> None:
        self.table, self.answer, self.contest = table, answer, contest
        self.noun = table.layout.noun

    def place(self, turn: int) -> str:
        return f"{self.step_word} {turn + 1}"

    def repeated(self, item: int, turn: int) -> str:
        """Why an item that was picked at `turn` cannot be picked again."""
        return f"{self.noun} {item} was already {self.gone}, in {self.place(turn)}"

    def first_wrong(self, picks: Sequence[int]) -> int:
        """How many picks are right before one is wrong or they end."""
        pairs = enumerate(zip(picks, self.answer))
        shorter = min(len(picks), len(self.answer))
        return next((turn for turn, (pick, right) in pairs if pick != right), shorter)

    @abstractmethod
    def why_not(self, earlier: Sequence[int], item: int) -> str:
        """Why an item that is still there is the wrong one to follow these right picks."""


def listed(items: Sequence[object], total: int | None = None) -> str:
    """`1, 2 and 3`, or `1, 2 and 7 more` if they are the first of `total`."""
    words = [str(item) for item in items]
    if total and total > len(words):
        words.append(f"{total - len(words)} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
