"""Whatever a step's words name has its label in sight, in the same form."""

import re

import pytest
from browser import IN_A_BROWSER, PHONE, ROOM, generated
from support import NAMES, ROOT, text_of

from pickorder import problems

pytestmark = IN_A_BROWSER

READ_LABELS = (ROOT / "tests/pages/labels.js").read_text()
COLOURS = "red", "green", "blue"
ITEM = r"(?:\d*…)?\d+"
NAMING = rf"(?i:card|stick|student)(?: {ITEM}|s (?:{ITEM}, )*{ITEM} and {ITEM}(?: more)?)"
OTHERS = r"(?:(?:red|green)(?: \d+°)?(?:, | and ))*"  # colours, ahead of one in a list
SHAPES = [(name, shape) for name in NAMES for shape in problems.find(name).generators().shapes]


def items_in(text):
    return set(re.findall(ITEM, re.sub(r"\d+ more", "", text)))


def shortened(words, names):
    """A tie gives whole IDs, whose labels are their ends."""

    def name_of(whole):
        fitting = (name for name in names if re.fullmatch(name.replace("…", r"\d+"), whole[0]))
        return next(fitting, whole[0])

    return re.sub(r"\d{6,}", name_of, words) if " tie at " in words else words


def named(words):
    return items_in(" ".join(re.findall(rf"{NAMING}|\d+(?=\s→)|(?<=→\s)\d+", words)))


def lacking_on_dials(words, dials, captions, needed):
    """`needed` has each dial's angles of the next card and of the arcs' ends."""
    for colour, dial, caption, first in zip(COLOURS, dials, captions, needed):
        here = items_in(" ".join(name for names in dial.values() for name in names))
        angles = re.findall(rf"{colour} (\d+°)", words) + re.findall(r"\d+°", caption)
        yield from (f"{colour} {angle}" for angle in angles if angle not in dial)
        owners = re.findall(
            rf"({NAMING}) (?:in|is alone on|alone on|shares) {OTHERS}{colour}", words
        )
        yield from (f"{card} in {colour}" for card in items_in(" ".join(owners)) - here)
        further = {angle: names for angle, names in dial.items() if angle not in angles + first}
        if any(not items_in(" ".join(names)) & named(words) for names in further.values()):
            yield from (f"{card}, ahead of others in {colour}" for card in named(words) - here)


def faults(page):
    found, count = [], 0
    for at, step in enumerate(page.evaluate(READ_LABELS), 1):
        on_dials = [name for dial in step["dials"] for names in dial.values() for name in names]
        labels = items_in(" ".join(step["tags"] + on_dials))
        words = shortened(step["words"], labels)
        lacking = [*named(words) - labels]
        lacking += lacking_on_dials(words, step["dials"], step["captions"], step["needed"])
        found += [f"step {at} lacks {what}" for what in lacking]
        count += len(named(words))
    assert count >= 8
    return found


@pytest.mark.parametrize("screen", [ROOM, PHONE], ids=["room", "phone"])
@pytest.mark.parametrize(("name", "shape"), SHAPES)
def test_every_shape_at_12_rows(visit, name, shape, screen):
    page = visit(name, text_of(generated(name, 12, shape, seed=3)), viewport=screen)
    page.click("#method-view")
    assert faults(page) == []


@pytest.mark.parametrize("name", NAMES)
def test_the_check_sees_a_label_that_is_out_of_sight(visit, name):
    page = visit(name, text_of(generated(name, 12)), viewport=ROOM)
    page.add_style_tag(content=".tag, .label, .seats .pick b { translate: 0 -900px }")
    page.click("#method-view")
    assert faults(page)
