"""An edit changes a failing input's draws, in the hope that the generator prints a smaller one.

No edit has to make sense. The generator gets each value back at the site that drew it, moved into
the range that it asks for then, so whatever it prints is valid.
"""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from pickorder.judging.stress.steering.draws import WHOLE, is_fraction, simplest

if TYPE_CHECKING:
    from pickorder.judging.stress.steering.draws import Draw

Draws = Sequence["Draw"]
FAR = 1000  # Taking 1 from a greater value would only creep, and leave it as hard to read.
SHIFTS = 1, 2, 4, 8, 12, 16, 20, 24, 27, 30
MOST_DIGITS = 40
MOST_SIZES = 12  # draws of a size that one pass tries to lower
MOST_PLACES = 30  # places at which one pass tries to take items out


def with_value(draws: Draws, at: int, value: int) -> list["Draw"]:
    site, _, low, high = draws[at]
    return [*draws[:at], (site, value, low, high), *draws[at + 1 :]]


def simpler_values(draw: "Draw") -> list[int]:
    """Return values that may take the draw's place: the smallest, round ones and near ones."""
    _, value, low, high = draw
    start = simplest(low, high)
    if is_fraction(high):
        # The simplest value may lie at either end, or in the middle as for uniform(-x, x).
        lower = [value >> shift for shift in SHIFTS]
        near_middle = [WHOLE // 2 + (WHOLE >> shift) for shift in SHIFTS[2:]]
        return [start, WHOLE // 2, high, *lower, *near_middle]
    distance, sign = abs(value - start), -1 if value < start else 1
    steps = [0, 1, 2, 3, distance // 2, distance * 3 // 4]
    steps += [distance - 2, distance - 1] if distance < FAR else []
    values = [start + sign * step for step in steps if 0 <= step < distance]
    powers = [10**digits for digits in range(1, MOST_DIGITS) if 10**digits <= abs(value)]
    values += [sign * (power - less) for power in powers for less in (0, 1)]
    # These are the round values on either side, and those with the value's parity.
    for power in powers[-2:]:
        below = abs(value) // power * power
        values += [sign * (near + odd) for near in (below, below + power) for odd in (0, value % 2)]
    # The generator may subtract half of the range, or choose a sign, after the draw.
    values += [-value, start + 1, start + 2, (low + high) // 2, (low + high) // 2 + 1, high]
    return [one for one in dict.fromkeys(values) if low <= one <= high and one != value]


def of_one_value(draws: Draws, at: int) -> Iterator[Draws]:
    """Yield edits of one draw, both alone and together with the draws that are equal to it."""
    _, old, _, _ = draws[at]
    has_equals = sum(value == old for _, value, _, _ in draws) > 1
    for new in simpler_values(draws[at]):
        yield with_value(draws, at, new)
        if has_equals:
            yield [(s, new if v == old else v, low, high) for s, v, low, high in draws]


def of_all_values(draws: Draws, sizes: Collection[int]) -> Iterator[Draws]:
    """Yield edits that lower many values at once, in ways that keep their order or their sums."""
    sites = [site for site in dict.fromkeys(draw[0] for draw in draws) if site not in sizes]
    for chosen in [set(sites), *({site} for site in sites[:MOST_PLACES])]:
        for lower in lowerings([value for site, value, _, _ in draws if site in chosen]):
            yield [(s, lower(v) if s in chosen else v, low, high) for s, v, low, high in draws]


def lowerings(values: Sequence[int]) -> Iterator[Callable[[int], int]]:
    magnitudes = sorted({0, *map(abs, values)})
    ranks = {magnitude: rank for rank, magnitude in enumerate(magnitudes)}

    def keeping_sign(new: Callable[[int], int]) -> Callable[[int], int]:
        return lambda value: -new(-value) if value < 0 else new(value)

    def dividing(divisor: int) -> Callable[[int], int]:
        return keeping_sign(lambda magnitude: magnitude // divisor)

    yield lambda value: 0
    yield keeping_sign(ranks.__getitem__)
    yield keeping_sign(lambda magnitude: 2 * ranks[magnitude] + magnitude % 2)
    yield keeping_sign(lambda magnitude: magnitude % 10)
    yield from map(dividing, [2, 10, 1000, 10**6, 10**8])
    if magnitudes[1:]:
        yield keeping_sign(lambda magnitude: max(0, magnitude - magnitudes[1] + 1))


def of_sizes(draws: Draws, sizes: Collection[int]) -> Iterator[Draws]:
    """Yield edits that lower a size, first by itself and then with some of its items taken out."""
    counts = Counter(draw[0] for draw in draws)
    # A size with a narrow range may have gone unnoticed, but it is seldom drawn more than once.
    places = [at for at, draw in enumerate(draws) if draw[0] in sizes or counts[draw[0]] == 1]
    places = places[:MOST_SIZES]
    for at in places:
        yield from (with_value(draws, at, value) for value in simpler_values(draws[at]))
    for at in places:
        _, value, low, high = draws[at]
        room = value - simplest(low, high)
        for fewer in dict.fromkeys([room, room // 2, 2, 1]):
            if 0 < fewer <= room and not is_fraction(high):
                head = with_value(draws[: at + 1], at, value - fewer)
                yield from ([*head, *rest] for rest in removals(draws[at + 1 :], value, fewer))


def removals(draws: Draws, size: int, fewer: int) -> Iterator[Draws]:
    """Yield the draws without those that `fewer` items in a row may have had, out of `size`."""
    seen: Counter[int] = Counter()
    turns, places = [], dict[int, list[int]]()  # which of its site's draws each is, and the reverse
    for at, (site, *_) in enumerate(draws):
        turns.append(seen[site])
        seen[site] += 1
        places.setdefault(site, []).append(at)
    for first in range(0, size - fewer + 1, fewer)[:MOST_PLACES]:
        gone = range(first, first + fewer)
        # Each item may have one draw at each site, or be a column of a grid.
        yield (kept := [draw for draw, turn in zip(draws, turns) if turn not in gone])
        yield [draw for draw, turn in zip(draws, turns) if turn % size not in gone]
        # If the items are vertices, the numbers of the later ones move down.
        yield [
            (site, value - fewer if gone.stop < value <= high <= size else value, low, high)
            for site, value, low, high in kept
        ]
        # An item may be a whole test or a row, which runs from one draw of a site to the next.
        for own in list(places.values())[:MOST_SIZES]:
            step = max(1, len(own) // size) if len(own) % size == 0 else 1
            if gone.stop * step < len(own):
                yield [*draws[: own[first * step]], *draws[own[gone.stop * step] :]]


def at_random(draws: Draws, sizes: Collection[int], dice: random.Random) -> Draws:
    """Return the draws with a few changed at once, for when no single change keeps the failure."""
    edited = list(draws)
    for _ in range(dice.randint(2, 4)):
        at = dice.randrange(len(edited))
        site, value, low, high = edited[at]
        start, kind = simplest(low, high), dice.random()
        if site in sizes and value > start:
            edited = with_value(edited, at, value - 1)
        elif kind < 0.15 and len(edited) > 1:
            del edited[at]
        elif kind < 0.3:
            edited = with_value(edited, at, dice.choice(edited)[1])
        elif kind < 0.4:
            edited = with_value(edited, at, high)
        elif kind < 0.7 or is_fraction(high):
            edited = with_value(edited, at, dice.choice(simpler_values(edited[at]) or [value]))
        else:
            edited = with_value(edited, at, dice.randint(max(low, start - 5), min(high, start + 8)))
    return edited
