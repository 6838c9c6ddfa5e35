"""What the page says of a chosen item, and the ways to choose one."""

import re

import pytest
from browser import IN_A_BROWSER, PHONE, ROOM, find, generated, numbers, shown
from support import brute, text_of
from test_pages_method import values_of

from pickorder.problems.sticks.brute import blocks

pytestmark = IN_A_BROWSER

# The words on an item at each of these steps: as they come, and with their lists opened.
TOLD = """(places) => places.map(([step, item]) => {
    history.replaceState(null, "", `#step=${step}&item=${item}`);
    dispatchEvent(new Event("hashchange"));
    const [found, whole] = ["found", "whole"].map((id) => document.getElementById(id));
    const short = found.textContent;
    if (whole?.checkVisibility()) whole.click();
    const row = [...document.querySelectorAll("tr.chosen td")].map((td) => Number(td.textContent));
    const told = {short, whole: found.textContent, row};
    dispatchEvent(new KeyboardEvent("keydown", {key: "Escape"}));
    return told;
})"""


def listed_after(words, text):
    """The numbers from these words to the end of the list, without the move that it names."""
    found = re.search(rf"{words}(.*?)(?:\.|, and goes)", text)
    return numbers(re.sub(r"in move \d+", "", found[1])) if found else []


@pytest.mark.parametrize(("size", "seed"), [(200, 5), (80, 1), (40, 2)])
def test_a_stick_names_the_one_that_freed_it_and_all_that_it_waited_for(visit, size, seed):
    rows = generated("sticks", size, "long_random", seed)
    order, page = brute("sticks", rows), visit("sticks", text_of(rows), viewport=ROOM)
    labels = range(size, 0, -4)
    places = [(step, label) for label in labels for step in (1, order.index(label) + 1)]
    for (step, label), told in zip(places, page.evaluate(TOLD, places)):
        blockers = [other for other in order if blocks(rows[other - 1], rows[label - 1])]
        words = "blocked by" if step == 1 else "had to wait for"
        assert listed_after(words, told["short"])[:1] == blockers[-1:]
        assert sorted(listed_after(words, told["whole"])) == sorted(blockers)
        freed = order.index(blockers[-1]) + 1 if blockers else 0
        assert (f"freed it in move {freed}" in told["short"]) == (step > 1 and freed > 0)
        ahead = order[freed : order.index(label)]
        assert listed_after("waits for smaller labels:", told["whole"]) == ahead
        assert ("waits for smaller labels" in told["short"]) == bool(ahead)


def test_a_stick_that_an_output_passed_over_did_not_wait_for_smaller_labels(visit):
    page = visit("sticks", "2\n0 0 1 0\n5 0 6 0\n", "--rules", "contest", against="2 1")
    find(page, 1)
    assert page.inner_text("#found").endswith("waits for the sticks that the output took first: 2.")


def test_the_longest_list_opens_beside_the_player_and_closes(visit):
    page = visit("sticks", text_of(generated("sticks", 1000, "stack")), viewport=PHONE)
    page.keyboard.press("End")
    find(page, shown(page)[0])
    short = page.inner_text("#found")
    page.get_by_role("button", name="Show all").click()
    assert len(set(numbers(page.inner_text("#found")))) == 1000
    page.get_by_role("button", name="Show more below").click()
    assert page.eval_on_selector("#found", "e => e.scrollTop > 0 && e.clientHeight < 200")
    page.get_by_role("button", name="Show fewer").click()
    assert page.inner_text("#found") == short


@pytest.mark.parametrize(
    ("shape", "size", "seed", "rules"),
    [
        ("uniform", 200, 5, "statement"),
        ("uniform", 30, 1, "contest"),
        ("twins", 120, 2, "statement"),
        ("lone_against_crowd", 70, 3, "statement"),
        ("lone_against_crowd", 70, 4, "contest"),
    ],
)
def test_a_card_has_its_uniqueness_at_any_earlier_sale(visit, shape, size, seed, rules):
    rows, contest = generated("cards", size, shape, seed), rules == "contest"
    order, page = brute("cards", rows, contest), visit("cards", text_of(rows), "--rules", rules)
    cards = order[size // 2], order[-2], order[-1]
    places = [(s, c) for c in cards for s in range(1, min(order.index(c) + 2, size), size // 12)]
    for (step, card), told in zip(places, page.evaluate(TOLD, places)):
        values = values_of(card, [row for row in rows if row[3] in order[step - 1 :]], contest)
        assert told["row"] == values
        assert told["short"].endswith("uniqueness now is {} + {} + {} = {}.".format(*values))


@pytest.mark.parametrize(("size", "seed"), [(200, 5), (61, 1), (3000, 2)])
def test_the_search_takes_the_names_on_the_dials_of_a_large_deck(visit, size, seed):
    page = visit("cards", text_of(generated("cards", size, seed=seed)), viewport=ROOM)
    for at in range(3):
        page.locator("#slider").fill(str(10 * at + 1))
        label = page.locator(".dial [data-label]").last
        name, card = label.text_content(), label.get_attribute("data-label")
        find(page, [name, name.replace("…", "..."), name.lstrip("…")][at])
        assert page.inner_text("#found").startswith(f"◆ Card {card} ")


def test_a_short_name_that_is_not_on_the_dials_has_to_fit_one_card(visit):
    rows = [(0, 0, 0, at) for at in range(70)]
    page = visit("cards", text_of([*rows, *((0, 0, 0, c) for c in (7000191, 5001191, 4000324))]))
    for typed, told in [
        ("…191", "That fits cards 7000191 and 5001191."),
        ("…555", "The input has no card ...555."),
        ("1191", "The input has no card 1191."),
        ("324", "◆ Card 4000324 "),
        ("5…191", "◆ Card 5001191 "),
    ]:
        find(page, typed)
        assert page.inner_text("#found").startswith(told)


@pytest.mark.parametrize("by", ["Enter", "Find"])
@pytest.mark.parametrize("typed", ["3", "no such stick"])
def test_after_a_search_the_keys_work_the_player(visit, typed, by):
    page = visit("sticks", text_of(generated("sticks", 12, "chain_up")))
    page.click("#search")
    page.keyboard.type(typed)
    assert page.input_value("#search") == typed
    page.press("#search", by) if by == "Enter" else page.click("button:text-is('Find')")
    step = numbers(page.inner_text("#counter"))[0]
    for key, move in ("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1):
        page.keyboard.press(key)
        assert page.inner_text("#place") == f"Move {step + move}:"
    for label in "Pause", "Play":
        page.keyboard.press("Space")
        assert page.inner_text("#play") == label
