from itertools import combinations, permutations
from random import Random

import pytest
from support import SHAPES, apart, brute

from pickorder import InputError, prize_winners, problems, removal_order, sale_order
from pickorder.problems.cards.brute import uniqueness
from pickorder.problems.cards.solver import Dial
from pickorder.problems.sticks.brute import blocks, touch

RULES = ["statement", "contest"]


def test_the_statements_red_angles():
    deck = [(42, 0, 0, 1), (90, 0, 0, 2), (110, 0, 0, 3)]
    assert [uniqueness(card, deck) for card in deck] == [340, 68, 312]
    assert Dial([42, 90, 110], contest=False).values == {42: 340, 90: 68, 110: 312}
    assert sale_order(deck) == [2, 3, 1]


def test_the_statements_classes():
    first = [(1, 49, 81, 74, 66), (2, 88, 70, 91, 38), (3, 94, 80, 85, 79), (4, 91, 27, 44, 60)]
    second = [
        *[(3, 65, 21, 8, 61), (8, 69, 2, 19, 58), (7, 85, 40, 42, 29), (4, 45, 1, 58, 56)],
        *[(2, 4, 37, 83, 33), (6, 75, 60, 12, 42), (5, 80, 20, 74, 49), (1, 8, 26, 93, 33)],
    ]
    assert prize_winners(first) == brute("prizes", first) == [3, 1, 2, 4]
    assert prize_winners(second) == brute("prizes", second) == [7, 6, 1, 3]


def test_the_deck_where_the_rules_differ():
    deck = [(0, 0, 0, 3), (10, 10, 10, 2), (10, 10, 10, 1)]
    assert sale_order(deck) == brute("cards", deck) == [3, 2, 1]
    assert sale_order(deck, rules="contest") == brute("cards", deck, True) == [2, 3, 1]


@pytest.mark.parametrize("rules", RULES)
def test_cards_with_few_angles(rules):
    rng = Random(rules)
    for _ in range(1500):
        circles = [rng.sample(range(0, 360, rng.choice([1, 60])), rng.randint(1, 5)) for _ in "rgb"]
        ids = rng.sample(range(rng.choice([12, 2**31])), rng.randint(1, 10))
        deck = [(*map(rng.choice, circles), card) for card in ids]
        assert sale_order(deck, rules=rules) == brute("cards", deck, rules == "contest"), deck


@pytest.mark.parametrize("numbering", ["from 1", "any"])
def test_prizes_with_scores_of_0_and_1(numbering):
    rng = Random(numbering)
    for _ in range(1500):
        n = rng.randint(4, 9)
        numbers = range(1, n + 1) if numbering == "from 1" else range(rng.choice([12, 2**31]))
        students = [(number, *rng.choices([0, 1], k=4)) for number in rng.sample(numbers, n)]
        assert prize_winners(students) == brute("prizes", students), students


def tiny_sticks(rng, most):
    side = rng.randint(1, 6)
    return [tuple(rng.choices(range(side + 1), k=4)) for _ in range(rng.randint(1, most))]


@pytest.fixture(params=[1, 3, 500])
def any_piece_length(request, monkeypatch):
    """Short pieces make a few sticks split and join the sweep line as thousands do."""
    monkeypatch.setattr("pickorder.problems.sticks.solver.LONGEST_PIECE", request.param)


@pytest.mark.parametrize("shape", ["staggered_stack", "verticals", "near_misses", "fan"])
def test_a_crowded_sweep_line(shape, any_piece_length):
    sticks = problems.find("sticks").generators().rows(shape, 60, seed=0)
    assert removal_order(sticks) == brute("sticks", sticks)


def test_sticks_on_a_tiny_grid(any_piece_length):
    rng = Random(1)
    for _ in range(1500):
        sticks = apart(tiny_sticks(rng, 20))
        assert removal_order(sticks) == brute("sticks", sticks), sticks


def test_the_brute_force_gives_the_smallest_of_all_legal_orders():
    rng = Random(2)
    for _ in range(150):
        sticks = apart(tiny_sticks(rng, 12))[:5]
        legal = (
            [at + 1 for at in order]
            for order in permutations(range(len(sticks)))
            if not any(
                blocks(sticks[late], sticks[early]) for early, late in combinations(order, 2)
            )
        )
        assert brute("sticks", sticks) == next(legal)


def test_the_sweep_finds_a_touch_whenever_there_is_one(any_piece_length):
    rng, found = Random(3), 0
    for _ in range(4000):
        sticks = apart(tiny_sticks(rng, 10))
        sticks.insert(rng.randint(0, len(sticks)), tiny_sticks(rng, 1)[0])
        try:
            removal_order(sticks)
        except InputError as error:
            assert touch(sticks[error.row - 1], sticks[error.other_row - 1]), sticks
            found += 1
        else:
            assert not any(touch(a, b) for a, b in combinations(sticks, 2)), sticks
    assert 1000 < found < 3900


def test_sticks_a_billionth_apart():
    side = 10**9
    long = (0, side - 1, side, side)
    assert removal_order([long, (1, side - 1, 1, side - 1)]) == [2, 1]
    assert removal_order([(side - 1, side, side - 1, side), long]) == [2, 1]


@pytest.mark.parametrize(("name", "shape"), SHAPES)
def test_every_shape_against_the_brute_force(name, shape):
    problem = problems.find(name)
    for size in (problem.layout.count.allowed[0], 5, 11, 40):
        rows = problem.generators().rows(shape, size, seed=0)
        table = problem.read(problem.input_text(rows))
        assert len(table) == size
        for contest in (False, True):
            assert problem.solve(table, contest) == brute(name, rows, contest)
