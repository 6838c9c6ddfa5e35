"""The search, the address and the keyboard."""

import pytest
from browser import IN_A_BROWSER, example, find, generated, numbers, shown
from support import NAMES, brute, rows_of, solved, text_of

from pickorder import problems
from pickorder.problems.sticks.brute import blocks

pytestmark = IN_A_BROWSER

STEP_THROUGH = """(count) => Array.from({length: count}, () => {
    dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
    return Number(document.querySelector("#stage [data-item].pick").dataset.item);
})"""


def largest(name, shape):
    rows = generated(name, problems.find(name).layout.count.allowed[-1], shape)
    return rows, solved(name, rows).answer


def focus(page):
    return page.evaluate("document.activeElement.id || document.activeElement.textContent")


def test_the_largest_deck(visit):
    rows, order = largest("cards", "survivors")
    output = " ".join(map(str, [*order[:500], *order[:499:-1]]))
    page = visit("cards", text_of(rows), against=output)
    assert page.inner_text("#place") == "Sale 501:"
    assert (shown(page), shown(page, "tr.wrong")) == ([order[500]], [order[-1]])
    assert page.evaluate(STEP_THROUGH, 2) == order[501:503]
    page.keyboard.press("Home")
    staying = sum(order[98_922] < card < order[0] for card in order[-1077:])
    assert page.inner_text("#place") == "Sales 1 to 98923:" and staying > 1
    assert f"; {staying} other cards stay" in page.inner_text("#reason")
    assert page.evaluate(STEP_THROUGH, 3) == order[-1077:-1074]
    angles = {card: angles for *angles, card in rows}
    for turn in 0, 54_321, 98_922, 98_923, 99_999:
        find(page, card := order[turn])
        assert page.inner_text("#place") == f"Sale {turn + 1}:" and shown(page) == [card]
        assert "red {}°, green {}°, blue {}°".format(*angles[card]) in page.inner_text("#found")
        assert str(card) in page.inner_text("#reason")
        assert page.locator("#order .theirs").last.inner_text().endswith(output.split()[turn])


@pytest.mark.parametrize("shape", ["twins", "lone_against_crowd", "uniform"])
def test_the_dials_of_the_opening_run(visit, shape):
    rows = generated("cards", 1300, shape)
    order, page = solved("cards", rows).answer, visit("cards", text_of(rows))
    for turn in 0, 30, 219, 221, 600, 1280:
        find(page, order[turn])
        unsold = set(order[turn:])
        for at, colour in enumerate(["red", "green", "blue"]):
            angles = [row[at] for row in rows if row[3] in unsold]
            assert page.locator(f".{colour} :is(.tick, .card)").count() == len(set(angles))
            own = next(row[at] for row in rows if row[3] == order[turn])
            is_shared = page.text_content(f".{colour} .caption") == "shared angle"
            assert is_shared == (angles.count(own) > 1)


def test_the_largest_class(visit):
    rows, order = largest("prizes", "shuffled_ids")
    page = visit("prizes", text_of(rows))
    assert shown(page) + page.evaluate(STEP_THROUGH, 3) == order
    for number, *scores in rows[0], rows[-1]:
        find(page, number)
        found = page.inner_text("#found")
        assert f"Student {number} wins no prize. Korean: {scores[0]}, " in found
        assert shown(page, "tr.chosen") == [number] and f"Science: {scores[3]}, " in found
    find(page, order[2])
    assert page.inner_text("#place") == "Math:"


def test_the_largest_table(visit):
    rows, order = largest("sticks", "long_random")
    page = visit("sticks", text_of(rows))
    assert page.locator("#board .stick:is(.free, .blocked)").count() == 5000
    for label in 100, order[-1]:
        find(page, label)
        assert page.inner_text("#place") == f"Move {order.index(label) + 1}:"
        assert shown(page) == [label] and page.is_visible(f".tag[data-label='{label}']")


def test_why_a_student_never_won(visit):
    page = visit("prizes", example("prizes"), "--item", 5)
    assert page.inner_text("#found") == (
        "◆ Student 5 wins no prize. Korean: 90, tied, but 1 is the smaller number. "
        "English: 20, below 100. Math: 80, tied, but 2 is the smaller number. "
        "Science: 60, tied, but 3 is the smaller number."
    )


