"""The pages, in a real browser."""

from collections import Counter
from itertools import pairwise

import pytest
from browser import IN_A_BROWSER, ROOM, example, generated, shown
from support import NAMES, ROOT, brute, rows_of, text_of

from pickorder import problems
from pickorder.problems.sticks.brute import blocks

pytestmark = IN_A_BROWSER


@pytest.mark.parametrize("name", NAMES)
def test_stepping_shows_the_right_order(visit, name):
    generators = problems.find(name).generators()
    smallest = problems.find(name).layout.count.allowed[0]
    for shape, size in zip(generators.shapes, [smallest, 5, 9, 16, 30]):
        rows = generators.rows(shape, size, 0)
        order, page = brute(name, rows), visit(name, text_of(rows))
        for pick in order:
            assert shown(page) == [pick] and str(pick) in page.inner_text("#reason")
            page.keyboard.press("ArrowRight")


def test_the_player(visit):
    page = visit("sticks", example("sticks"), reuse=False)
    page.clock.install()
    for action, pick in [
        (lambda: page.click("#forward"), 4),
        (lambda: page.click("#back"), 3),
        (lambda: page.locator("#slider").fill("3"), 1),
        (lambda: page.keyboard.press("ArrowLeft"), 2),
        (lambda: (page.click("#play"), page.clock.run_for(9000), page.click("#play")), 1),
        (lambda: page.clock.run_for(60_000), 1),
        (lambda: (page.click("#play"), page.clock.run_for(60_000)), 6),
    ]:
        action()
        assert shown(page) == [pick]
    assert page.inner_text("#play") == "Play"


def test_play_gives_more_words_more_time(visit):
    page = visit("prizes", example("prizes-lesson"), reuse=False)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.click("#method-view")
    page.click("#play")
    seen = Counter()
    while page.inner_text("#play") == "Pause":
        seen[page.inner_text("#words")] += 1
        page.clock.run_for(1000)
    seconds = [seen[words] for words in sorted(seen, key=lambda words: len(words.split()))]
    assert len(seconds) == 13 and seconds[-1] >= 2 * seconds[0]
    assert all(shorter <= longer + 1 for shorter, longer in pairwise(seconds))


def test_the_dials_and_the_ranking(visit):
    page = visit("cards", "3\n42 0 0 1\n90 0 0 2\n110 0 0 3\n")
    assert page.locator(".dial .value").all_text_contents() == ["68", "0", "0"]
    assert page.text_content(".dial.red .caption") == "42° to 110°"
    assert page.locator(".dial.red .arc").count() == 1 == page.locator(".dial .arc").count()
    assert page.locator("tr[data-item] td:last-child").all_text_contents() == ["68", "312", "340"]


def test_ties_and_earlier_winners_are_marked(visit):
    page = visit("prizes", example("prizes"))
    page.keyboard.press("End")
    assert (shown(page, "tr.tied"), shown(page, "tr.earlier")) == ([5], [1, 2, 4])


def test_pointing_at_a_stick_shows_all_that_block_it(visit):
    sticks, page = rows_of(example("sticks")), visit("sticks", example("sticks"))
    assert shown(page, "#board .free.stick") == [3, 4, 5]
    for label, stick in enumerate(sticks, 1):
        box = page.locator(f"#board [data-item='{label}']").first.bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        blockers = [at for at, other in enumerate(sticks, 1) if blocks(other, stick)]
        assert page.inner_text("#found").startswith(f"Stick {label} ")
        assert shown(page, "#board .blocker") == blockers


@pytest.mark.parametrize(
    ("name", "options", "output", "place", "wrong", "right"),
    [
        ("cards", [], "33 25 7", "Sale 3:", [7], 11),
        ("cards", [], "33 25 11 40 7 7", "Sale 5:", [], 7),
        ("prizes", [], "1 4 5 3", "Math:", [5], 2),
        ("prizes", [], "1 4 2 2", "Science:", [2], 3),
        ("cards", [], "33 25 33", "Sale 3:", [], 11),
        ("sticks", [], "3 3", "Move 2:", [], 4),
        ("sticks", [], "3 2", "Move 2:", [2], 4),
        ("sticks", ["--rules", "contest"], "5 4 6", "Move 3:", [6], 2),
        ("sticks", [], "3 4 2 1 5 6", "Move 1:", [], 3),
    ],
)
def test_against_opens_at_the_first_wrong_pick(visit, name, options, output, place, wrong, right):
    page = visit(name, example(name), *options, against=output)
    assert page.inner_text("#place") == place and page.is_visible("#against")
    assert (shown(page, "#stage [data-item].wrong"), shown(page)) == (wrong, [right])


