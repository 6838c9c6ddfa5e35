"""axe on both views: at each kind of step, in light and dark, and where lists scroll."""

import pytest
from browser import IN_A_BROWSER, PHONE, ROOM, example, generated
from support import NAMES, ROOT, brute, rows_of, text_of

AXE = ROOT / "node_modules/axe-core/axe.min.js"
pytestmark = [
    IN_A_BROWSER,
    pytest.mark.skipif(not AXE.exists(), reason="needs axe, which `make lint` installs"),
]

# Steps that draw the same kinds of things are checked once.
VIOLATIONS = """async () => {
    const [found, seen] = [new Set(), new Set()];
    for (let more = true; more; dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}))) {
        more = byId("forward").getAttribute("aria-disabled") === "false";
        const known = seen.size;
        for (const element of document.querySelectorAll("#stage *")) {
            seen.add(`${element.tagName} ${element.id} ${element.getAttribute("class")}`);
        }
        if (seen.size === known) continue;
        for (const {id, nodes} of (await axe.run({resultTypes: ["violations"]})).violations) {
            found.add(`${id}: ${nodes[0].html.slice(0, 120)}`);
        }
    }
    return [...found];
}"""


def violations(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(VIOLATIONS)


@pytest.mark.parametrize("view", ["rules", "method"])
@pytest.mark.parametrize(("screen", "scheme"), [(ROOM, "light"), (PHONE, "dark")], ids=str)
@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_with_a_wrong_pick_and_a_choice(visit, name, screen, scheme, view):
    text = example(f"{name}-lesson")
    first, *_, chosen, last = brute(name, rows_of(text))
    look = {"viewport": screen, "color_scheme": scheme}
    page = visit(name, text, "--item", chosen, against=f"{first} {last}", **look)
    page.click(f"#{view}-view")
    page.keyboard.press("Home")
    assert violations(page) == []


@pytest.mark.parametrize(
    ("name", "shape"), [("cards", "uniform"), ("prizes", "uniform"), ("sticks", "stack")]
)
def test_lists_that_scroll(visit, name, shape):
    page = visit(name, text_of(generated(name, 30, shape)), viewport=PHONE)
    page.click("#method-view")
    assert violations(page) == []


def test_a_list_of_blockers_that_is_open(visit):
    rows = generated("sticks", 150, "stack")
    page = visit("sticks", text_of(rows), "--item", brute("sticks", rows)[-1], viewport=PHONE)
    page.click("#whole")
    assert page.is_visible("#choice .signs") and violations(page) == []


def test_a_folded_ranking_and_the_button_under_it(visit):
    rows = generated("cards", 10)
    look = {"viewport": {"width": 390, "height": 664}, "color_scheme": "dark"}
    page = visit("cards", text_of(rows), against=str(brute("cards", rows)[-1]), **look)
    assert page.is_visible("tr.fold") and page.is_visible("#more") and violations(page) == []


def test_axe_sees_a_fault(visit):
    page = visit("prizes", example("prizes"))
    page.add_style_tag(content="h1 { color: #eee }")
    assert [found.split(":")[0] for found in violations(page)] == ["color-contrast"]