@pytest.mark.parametrize(
    ("name", "shape", "limit"),
    [
        ("cards", "identical", "MOST_FINDABLE"),
        ("prizes", "uniform", "MOST_FINDABLE"),
        ("sticks", "chain_shuffled", "MOST_REPLAYED"),
    ],
)
def test_past_what_a_page_holds_it_has_the_item_and_the_wrong_pick(
    visit, monkeypatch, name, shape, limit
):
    monkeypatch.setattr(f"pickorder.problems.{name}.reasons.{limit}", 20)
    rows = generated(name, 300, shape)
    order = solved(name, rows).answer
    item, turn = (250, 1) if name == "prizes" else (order[200], 100)
    output = " ".join(map(str, [*order[:turn], item]))
    page = visit(name, text_of(rows), "--item", item, against=output)
    assert shown(page, "#stage [data-item].chosen") == [item]
    page.click("#against button")
    assert (shown(page), shown(page, "#stage [data-item].wrong")) == ([order[turn]], [item])
    assert page.locator("#order .theirs").last.inner_text() == f"✗ {item}"
    find(page, 999_999)
    assert ("The input has no" if name == "sticks" else "holds a part") in page.inner_text("#found")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        *((typed, "goes in sale 2") for typed in [" 25 ", "#25", "Card 25", "025", "\uff12\uff15"]),
        ("26", "The input has no card 26."),
        ("1,000", "The input has no card 1,000."),
        *(
            (typed, "Type a card's number")
            for typed in ["", "<b>", "-25", "2.5", "25 7", "sale 25"]
        ),
    ],
)
def test_what_people_type(visit, typed, told):
    page = visit("cards", example("cards"))
    find(page, typed)
    page.evaluate("dispatchEvent(new Event('resize'))")
    assert told in page.inner_text("#found") and focus(page) == "search"


def test_the_search_takes_a_short_name_unless_a_card_has_that_id(visit):
    page = visit("cards", "3\n0 0 0 7000191\n9 9 9 5000324\n50 50 50 324\n")
    page.click("#method-view")
    for typed, card in [
        ("…191", 7000191),
        ("324", 324),
        ("card 191", 7000191),
        ("...0324", 5000324),
    ]:
        find(page, typed)
        assert page.inner_text("#found").startswith(f"◆ Card {card} ")


def test_a_low_screen_says_that_the_picture_goes_on(visit):
    page = visit("cards", example("cards-lesson"), viewport={"width": 390, "height": 600})
    page.click("#method-view")
    assert page.is_visible("#more")
    page.mouse.wheel(0, 900)
    page.wait_for_selector("#more", state="hidden")


@pytest.mark.parametrize("name", NAMES)
def test_the_address_returns_to_the_view_the_step_and_the_item(visit, name):
    def state():
        return [page.inner_text(part) for part in ("#counter", "#words", "#found", "#order")]

    order = brute(name, rows_of(example(name)))
    page = visit(name, example(name), "--item", order[1])
    assert shown(page) == [order[1]]
    for view in "#rules-view", "#method-view":
        page.click(view)
        find(page, order[3])
        assert str(order[3]) in page.inner_text("#reason")
        page.click("#back")
        before, link = state(), page.url
        page.reload()
        assert state() == before
        page.goto(link.split("#")[0] + "#step=999&item=999&view=x")
        page.wait_for_function("!byId('choice').classList.contains('made')")
        assert shown(page) == order[:1]
        page.goto(link)
        page.wait_for_selector("#choice.made")
        assert state() == before


