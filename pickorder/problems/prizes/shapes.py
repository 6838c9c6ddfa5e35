"""These classes break or slow real programs. A shape is a column of numbers and four of scores."""

from collections.abc import Iterable

from pickorder.problems.generating import (
    Column,
    Dice,
    Generators,
    Maker,
    Row,
    Shape,
    ascending,
    descending,
    drawn_from,
    permuted,
)
from pickorder.problems.prizes.layout import SCORES
from pickorder.problems.prizes.solver import TOP_SCORE


def rising(dice: Dice, n: int) -> list[int]:
    return [TOP_SCORE * i // (n - 1) for i in range(n)]


def best_last(dice: Dice, n: int) -> list[int]:
    return [*dice.choices(SCORES[:-4], n - 4), *SCORES[-4:]]


def close_together(count: int) -> Column:
    def column(dice: Dice, n: int) -> list[int]:
        lowest = dice.between(0, len(SCORES) - count)
        return dice.choices(SCORES[lowest : lowest + count], n)

    return column


def exam(scores: Column, numbers: Column = permuted) -> Maker:
    return lambda dice, n: zip(numbers(dice, n), *(scores(dice, n) for _ in range(4)))


def one_tops_all(dice: Dice, n: int) -> Iterable[Row]:
    rows, star = exam(drawn_from(SCORES[:-1]))(dice, n), dice.between(0, n - 1)
    return ((row[0], *[TOP_SCORE] * 4) if at == star else row for at, row in enumerate(rows))


def last_numbers_win(dice: Dice, n: int) -> Iterable[Row]:
    """Return a class in which the four largest numbers win.

    With n just past a round number, the winners meet sentinel values and the ends of narrow types.
    """
    best = dice.choices(SCORES[1:], 4)
    rest = [score - 1 for score in best]
    return ((number, *(best if number > n - 4 else rest)) for number in permuted(dice, n))


def few_at_the_top(dice: Dice, n: int) -> Iterable[Row]:
    def scores(dice: Dice, n: int) -> list[int]:
        best = dice.between(1, TOP_SCORE)
        return dice.shuffled([best] * 3 + dice.choices(range(best), n - 3))

    return exam(scores)(dice, n)


def renumbered(rows: list[Row]) -> list[Row]:
    """Return the rows numbered from 1 to n again, keeping the order of their numbers."""
    rank = {number: at for at, number in enumerate(sorted(row[0] for row in rows), 1)}
    return [(rank[row[0]], *row[1:]) for row in rows]


GENERATORS = Generators(
    shapes={
        "uniform": Shape("any scores, numbers in order", exam(drawn_from(SCORES), ascending)),
        "shuffled_ids": Shape("any scores, numbers in any order", exam(drawn_from(SCORES))),
        "many_ties": Shape("scores of 0 and 1", exam(drawn_from([0, 1]))),
        "close_scores": Shape("three neighbouring scores in each subject", exam(close_together(3))),
        "range_ends": Shape("scores of 0, 1, 99 and 100", exam(drawn_from([0, 1, 99, 100]))),
        "all_equal": Shape("one score in each subject", exam(close_together(1))),
        "all_zero": Shape("every score is 0", exam(drawn_from([0]))),
        "all_hundred": Shape("every score is 100", exam(drawn_from([TOP_SCORE]), descending)),
        "one_tops_all": Shape("one student is best in everything", one_tops_all),
        "few_at_the_top": Shape("three students share each best score", few_at_the_top),
        "ascending_scores": Shape("scores rise as numbers fall", exam(rising, descending)),
        "winners_last": Shape("the last four rows lead every subject", exam(best_last)),
        "last_numbers_win": Shape("the four largest numbers tie, a point ahead", last_numbers_win),
    },
    edge_cases=[
        [(1, 4, 0, 0, 0), (2, 0, 3, 0, 0), (3, 0, 0, 2, 0), (4, 0, 0, 0, 1)],
        [(number, 0, 0, 0, 0) for number in (1, 2, 3, 4)],
        [(number, 100, 100, 100, 100) for number in (4, 3, 2, 1)],
        [(1, 0, 0, 0, 0), (2, 9, 9, 9, 9), (3, 10, 10, 10, 10), (4, 100, 100, 100, 100)],
        [(1, 0, 0, 0, 0), (2, 0, 0, 0, 0), (3, 0, 0, 0, 0), (4, 0, 0, 0, 0), (5, 0, 0, 0, 1)],
        # Winners 256 apart are one student to a bit mask or a byte. Shapes seldom have such a pair.
        [(number, *[int(number in (1, 257))] * 4) for number in range(1, 258)],
    ],
    small_sizes=[5, 11],
    # With few students the same ones lead several subjects, and the last prize goes to a low score.
    more_small_cases={
        4: ["shuffled_ids", "many_ties", "close_scores", "range_ends", "ascending_scores"],
        5: ["shuffled_ids", "many_ties", "few_at_the_top", "all_zero"],
        6: ["close_scores", "range_ends", "one_tops_all"],
        7: ["few_at_the_top", "many_ties"],
        8: ["close_scores"],
        9: ["range_ends"],
    },
    # Each size but the first is just past a marker, a narrow type or a round length of array.
    # That shows when the winners have the largest numbers, stand in the last rows or tie with all.
    middle_cases={
        # This size exposes unstable sorts.
        20: ["last_numbers_win", "many_ties", "close_scores", "few_at_the_top"],
        66: ["last_numbers_win", "winners_last", "range_ends", "shuffled_ids"],
        102: ["last_numbers_win", "winners_last", "all_zero", "uniform"],
        129: ["last_numbers_win", "winners_last", "all_hundred"],
        257: ["last_numbers_win", "winners_last", "all_equal"],
        1001: ["last_numbers_win", "winners_last", "one_tops_all", "few_at_the_top"],
        1025: ["last_numbers_win", "winners_last", "ascending_scores", "shuffled_ids"],
    },
    # This is the worst order for an insertion sort and for a plain quicksort.
    probe="ascending_scores",
    landmarks=[("last_numbers_win", size) for size in (10_001, 32_769, 65_537, 100_001)],
    scales=[[1], [2], [3], [4]],
    mend=renumbered,
)
