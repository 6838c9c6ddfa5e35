"""The size of the pages' text, and that none of it is covered or cut off."""

import pytest
from browser import IN_A_BROWSER, PHONE, ROOM, example, find, generated
from support import NAMES, ROOT, brute, text_of

pytestmark = IN_A_BROWSER

FAULTS = (ROOT / "tests/pages/legibility.js").read_text()
SCREENS = pytest.mark.parametrize(("screen", "smallest"), [(ROOM, 18), (PHONE, 12)], ids=str)
CASES = [
    ("cards", "uniform", 10),
    ("cards", "wrap_around", 10),
    ("cards", "three_angles", 10),
    ("cards", "all_lone", 12),
    ("cards", "uniform", 60),
    ("prizes", "all_hundred", 10),
    ("prizes", "shuffled_ids", 60),
    ("sticks", "short_random", 10),
    ("sticks", "points", 10),
    ("sticks", "fan", 10),
    ("sticks", "stack", 12),
    ("sticks", "long_random", 30),
]


def wrong_from_the_third(order):
    return " ".join(map(str, [*order[:2], *order[:1:-1]]))


@SCREENS
@pytest.mark.parametrize(("name", "shape", "size"), CASES)
def test_every_step_of_both_views(visit, name, shape, size, screen, smallest):
    rows = generated(name, size, shape)
    order = brute(name, rows)
    page = visit(name, text_of(rows), against=wrong_from_the_third(order), viewport=screen)
    assert page.evaluate(FAULTS, smallest) == []
    find(page, order[-2])
    assert page.evaluate(FAULTS, smallest) == []
    page.click("#method-view")
    assert page.evaluate(FAULTS, smallest) == []


@pytest.mark.parametrize("size", [(390, 664), (819, 614), (683, 512), (1366, 650)], ids=str)
@pytest.mark.parametrize("name", NAMES)
def test_a_low_or_zoomed_screen_keeps_the_reason_and_the_wrong_pick_in_view(visit, name, size):
    rows = generated(name, 10)
    output = wrong_from_the_third(brute(name, rows))
    page = visit(name, text_of(rows), against=output, viewport=dict(zip(ROOM, size)))
    wrong, footer = (page.locator(e).bounding_box() for e in ("tr.wrong, .tag.wrong", "footer"))
    assert (
        0 <= wrong["y"] <= (footer or page.locator("nav").bounding_box())["y"] - wrong["height"] + 1
    )
    assert page.evaluate(FAULTS, 12) == []


def test_the_dials_label_what_has_room_and_tell_long_ids_apart(visit):
    cluster = [(100 + at, 0, 0, 1_000_001 + 1000 * at) for at in range(9)]
    page = visit("cards", text_of([*cluster, (280, 0, 0, 5)]), viewport=ROOM)
    assert {"280°", "#5", "107°", "…8001"} <= set(page.locator(".red text").all_text_contents())


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("td { font-size: 11px }", "is 11 px"),
        (".dial text { font-size: 70px }", "covers"),
        (".dial text { translate: 300px }", "leaves the picture"),
        ("#words { height: 9px; overflow: auto }", "is cut off"),
    ],
)
def test_the_check_sees_each_kind_of_fault(visit, style, fault):
    page = visit("cards", example("cards"), viewport=ROOM)
    page.add_style_tag(content=style)
    assert any(fault in found for found in page.evaluate(FAULTS, 18))


@SCREENS
@pytest.mark.parametrize("shape", ["points", "stack", "fan", "near_misses", "verticals"])
def test_each_of_ten_sticks_has_its_label(visit, shape, screen, smallest):
    page = visit("sticks", text_of(generated("sticks", 10, shape)), viewport=screen)
    for view in "#rules-view", "#method-view":
        page.click(view)
        assert page.locator(".tag").count() == 10


@pytest.mark.parametrize("name", NAMES)
def test_zoom_enlarges_the_text_and_the_figures_are_the_larger(visit, name):
    def sizes(zoom):
        """On the screen. Zoom gives a page fewer pixels, and makes each of them larger."""
        screen = {side: round(length / zoom) for side, length in ROOM.items()}
        page = visit(name, example(name), viewport=screen, device_scale_factor=zoom)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        size = "e => parseFloat(getComputedStyle(e).fontSize)"
        return [zoom * page.eval_on_selector(e, size) for e in ("#about", "tbody td, .tag text")]

    words, figures = sizes(1)
    assert figures > words
    assert sizes(1.5)[0] == pytest.approx(1.5 * words) and sizes(2)[0] == pytest.approx(2 * words)
