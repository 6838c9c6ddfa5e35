"""What the page says of a chosen item, and the ways to choose one."""

import re

import pytest
from browser import IN_A_BROWSER, PHONE, ROOM, find, generated, numbers, shown, swapped
from card_figures import values_of
from support import brute, text_of

from pickorder.problems.sticks.brute import blocks

pytestmark = IN_A_BROWSER

# The words on an item at each of these steps: as they come, and with their lists opened.
TOLD = """(places) => places.map(([step, item]) => {
    history.replaceState(null, "", `#step=${step}&item=${item}`);
    dispatchEvent(new Event("hashchange"));
    const [found, whole] = ["found", "whole"].map((id) => document.getElementById(id));
    const short = found.textContent;
    if (whole.checkVisibility()) whole.click();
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
        waiting = f"{'waits' if step == 1 else 'waited'} for smaller labels:"
        assert listed_after(waiting, told["whole"]) == ahead
        assert (waiting in told["short"]) == bool(ahead)
        assert ("which will free it" in told["short"]) == (step == 1 and len(blockers) > 1)


@pytest.mark.parametrize("seed", [5, 1, 2])
def test_the_words_on_a_stick_take_four_lines_of_a_phone_with_their_buttons(visit, seed):
    rows = generated("sticks", 200, "long_random", seed)
    page = visit(
        "sticks", text_of(rows), against=swapped(brute("sticks", rows), 50, 190), viewport=PHONE
    )
    find(page, 196)
    assert page.locator("#choice").bounding_box()["height"] < 5 * page.evaluate("1.3 * remSize()")


def test_a_stick_that_an_output_passed_over_did_not_wait_for_smaller_labels(visit):
    page = visit("sticks", "2\n0 0 1 0\n5 0 6 0\n", "--rules", "contest", against="2 1")
    find(page, 1)
    assert page.inner_text("#found").endswith(
        "waited for the sticks that the output took first: 2."
    )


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
    rows = generated("cards", size, seed=seed)
    page = visit("cards", text_of(rows), viewport=ROOM)
    for at in range(3):
        page.locator("#slider").fill(str(10 * at + 1))
        label = page.locator(".dial [data-label]").last
        name, card = label.text_content(), label.get_attribute("data-label")
        find(page, [name, name.replace("…", "..."), name.lstrip("…")][at])
        assert page.inner_text("#found").startswith(f"◆ Card {card} ")
    for digits, (*_, card) in enumerate(rows[:4], 4):
        find(page, str(card)[-digits:])
        assert str(card) in page.inner_text("#found")


def test_a_short_name_that_is_not_on_the_dials_has_to_fit_one_card(visit):
    rows = [(0, 0, 0, at) for at in range(70)]
    page = visit("cards", text_of([*rows, *((0, 0, 0, c) for c in (7000191, 5001191, 4000324))]))
    for typed, told in [
        ("…191", "That fits cards 7000191 and 5001191."),
        ("…555", "The input has no card ...555."),
        ("1191", "◆ Card 5001191 "),
        ("2191", "The input has no card 2191."),
        ("324", "◆ Card 4000324 "),
        ("5…191", "◆ Card 5001191 "),
    ]:
        find(page, typed)
        assert page.inner_text("#found").startswith(told)


@pytest.mark.parametrize("by", ["Enter", "Find"])
def test_after_a_search_that_finds_its_item_the_keys_work_the_player(visit, by):
    page = visit("sticks", text_of(generated("sticks", 12, "chain_up")))
    page.click("#search")
    page.keyboard.type("3")
    page.press("#search", by) if by == "Enter" else page.click("button:text-is('Find')")
    step = numbers(page.inner_text("#counter"))[0]
    for key, move in ("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1):
        page.keyboard.press(key)
        assert page.inner_text("#place") == f"Move {step + move}:"
    for label in "Pause", "Play":
        page.keyboard.press("Space")
        assert page.inner_text("#play") == label


@pytest.mark.parametrize("by", ["Enter", "Find"])
@pytest.mark.parametrize("typed", ["191", "555", "who"])
def test_after_a_refused_search_the_keys_edit_it(visit, typed, by):
    page = visit("cards", text_of([(0, 0, 0, card) for card in (7000191, 5001191, 4000324)]))
    page.click("#forward")
    page.fill("#search", typed)
    page.press("#search", by) if by == "Enter" else page.click("button:text-is('Find')")
    for key in "Home", "a", "ArrowRight", "b", "End", "ArrowLeft", "c", "ArrowUp", "ArrowDown":
        page.keyboard.press(key)
    assert page.input_value("#search") == "a{}b{}c{}".format(*typed)
    assert page.inner_text("#place") == "Sale 2:" and "◆" not in page.inner_text("#found")
