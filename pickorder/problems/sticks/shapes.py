"""These tables break or slow real programs. A layout puts n sticks apart on a square table."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from math import gcd, isqrt

from pickorder.problems.generating import (
    Column,
    Dice,
    Generators,
    Maker,
    Row,
    Shape,
    ascending,
    descending,
    permuted,
)
from pickorder.problems.sticks import brute
from pickorder.problems.sticks.layout import SIDE

Layout = Callable[[Dice, int, int], list[Row]]


def increasing(dice: Dice, count: int, top: int) -> list[int]:
    return sorted(dice.sample(range(top + 1), count))


def short_random(dice: Dice, n: int, side: int) -> list[Row]:
    """Return one stick in each cell of a grid whose rows are shifted against each other."""
    across = isqrt(n) + 1
    cell = side // (across + 1)
    shifts = dice.choices(range(cell), across)

    def inside(row: int, column: int) -> Row:
        x, y = dice.choices(range(cell), 2)
        return shifts[row] + column * cell + x, row * cell + y

    cells = dice.sample(list(product(range(across), repeat=2)), n)
    return [inside(*at) + inside(*at) for at in cells]


def long_random(dice: Dice, n: int, side: int) -> list[Row]:
    """Join two points, then do the same on each side of their line."""
    spots = dice.sample(range((side + 1) ** 2), 3 * n + 10)
    groups = deque([[divmod(spot, side + 1) for spot in spots]])
    sticks: list[Row] = []
    while len(sticks) < n:
        if group := groups.popleft():
            stick = group[0] + group[-1]
            sticks.append(stick)
            groups.append([point for point in group if brute.side(stick, point) > 0])
            groups.append([point for point in group if brute.side(stick, point) < 0])
    return sticks


def stack(dice: Dice, n: int, side: int) -> list[Row]:
    heights = zip(increasing(dice, n, side), increasing(dice, n, side))
    return [(0, left, side, right) for left, right in heights]


def staggered_stack(dice: Dice, n: int, side: int) -> list[Row]:
    half, ys = side // 2, increasing(dice, n, side)
    return [(dice.between(0, half), y, dice.between(half, side), y) for y in ys]


def verticals(dice: Dice, n: int, side: int) -> list[Row]:
    x, ys = dice.between(0, side), increasing(dice, 2 * n, side)
    return [(x, low, x, high) for low, high in zip(ys[::2], ys[1::2])]


def points(dice: Dice, n: int, side: int) -> list[Row]:
    xs, ys = increasing(dice, isqrt(n), side), increasing(dice, 2 * isqrt(n) + 2, side)
    return [point + point for point in dice.sample(list(product(xs, ys)), n)]


def abutting(dice: Dice, n: int, side: int) -> list[Row]:
    posts = [(x, *dice.sample(range(side + 1), 2)) for x in increasing(dice, n + 1, side)]
    return [(x1, y1, x2, y2) for (x1, _, y1), (x2, y2, _) in pairwise(posts)]


def near_misses(dice: Dice, n: int, side: int) -> list[Row]:
    """Return long sticks, each with an end 1/side above it and one 1/side below: the least gap."""
    count = n // 3 + 1
    possible = [rise for rise in range(1, side - 3 * count - 1) if gcd(rise, side) == 1]
    # Each has a slope of its own to round badly. The steeper ones lie higher, so none cross.
    rises = sorted(dice.choices(possible, count), reverse=True)
    sticks: list[Row] = []
    for y, rise in zip(range(side - rises[0] - 1, 0, -3), rises):
        sticks.append((0, y, side, y + rise))
        for sign in dice.shuffled((1, -1)):
            x = -sign * pow(rise, -1, side) % side
            near = x, y + (rise * x + sign) // side
            sticks.append(near + dice.choice([near, (0, y + sign), (side, y + rise + sign)]))
    return sticks[:n]


def fan(dice: Dice, n: int, side: int) -> list[Row]:
    half, reach = side // 2, isqrt(n)
    directions = [d for d in product(range(-reach, reach + 1), repeat=2) if gcd(*d) == 1]
    sticks: list[Row] = []
    for dx, dy in dice.sample(directions, n):
        far = dice.between(2, half // max(abs(dx), abs(dy)))
        sticks.append((half + dx, half + dy, half + far * dx, half + far * dy))
    return sticks


def chain(dice: Dice, n: int, side: int) -> list[Row]:
    """Return a staircase, lowest step first, in which each stick blocks only the next."""
    return [(2 * i, y, min(2 * i + 3, side), y) for i, y in enumerate(increasing(dice, n, side))]


def wide_over_narrow(dice: Dice, n: int, side: int) -> list[Row]:
    ends = [(x, dice.between(0, side - 1)) for x in increasing(dice, 2 * n - 2, side)]
    return [(0, side, side, side), *(a + b for a, b in zip(ends[::2], ends[1::2]))]


def wide_between_narrow(dice: Dice, n: int, side: int) -> list[Row]:
    xs = increasing(dice, 2 * (n // 3), side)
    narrow: list[Row] = [(a, y, b, y) for a, b in zip(xs[::2], xs[1::2]) for y in (0, side)]
    return narrow + [(0, y, side, y) for y in range(1, n - len(narrow) + 1)]


def steep(dice: Dice, n: int, side: int) -> list[Row]:
    lean = dice.choice([-3, -2, -1, 1, 2, 3])
    return [(x + 3, 0, x + 3 + lean, side) for x in increasing(dice, n, n * 3 // 2)]


def packed(dice: Dice, n: int, top: int) -> list[Row]:
    """Return n short sticks that do not touch, on a grid from 0 to `top`.

    Each covers at most 4 grid points, so with top * top >= 4n a point is always free.
    """
    near: dict[Row, list[Row]] = defaultdict(list)
    sticks: list[Row] = []
    while len(sticks) < n:
        x, y = dice.choices(range(top + 1), 2)
        dx, dy = dice.choices((-3, -2, -1, 0, 0, 1, 2, 3), 2)
        if not (0 <= x + dx <= top and 0 <= y + dy <= top):
            continue
        stick = x, y, x + dx, y + dy
        box = list(
            product(*(range(min(v, v + d), max(v, v + d) + 1) for v, d in ((x, dx), (y, dy))))
        )
        if not any(brute.touch(stick, other) for other in {s for at in box for s in near[at]}):
            sticks.append(stick)
            for at in box:
                near[at].append(stick)
    return sticks


def dense_grid(dice: Dice, n: int, side: int) -> list[Row]:
    return packed(dice, n, isqrt(4 * n) + dice.between(0, 1))


def far_corner(dice: Dice, n: int, side: int) -> list[Row]:
    return [tuple(side - value for value in stick) for stick in dense_grid(dice, n, side)]


def stretched_grid(dice: Dice, n: int, side: int) -> list[Row]:
    least = isqrt(4 * n)
    top = next((top for top in range(least, 2 * least) if side % top == 0), least)
    return [tuple(value * (side // top) for value in stick) for stick in packed(dice, n, top)]


def table(layout: Layout, labels: Column = permuted, flipped: float = 0.5) -> Maker:
    """Order a layout by `labels`, and give a share of its sticks right end first."""

    def make(dice: Dice, n: int) -> Iterator[Row]:
        placed = layout(dice, n, max(SIDE, 2 * n))  # Past 5000 sticks, the table has to grow.
        for label in labels(dice, n):
            left, right = brute.ends(placed[label - 1])
            yield right + left if dice.random() < flipped else left + right

    return make


GENERATORS = Generators(
    shapes={
        "short_random": Shape("short sticks all over the table", table(short_random)),
        "chain_up": Shape("each stick blocks the next label", table(chain, ascending)),
        "chain_down": Shape("each stick blocks the previous label", table(chain, descending)),
        "chain_shuffled": Shape("one long chain, labelled in any order", table(chain)),
        "dense_grid": Shape("points, verticals and slants on a tiny grid", table(dense_grid)),
        "far_corner": Shape("the tiny grid, at the largest coordinates", table(far_corner)),
        "stretched_grid": Shape("the tiny grid, stretched to every edge", table(stretched_grid)),
        "long_random": Shape("all lengths and slopes", table(long_random)),
        "reversed_endpoints": Shape("the right end always first", table(long_random, flipped=1)),
        "points": Shape("sticks of no length, in columns", table(points)),
        "abutting": Shape("neighbours share exactly one x", table(abutting)),
        "steep": Shape("parallel, as high as the table and at most 3 wide", table(steep)),
        "wide_over_narrow": Shape("one wide stick over all the others", table(wide_over_narrow)),
        "wide_between_narrow": Shape("wide sticks between narrow ones", table(wide_between_narrow)),
        "verticals": Shape("vertical sticks on one x", table(verticals)),
        "near_misses": Shape("ends that miss a stick by the least possible", table(near_misses)),
        "fan": Shape("spokes that stop just short of the centre", table(fan)),
        "stack": Shape("as wide as the table, so every pair blocks", table(stack)),
        "staggered_stack": Shape("every pair blocks, with ragged ends", table(staggered_stack)),
    },
    edge_cases=[
        [(0, 0, 0, 0)],
        [(0, 0, SIDE, SIDE)],
        [(0, 1, 1, 1), (0, 0, 1, 0)],
        [(0, 1, 1, 1), (1, 0, 2, 0)],  # They share one x, on the right.
        [(1, 1, 2, 1), (0, 0, 1, 0)],  # They share one x, on the left.
        [(0, 1, 1, 1), (2, 0, 3, 0)],  # They share no x.
        [(0, 3, 0, 2), (0, 0, 0, 1)],
        [(1, 1, 1, 1), (0, 0, 2, 1)],  # The point is half a unit above.
        [(0, 0, 2, 1), (1, 0, 1, 0)],  # The point is half a unit below.
        [(1, 1, 1, 1), (0, 1, 2, 0)],
        [(0, 1, 2, 0), (1, 0, 1, 0)],
        [(SIDE, SIDE, SIDE, SIDE), (SIDE, 0, SIDE, SIDE - 1)],
        [(0, SIDE, SIDE, SIDE), (0, 0, SIDE, SIDE - 1)],
        # This is the least gap, at the top.
        [(0, SIDE - 1, SIDE, SIDE), (1, SIDE - 1, 1, SIDE - 1)],
        [(SIDE - 1, SIDE, SIDE - 1, SIDE), (0, SIDE - 1, SIDE, SIDE)],
        [(0, 1, 1, 1), (2, 0, 3, 0), (0, 0, 1, 0)],  # Depth first would take 3 before 2.
        [(0, 1, 1, 1), (0, 0, 1, 0), (2, 0, 3, 0)],  # Breadth first would take 3 before 1.
        # The slopes of near_misses have four decimals, so rounding to more does them no harm. These
        # round the wrong way in a float and at three to seven decimals, with a point 1/9973 away.
        [(7591, 7301, 7591, 7301), (0, 0, 9973, 9592)],  # The point is above.
        [(0, 0, 9973, 9716), (8576, 8355, 8576, 8355)],  # The point is below.
    ],
    small_sizes=[4, 12],
    # The edge cases have the plain pairs. These shapes have the most ways for two sticks to meet.
    more_small_cases={
        2: ["long_random", "steep"],
        3: ["dense_grid", "abutting", "near_misses"],
        4: ["stretched_grid", "reversed_endpoints", "points"],
        5: ["dense_grid", "long_random", "fan"],
        6: ["far_corner", "abutting", "steep"],
        7: ["dense_grid", "stretched_grid"],
        9: ["dense_grid", "long_random", "near_misses"],
        # Only about half of these tables have a slope that a float rounds the wrong way.
        12: ["near_misses"] * 5,
    },
    middle_cases={
        # Sorts change their method above 16 items, and "blocks" is no order to sort by.
        20: ["dense_grid", "long_random", "near_misses", "points", "verticals", "steep"],
        # There are enough sticks for rare meetings: many at one x, and many slopes to round.
        50: ["far_corner", "stretched_grid", "reversed_endpoints", "near_misses", "fan"],
        # A label, a count of blockers and a count of free sticks each get past 127.
        130: ["short_random", "staggered_stack", "wide_over_narrow", "dense_grid", "near_misses"],
        # The same three get past 255.
        260: ["stack", "wide_over_narrow", "wide_between_narrow", "long_random", "abutting"],
        # This is past 1000 and 1024, and chains from either end are deeper than Python recurses.
        1100: ["chain_up", "chain_down", "chain_shuffled", "short_random", "stack"],
    },
    # Every pair blocks, which gives the most heights to compare and the most edges to store.
    probe="stack",
    scales=[[0, 2], [1, 3]],
)
