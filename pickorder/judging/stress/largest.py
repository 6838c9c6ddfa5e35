"""The largest inputs of a steered generator have each size at its bound."""

from contextlib import closing
from math import log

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

TOP = 2**62  # As a target, this gives a site the highest value that it allows.
SHARES = 1 / 1024, 1 / 256  # Inputs with these shares of each size show how large the whole is.
SMALL_SIZE = 40  # At this size, a style shows whether the generator can work with it.
MAIN = 3  # Of the sizes whose bounds are within this factor of the greatest, the first is n.
MINOR = 10  # A size whose bound is this many times below the greatest does not grow with n.
STEPS = 2e8  # about what a compiled program does within a time limit


class Largest:
    """This knows a generator's largest input, and makes others like it for any size n."""

    def __init__(self, inputs: Inputs, batch: Batch) -> None:
        self.inputs, self.batch = inputs, batch
        self.sites = inputs.sizes or ()
        self.bounds: dict[int, range] = {}  # for each site that draws a size
        self.find_bounds()
        self.targets = dict.fromkeys(self.sites, TOP)
        if (
            self.is_out_of_reach()
        ):  # The statement must limit a sum, which the generator leaves out.
            longest = max(self.bounds, key=lambda site: self.bounds[site].stop)
            self.targets = dict.fromkeys(self.sites, 0) | {longest: TOP}

    def find_bounds(self) -> None:
        """Find the bounds of the sizes. One may depend on another, so each is raised by itself."""
        plans = [dict.fromkeys(self.sites, SMALL_SIZE), dict.fromkeys(self.sites, TOP)]
        for targets in plans if self.sites else []:
            # The draws before a generator is stopped are enough, so few need be made.
            order = order_for(self.inputs.seed_at(0), RANDOM, targets=targets, records=True)
            (made,) = self.inputs.generator.each([order], self.batch)
            for site, _, low, high in reversed(made.draws):
                if site in self.sites:
                    self.bounds[site] = range(simplest(low, high), high + 1)

    def made(
        self,
        style: str,
        targets: dict[int, int],
        most_draws: int = MANY_DRAWS,
        batch: Batch | None = None,
    ) -> Generated:
        order = order_for(self.inputs.seed_at(0), style, targets=targets, most_draws=most_draws)
        with closing(self.inputs.generator.each([order], batch or self.batch)) as each:
            return next(each)

    def is_out_of_reach(self) -> bool:
        """Return whether all the sizes at their bounds would make too large an input."""
        if len(self.bounds) < 2:
            return False
        draws = []
        for share in SHARES:
            targets = {site: int(share * bounds.stop) for site, bounds in self.bounds.items()}
            made = self.made(RANDOM, targets, MANY_DRAWS // 10)
            draws.append(made.count + len(made.text) // 10 + 1)
        power = log(draws[1] / draws[0]) / log(SHARES[1] / SHARES[0])
        return bool(draws[1] * (1 / SHARES[1]) ** power > 10 * MANY_DRAWS)

    @property
    def main_site(self) -> int | None:
        """Return the site whose size is called n, if its value is known."""
        stops = {site: self.bounds[site].stop for site in self.sites if site in self.bounds}
        stops = {site: stop for site, stop in stops.items() if self.targets[site]}
        if any(is_fraction(stop - 1) for stop in stops.values()):
            return None
        return next((s for s, stop in stops.items() if MAIN * stop >= max(stops.values())), None)

    @property
    def sizes(self) -> range | None:
        site = self.main_site
        return (
            None if site is None else range(max(1, self.bounds[site].start), self.bounds[site].stop)
        )

    @property
    def highest_power(self) -> int:
        return max(1, int(log(STEPS) / log(max(2, (self.sizes or [0])[-1]))))

    def targets_at(self, size: int) -> dict[int, int]:
        """Return the targets for which n is this size, and the other sizes are in proportion."""
        if not (sizes := self.sizes):
            return {
                site: WHOLE // 2**14 if is_fraction(bounds.stop - 1) else size
                for site, bounds in self.bounds.items()
            }
        scaled = {
            site: (bounds.stop - 1) * size // sizes[-1]
            for site, bounds in self.bounds.items()
            if self.targets[site] and MINOR * bounds.stop >= sizes.stop
        }
        return self.targets | scaled

    def in_each_style(self) -> list[Generated]:
        """Return the largest input with random values, and with all at either end of their range."""

        def made_in(batch: Batch, style: str) -> Generated:
            # A generator that needs different values never ends if all are the same.
            small = self.made(style, self.targets_at(SMALL_SIZE), MANY_DRAWS // 100, batch)
            is_hopeless = small.fault and style != RANDOM
            return small if is_hopeless else self.made(style, self.targets, MANY_DRAWS, batch)

        styles = [RANDOM, HIGHEST, LOWEST] if self.bounds else []
        made = list(self.batch.in_order(made_in, styles, self.batch.scheduler.places))
        return list({one.text: one for one in reversed(made) if is_usable(one)}.values())[::-1]
