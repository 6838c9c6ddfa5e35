"""These decks break or slow real programs. A shape is three columns of angles and one of IDs."""

from collections.abc import Iterator
from itertools import islice

from pickorder.problems.cards.layout import IDS
from pickorder.problems.cards.solver import TURN
from pickorder.problems.generating import (
    Column,
    Dice,
    Generators,
    Maker,
    Row,
    Shape,
    any_of,
    ascending,
    descending,
    drawn_from,
)

ANGLES = range(TURN)
LAST_ID = IDS[-1]
# Programs use these IDs for "no card" or "infinity", or narrow types run out at them.
LANDMARK_IDS = [0, 1, 9, 10, TURN, 2**15, 2**16, 10**5, 2**24 + 1, 10**9 - 1, 10**9, 10**9 + 7]
LANDMARK_IDS += [0x3F3F3F3F, 2**30, 2 * 10**9, LAST_ID - 1, LAST_ID]

any_angles = drawn_from(ANGLES)


def few_angles(count: int) -> Column:
    return lambda dice, n: dice.choices(dice.sample(ANGLES, count), n)


def lone_first(crowds: int) -> Column:
    def column(dice: Dice, n: int) -> list[int]:
        lone, *others = dice.sample(ANGLES, crowds + 1)
        return [lone, *dice.choices(others, n - 1)]

    return column