def test_names_and_output_stay_text(visit):
    name, word = "<img src=x onerror=alert(1)> $data.txt", "</script><!--<b>$script"
    page = visit("cards", example("cards"), against=word, file=name)
    assert name in page.inner_text("#about") and word in page.inner_text("#against")
    assert page.locator("img, b").count() == 0


@pytest.mark.parametrize("name", NAMES)
def test_a_phone_in_the_dark(visit, name):
    page = visit(name, example(name), viewport={"width": 360, "height": 640}, color_scheme="dark")
    assert page.evaluate("stage.scrollWidth <= 360 && document.body.scrollWidth <= 360")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 23, 28)"


@pytest.mark.parametrize(("wish", "animation"), [("no-preference", "slide"), ("reduce", "none")])
def test_a_stick_slides_unless_motion_is_unwanted(visit, wish, animation):
    page = visit("sticks", example("sticks"), reduced_motion=wish)
    assert page.eval_on_selector(".ghost", "e => getComputedStyle(e).animationName") == animation


def test_a_class_of_200_is_whole(visit):
    rows = generated("prizes", 200, "shuffled_ids")
    assert shown(visit("prizes", text_of(rows)), "tr[data-item]") == list(range(1, 201))


def test_the_order_so_far_leads_to_its_steps_and_has_the_output_beside_it(visit):
    page = visit("cards", example("cards"), against="33 25 7 11 oops 7 8")
    assert page.locator("#order button").all_inner_texts() == ["33", "25", "11"]
    page.keyboard.press("End")
    assert page.locator("#order button").all_inner_texts() == ["33", "25", "11", "40", "7"]
    theirs = page.locator("#order .theirs").all_inner_texts()
    assert theirs == ["33", "25", "✗ 7", "✗ 11", "✗ oops", "✗ 7"]
    page.click("#order button:text-is('25')")
    assert page.inner_text("#place") == "Sale 2:" and shown(page) == [25]


def test_the_dials_name_each_card_of_a_shared_angle(visit):
    page = visit("cards", example("cards"), viewport=ROOM)
    labels = [set(line.split()) for line in page.locator(".green .id").all_text_contents()]
    assert labels == [{"#7", "#40"}, {"#33", "#25", "#11"}]


@pytest.fixture
def saved(cli, program, open_page, tmp_path, edge_cases_only):
    """The page of a program's failure."""

    def call(name, source, *options):
        assert cli("judge", name, program(source), "--save", tmp_path, *options).code == 1
        assert str(tmp_path) not in (tmp_path / f"{name}-1.html").read_text(encoding="utf-8")
        return open_page(tmp_path / f"{name}-1.html", viewport=ROOM)

    return call


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (
            "x = 1\nprint([][x], '<b>')",
            ["RE: runtime error", "IndexError", "line 2: print([][x], '<b>')"],
        ),
        ("open(__file__ + '.txt')", ["RE: runtime error", "FileNotFoundError"]),
        ("while True: pass", ["TLE: time limit exceeded", "more than", "an endless loop"]),
    ],
)
def test_a_saved_page_says_what_happened(saved, source, told):
    page = saved("prizes", source, "--time-limit", "0.3")
    report = page.inner_text("#report")
    assert all(words in report for words in [*told, "not the program's"]), report
    assert page.locator("#report b").count() == 0 and not page.is_visible("#against")


def test_a_saved_page_has_the_note_on_the_contest(saved):
    source = (ROOT / "tests/catalogue/sticks.py").read_text().replace("take(min(", "take(max(")
    page = saved("sticks", source)
    assert "right with --rules contest" in page.inner_text("#report")
    assert "legal, but" in page.inner_text("#against")
