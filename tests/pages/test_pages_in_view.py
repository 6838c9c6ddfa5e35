"""What decides a step of the method is in view, and what is not in view can be reached."""

import re
from itertools import groupby, pairwise

import pytest
from browser import IN_A_BROWSER, PHONE, ROOM, generated, numbers, swapped
from card_figures import ends
from support import ROOT, brute, text_of

pytestmark = IN_A_BROWSER

READ_STEPS = (ROOT / "tests/pages/in_view.js").read_text()
SCREENS = pytest.mark.parametrize("screen", [ROOM, PHONE], ids=["room", "phone"])
FAULTS = "strays", "smallFolds", "isOrderCutWithNoSign"  # as READ_STEPS names them
ITEM = r"\d*…?\d+"


@pytest.fixture
def method(visit):
    def call(name, rows, screen, step=1, item=None, **look):
        page = visit(name, text_of(rows), viewport=screen, **look)
        page.goto(f"{page.url}#view=method&step={step}&item={item}")
        page.wait_for_selector("#method-view[aria-pressed=true]")
        return page

    return call


def named(words, items):
    """The items in the words, where they are whole or have `…` for some digits."""
    lists = re.findall(
        rf"(?i:card|stick)(?: {ITEM}|s {ITEM}(?:(?:, | and ){ITEM})+)(?: more)?", words
    )
    names = re.findall(ITEM, re.sub(r"\d+ more", "", " ".join(lists)))
    pattern = "|".join(name.replace("…", r"\d+") for name in names)
    return {item for item in items if re.fullmatch(pattern, str(item))}


def hidden_in_heaps(steps, order, chosen=None):
    for step in (step for step in steps if step["heap"]):
        heap = step["heap"]
        live = [entry for entry in heap + step["waiting"] if not entry["isOld"]]
        is_picking = step["place"].startswith(("Sale", "Move"))
        assert live[0]["item"] == order[step["picked"] - is_picking]
        spoken_of = {*named(step["words"], order), chosen}
        needed = [heap[0], live[0], *(entry for entry in live if entry["item"] in spoken_of)]
        yield from ((step["step"], entry["item"]) for entry in needed if not entry["isInView"])
        unfolded = groupby(heap, lambda entry: entry["isOld"] and not entry["isFolded"])
        if any(is_old and len(list(run)) > 4 for is_old, run in unfolded):
            yield step["step"], "a long run of old entries"


def hidden_in_the_pass(steps):
    passing = [step for step in steps if step["place"].startswith("The pass")]
    for at, step in enumerate(passing):
        own_and_next = step["pass"][at : at + 2]
        yield from ((step["step"], card["item"]) for card in own_and_next if not card["isInView"])


def steps_with(fault, steps):
    return [(step["step"], step[fault]) for step in steps if step[fault]]


def adrift(steps, size):
    """A label keeps to its dot's half of the dial, which is too small only in a dense deck."""
    most = 90 if size <= 20 else 135
    return [(step["step"], drift) for step in steps for drift in step["drifts"] if drift > most]


def lacking_angles(steps, rows, order):
    by_id = sorted(rows, key=lambda row: row[3], reverse=True)
    ahead = [before for before, step in pairwise(steps) if step["place"].startswith("The pass")]
    for step, card in zip(ahead, by_id, strict=True):
        for angle, labelled in zip(card, step["angles"]):
            if angle not in labelled:
                yield step["step"], f"the next card's {angle}"
    for step in (step for step in steps if step["place"].startswith("After sale")):
        before, after = ([r for r in rows if r[3] in order[step["picked"] - n :]] for n in (1, 0))
        for colour, labelled in enumerate(step["angles"]):
            for card in after:
                if (new := ends(card, after, colour)) != ends(card, before, colour):
                    yield from ((step["step"], f"the end {a}") for a in new if a not in labelled)


