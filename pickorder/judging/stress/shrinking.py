"""A failing input is made smaller by asking the generator for other inputs, never by editing text.

Any generator is given more seeds, and only the shorter inputs are run. A steered one also gets the
failing input's draws back with edits.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING

from pickorder.judging.stress import edits
from pickorder.judging.stress.generator import Generated, order_for
from pickorder.judging.stress.inputs import Inputs, is_usable
from pickorder.judging.stress.steering.draws import REPLAY, simplest
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import CaseData, TrySmaller

if TYPE_CHECKING:
    from pickorder.judging.stress.steering.draws import Order

FIRST_INDEX = 500_000  # The search for a failure never gets this far, so these seeds are new.
SEEDS_IN_VAIN = 1500  # An unsteered generator gets this many seeds after the last that helped.
ROUND = 300  # inputs that are made at once, so that the shortest can be run first
DRAWS_IN_A_ROUND = 400_000
LONG, LONGEST = 1000, 200_000  # bytes; an input beyond the second is not edited at all
MOST_SINGLE_DRAWS = 200  # A longer input has to lose items before single values matter.

Rank = tuple[int, int, int, int]
# This returns None for an input that cannot be tried, since it has no answer.
CaseOf = Callable[[Batch, Generated], CaseData | None]


def rank_of(text: bytes) -> Rank:
    """Return what makes one input smaller than another.

    Words count before bytes, since an input with few items can mostly be given small values later.
    Of two inputs that are as long, the one with rounder or lower values is easier to read.
    """
    digits = sum(map(text.count, b"123456789"))
    return len(text.split()), len(text), digits, sum(text)


class InputShrinker:
    def __init__(
        self, inputs: Inputs, case_of: CaseOf, try_smaller: TrySmaller, batch: Batch
    ) -> None:
        self.inputs, self.case_of = inputs, case_of
        self.try_smaller, self.batch = try_smaller, batch
        self.tiny_orders = inputs.tiny_orders(FIRST_INDEX)
        self.dice = random.Random(inputs.seed)
        self.tried: set[int] = set()
        self.rank: Rank | None = None  # Only an input below this is tried.
        self.best: Generated | None = None

    def shrink(self, text: bytes, order: "Order | None", alike: Sequence["Order"] = ()) -> None:
        """Shrink a failing input.

        `order` is the one that it was made from, if known. `alike` make smaller ones of its kind.
        """
        self.rank = rank_of(text)
        if self.inputs.sizes is None:
            while self.first_to_fail(self.made(islice(self.tiny_orders, SEEDS_IN_VAIN))):
                pass
            return
        if alike:
            self.first_to_fail(self.made(alike))
        elif not order or len(text) > LONG:  # A long input is costly to edit.
            self.try_round(islice(self.tiny_orders, ROUND))
        if self.best:
            text, order = self.best.text, self.best.order
        if not order or len(text) > LONGEST:
            return
        self.record(order, text)
        while self.edit() or self.try_round(islice(self.tiny_orders, ROUND)) or self.mutate():
            pass

    def record(self, order: "Order", text: bytes) -> None:
        """Make the failing input again with its draws, unless chance gives another this time."""
        recording = order.copy()
        recording["records"] = True
        (made,) = self.inputs.generator.each([recording], self.batch)
        if not made.fault and made.text == text:
            self.best = made

    def edit(self) -> bool:
        """Take each kind of edit as far as it goes, and return whether any has helped."""
        before, sizes = self.best, self.inputs.sizes or ()
        while self.best and self.try_edits(edits.of_sizes(self.best.draws, sizes)):
            pass
        while self.best and self.try_edits(edits.of_all_values(self.best.draws, sizes)):
            pass
        at = 0
        while self.best and at < len(draws := self.best.draws) <= MOST_SINGLE_DRAWS:
            _, value, low, high = draws[at]
            if value == simplest(low, high) or not self.try_edits(edits.of_one_value(draws, at)):
                at += 1
        return self.best is not before

    def mutate(self) -> bool:
        if not (self.best and 0 < len(draws := self.best.draws) <= MOST_SINGLE_DRAWS):
            return False
        sizes = self.inputs.sizes or ()
        return self.try_edits(edits.at_random(draws, sizes, self.dice) for _ in range(ROUND))

    def try_edits(self, edited: Iterable[edits.Draws]) -> bool:
        assert self.best
        count, order = len(self.best.draws), self.best.order
        orders = (
            order_for(
                order["seed"],
                REPLAY,
                sizes=order["sizes"],
                replay=[(site, value) for site, value, _, _ in draws],
                most_draws=2 * count + 200,
                most_bytes=len(self.best.text) + 200,
                seconds=max(self.inputs.seconds, 3 * self.best.seconds),
                records=True,
            )
            for draws in islice(edited, min(2 * ROUND, DRAWS_IN_A_ROUND // (count + 1) + 2))
        )
        return self.try_round(orders)

    def try_round(self, orders: Iterable["Order"]) -> bool:
        """Make these inputs, and run the smaller ones from the smallest up, until one fails."""
        made = list(self.made(list(orders)))
        return self.first_to_fail(iter(sorted(made, key=lambda one: rank_of(one.text))))

    def made(self, orders: Iterable["Order"]) -> Iterator[Generated]:
        """Yield the inputs for these orders that are smaller than the best so far."""
        with closing(self.inputs.generator.each(orders, self.batch)) as each:
            for made in each:
                self.try_smaller(None)  # This raises an exception when the time is up.
                if is_usable(made) and self.is_smaller(made):
                    yield made

    def is_smaller(self, made: Generated) -> bool:
        return self.rank is None or rank_of(made.text) < self.rank

    def first_to_fail(self, candidates: Iterator[Generated]) -> bool:
        def with_case(batch: Batch, made: Generated) -> tuple[Generated, CaseData | None]:
            return made, self.case_of(batch, made)

        def untried() -> Iterator[Generated]:
            offered: set[int] = set()
            for made in candidates:
                if (key := hash(made.text)) not in self.tried and key not in offered:
                    offered.add(key)
                    yield made

        width = self.batch.scheduler.places
        with closing(self.batch.in_order(with_case, untried(), width)) as cases:
            for made, case in cases:
                self.tried.add(hash(made.text))
                if self.try_smaller(case):
                    self.best, self.rank = made, rank_of(made.text)
                    return True
        return False
