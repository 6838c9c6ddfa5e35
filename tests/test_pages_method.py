"""The method's steps on the page, against the variables of a plain solve as it runs."""

import sys
from itertools import combinations, pairwise

import pytest
from browser import IN_A_BROWSER, generated
from support import NAMES, brute, solved, text_of

from pickorder.problems.cards.solver import Deck
from pickorder.problems.sticks.brute import blocks
from pickorder.problems.sticks.solver import SweepLine

pytestmark = IN_A_BROWSER

READ_STEPS = """() => {
    const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    const item = (e) => Number(e.dataset.item);
    const steps = [];
    for (let more = true; more; dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}))) {
        more = byId("forward").getAttribute("aria-disabled") === "false";
        steps.push({
            place: byId("place").textContent,
            order: all("#order button", (e) => Number(e.textContent)),
            line: all("#line li", item),
            heap: all("#heap li", item),
            waiting: all("#waiting li", (e) => e.textContent.match(/\\d+/g).map(Number)),
            arrows: all(".arrow", (e) => [Number(e.dataset.from), Number(e.dataset.to)]).sort(),
            counts: all(".counts b", (e) => Number(e.textContent)),
            passed: all(".chips .passed", item),
            again: all(".chips .again", item).sort((a, b) => a - b),
            entries: all(".chips .entry", (e) => [Number(e.innerText.match(/\\d+/)), item(e)]),
            searched: all(".seats [data-item] .searched", (e) => Number(e.textContent)),
            countdown: all("#countdown h2", (e) => e.textContent)[0],
        });
    }
    return steps;
}"""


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
    assert len(steps) == 3 * size + 2
    assert [(step["line"], step["arrows"]) for step in steps[: 2 * size]] == befores
    assert [step["place"] for step in steps[1 : 2 * size + 1]] == [f"Sweep at x = {x}:" for x in xs]
    assert [(step["heap"], step["waiting"], step["arrows"]) for step in steps[-size:]] == heaps
    pairs = sum(blocks(a, b) or blocks(b, a) for a, b in combinations(rows, 2))
    assert steps[-1]["counts"] == [len(heaps[0][2]), pairs] and steps[-1]["order"] == order


@pytest.mark.parametrize("rules", ["statement", "contest"])
@pytest.mark.parametrize(
    ("shape", "size"), [("uniform", 60), ("twins", 13), ("lone_against_crowd", 6), ("mixed", 1)]
)
def test_the_pass_and_the_heap(visit, shape, size, rules):
    rows, heaps, scored, ids = generated("cards", size, shape), [], [], []

    def on_call(function, seen):
        if function == Deck.sell.__name__:
            ids[:] = [card[0] for card in seen["left"]]
            deck = seen["deck"]
            entries = sorted(set(deck.heap))
            heaps.append([[s, ids[card]] for s, card in entries if s == deck.scores.get(card)])
            scored.append(set())
        elif function == Deck.uniqueness.__name__ and scored:
            scored[-1].add(ids[seen["other"]])

    watch("cards", rows, on_call, rules == "contest")
    steps = steps_of(visit, "cards", rows, "--rules", rules)
    order = brute("cards", rows, rules == "contest")
    assert steps[size]["passed"] == ids and steps[size]["order"] == order[: size - len(ids)]
    sales = [step for step in steps if step["place"].startswith("Heap, sale")]
    assert [step["entries"] for step in sales if not step["again"]] == heaps
    assert [step["again"] for step in sales if step["again"]] == [
        sorted(s) for s in scored[:-2] if s
    ]
    assert steps[-1]["order"] == order


@pytest.mark.parametrize(
    ("shape", "size"), [("shuffled_ids", 60), ("all_zero", 4), ("all_hundred", 7)]
)
def test_the_seats_and_the_searches(visit, shape, size):
    rows, hits = generated("prizes", size, shape), []

    def on_call(function, seen):
        if function == "append" and "winners" in seen:
            hits.append((list(seen["scores"][1:]), seen["score"]))

    watch("prizes", rows, on_call)
    steps = steps_of(visit, "prizes", rows)
    wins = [step for before, step in pairwise(steps) if step["order"] != before["order"]]
    assert [(step["searched"], int(step["countdown"].split()[-1])) for step in wins] == hits
    assert steps[-1]["order"] == brute("prizes", rows) and steps[-1]["searched"].count(255) == 4


def test_sparse_numbers_keep_their_names(visit):
    rows = [(900, 1, 1, 1, 1), (0, 1, 1, 1, 1), (2**31 - 1, 5, 1, 1, 1), (70, 1, 1, 1, 1)]
    assert steps_of(visit, "prizes", rows, "--extended")[-1]["order"] == [2**31 - 1, 0, 70, 900]


@pytest.mark.parametrize("name", NAMES)
def test_a_larger_input_says_why_it_has_no_method(visit, name):
    page = visit(name, text_of(generated(name, 61)))
    assert page.inner_text("#views") == "The method is shown for up to 60 rows."