@SCREENS
@pytest.mark.parametrize(
    ("shape", "size", "seed", "chosen"),
    [
        ("uniform", 12, 4417, None),
        ("uniform", 12, 4417, 1889421799),
        ("uniform", 12, 1, None),
        ("uniform", 12, 1, 459273100),
        ("uniform", 12, 2, None),
        ("uniform", 20, 11, 49539131),
        ("all_lone", 16, 5, None),
        ("evenly_spaced", 12, 6, None),
        ("twins", 8, 3, None),
        ("uniform", 40, 7, None),
    ],
)
def test_the_lists_and_the_dials_of_cards(method, shape, size, seed, chosen, screen):
    rows = generated("cards", size, shape, seed)
    order, page = brute("cards", rows), method("cards", rows, screen, item=chosen)
    steps = page.evaluate(READ_STEPS)
    faults = {
        "heap": list(hidden_in_heaps(steps, order, chosen)),
        "pass": list(hidden_in_the_pass(steps)),
        "angles": list(lacking_angles(steps, rows, order)),
        "adrift": adrift(steps, size),
        **{fault: steps_with(fault, steps) for fault in FAULTS},
    }
    assert {kind: found for kind, found in faults.items() if found} == {}


# The room is a line lower, as it is when the output's name makes the reason wrap.
@pytest.mark.parametrize("screen", [{**ROOM, "height": 744}, PHONE], ids=["room", "phone"])
@pytest.mark.parametrize(("size", "seed"), [(10, 1), (10, 3), (10, 4417), (14, 2), (30, 5)])
def test_the_dials_of_a_wrong_pick_have_both_arcs_and_the_runner_up(visit, size, seed, screen):
    rows = generated("cards", size, seed=seed)
    order = brute("cards", rows)
    page = visit("cards", text_of(rows), against=swapped(order, 0, -1), viewport=screen)
    steps = page.evaluate(READ_STEPS)
    first, picks = steps[0], [row for row in rows if row[3] in (order[0], order[-1])]
    for colour in range(3):
        needed = {angle for card in picks for angle in (card[colour], *ends(card, rows, colour))}
        assert needed <= set(first["angles"][colour])
        assert named(first["words"], order) <= set(first["named"][colour])
    assert [(fault, found) for fault in FAULTS if (found := steps_with(fault, steps))] == []
    assert adrift(steps, size) == []


@pytest.mark.parametrize("seed", [5, 1, 2])
def test_a_sign_leads_to_an_order_that_the_words_cover(visit, seed):
    rows = generated("cards", 200, seed=seed)
    page = visit("cards", text_of(rows), viewport=ROOM)
    page.goto(f"{page.url}#step=3&item={brute('cards', rows)[150]}")
    page.wait_for_selector("#choice.made")
    if page.is_visible("#more"):
        page.click("#more")
    assert is_apart(*(page.locator(part).bounding_box() for part in ("#order ol", "footer")))


@pytest.mark.parametrize(
    ("shape", "size", "seed", "screen"),
    [("stack", 40, 1, ROOM), ("staggered_stack", 30, 1, ROOM), ("stack", 30, 2, PHONE)],
)
def test_the_list_of_the_sweep_shows_a_stick_with_its_neighbours(method, shape, size, seed, screen):
    steps = method("sticks", generated("sticks", size, shape, seed), screen).evaluate(READ_STEPS)
    hidden = []
    for step in (step for step in steps if step["place"].startswith("Sweep")):
        at = [entry["item"] for entry in step["line"]].index(numbers(step["words"])[0])
        around = step["line"][max(at - 1, 0) : at + 2]
        hidden += [(step["step"], entry["item"]) for entry in around if not entry["isInView"]]
    assert hidden == []


@pytest.mark.parametrize(
    ("shape", "seed", "screen"),
    [("short_random", 1, PHONE), ("long_random", 2, PHONE), ("dense_grid", 3, ROOM)],
)
def test_the_heap_of_sticks(method, shape, seed, screen):
    rows = generated("sticks", 40, shape, seed)
    steps = method("sticks", rows, screen, step=80).evaluate(READ_STEPS)
    assert list(hidden_in_heaps(steps, brute("sticks", rows))) == []


