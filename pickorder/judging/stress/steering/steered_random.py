"""`SteeredRandom` takes the place of `random.Random`, and turns each of its numbers into a draw.

Every function of `random` rests on `_randbelow`, `random` or `getrandbits`. The other methods here
only tell a draw which values it stands for, so that -5 counts as simpler than -1000000000.
"""

from __future__ import annotations

import random

from pickorder.judging.stress.steering.draws import LEAST_PART, MOST_PART, WHOLE, Draws, RealRandom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pickorder.judging.stress.steering.draws import Picker


class SteeredRandom(RealRandom):
    # The runner sets these for each input.
    draws: Draws
    seeds: list[str]  # the seed of each sequence of numbers that has been used
    own_seeds: int  # how many seeds were made up for a generator that gave none

    first = 0  # the value that the index 0 stands for, in the current call
    is_shuffling = False
    unused_seed: str | None = None
    is_made_up = False

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.is_made_up = a is None
        if a is None:  # The system's entropy would give other inputs each time.
            a = self.draws.order["seed"] + (SteeredRandom.own_seeds << 32)
            SteeredRandom.own_seeds += 1
        self.unused_seed = "" if self.is_made_up else repr(a)
        super().seed(a, version)

    def setstate(self, state: Any) -> None:
        # The generator counts on getting the same numbers again, as with a seed that it repeats.
        self.seeds.extend(["a saved state"] * 2)
        super().setstate(state)

    def drawn(self, low: int, high: int, plain: Picker) -> int:
        if self.unused_seed is not None:
            self.seeds.append(self.unused_seed)
            self.unused_seed = None
        return self.draws.draw(low, high, plain)

    def _randbelow(self, n: int) -> int:
        if self.is_shuffling:  # The last index leaves an item in its place, which is simplest.
            return n - 1 - self.drawn(0, n - 1, lambda low, high: high - self.usual(low, high))
        return self.drawn(self.first, self.first + n - 1, self.usual) - self.first

    def usual(self, low: int, high: int) -> int:
        """Return what Python's own methods would, so that a plain seed gives its usual input."""
        count = high - low + 1
        while (index := RealRandom.getrandbits(self, count.bit_length())) >= count:
            pass
        return low + index

    def random(self) -> float:
        return (
            self.drawn(LEAST_PART, MOST_PART, lambda *_: int(RealRandom.random(self) * WHOLE))
            / WHOLE
        )

    def getrandbits(self, k: int, /) -> int:
        plain = RealRandom.getrandbits(self, k)
        return self.drawn(0, 2**k - 1, lambda *_: plain)

    def counting_from(self, first: object, method: Callable[..., Any], *given: Any) -> Any:
        self.first = first if isinstance(first, int) else 0
        try:
            return method(self, *given)
        finally:
            self.first = 0

    def randrange(self, start: Any, stop: Any = None, step: Any = 1) -> Any:
        first = start if stop is not None and step == 1 else 0
        return self.counting_from(first, RealRandom.randrange, start, stop, step)

    def randint(self, a: Any, b: Any) -> Any:
        if type(a) is type(b) is int and a <= b:  # This shortcut halves the time of a large input.
            return self.drawn(a, b, self.usual)
        return self.randrange(a, b + 1)

    def choice(self, seq: Any) -> Any:
        return self.counting_from(start_of(seq), RealRandom.choice, seq)

    def sample(self, population: Any, k: int, *, counts: Any = None) -> Any:
        if counts is not None:
            return super().sample(population, k, counts=counts)
        return self.counting_from(start_of(population), RealRandom.sample, population, k)

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> Any:
        if weights is not None or cum_weights is not None or not len(population):
            return super().choices(population, weights, cum_weights=cum_weights, k=k)
        first, count = start_of(population), len(population)

        def plain(low: int, high: int) -> int:
            return low + int(RealRandom.random(self) * count)

        return [population[self.drawn(first, first + count - 1, plain) - first] for _ in range(k)]

    def shuffle(self, x: Any, *more: Any, **named: Any) -> None:
        self.is_shuffling = True
        try:
            super().shuffle(x, *more, **named)
        finally:
            self.is_shuffling = False


def start_of(population: object) -> int:
    return population.start if isinstance(population, range) and population.step == 1 else 0


def start_input(draws: Draws) -> None:
    """Make `random` take its numbers from these draws, as in a process that has just begun."""
    SteeredRandom.draws, SteeredRandom.seeds, SteeredRandom.own_seeds = draws, [], 0
    if not isinstance(shared := vars(random)["_inst"], SteeredRandom):
        shared = SteeredRandom(0)
        methods = {name: getattr(shared, name) for name in random.__all__ if hasattr(shared, name)}
        vars(random).update(methods, _inst=shared, Random=SteeredRandom, SystemRandom=SteeredRandom)
    shared.seed()