def wrapping(dice: Dice, n: int) -> list[int]:
    reach = min(n // 2 + 1, 20)
    return dice.choices([angle % TURN for angle in range(-reach, reach)], n)


def evenly_spaced(dice: Dice, n: int) -> list[int]:
    return dice.choices(ANGLES[:: dice.choice([30, 45, 60, 72, 90, 120])], n)


def in_groups(copies: int) -> Column:
    """Return a column with `copies` cards on each used angle, and more once the circle is full."""

    def column(dice: Dice, n: int) -> list[int]:
        circle = dice.shuffled(ANGLES)
        return dice.shuffled(circle[i // copies % TURN] for i in range(n))

    return column


mixed = any_of(any_angles, few_angles(1), few_angles(2), few_angles(3), wrapping, evenly_spaced)


def any_ids(dice: Dice, n: int) -> list[int]:
    return dice.sample(IDS, n)


def extreme_ids(dice: Dice, n: int) -> list[int]:
    return dice.shuffled(i // 2 if i % 2 else LAST_ID - i // 2 for i in range(n))


def landmark_ids(dice: Dice, n: int) -> list[int]:
    ids = dice.sample(LANDMARK_IDS, min(n, len(LANDMARK_IDS)))
    return dice.shuffled(ids + dice.sample(range(2**25, 10**9 - 1), n - len(ids)))


def low_bit_ids(dice: Dice, n: int) -> list[int]:
    return dice.shuffled(i << (LAST_ID.bit_length() - n.bit_length()) for i in range(n))


def dict_probe_ids(dice: Dice, n: int) -> list[int]:
    """Return IDs that make a CPython dict, filled in input order, walk one long run of probes."""
    size = 1 << (n * 3 // 2).bit_length() - 1
    ids = [0]
    while len(ids) < size // 2:
        ids.append((5 * ids[-1] + 1) % size)
    run = set(ids)

    def joins_run(key: int) -> bool:
        slot = key % size
        while key and slot in run:
            key >>= 5
            slot = (5 * slot + key + 1) % size
        return slot in run

    half = len(IDS) // 2
    ids += islice(filter(joins_run, IDS[size:half]), min(size // 6, 20_000))
    return ids + dice.sample(IDS[half:], n - len(ids))


def deck(angles: Column = any_angles, ids: Column = any_ids) -> Maker:
    return lambda dice, n: zip(angles(dice, n), angles(dice, n), angles(dice, n), ids(dice, n))


def survivors(dice: Dice, n: int) -> Iterator[Row]:
    """Yield a deck in which each colour has one crowded angle, and a lone card on every other.

    There are at most 1,077 lone cards and not 3 * 360, because with more than 360 cards each colour
    has to share one of its angles.
    """
    circles = [dice.shuffled(ANGLES) for _ in range(3)]
    crowd, ids = [circle[-1] for circle in circles], any_ids(dice, n)
    lone = {at: i for i, at in enumerate(dice.sample(range(n), min(n, 3 * (TURN - 1))))}
    for at, card in enumerate(ids):
        row = [*crowd, card]
        if (i := lone.get(at)) is not None:
            row[i % 3] = circles[i % 3][i // 3]
        yield tuple(row)


GENERATORS = Generators(
    shapes={
        "uniform": Shape("any angles and any IDs", deck()),
        "mixed": Shape("each colour spread in a way of its own", deck(mixed)),
        "identical": Shape("the same angles on every card", deck(few_angles(1))),
        "two_angles": Shape("two angles in each colour", deck(few_angles(2))),
        "three_angles": Shape("three angles in each colour", deck(few_angles(3))),
        "lone_against_crowd": Shape("one card apart, the rest on one angle", deck(lone_first(1))),
        "lone_against_two_crowds": Shape("one card apart, the rest on two", deck(lone_first(2))),
        "wrap_around": Shape("a tight cluster on both sides of 0", deck(wrapping)),
        "range_ends": Shape(
            "angles at and beside 0, 180 and 359",
            deck(drawn_from([0, 1, 179, 180, 181, 358, 359])),
        ),
        "evenly_spaced": Shape("regular steps, so ties above 0", deck(evenly_spaced)),
        "all_lone": Shape("no shared angle while there is room", deck(in_groups(1))),
        "twins": Shape("two cards on each angle", deck(in_groups(2))),
        "survivors": Shape("up to 1077 cards that are alone in one colour", survivors),
        "ids_extreme": Shape("the smallest and the largest IDs", deck(mixed, extreme_ids)),
        "ids_landmarks": Shape("IDs that programs use as markers", deck(mixed, landmark_ids)),
        "ids_sorted": Shape("IDs from 1 up", deck(ids=ascending)),
        "ids_reversed": Shape("IDs down to 1", deck(ids=descending)),
        "ids_same_low_bits": Shape("IDs that differ in high bits only", deck(ids=low_bit_ids)),
        "ids_dict_probes": Shape("IDs that collide in a Python dict", deck(ids=dict_probe_ids)),
    },
    edge_cases=[
        [(0, 0, 0, 0)],
        [(359, 359, 359, LAST_ID)],
        [(0, 0, 0, 0), (0, 0, 0, 1)],
        [(0, 0, 0, 10), (180, 1, 359, 9)],
        [(0, 0, 0, LAST_ID - 1), (0, 0, 0, LAST_ID), (0, 0, 0, 0)],
        [(0, 0, 0, 3), (10, 10, 10, 2), (10, 10, 10, 1)],
        # The minimum is the highest possible.
        [(0, 0, 0, 1), (120, 120, 120, 3), (240, 240, 240, 2)],
        [(359, 359, 359, 2), (0, 0, 0, 1), (1, 1, 1, 3)],  # One uniqueness is the highest possible.
        # One point outweighs the whole range of IDs. Both orders are tried, as a packed key may
        # tie.
        [(1, 0, 0, LAST_ID), (0, 0, 0, 0), (181, 0, 0, 1)],
        [(0, 0, 0, 0), (1, 0, 0, LAST_ID), (181, 0, 0, 1)],
    ],
    small_sizes=[5, 12],
    # A wrong uniqueness shows only where it changes the order, so most mistakes need several tries.
    more_small_cases={
        2: ["uniform", "mixed"],
        3: ["uniform", "two_angles", "range_ends", "ids_extreme"],
        4: ["survivors", "lone_against_two_crowds", "wrap_around", "all_lone"],
        5: ["three_angles", "lone_against_crowd", "evenly_spaced", "ids_landmarks"],
        6: ["twins", "range_ends", "mixed"],
        7: ["survivors", "three_angles", "wrap_around"],
        8: ["uniform", "evenly_spaced", "ids_landmarks"],
        10: ["lone_against_two_crowds", "range_ends"],
        # Close scores and IDs far apart overflow a packed key. Few decks hold any one marker.
        12: ["wrap_around", "ids_extreme", "ids_extreme", "ids_landmarks", "ids_landmarks"],
    },
    middle_cases={
        # Sorts change their method above 16 items, and from 17 cards on every marker is an ID.
        20: ["mixed", "identical", "wrap_around", "range_ends", "ids_landmarks", "ids_extreme"],
        # Lone cards and shared angles lie side by side, so that most sales change a neighbour.
        50: ["uniform", "wrap_around", "evenly_spaced", "twins", "ids_landmarks", "ids_sorted"],
        # There are more than 127 cards, in the deck and on one angle.
        130: ["uniform", "identical", "lone_against_crowd", "three_angles", "ids_reversed"],
        # There are more than 255 cards on one angle, and more cards than angles.
        400: ["uniform", "all_lone", "lone_against_crowd", "two_angles", "survivors"],
        # This size is past 1000 and 1024, and allows as many lone cards as a deck can have.
        1100: ["uniform", "survivors", "twins", "lone_against_two_crowds", "ids_same_low_bits"],
        # Every angle is crowded, and a quadratic program can still show a wrong answer.
        5000: ["uniform", "mixed", "survivors", "ids_dict_probes"],
    },
    # In this shape, every angle has a crowd to score again, and the heap is as large as can be.
    probe="uniform",
    scales=[[3], [0], [1], [2]],
)