@pytest.mark.parametrize(("shape", "seed"), [("uniform", 3), ("evenly_spaced", 1), ("twins", 2)])
def test_a_tie_gives_the_whole_ids(method, shape, seed):
    rows = generated("cards", 12, shape, seed)
    order, steps = brute("cards", rows), method("cards", rows, ROOM).evaluate(READ_STEPS)
    ties = [step for step in steps if " tie at " in step["words"]]
    for step in ties:
        cards = numbers(re.sub(r"\d+ more", "", step["words"].partition(" tie at ")[0]))
        assert set(cards) <= set(order) and max(cards) == order[step["picked"] - 1]
        assert f"so card {max(cards)} is sold" in step["words"]
    assert ties


@pytest.mark.parametrize(
    ("shape", "seed"),
    [("short_random", 4417), ("stack", 1), ("long_random", 2), ("fan", 3), ("steep", 4)],
)
def test_no_label_lies_on_the_middle_of_another_stick(visit, shape, seed):
    page = visit("sticks", text_of(generated("sticks", 12, shape, seed)), viewport=PHONE)
    for view in "#rules-view", "#method-view":
        page.click(view)
        steps = page.evaluate(READ_STEPS)
        assert [(step["step"], step["covered"]) for step in steps if step["covered"]] == []


def test_a_tap_on_the_middle_of_a_stick_chooses_it(method):
    page = method("sticks", generated("sticks", 12, seed=4417), PHONE, step=12, has_touch=True)
    for label in range(1, 13):
        box = page.locator(f"#board [data-item='{label}']").bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert page.inner_text("#found").startswith(f"◆ Stick {label} ")
        page.keyboard.press("Escape")


@SCREENS
def test_a_fold_opens_until_the_step_changes(method, screen):
    page = method("cards", generated("cards", 12, seed=4417), screen, step=42)
    assert "first 16 entries are old" in page.inner_text("#reason")
    thrown = page.locator("#heap .thrown:visible")
    assert thrown.count() == 2
    page.click("#heap button:text-is('+15 old')")
    assert thrown.count() == 16
    assert page.inner_text("#counter") == "42 / 50" and page.inner_text("#found") == ""
    thrown.nth(5).click()
    assert thrown.count() == 16 and page.inner_text("#found").startswith("◆")
    page.click("#forward")
    page.click("#back")
    assert thrown.count() == 2


def is_apart(a, b):
    return a["y"] + a["height"] <= b["y"] + 0.5 or b["y"] + b["height"] <= a["y"] + 0.5


@SCREENS
@pytest.mark.parametrize(
    ("name", "shape", "step"),
    [
        ("cards", "uniform", 30),
        ("cards", "uniform", 110),
        ("prizes", "uniform", 5),
        ("sticks", "stack", 50),
        ("sticks", "stack", 130),
    ],
)
def test_the_buttons_of_a_pane_lead_to_both_ends_and_cover_nothing(
    method, name, shape, step, screen
):
    page = method(name, generated(name, 60, shape, 1), screen, step)
    pane, slack = page.locator("#stage .pane"), page.evaluate("remSize() / 3")
    for side, rest in (
        ("below", "scrollHeight - e.clientHeight - e.scrollTop"),
        ("above", "scrollTop"),
    ):
        button = page.get_by_role("button", name=f"Show more {side}")
        assert button.count() == 1 and is_apart(button.bounding_box(), pane.bounding_box())
        while (left := pane.evaluate(f"e => e.{rest}")) > slack:
            button.click()
            assert pane.evaluate(f"e => e.{rest}") < left
        page.wait_for_selector(f".more.{side}[aria-disabled=true]")


def test_the_button_under_a_picture_that_goes_on_leads_to_its_end(method):
    page = method("cards", generated("cards", 12), {"width": 390, "height": 600}, step=20)
    button = page.get_by_role("button", name="Show more of the picture")
    assert button.bounding_box()["y"] >= page.locator("footer").bounding_box()["y"]
    button.click()
    button.wait_for(state="hidden")
    assert is_apart(*(page.locator(part).bounding_box() for part in ("#stage", "#telling")))
