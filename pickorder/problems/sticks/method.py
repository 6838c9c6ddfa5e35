"""These frames show the solver at work: its sweep line at each stop, then its heap at each move."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import comb
from typing import NamedTuple

from pickorder.problems.lesson import Work, closing, method_frame
from pickorder.problems.sticks.layout import LAYOUT
from pickorder.problems.sticks.solver import Stick, SweepLine, heaps, sweep
from pickorder.problems.story import MOST_NAMED, Facts, Scene, Story, joined, listed
from pickorder.wording import counted

TO = "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}"
LARGEST = LAYOUT.count.allowed[-1]
MOST_CHAINS = 2  # chains that one step draws
Arrow = tuple[int, int]  # the blocker, and the stick that it blocks


class Stop(NamedTuple):
    """At a stop, one stick enters the sweep line or leaves it. The lists go from bottom to top."""

    x: int
    before: list[int]
    after: list[int]

    @property
    def label(self) -> int:
        (label,) = set(self.before) ^ set(self.after)
        return label

    @property
    def enters(self) -> bool:
        return len(self.after) > len(self.before)


class WatchedLine(SweepLine):
    """This sweep line records its state at each stop, just before the sweep changes it."""

    def __init__(self) -> None:
        super().__init__()
        self.xs: list[int] = []
        self.befores: list[list[int]] = []

    def labels(self) -> list[int]:
        return [stick.index + 1 for piece in self.pieces for stick in piece]

    def around(self, x: int, y: int) -> tuple[list[Stick], int]:
        self.xs.append(x)
        self.befores.append(self.labels())
        return super().around(x, y)

    def stops(self) -> list[Stop]:
        return list(map(Stop, self.xs, self.befores, [*self.befores[1:], self.labels()]))


def scene(story: Story) -> Scene:
    line = WatchedLine()
    above = sweep([Stick(index, *row) for index, row in enumerate(zip(*story.table.columns))], line)
    stops, swept = line.stops(), []
    arrows: list[Arrow] = []
    pairs = 0
    for done, stop in enumerate(stops, 1):
        if stop.enters:
            new = noted(stop, above)
            arrows += new
            pairs += len(stop.before)
            ending = [other.label for other in stops if other.x == stop.x and not other.enters]
            frame = entering(stop, new, arrows, [s for s in ending if s in stop.before])
        else:
            frame = leaving(stop, arrows)
        state = {"stops": done, "arrows": len(arrows), "pairs": pairs}
        swept.append({**frame, "stick": stop.label, **state})
    emptied = [{**frame, "arrows": len(arrows)} for frame in emptying(above)]
    frames = [*opening(len(above), arrows), *swept, *emptied, saved(len(above), len(arrows), pairs)]
    shown = [{"x": stop.x, "label": stop.label, "enters": stop.enters} for stop in stops]
    return Scene(frames, {"arrows": arrows, "stops": shown})


def opening(count: int, arrows: list[Arrow]) -> Iterator[Facts]:
    yield method_frame(
        "the plain way",
        "compare every pair of sticks, to learn which must go before which",
        f"that is {counted(comb(count, 2), 'pair')} here",
        f"with {LARGEST:,} sticks it is {comb(LARGEST, 2):,}, which is too slow in Python",
    )
    example, instance = arrows[0] if arrows else (), "here no stick blocks another"
    if example:
        lower, upper = example
        instance = f"stick {upper} would slide into stick {lower}, and the arrow {chained(example)}"
        instance += f" says that {lower} goes first"
    yield method_frame(
        "blocking",
        "a stick blocks another if it is the lower one at an x that both reach",
        "the lower stick must then go first",
        instance,
        example=example,
    )
    yield method_frame(
        "the plan",
        "part 1 sweeps a line from left to right, and draws a few arrows that stand for all pairs",
        "part 2 takes the sticks off, each time the smallest label that no arrow points at",
    )
    start: Facts = {"line": [], "stops": 0, "arrows": 0, "pairs": 0}
    yield method_frame(
        "part 1",
        "the line keeps a list of the sticks that it crosses, from bottom to top",
        "sticks never cross, so the list changes only at their ends, and the line stops only there",
        "even a tip blocks, so if one stick starts at the x where another ends, it enters first",
        **start,
    )
    yield method_frame(
        "part 1",
        "a stick's neighbours are the two sticks just below and just above it in the list",
        "a stick that enters gets an arrow from the one below and an arrow to the one above",
        "chains of arrows link it with all the others",
        "a stick that leaves adds no arrow",
        **start,
    )


def noted(stop: Stop, above: list[list[int]]) -> list[Arrow]:
    """Return the arrows that the solver drew between an entering stick and those on the line."""
    pairs = [(other, stop.label) for other in stop.before]
    pairs += [(stop.label, other) for other in stop.before]
    return [(lower, upper) for lower, upper in pairs if upper - 1 in above[lower - 1]]


def entering(stop: Stop, new: list[Arrow], arrows: list[Arrow], ending: list[int]) -> Facts:
    label, at = stop.label, stop.after.index(stop.label)
    reason = f"stick {label} enters an empty list, so it has no neighbour and gets no arrow"
    if new:
        where = [f"above stick {low}" if up == label else f"below stick {up}" for low, up in new]
        drawn = "arrow is" if len(new) == 1 else "arrows are"
        reason = f"stick {label} enters just {joined(where)}, so the new {drawn} "
        reason += joined([chained(arrow) for arrow in new])
    further = [(other, label) for other in reversed(stop.after[: max(at - 1, 0)])]
    further += [(label, other) for other in stop.after[at + 2 :]]
    every = sorted((shortest_chain(arrows, *pair) for pair in further), key=len)
    chains = every if len(every) <= MOST_CHAINS else every[:1]
    details = []
    if chains:
        chain = chains[0]
        needless = f"stick {chain[0]} blocks stick {chain[-1]} too, but needs no arrow"
        details.append(f"{needless}: the chain {chained(chain)} says so already")
    for chain in chains[1:]:
        details.append(f"and {chained(chain)} says that stick {chain[0]} blocks stick {chain[-1]}")
    if rest := every[len(chains) :]:
        others = [lower if upper == label else upper for lower, *_, upper in rest]
        details.append(f"other chains link stick {label} with {listed('stick', others)}")
    if ending:
        leaves = f"{listed('stick', ending)} {'leaves' if len(ending) == 1 else 'leave'}"
        details.append(f"even a tip blocks, so stick {label} enters before {leaves}")
    return method_frame(f"sweep at x = {stop.x}", reason, *details, line=stop.after, chains=chains)


def leaving(stop: Stop, arrows: list[Arrow]) -> Facts:
    reason = f"stick {stop.label} ends here, so it leaves the list"
    at, details, chains = stop.before.index(stop.label), [], []
    if 0 < at < len(stop.after):
        lower, upper = stop.after[at - 1 : at + 1]
        chain = shortest_chain(arrows, lower, upper)
        chains.append(chain)
        link = f"the {'arrow' if len(chain) == 2 else 'chain'} {chained(chain)} links them already"
        details.append(f"sticks {lower} and {upper} become neighbours, but {link}")
    details.append("no arrow is drawn, and the old ones stay")
    return method_frame(f"sweep at x = {stop.x}", reason, *details, line=stop.before, chains=chains)


def shortest_chain(arrows: list[Arrow], first: int, last: int) -> list[int]:
    blocked: dict[int, list[int]] = {}
    for lower, upper in arrows:
        blocked.setdefault(lower, []).append(upper)
    chains, reached = [[first]], {first}
    for chain in chains:  # The list grows during the loop, shortest chains first.
        for upper in blocked.get(chain[-1], []):
            if upper not in reached:
                reached.add(upper)
                chains.append([*chain, upper])
    return next(chain for chain in chains if chain[-1] == last)


def chained(labels: Sequence[int]) -> str:
    if len(labels) > MOST_NAMED:
        return TO.join([chained(labels[:2]), "…", chained(labels[-2:])])
    return TO.join(map(str, labels))


def emptying(above: list[list[int]]) -> Iterator[Facts]:
    frees = [sorted(stick + 1 for stick in free) for free in heaps(above)]
    yield method_frame(
        "part 2",
        "an arrow or a chain now links every blocking pair, so a stick that no arrow points at "
        "is free",
        f"a heap is a store that hands out its smallest item first; it gets the free "
        f"{listed('stick', frees[0])}",
        heap=frees[0],
    )
    yield method_frame(
        "part 2",
        "taking a stick never blocks another, so any free stick is safe to take",
        "the answer needs the smallest label that can go at each move: the first in the heap",
        "then its arrows go, and a stick that loses its last arrow joins the heap",
        heap=frees[0],
    )
    for move, (free, after) in enumerate(pairwise([*frees, []]), 1):
        label, place = free[0], f"move {move}"
        reason = f"stick {label} is the only one in the heap, so it goes"
        if len(free) > 1:
            reason = f"stick {label} has the smallest label in the heap, so it goes"
        targets = sorted(stick + 1 for stick in above[label - 1])
        details = [] if targets else ["no arrow starts at it, so it frees no stick"]
        yield method_frame(place, reason, *details, pick=label, heap=free)
        if targets:
            freed = [stick for stick in targets if stick in after]
            words = freeing(label, freed, [stick for stick in targets if stick not in after])
            yield method_frame(f"after {place}", *words, taken=label, heap=after, freed=freed)


def freeing(label: int, freed: list[int], waiting: list[int]) -> Iterator[str]:
    its = "its arrow" if len(freed + waiting) == 1 else "its arrows"
    yield f"stick {label} is gone, so {its} to {listed('stick', sorted(freed + waiting))} went too"
    if freed:
        joins = "it joins" if len(freed) == 1 else "they join"
        yield f"no arrow points at {listed('stick', freed)} now, so {joins} the heap"
    if waiting:
        waits = "it waits" if len(waiting) == 1 else "they wait"
        yield f"an arrow from another stick still points at {listed('stick', waiting)}, so {waits}"


def saved(count: int, arrows: int, pairs: int) -> Facts:
    here = Work(count, comb(count, 2), arrows)
    return closing(
        f"{counted(arrows, 'arrow')} stood for {counted(pairs, 'blocking pair')}, "
        f"where the plain way compares {counted(here.plain, 'pair')}",
        f"each stick adds two arrows at most, and halving the list again and again finds its place "
        f"among {LARGEST:,} in about {LARGEST.bit_length()} comparisons",
        here,
        Work(LARGEST, comb(LARGEST, 2), 2 * LARGEST),
        units=("pair", "arrow"),
    )
