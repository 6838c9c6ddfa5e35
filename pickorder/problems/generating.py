"""Every problem's shapes.py builds its generators from these parts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import floor
from random import Random
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Row = tuple[int, ...]
ShapesBySize = Mapping[int, Sequence[str]]  # A shape that is named twice gives two different cases.


class Dice:
    """Dice draw on random() alone, the one method that Python promises never to change."""

    def __init__(self, seed: str) -> None:
        self.random = Random(seed).random

    def between(self, low: int, high: int) -> int:
        return low + int(self.random() * (high - low + 1))

    def choice(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def choices(self, items: Sequence[T], count: int) -> list[T]:
        random, size = self.random, len(items)
        if size <= count:
            items = list(items)  # A range is slow to index.
        return [items[floor(random() * size)] for _ in range(count)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        random = self.random
        return sorted(items, key=lambda _: random())

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """Return `count` of these items, which must all differ, in random order."""
        if 3 * count > len(items):
            return self.shuffled(items)[:count]
        chosen: dict[T, None] = {}
        while missing := count - len(chosen):
            chosen.update(dict.fromkeys(self.choices(items, missing)))
        return list(chosen)


Column = Callable[[Dice, int], Sequence[int]]
Maker = Callable[[Dice, int], Iterable[Row]]


def ascending(dice: Dice, n: int) -> range:
    return range(1, n + 1)


def descending(dice: Dice, n: int) -> range:
    return range(n, 0, -1)


def permuted(dice: Dice, n: int) -> list[int]:
    return dice.shuffled(range(1, n + 1))


def drawn_from(values: Sequence[int]) -> Column:
    return lambda dice, n: dice.choices(values, n)


def any_of(*columns: Column) -> Column:
    return lambda dice, n: dice.choice(columns)(dice, n)


class Shape(NamedTuple):
    description: str
    make: Maker  # makes valid rows, for any count that --extended allows


@dataclass(frozen=True)
class Generators:
    shapes: Mapping[str, Shape]  # the first is the default
    edge_cases: Sequence[Sequence[Row]]
    # A test set has every shape at each of these sizes, and the judge at the largest of them.
    small_sizes: Sequence[int]
    more_small_cases: ShapesBySize  # further cases for the judge, where they catch the most
    middle_cases: ShapesBySize
    probe: str  # the shape on which programs that are too slow tend to be slow
    scales: Sequence[Sequence[int]]  # groups of columns whose values are compared with each other
    # Each (shape, size) here has a size that is too large to try in every shape.
    landmarks: Sequence[tuple[str, int]] = ()
    mend: Callable[[list[Row]], list[Row]] = list  # makes rows valid again after some are removed

    @property
    def largest_small_size(self) -> int:
        return max(self.small_sizes)

    @property
    def middle_sizes(self) -> list[int]:
        return list(self.middle_cases)

    def rows(self, shape: str, count: int, seed: int) -> list[Row]:
        return list(self.stream(shape, count, seed))

    def stream(self, shape: str, count: int, seed: int) -> Iterator[Row]:
        return iter(self.shapes[shape].make(Dice(f"{shape} {count} {seed}"), count))
