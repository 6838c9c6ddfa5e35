"""The largest inputs of a steered generator have each size at its bound."""

from math import log
from typing import TYPE_CHECKING

from pickorder.judging.stress.generator import MANY_DRAWS, Generated, order_for
from pickorder.judging.stress.inputs import Inputs, is_usable
from pickorder.judging.stress.steering.draws import (
    HIGHEST,
    LOWEST,
    RANDOM,
    WHOLE,
    is_fraction,
    simplest,
)
from pickorder.judging.system.scheduler import Batch

if TYPE_CHECKING:
    from pickorder.judging.stress.steering.draws import Order

TOP, BOTTOM = 2**62, 0  # As targets, these give a site the ends of its range.
SHARES = 1 / 1024, 1 / 256  # Inputs with these shares of each size show how large the whole is.
SMALL_SIZE = 40  # At this size, a style shows whether the generator can work with it.
MAIN = 3  # Of the sizes whose bounds are within this factor of the greatest, the first is n.
MINOR = 10  # A size whose bound is this many times below that of n does not grow with n.
WIDE = 1000
STEPS = 2e8  # about what a compiled program does within a time limit

Targets = dict[int, int]  # a value for each site that draws a size
Bounds = dict[int, range]


class Largest:
    """This knows a generator's largest input, and makes others like it for any size n."""

    def __init__(self, inputs: Inputs, batch: Batch) -> None:
        self.inputs, self.batch = inputs, batch
        self.sites = list(inputs.sizes or self.wide_sites())
        self.targets = dict.fromkeys(self.sites, TOP)
        self.bounds = self.bounds_with(self.targets)
        if len(self.bounds) > 1 and inputs.sizes:
            self.favour_longest()

    def wide_sites(self) -> list[int]:
        """Return the sites with a wide range, which are the sizes of an input of a few numbers."""
        order = order_for(self.inputs.seed_at(0), RANDOM, records=True)
        draws = self.made(order).draws if self.inputs.sizes is not None else []
        wide = [site for site, _, low, high in draws if high - low > WIDE]
        return [site for site in wide if wide.count(site) == 1]

    def bounds_with(self, targets: Targets) -> Bounds:
        """Return the range of each size, which may depend on the sizes that are drawn before it.

        The generator is stopped early. A size that it has not reached gets its range from a small
        input.
        """
        small = {site: min(target, SMALL_SIZE) for site, target in targets.items()}
        seed = self.inputs.seed_at(0)
        orders = [order_for(seed, RANDOM, targets=one, records=True) for one in (small, targets)]
        bounds = {}
        for made in self.inputs.generator.each(orders if self.sites else [], self.batch):
            for site, _, low, high in reversed(made.draws):
                bounds[site] = range(simplest(low, high), high + 1)
        return {site: bounds[site] for site in self.sites if site in bounds}

    def favour_longest(self) -> None:
        """Lower the first size if a sum is limited, as with many tests and the sum of their n.

        The generator may divide that sum itself. If it does not, the input would be out of reach.
        """
        targets = self.targets | {self.sites[0]: BOTTOM}
        bounds = self.bounds_with(targets)
        if greatest(bounds) > greatest(self.bounds) or self.is_out_of_reach():
            self.targets, self.bounds = targets, bounds
            if len(raised := self.raised) > 1 and self.is_out_of_reach():
                longest = max(raised, key=lambda site: raised[site].stop)
                self.targets = dict.fromkeys(self.sites, BOTTOM) | {longest: TOP}

    def is_out_of_reach(self) -> bool:
        """Return whether the targets would make too large an input, as two small ones foretell."""
        lengths = []
        for share in SHARES:
            targets = {site: int(share * bounds.stop) for site, bounds in self.raised.items()}
            made = self.made(self.order(RANDOM, self.targets | targets, MANY_DRAWS // 10))
            lengths.append(made.count + len(made.text) // 10 + 1)
        power = log(lengths[1] / lengths[0]) / log(SHARES[1] / SHARES[0])
        return bool(lengths[1] / SHARES[1] ** power > 2 * MANY_DRAWS)

    @property
    def raised(self) -> Bounds:
        return {site: bounds for site, bounds in self.bounds.items() if self.targets[site] == TOP}

    @property
    def sizes(self) -> range | None:
        """Return the values that n can have, or None if it is computed from a fraction."""
        ranges = list(self.raised.values())
        if not ranges or any(is_fraction(one.stop - 1) for one in ranges):
            return None
        main = next(one for one in ranges if MAIN * one.stop >= greatest(self.raised))
        return range(max(1, main.start), main.stop) or None

    def targets_at(self, size: int) -> Targets:
        """Return the targets for which n is this size, and the other sizes are in proportion."""
        scaled = {}
        for site, bounds in self.raised.items():
            if not (sizes := self.sizes):
                scaled[site] = WHOLE * size // 2**20 if is_fraction(bounds.stop - 1) else size
            elif MINOR * bounds.stop >= sizes.stop:
                scaled[site] = (bounds.stop - 1) * size // sizes[-1]
        return self.targets | scaled

    def order(self, style: str, targets: Targets, most_draws: int = MANY_DRAWS) -> "Order":
        return order_for(
            self.inputs.seed_at(0), style, sizes=self.sites, targets=targets, most_draws=most_draws
        )

    def made(self, order: "Order", batch: Batch | None = None) -> Generated:
        (made,) = self.inputs.generator.each([order], batch or self.batch)
        return made

    def in_each_style(self) -> list[Generated]:
        """Return the largest input with random values, and with all at each end of their range."""

        def made_in(batch: Batch, style: str) -> Generated:
            # A generator that needs different values never ends if all are the same.
            small = self.order(style, self.targets_at(SMALL_SIZE), MANY_DRAWS // 100)
            if style != RANDOM and (failed := self.made(small, batch)).fault:
                return failed
            return self.made(self.order(style, self.targets), batch)

        styles = [RANDOM, HIGHEST, LOWEST] if self.inputs.sizes is not None else []
        different: dict[bytes, Generated] = {}
        for made in filter(is_usable, self.batch.in_order(made_in, styles, len(styles) or 1)):
            different.setdefault(made.text, made)
        return list(different.values())


def greatest(bounds: Bounds) -> int:
    return max((one.stop for one in bounds.values()), default=0)


def highest_power(largest_size: int) -> int:
    """Return the highest power of n that can fit in a time limit.

    >>> highest_power(10**12), highest_power(200_000), highest_power(5000), highest_power(500)
    (0, 1, 2, 3)
    """
    return int(log(STEPS) / log(max(2, largest_size)))
