"""A draw is one random number that a generator asks for. An order says how to choose each.

A draw always lies in the range that was asked for, so the generator could have printed the same
input by itself. Draws are told apart by their site, which is the place in the generator's code.
"""

from __future__ import annotations

import os
import random
import sys
from collections import deque
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, FrameType
    from typing import TypedDict

    Draw = tuple[int, int, int, int]  # the site, the value, and the lowest and highest allowed
    Picker = Callable[[int, int], int]  # takes the lowest and the highest value

    class Order(TypedDict):
        seed: int  # the generator's argument, which also decides the steering
        style: str
        sizes: tuple[int, ...]  # the sites that draw a size
        cap: int  # MIXED keeps the sizes near or below this.
        reach: int  # If this is not 0, MIXED keeps other values this near to the simplest.
        targets: dict[int, int]  # These sites get the allowed value that is nearest to this one.
        replay: list[tuple[int, int]]  # sites and values, for REPLAY
        most_draws: int
        most_bytes: int
        seconds: float
        records: bool  # whether to report every draw


# With PLAIN, `random` does what it always does. PROBE keeps every value small, but for each
# target's first draw. MIXED gives each site a style of its own, and the last three give all one.
PLAIN, PROBE, REPLAY, MIXED = "plain", "probe", "replay", "mixed"
RANDOM, HIGHEST, LOWEST = "random", "highest", "lowest"

# A call of random() is a draw of this many parts of 1. The very ends are left out, since
# int(1 + random() * n) would round up to n + 1 there, which real use never sees.
WHOLE = 2**53
LEAST_PART, MOST_PART = 2**13, WHOLE - 2**13
TINY = 8  # the cap of a tiny input
PROBE_CAP = 6
PATIENCE = 20  # draws of a site that get the simplest value, once its replay has run out
CALLERS = 3  # calls that make up a site, so that a helper around randint does not hide its callers
NOISES = 0.02, 0.02, 0.02, 0.25  # chances of a plain draw, which ends a loop that needs a new value
SPREADS = 1, 1, 1, 2, 2, 3, 5, 10, 30
OUR_FILES = os.path.dirname(__file__), random.__file__

# The generator gets a steered class under that name, and this is the real one.
RealRandom = random.Random

PLACES: dict[tuple[int, int], int] = {}  # by the code's id and the instruction
CODES: list[CodeType] = []  # They are kept alive, so that no other gets the same id.


class Abandoned(BaseException):
    """The generator is stopped. Its `except Exception` must not catch this."""


def simplest(low: int, high: int) -> int:
    return nearest(0, low, high)


def nearest(value: int, low: int, high: int) -> int:
    return low if value < low else high if value > high else value


def is_fraction(high: int) -> bool:
    return high == MOST_PART


def site_of(frame: FrameType | None) -> int:
    """Return a number for the place that asks for a draw, which is the same in every process."""
    places: list[int] = []
    while frame and len(places) < CALLERS:
        code = frame.f_code
        if not code.co_filename.startswith(OUR_FILES):
            places.append(PLACES.get((id(code), frame.f_lasti)) or place_of(frame))
            if code.co_name == "<module>":
                break
        frame = frame.f_back
    return hash(tuple(places))


