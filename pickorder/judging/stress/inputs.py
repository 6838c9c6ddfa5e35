"""`Inputs` gets to know a generator, and then gives its inputs in an order that the seed fixes."""

import random
import time
from collections.abc import Generator as Stream
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from pickorder.judging.stress import sizes
from pickorder.judging.stress.generator import (
    Generated,
    Generator,
    PythonGenerator,
    needs_own_process,
    order_for,
    steerable,
)
from pickorder.judging.stress.jury import JuryFault
from pickorder.judging.stress.steering.draws import MIXED, PLAIN, TINY
from pickorder.judging.system.scheduler import Batch

if TYPE_CHECKING:
    from pickorder.judging.stress.steering.draws import Order

SEEDS_APART = 1_000_003  # Two values of --seed share no seed within this many inputs.
SEEDS = 2**31 - 1  # A generator may read its seed as a C int.
FIRST_SEEDS = 8
FIRST_SECONDS = 3  # for each of those, before the generator's speed is known
LEAST_SECONDS = 0.1  # for a small input, beside a multiple of the quickest so far
SLOWEST_STEERED = 0.2  # seconds for one input, beyond which the experiments would take too long
TINY_CAPS = 2, 3, 3, 4, 4, 5, 5, 6, 7, TINY
# The first inputs are all tiny. Their values start small too, and may double with each, since a
# brute force may loop up to a value.
ONLY_TINY, FIRST_REACH = 40, 8
# The cap for the other inputs rises by 1 after this many, and one input has just that size. The
# search must not leap past the sizes at which a brute force gets slow, to those at which its bit
# mask overflows. Up to SAFE_CAP, even a plain seed's input is left out if it is above the cap.
INPUTS_PER_STEP, SAFE_CAP, HIGHEST_CAP = 8, 40, 100
SMALL_CAP = 20  # for a search whose inputs do not grow any further
LARGE_CAPS, INPUTS_PER_LARGE, LARGE_DRAWS = (100, 300, 1000, 3000, 10_000), 100, 100_000
FIRST_LARGE = 400
# The search ends after this many inputs in a row that were seen before. It takes fewer while the
# generator has printed only one.
MOST_REPEATS, MOST_OF_ONE = 2000, 30


