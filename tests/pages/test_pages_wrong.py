"""The page of a wrong output opens on all that its reason speaks of."""

import re

import pytest
from browser import IN_A_BROWSER, PHONE, ROOM, find, generated, numbers, swapped
from support import brute, solved, text_of

pytestmark = IN_A_BROWSER

IS_IN_VIEW = """(element) => {
    const {top, bottom} = element.getBoundingClientRect();
    return top >= 0 && bottom <= document.querySelector("footer").getBoundingClientRect().top + 1;
}"""
# What is drawn at each step of the view that is open, without its figures.
DRAWN = """() => {
    const steps = [];
    dispatchEvent(new KeyboardEvent("keydown", {key: "Home"}));
    for (let more = true; more; dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}))) {
        more = byId("forward").getAttribute("aria-disabled") === "false";
        const parts = document.querySelectorAll("body :not(script, [hidden])");
        steps.push([...parts].map((part) => `${part.tagName}.${part.classList}`).join(" "));
        steps.push(document.body.innerText.replace(/\\d+/g, "0"));
    }
    return steps;
}"""


@pytest.mark.parametrize(
    ("seed", "screen"), [(5, ROOM), (5, PHONE), (1, PHONE), (2, ROOM), (4, PHONE)], ids=str
)
def test_the_stick_that_would_be_hit_has_its_label(visit, seed, screen):
    rows = generated("sticks", 200, "long_random", seed)
    output = swapped(brute("sticks", rows), 50, 190)
    page = visit("sticks", text_of(rows), against=output, viewport=screen)
    named = re.search(r"stick (\d+) would hit stick (\d+)", page.inner_text("#against")).groups()
    assert all(page.is_visible(f".tag[data-label='{label}']") for label in named)


@pytest.mark.parametrize(
    ("size", "seed", "turn"), [(10, 1, 0), (10, 2, 1), (10, 4417, 0), (200, 5, 50), (10**5, 1, 500)]
)
def test_a_phone_opens_on_both_picks_and_their_sums(visit, size, seed, turn):
    rows = generated("cards", size, seed=seed)
    order = solved("cards", rows).answer
    page = visit("cards", text_of(rows), against=swapped(order, turn, -1), viewport=PHONE)
    assert page.evaluate("scrollY") == 0
    for part in "#against", f"tr[data-item='{order[turn]}']", f"tr[data-item='{order[-1]}']":
        assert page.eval_on_selector(part, IS_IN_VIEW)
    page.click("#ranking .fold button")
    unfolded = page.locator("#ranking [data-item]:visible")
    assert unfolded.count() == min(size - turn, 11)
    unfolded.nth(4).click()
    assert unfolded.count() == min(size - turn, 11)


@pytest.mark.parametrize("screen", [ROOM, PHONE], ids=["room", "phone"])
def test_the_reason_starts_its_own_line(visit, screen):
    page = visit("cards", "2\n0 0 0 1\n0 0 0 2\n", against="1 2", viewport=screen)
    *picks, reason = filter(None, page.inner_text("#against > :first-child").splitlines())
    assert numbers(" ".join(picks)) == [1, 2] and reason.startswith("In ")


@pytest.mark.parametrize(
    ("name", "rows", "output"),
    [
        ("cards", "3\n0 0 0 5\n0 0 0 7\n90 0 0 {}\n", "{} 7 5"),
        ("cards", "4\n10 0 0 {}\n0 0 0 7\n20 0 0 5\n200 0 0 6\n", "7 {} 5 6"),
        ("prizes", "4\n{} 1 1 1 1\n5 9 1 1 1\n6 1 9 1 1\n7 1 1 9 1\n", "{} 6 7 5"),
    ],
    ids=["the wrong card", "the right card", "the wrong student"],
)
def test_an_id_of_0_is_drawn_like_any_other(visit, name, rows, output):
    def drawn(item):
        options = ["--extended"] if name == "prizes" else []
        page = visit(name, rows.format(item), *options, against=output.format(item))
        assert name == "prizes" or "wrong pick" in page.inner_text("#legend")
        steps = page.evaluate(DRAWN)
        find(page, item)
        steps += page.evaluate(DRAWN)
        page.click("#method-view")
        return steps + page.evaluate(DRAWN)

    assert drawn(0) == drawn(1)