def place_of(frame: FrameType) -> int:
    """Return a number for a frame's place in its source.

    The instruction would not do, since Python 3.11 moves a call to another once it has run often.
    """
    code, at = frame.f_code, frame.f_lasti
    place = hash((code.co_firstlineno, at))
    if sys.version_info >= (3, 11):
        position = next(islice(code.co_positions(), at // 2, None))
        place = hash(tuple(number or 0 for number in position))
    PLACES[id(code), at] = place
    CODES.append(code)
    return place


class Draws:
    """This chooses and records the draws for one input."""

    def __init__(self, order: Order) -> None:
        self.order, self.count = order, 0
        self.made: list[Draw] = []
        self.peaks: dict[int, int] = {}  # the greatest magnitude that each site has drawn
        self.pickers: dict[int, Picker] = {}
        self.queues: dict[int, deque[int]] = {}
        for site, value in order["replay"]:
            self.queues.setdefault(site, deque()).append(value)
        self.dice = dice = RealRandom(order["seed"])
        self.noise, self.spread = dice.choice(NOISES), dice.choice(SPREADS)
        self.earlier: list[int] = []
        self.styles: list[Picker] = [dice.randint, dice.randint, self.small, self.small, self.small]
        self.styles += [self.high, self.extreme, self.equal, self.any_magnitude]
        self.shared_style = dice.choice(self.styles) if dice.random() < 0.5 else None

    def draw(self, low: int, high: int, plain: Picker) -> int:
        self.count += 1
        if self.count > self.order["most_draws"]:
            raise Abandoned
        site = site_of(sys._getframe(3))
        if self.order["style"] == PLAIN:
            value = plain(low, high)
        else:
            if site not in self.pickers:
                self.pickers[site] = self.picker_for(site, is_fraction(high))
            value = nearest(self.pickers[site](low, high), low, high)
        if abs(value) >= self.peaks.get(site, 0) and not is_fraction(high):
            self.peaks[site] = abs(value)
        if self.order["records"]:
            self.made.append((site, value, low, high))
        return value

    def picker_for(self, site: int, draws_fractions: bool) -> Picker:
        order, dice = self.order, self.dice
        style, target = order["style"], order["targets"].get(site)
        if style == REPLAY:
            return self.replaying(self.queues.get(site, deque()))
        if style == PROBE:
            return probing(RealRandom(hash((order["seed"], site))), target)
        if target is not None:
            return lambda low, high: target
        if style == MIXED and site in order["sizes"]:
            # Often only some sizes grow, as for a single long array or for many short ones.
            cap = order["cap"] if dice.random() < 0.7 else min(order["cap"], TINY // 2)
            return self.part_of_size(cap) if draws_fractions else self.size(cap)
        if style == MIXED:
            return self.fraction() if draws_fractions else self.value()
        if style == RANDOM:
            return dice.randint
        return max if style == HIGHEST else min

    def replaying(self, queue: deque[int]) -> Picker:
        extra = iter(range(PATIENCE))

        def pick(low: int, high: int) -> int:
            if queue:
                return queue.popleft()
            if next(extra, None) is not None:
                return simplest(low, high)
            return self.dice.randint(low, high)

        return pick

    def size(self, cap: int) -> Picker:
        def pick(low: int, high: int) -> int:
            start = simplest(low, high)
            end = min(high, max(cap, start + min(cap, TINY) // 2))
            return max(self.dice.randint(start, end), self.dice.randint(start, end))

        return pick

    def part_of_size(self, cap: int) -> Picker:
        """Return a picker for a fraction that the generator multiplies by an unknown bound."""
        bound = 10 ** self.dice.uniform(0, 6)
        return lambda low, high: int(WHOLE * self.dice.random() * min(1, cap / bound))

    def fraction(self) -> Picker:
        """Return a picker that may lean to one end, as for a grid with few walls or with many."""
        dice = self.dice
        power, is_mirrored = dice.choice([1, 1, 1, 2, 4, 30]), dice.random() < 0.5

        def pick(low: int, high: int) -> int:
            part = int(WHOLE * dice.random() ** power)
            return WHOLE - part if is_mirrored else part

        return pick

    def value(self) -> Picker:
        style = self.shared_style or self.dice.choice(self.styles)

        def pick(low: int, high: int) -> int:
            if reach := self.order["reach"]:
                start = simplest(low, high)
                low, high = max(low, start - reach), min(high, start + reach)
            is_noise = self.dice.random() < self.noise
            self.earlier.append(value := (self.dice.randint if is_noise else style)(low, high))
            return value

        return pick

    def small(self, low: int, high: int) -> int:
        start = simplest(low, high)
        return self.dice.randint(max(low, start - self.spread), min(high, start + self.spread))

    def high(self, low: int, high: int) -> int:
        return self.dice.randint(max(low, high - self.spread), high)

    def extreme(self, low: int, high: int) -> int:
        return self.dice.choice([low, low, low + 1, simplest(low, high), high - 1, high, high])

    def equal(self, low: int, high: int) -> int:
        if self.earlier and self.dice.random() < 0.8:
            value = self.dice.choice(self.earlier[-self.spread :])
            if low <= value <= high:
                return value
        return self.dice.randint(low, high)

    def any_magnitude(self, low: int, high: int) -> int:
        start = simplest(low, high)
        reach = 2 ** self.dice.randint(0, (high - low).bit_length())
        return self.dice.randint(max(low, start - reach), min(high, start + reach))


def probing(dice: random.Random, first: int | None) -> Picker:
    """Return a picker of small values. It has its own dice, so no other site can affect it."""
    count = 0

    def pick(low: int, high: int) -> int:
        nonlocal count
        count += 1
        start = simplest(low, high)
        if is_fraction(high):
            # A size is drawn early, while a coin that is tossed in a loop has to fall both ways.
            value = int(WHOLE * dice.random() * (2e-5 if count <= 2 else 1))
        else:
            reach = PROBE_CAP if count <= PATIENCE else count
            value = max(dice.randint(start, min(high, start + reach)) for _ in range(2))
        return first if count == 1 and first is not None else value

    return pick