class Inputs:
    def __init__(self, generator: Generator, seed: int, batch: Batch) -> None:
        self.generator, self.seed = generator, seed
        self.sizes: Sequence[int] | None = None  # None if the generator is not steered
        self.has_real_bounds = False  # Its plain seeds give inputs that are too large to use.
        self.gives_no_seed = False  # It never seeds `random`, which is then done for it.
        self.is_exhausted = False  # It seems to have printed all that it can.
        self.seconds: float = FIRST_SECONDS
        if python := steerable(generator):
            self.get_to_know(python, batch)
        if self.generator is generator:
            self.check_printing(batch)

    def seed_at(self, index: int) -> int:
        return (self.seed * SEEDS_APART + index) % SEEDS + 1

    def get_to_know(self, python: PythonGenerator, batch: Batch) -> None:
        """Use the faster way if it gives the same inputs, and steer if that keeps them valid."""
        orders = [order_for(self.seed_at(at), seconds=self.seconds) for at in range(FIRST_SEEDS)]
        first: list[Generated] = []
        with closing(python.each(orders, batch)) as each:
            for made in each:
                if needs_own_process(made):
                    return
                first.append(made)
                if len(first) > 1 and made.seconds > SLOWEST_STEERED:
                    break
        small = [made for made in first if not made.fault]
        if small and not self.is_as_in_own_process(small[-1], batch):
            return
        quickest = min(made.seconds for made in first)
        if quickest <= SLOWEST_STEERED and can_steer(first):
            # The first input of each runner also pays for the generator's imports.
            self.seconds = LEAST_SECONDS + 2 * first[0].seconds
            self.sizes = sizes.size_sites(python, self.seconds, batch)
        is_mostly_small = 4 * len(small) >= 3 * len(first)
        self.has_real_bounds = self.sizes is not None and not is_mostly_small
        if self.has_real_bounds or (is_mostly_small and any(made.text.strip() for made in small)):
            self.generator = python
            self.gives_no_seed = any("" in made.seeds for made in first)
        else:
            self.sizes = None

    def is_as_in_own_process(self, made: Generated, batch: Batch) -> bool:
        """Return whether the runner has given the same input as a process, or chance rules both."""
        seed = made.order["seed"]
        printed = self.generator.printed_for(seed, batch)
        if printed == made.text:
            return True
        return bool(made.text) and printed != self.generator.printed_for(seed, batch)

    def steered(self, index: int, cap: int, records: bool = False) -> "Order":
        assert self.sizes is not None
        order = partial(order_for, self.seed_at(index), MIXED, sizes=self.sizes, cap=cap)
        if cap > HIGHEST_CAP:
            return order(most_draws=LARGE_DRAWS)
        reach = FIRST_REACH << index if index < ONLY_TINY else 0
        return order(reach=reach, seconds=self.seconds, records=records)

    def of_size(self, index: int, size: int) -> "Order":
        order = self.steered(index, size)
        order["targets"] = dict.fromkeys(order["sizes"], size)
        return order

    def plain(self, index: int, cap: int = HIGHEST_CAP) -> "Order":
        seed, sites = self.seed_at(index), self.sizes or ()
        return order_for(seed, sizes=sites, cap=cap, most_draws=LARGE_DRAWS)

    def orders(self, grows: bool = True) -> Iterator["Order"]:
        """Yield the orders of a search. Many are tiny, and the others may grow little by little."""
        dice = random.Random(self.seed)
        for index in count():
            steps, rest = divmod(index - ONLY_TINY, INPUTS_PER_STEP)
            cap = min(TINY + steps, HIGHEST_CAP if grows else SMALL_CAP)
            kind, share = dice.random(), dice.random()
            if self.sizes is None:
                yield self.plain(index)
            elif grows and index >= FIRST_LARGE and index % INPUTS_PER_LARGE == 0:
                step = (index - FIRST_LARGE) // INPUTS_PER_LARGE
                yield self.steered(index, LARGE_CAPS[step % len(LARGE_CAPS)])
            elif grows and TINY < cap <= SAFE_CAP and rest == 0:
                yield self.of_size(index, cap)
            elif index < ONLY_TINY or kind < 0.5:
                yield self.steered(index, TINY_CAPS[int(share * len(TINY_CAPS))])
            elif kind < 0.75 and not self.has_real_bounds:
                yield self.plain(index, cap)
            else:
                yield self.steered(index, cap - int(share**2 * (cap - TINY)))

    def tiny_orders(self, first: int) -> Iterator["Order"]:
        """Yield orders for the smallest inputs that the generator makes, from an index on."""
        for index in count(first):
            if self.sizes is None:
                yield self.plain(index)
            else:
                yield self.steered(index, TINY_CAPS[index % len(TINY_CAPS)], records=True)

    def in_time(
        self, orders: Iterable["Order"], seconds: float, batch: Batch
    ) -> Stream[Generated, None, None]:
        """Yield different inputs for so long, or until the generator seems to have no others.

        Raise JuryFault if it fails on a plain seed.
        """
        seen: set[int] = set()
        repeats, deadline = 0, time.monotonic() + seconds
        with closing(self.generator.each(orders, batch)) as each:
            for made in each:
                if needs_own_process(made) or (made.fault and self.sizes is None):
                    printed = self.generator.printed_for(made.order["seed"], batch)
                    made = Generated(made.order, printed)
                is_new = is_usable(made) and hash(made.text) not in seen
                repeats = 0 if is_new else repeats + 1
                if is_new:
                    seen.add(hash(made.text))
                    yield made
                is_stuck = len(seen) == 1 and self.sizes is None and repeats >= MOST_OF_ONE
                self.is_exhausted = is_stuck or repeats >= MOST_REPEATS
                has_begun = seen or repeats > ONLY_TINY
                if self.is_exhausted or (has_begun and time.monotonic() > deadline):
                    return

    def check_printing(self, batch: Batch) -> None:
        """Raise JuryFault if the generator fails at once, or prints nothing whatever the seed."""
        seeds = map(self.seed_at, range(FIRST_SEEDS))
        if not any(self.generator.printed_for(seed, batch).strip() for seed in seeds):
            advice = "it has to print one input on standard output"
            raise JuryFault(f"the generator {self.generator.name} prints nothing; {advice}")

    def follows_seed(self, batch: Batch) -> bool:
        """Return whether the same seed gives the same input."""
        first, again = (self.generator.each([self.plain(0)], batch) for _ in range(2))
        return [made.text for made in first] == [made.text for made in again]

    def command_for(self, made: Generated) -> str | None:
        is_plain = made.order["style"] == PLAIN and not self.gives_no_seed
        return self.generator.command(made.order["seed"]) if is_plain else None


def can_steer(first: Sequence[Generated]) -> bool:
    """Return whether the generator could print whatever its draws lead to.

    That is not so if it has a fixed seed, or counts on getting the same numbers twice.
    """
    given = [[seed for seed in made.seeds if seed] for made in first]
    is_fixed = bool(set(given[0]).intersection(*given[1:]))
    return any(made.count for made in first) and not is_fixed and not any(map(has_repeat, given))


def is_usable(made: Generated) -> bool:
    order = made.order
    if made.fault or order["style"] != PLAIN:
        return not (made.fault or has_repeat(made.seeds))
    sizes = (made.peaks.get(site, 0) for site in order["sizes"])
    return order["cap"] > SAFE_CAP or all(size <= order["cap"] for size in sizes)


def has_repeat(seeds: Iterable[str]) -> bool:
    given = [seed for seed in seeds if seed]
    return len(set(given)) < len(given)
