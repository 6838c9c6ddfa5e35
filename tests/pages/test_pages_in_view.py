"""What decides a step of the method is in view, and what is not in view can be reached."""

import re
from itertools import groupby, pairwise

import pytest
from browser import IN_A_BROWSER, PHONE, ROOM, generated, numbers
from support import ROOT, brute, text_of

pytestmark = IN_A_BROWSER

READ_STEPS = (ROOT / "tests/pages/in_view.js").read_text()
SCREENS = pytest.mark.parametrize("screen", [ROOM, PHONE], ids=["room", "phone"])
ITEM = r"\d*…?\d+"


@pytest.fixture
def method(visit):
    def call(name, rows, screen, step=1, **look):
        page = visit(name, text_of(rows), viewport=screen, **look)
        page.goto(f"{page.url}#view=method&step={step}")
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


def hidden_in_heaps(steps, order):
    for step in (step for step in steps if step["heap"]):
        heap = step["heap"]
        live = [entry for entry in heap + step["waiting"] if not entry["isOld"]]
        is_picking = step["place"].startswith(("Sale", "Move"))
        assert live[0]["item"] == order[step["picked"] - is_picking]
        spoken_of = named(step["words"], order)
        needed = [heap[0], live[0], *(entry for entry in live if entry["item"] in spoken_of)]
        yield from ((step["step"], entry["item"]) for entry in needed if not entry["isInView"])
        unfolded = groupby(heap, lambda entry: entry["isOld"] and not entry["isFolded"])
        if any(is_old and len(list(run)) > 4 for is_old, run in unfolded):
            yield step["step"], "a long run of old entries"


def ends(card, rows, colour):
    """The nearest angles of other cards, backward and forward, by the statement."""
    others = [row[colour] for row in rows if row is not card]
    before = min(others, key=lambda angle: (card[colour] - angle) % 360)
    return before, min(others, key=lambda angle: (angle - card[colour]) % 360)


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
    ("shape", "size", "seed"),
    [
        ("uniform", 12, 4417),
        ("uniform", 12, 1),
        ("uniform", 12, 2),
        ("all_lone", 16, 5),
        ("evenly_spaced", 12, 6),
        ("uniform", 40, 7),
    ],
)
def test_the_heap_and_the_dials_of_cards(method, shape, size, seed, screen):
    rows = generated("cards", size, shape, seed)
    order, steps = brute("cards", rows), method("cards", rows, screen).evaluate(READ_STEPS)
    faults = {
        "heap": list(hidden_in_heaps(steps, order)),
        "angles": list(lacking_angles(steps, rows, order)),
        "strays": [(step["step"], step["strays"]) for step in steps if step["strays"]],
    }
    assert faults == {"heap": [], "angles": [], "strays": []}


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
def test_a_fold_opens(method, screen):
    page = method("cards", generated("cards", 12, seed=4417), screen, step=42)
    assert "first 16 entries are old" in page.inner_text("#reason")
    assert page.locator("#heap .thrown:visible").count() == 2
    page.click("#heap button:text-is('+15 old')")
    assert page.locator("#heap .thrown:visible").count() == 16
    assert page.inner_text("#counter") == "42 / 50" and page.inner_text("#found") == ""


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