def test_back_and_a_reload_keep_the_step_of_each_view(visit):
    def reaches(view, step):
        page.wait_for_selector(f"#{view}-view[aria-pressed=true]")
        return page.inner_text("#counter").startswith(f"{step} /")

    page = visit("sticks", example("sticks"))
    page.evaluate(STEP_THROUGH, 2)
    page.click("#method-view")
    page.click("#method-view")  # no change, so nothing to go back from
    page.locator("#slider").fill("8")
    page.reload()
    assert reaches("method", 9)
    page.go_back()
    assert reaches("rules", 3)
    page.go_forward()
    assert reaches("method", 9)
    page.go_back()
    assert reaches("rules", 3)
    page.reload()
    page.click("#method-view")
    assert reaches("method", 9)
    page.reload()
    page.click("#rules-view")
    assert reaches("rules", 3)


def test_back_from_the_wrong_pick_and_after_a_held_key(visit):
    page = visit("sticks", text_of(generated("sticks", 30, "stack")), against="99")
    page.click("#method-view")
    page.evaluate("for (let at = 0; at < 70; at++) byId('forward').click()")
    page.click("#against button")
    assert page.inner_text("#place") == "Move 1:"
    page.go_back()
    page.wait_for_selector("#method-view[aria-pressed=true]")
    assert page.inner_text("#counter").startswith("71 /")


def test_a_held_key_leaves_the_right_address(visit):
    page = visit("sticks", text_of(generated("sticks", 300, "chain_up")))
    page.evaluate(STEP_THROUGH, 250)
    page.wait_for_url("**#step=251")


def test_the_keyboard_alone(visit):
    def tab_to(name):
        for _ in range(20):
            page.keyboard.press("Tab")
            if focus(page) == name:
                return
        pytest.fail(f"Tab does not reach {name}")

    sticks, page = rows_of(example("sticks")), visit("sticks", example("sticks"), against="3 2")
    page.keyboard.press("Home")
    tab_to("stage")
    for label, stick in enumerate(sticks, 1):
        page.keyboard.press("ArrowDown")
        blockers = [at for at, other in enumerate(sticks, 1) if blocks(other, stick)]
        told = page.get_by_role("status").inner_text().partition(", and goes")[0]
        assert told.startswith(f"◆ Stick {label} is {'blocked by' if blockers else 'free'}")
        assert sorted(numbers(told)[1:]) == blockers
        assert shown(page, "#board .blocker") == blockers
    for control, key, place, then in [
        ("go", "Enter", "Move 6:", "go"),
        ("clear", "Enter", "Move 6:", "stage"),
        ("6", "ArrowLeft", "Move 5:", "5"),
        ("Show", "Space", "Move 2:", "Show"),
        ("4", "Enter", "Move 2:", "4"),
        ("back", "Enter", "Move 1:", "back"),
        ("method-view", "Enter", "The plain way:", "method-view"),
        ("forward", "End", "The work saved:", "forward"),
        ("6", "Home", "The plain way:", "forward"),
    ]:
        tab_to(control)
        page.keyboard.press(key)
        assert (page.inner_text("#place"), focus(page)) == (place, then)
    tab_to("search")
    page.keyboard.type("2")
    for key in "ArrowLeft", "Home", "Space", "Enter":  # these edit, and do not move the player
        assert page.inner_text("#place") == "The plain way:"
        page.keyboard.press(key)
    assert page.inner_text("#place") == "Move 3:"
    assert page.inner_text("#found").endswith("3. It had to wait for 4, which freed it in move 2.")
    page.keyboard.press("ArrowLeft")
    assert page.inner_text("#place") == "After move 2:"


@pytest.mark.parametrize(("name", "shape"), [("cards", "uniform"), ("sticks", "stack")])
def test_a_list_that_scrolls_says_so_and_hands_the_focus_back(visit, name, shape):
    page = visit(name, text_of(generated(name, 60, shape)))
    page.goto(page.url + "#view=method&step=65")
    page.wait_for_selector(".pane + .signs")
    page.focus("#stage")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.matches('#stage *')")
    page.keyboard.press("ArrowRight")
    assert focus(page) == "stage"


@pytest.mark.parametrize(("name", "item"), [("cards", 40), ("prizes", 3)])
def test_a_click_on_a_row_chooses_it_and_stays_at_the_step(visit, name, item):
    page = visit(name, example(name))
    page.click(f"tr[data-item='{item}']")
    assert page.url.endswith(f"#step=1&item={item}") and focus(page) == "stage"
