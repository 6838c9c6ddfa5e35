"""The method's steps on the page, against the variables of a plain solve as it runs."""

import sys
from itertools import combinations, dropwhile, pairwise

import pytest
from browser import IN_A_BROWSER, generated
from card_figures import values_of
from support import NAMES, ROOT, brute, solved, text_of

from pickorder.problems.cards.solver import Deck
from pickorder.problems.sticks.brute import blocks
from pickorder.problems.sticks.solver import SweepLine

pytestmark = IN_A_BROWSER

READ_STEPS = (ROOT / "tests/pages/method_steps.js").read_text()


def steps_of(visit, name, rows, *options):
    page = visit(name, text_of(rows), *options)
    page.click("#method-view")
    return page.evaluate(READ_STEPS)


def watch(name, rows, on_call, contest=False):
    """Solves, and tells `on_call` of each call: the function's name, and its caller's variables."""

    def profile(frame, event, function):
        if event == "call":
            on_call(frame.f_code.co_name, frame.f_back.f_locals)
        elif event == "c_call":
            on_call(function.__name__, frame.f_locals)

    sys.setprofile(profile)
    try:
        solved(name, rows, contest)
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize(
    ("shape", "size"),
    [("dense_grid", 14), ("long_random", 30), ("stack", 60), ("verticals", 5), ("points", 1)],
)
def test_the_sweep_and_the_heap(visit, shape, size):
    rows, befores, xs, heaps = generated("sticks", size, shape), [], [], []

    def arrows(above, gone=()):
        pairs = [[low + 1, up + 1] for low, ups in enumerate(above) for up in ups]
        return sorted((pair for pair in pairs if pair[0] not in gone), key=lambda p: str(p)[1:-1])

    def on_call(function, seen):
        if function == SweepLine.around.__name__:
            line = [stick.index + 1 for stick in seen["line"].pieces[0]]
            befores.append((line, arrows(seen["above"])))
            xs.append(seen["x"])
        elif function == "heappop":
            waiting = [[at + 1, count] for at, count in enumerate(seen["blockers"]) if count]
            left = arrows(seen["above"], order[: len(heaps)])
            heaps.append((sorted(at + 1 for at in seen["free"]), waiting, left))

    order = brute("sticks", rows)
    watch("sticks", rows, on_call)
    steps = steps_of(visit, "sticks", rows)
    sweep = [step for step in steps if step["place"].startswith("Sweep")]
    earlier = [before for before, step in pairwise(steps) if step in sweep]
    assert [step["place"] for step in sweep] == [f"Sweep at x = {x}:" for x in xs]
    assert [(step["line"], step["arrows"]) for step in earlier] == befores
    for before, step, x in zip(earlier, sweep, xs):
        (label,) = set(before["line"]) ^ set(step["line"])
        event = "enters" if label in step["line"] else "leaves"
        assert before["stops"][0] == f"x = {x}: {label} {event}"
        listed = {*step["line"], label}
        assert step["beside"] == [arrow for arrow in step["arrows"] if set(arrow) <= listed]
        for lower, upper in step["needless"]:
            assert blocks(rows[lower - 1], rows[upper - 1]) and [lower, upper] not in step["arrows"]
            reached = {lower}
            for _ in step["chain"]:
                reached |= {up for low, up in step["chain"] if low in reached}
            assert upper in reached

    def state(step):
        return step["heap"], step["waiting"], step["arrows"]

    moves = [pair for pair in pairwise(steps) if pair[1]["place"].startswith("Move")]
    assert [state(move) for _, move in moves] == heaps
    assert all(state(a) == state(b) for a, b in moves if not a["place"].startswith("Move"))
    pairs = sum(blocks(a, b) or blocks(b, a) for a, b in combinations(rows, 2))
    assert sweep[-1]["counts"] == [len(heaps[0][2]), pairs] and steps[-1]["order"] == order
    assert figures(steps[-1]) == [size * (size - 1) // 2, len(heaps[0][2]), 12_497_500, 10_000]


def figures(step):
    return [int("".join(filter(str.isdigit, text))) for text in step["work"]]


@pytest.mark.parametrize("rules", ["statement", "contest"])
@pytest.mark.parametrize(
    ("shape", "size"), [("uniform", 60), ("twins", 13), ("lone_against_crowd", 6), ("mixed", 1)]
)
def test_the_pass_and_the_heap(visit, shape, size, rules):
    rows, heaps, scored, ids = generated("cards", size, shape), [], [], []
    contest, spent = rules == "contest", set()

    def on_call(function, seen):
        if function == Deck.sell.__name__:
            ids[:] = [card[0] for card in seen["left"]]
            deck = seen["deck"]
            entries = sorted(set(deck.heap) - spent)
            heaps.append([[s, ids[card], s != deck.scores.get(card)] for s, card in entries])
            spent.add(entries[0])
            scored.append(set())
        elif function == Deck.uniqueness.__name__ and scored:
            scored[-1].add(ids[seen["other"]])

    watch("cards", rows, on_call, contest)
    steps = steps_of(visit, "cards", rows, "--rules", rules)
    order = brute("cards", rows, contest)
    last = [step for step in steps if step["place"].startswith("The pass")][-1]
    assert last["passed"] == ids and last["order"] == order[: size - len(ids)]
    sales = [step["entries"] for step in steps if step["place"].startswith("Sale")]
    assert len(sales) == len(heaps) and sales[:-1] == heaps[:-1]  # the last has no uniqueness
    for before, step in pairwise(steps):
        if before["place"].startswith("Before sale"):
            assert list(dropwhile(lambda entry: entry[2], before["entries"])) == step["entries"]
    afters = [step for step in steps if step["place"].startswith("After sale")]
    assert [{row[0] for row in step["again"]} for step in afters] == scored[:-2]
    for step in afters:
        before, after = ([r for r in rows if r[3] not in step["order"][:end]] for end in (-1, None))
        assert step["dots"] == [len({row[colour] for row in after}) for colour in range(3)]
        for card, *cells in step["again"]:
            both = zip(values_of(card, before, contest), values_of(card, after, contest))
            assert cells == [f"{old}" if old == new else f"{old}→{new}" for old, new in both]
    looks = size + len(ids) + sum(map(len, scored[:-2]))
    assert figures(steps[-1])[:3] == [sum(range(size + 1)), looks, 5_000_050_000]
    assert steps[-1]["order"] == order


@pytest.mark.parametrize(
    ("shape", "size"), [("shuffled_ids", 60), ("all_zero", 4), ("all_hundred", 7)]
)
def test_the_seats_and_the_scans(visit, shape, size):
    rows, hits = generated("prizes", size, shape), []

    def on_call(function, seen):
        if function == "append" and "winners" in seen:
            hits.append((list(seen["scores"][1:]), seen["score"]))

    watch("prizes", rows, on_call)
    steps = steps_of(visit, "prizes", rows)
    wins = [step for before, step in pairwise(steps) if step["order"] != before["order"]]
    assert [(step["scanned"], int(step["countdown"].split()[-1])) for step in wins] == hits
    assert steps[-1]["order"] == brute("prizes", rows) and steps[-2]["scanned"].count(255) == 4
    scans = sum(101 - score for _, score in hits)
    assert figures(steps[-1]) == [4 * size, size + scans, 800_000, 200_404]


def test_sparse_numbers_keep_their_names(visit):
    rows = [(900, 1, 1, 1, 1), (0, 1, 1, 1, 1), (2**31 - 1, 5, 1, 1, 1), (70, 1, 1, 1, 1)]
    assert steps_of(visit, "prizes", rows, "--extended")[-1]["order"] == [2**31 - 1, 0, 70, 900]


@pytest.mark.parametrize("name", NAMES)
def test_a_larger_input_says_why_it_has_no_method(visit, name):
    page = visit(name, text_of(generated(name, 61)))
    assert page.inner_text("#views") == "The method is shown for up to 60 rows."
