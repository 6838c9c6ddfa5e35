"""Experiments show which of a Python generator's draws are sizes, and which are values.

A site draws a size if the input gets longer when its first draw is raised. Sizes can then be kept
tiny while the values are extreme, or be set to the largest that the generator allows.
"""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pickorder.judging.stress.generator import FEW_DRAWS, Generated, Generator, order_for
from pickorder.judging.stress.steering.draws import PROBE, WHOLE, is_fraction, simplest
from pickorder.judging.stress.steering.runner import TOO_LARGE
from pickorder.judging.system.scheduler import Batch

if TYPE_CHECKING:
    from pickorder.judging.stress.steering.draws import Order

FIRST_LOOKS, TRIALS = 16, 3  # seeds that are tried to meet the sites, and for each site
MOST_SITES = 40
RAISE = 60
LONGER = 3  # items by which a raised size has to lengthen the input
# An item is a number or any other character, so that a greater value alone adds none.
ITEM = re.compile(rb"-?(?:0|[1-9]\d{0,18})(?:\.\d+)?(?:e[-+]\d+)?|\S")


def size_sites(generator: Generator, seconds: float, batch: Batch) -> list[int] | None:
    """Return the sites that draw a size, or None if the generator cannot make a small input.

    Each input may take `seconds`.
    """
    orders = [order_for(seed, PROBE, seconds=seconds, records=True) for seed in seeds(FIRST_LOOKS)]
    looks = [made for made in generator.each(orders, batch) if not made.fault]
    if not looks:
        return None
    # For each site, this holds the seeds that lead to it, with its bounds there.
    met: dict[int, dict[int, tuple[int, int]]] = {}
    for look in looks:
        for site, _, low, high in look.draws:
            met.setdefault(site, {}).setdefault(look.order["seed"], (low, high))
    trials = {
        site: [order for trial in widest(bounds) for order in pair_for(site, *trial, seconds)]
        for site, bounds in list(met.items())[:MOST_SITES]
    }
    orders = [order for pairs in trials.values() for order in pairs]
    made = iter(list(generator.each(orders, batch)))
    return [site for site, pairs in trials.items() if grows([next(made) for _ in pairs])]


def seeds(count: int) -> range:
    return range(1, count + 1)


def widest(bounds: dict[int, tuple[int, int]]) -> list[tuple[int, int, int]]:
    """Return the seeds and bounds for the trials. A wide range shows most clearly what it does."""
    trials = [(seed, low, high) for seed, (low, high) in bounds.items()]
    return sorted(trials, key=lambda trial: trial[1] - trial[2])[:TRIALS]


def pair_for(site: int, seed: int, low: int, high: int, seconds: float) -> Iterator["Order"]:
    # The very lowest size is often one that a generator cannot handle, such as a graph of 1 vertex.
    start = simplest(low, high)
    lower = start + min(2, (high - start) // 4)
    for target in lower, WHOLE // 2 if is_fraction(high) else start + RAISE:
        yield order_for(seed, PROBE, targets={site: target}, seconds=seconds)


def grows(pairs: Sequence[Generated]) -> bool:
    """Return whether most raised inputs are longer. Each comes after the one to compare it with."""
    usable = [
        (lower, raised)
        for lower, raised in zip(pairs[::2], pairs[1::2])
        if not lower.fault and raised.fault in ("", TOO_LARGE)
    ]
    longer = [length(raised) >= length(lower) + LONGER for lower, raised in usable]
    return 2 * sum(longer) > len(longer)


def length(made: Generated) -> int:
    return 100 * FEW_DRAWS if made.fault else made.count + len(ITEM.findall(made.text))
