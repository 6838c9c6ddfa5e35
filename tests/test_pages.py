"""The pages, in a real browser."""

import pytest
from browser import CHROMIUM, chromium
from support import EXAMPLES, NAMES, brute, rows_of, solved, text_of

from pickorder import problems
from pickorder.problems.sticks.brute import blocks

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH"),
    pytest.mark.slow,
    pytest.mark.xdist_group("pages"),  # so that the browser starts once
]

PICK = "#stage [data-item].pick"
STEP_THROUGH = """([selector, count]) => Array.from({length: count}, () => {
    const pick = Number(document.querySelector(selector).dataset.item);
    dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
    return pick;
})"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser, cli, tmp_path):
    """Open a new page. The test then fails on any console message, error or request."""
    trouble, pages = [], []

    def call(name, text, *options, against=None, file="input.txt", **look):
        (tmp_path / file).write_text(text)
        target = tmp_path / "page.html"
        options += () if against is None else ("--against", "-")
        words = ["explain", name, tmp_path / file, "--html", target, *options]
        assert cli(*words, stdin=against or "").code == 0
        assert target.stat().st_size < 5_000_000
        page = browser.new_page(**look)
        pages.append(page)
        page.on("console", trouble.append)
        page.on("pageerror", trouble.append)
        page.on(
            "request", lambda request: request.url == target.as_uri() or trouble.append(request)
        )
        page.goto(target.as_uri())
        return page

    yield call
    for page in pages:
        page.close()
    assert not trouble


def example(name):
    return (EXAMPLES / f"{name}.txt").read_text()


def shown(page, selector=PICK):
    return [int(element.get_attribute("data-item")) for element in page.locator(selector).all()]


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
    page = visit("sticks", example("sticks"))
    page.clock.install()
    for action, pick in [
        (lambda: page.click("#forward"), 4),
        (lambda: page.click("#back"), 3),
        (lambda: page.locator("#slider").fill("3"), 1),
        (lambda: page.keyboard.press("ArrowLeft"), 2),
        (lambda: (page.click("#play"), page.clock.run_for(2300), page.click("#play")), 1),
        (lambda: page.clock.run_for(9000), 1),
        (lambda: (page.click("#play"), page.clock.run_for(9000)), 6),
    ]:
        action()
        assert shown(page) == [pick]
    assert page.inner_text("#play") == "Play"


def test_the_dials_and_the_ranking(visit):
    page = visit("cards", "3\n42 0 0 1\n90 0 0 2\n110 0 0 3\n")
    assert page.locator(".dial .value").all_text_contents() == ["68", "0", "0"]
    assert page.text_content(".dial.red .caption") == "42° to 110°"
    assert page.locator(".dial.red .arc").count() == 1 == page.locator(".arc").count()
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
        assert page.inner_text("#pointed").startswith(f"Stick {label} ")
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


def largest(name, shape):
    problem = problems.find(name)
    rows = problem.generators().rows(shape, problem.layout.count.allowed[-1], 0)
    return text_of(rows), solved(name, rows).answer


def test_the_largest_deck(visit):
    text, order = largest("cards", "survivors")
    page = visit("cards", text)
    assert page.inner_text("#place") == "Sales 1 to 98923:" and "98923" in page.inner_text(
        "#left-out"
    )
    assert page.evaluate(STEP_THROUGH, [PICK, 1078]) == [order[0], *order[-1077:]]
    page = visit("cards", text, against=" ".join(map(str, [*order[:500], order[-1]])))
    assert page.inner_text("#place") == "Sale 501:"
    assert (shown(page), shown(page, "tr.wrong")) == ([order[500]], [order[-1]])


def test_the_largest_class(visit):
    text, order = largest("prizes", "shuffled_ids")
    page = visit("prizes", text)
    assert page.evaluate(STEP_THROUGH, [PICK, 4]) == order
    assert f"other {200_000 - len(shown(page, 'tr[data-item]'))} " in page.inner_text("#left-out")


def test_the_largest_table(visit):
    text, order = largest("sticks", "long_random")
    page = visit("sticks", text)
    assert page.locator("#board .stick:is(.free, .blocked)").count() == 5000
    assert page.evaluate(STEP_THROUGH, [PICK, 5]) == order[:5]
    page.keyboard.press("End")
    assert shown(page) == order[-1:]
