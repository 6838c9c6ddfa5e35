import json
import re
from pathlib import Path

import pytest
from support import EXAMPLES, NAMES, SHAPES, brute, solved, text_of

from pickorder import problems
from pickorder.problems.cards.brute import uniqueness
from pickorder.problems.sticks.brute import blocks


def cases(name):
    generators = problems.find(name).generators()
    return [
        generators.rows(shape, n, 0)
        for problem, shape in SHAPES
        if problem == name
        for n in (4, 14)
    ]


def facts(story, first=0):
    return [step.facts() for step in story.steps(range(first, len(story.answer)))]


def test_the_statements_figures_can_be_found(cli):
    first_sale = cli(
        "explain", "cards", "--steps", "1", stdin="3\n42 0 0 1\n90 0 0 2\n110 0 0 3\n"
    ).out
    for text in ("90 between 42 and 110: 68", "card 3: 312 + 0 + 0", "card 1: 340 + 0 + 0"):
        assert text in first_sale


@pytest.mark.parametrize("contest", [False, True])
def test_sales_against_the_brute_force(contest):
    for deck in cases("cards"):
        steps = facts(solved("cards", deck, contest))
        assert [step["pick"] for step in steps] == brute("cards", deck, contest)
        for step in steps[:-1]:
            ranked = sorted((uniqueness(card, deck, contest), -card[3]) for card in deck)
            assert ranked[0] == (sum(step["values"]), -step["pick"])
            assert ranked[1] == (step["runner_up_uniqueness"], -step["runner_up"])
            deck = [card for card in deck if card[3] != step["pick"]]


def test_prizes_against_the_brute_force():
    for students in cases("prizes"):
        winners = brute("prizes", students)
        for turn, step in enumerate(facts(solved("prizes", students))):
            ranked = sorted(students, key=lambda student: (-student[turn + 1], student[0]))
            at = [student[0] for student in ranked].index(winners[turn])
            behind = [student for student in ranked[at + 1 :] if student[0] not in winners[:turn]]
            tied = [student[0] for student in behind if student[turn + 1] == step["score"]]
            assert (step["pick"], step["score"]) == (winners[turn], ranked[at][turn + 1])
            assert (step["tied"], step["tied_count"]) == (tied[:5], len(tied))
            assert step["runner_up"] == (behind[0][0] if behind else None)
            assert [s["student"] for s in step["passed_over"]] == [s[0] for s in ranked[:at]]


def test_moves_against_the_brute_force():
    def free(table):
        return [s for s in table if not any(blocks(other, table[s]) for other in table.values())]

    for sticks in cases("sticks"):
        table = dict(enumerate(sticks, 1))
        for step in facts(solved("sticks", sticks)):
            before, smaller = free(table), [label for label in table if label < step["pick"]]
            assert [step["pick"], step["runner_up"]] == [*before, None][:2]
            assert [entry["stick"] for entry in step["blocked"]] == smaller[:5]
            assert step["blocked_count"] == len(smaller)
            assert all(blocks(table[e["by"]], table[e["stick"]]) for e in step["blocked"])
            del table[step["pick"]]
            assert step["frees"] == [label for label in free(table) if label not in before]


def test_the_blockers_named_on_a_large_table_are_real_and_still_there():
    sticks = problems.find("sticks").generators().rows("long_random", 300, 0)
    table = dict(enumerate(sticks, 1))
    for step in facts(solved("sticks", sticks)):
        assert len(step["blocked"]) == min(5, sum(label < step["pick"] for label in table))
        assert all(blocks(table[entry["by"]], table[entry["stick"]]) for entry in step["blocked"])
        del table[step["pick"]]


@pytest.mark.parametrize("name", NAMES)
def test_a_later_start_tells_the_same_steps(name):
    generators = problems.find(name).generators()
    story = solved(name, generators.rows(next(iter(generators.shapes)), 1500, 0))
    every = facts(story)
    assert [step["pick"] for step in every] == story.answer
    for first in (1, len(every) // 4, len(every) - 1):
        assert facts(story, first) == every[first:]


def test_a_long_input_shows_its_ends_or_a_range_and_json_has_all(cli):
    stack = text_of([(0, y, 9, y) for y in range(100)])

    def moves(*options):
        out = cli("explain", "sticks", *options, stdin=stack).out
        return [int(line.split()[1][:-1]) for line in out.splitlines() if line.startswith("move")]

    assert moves() == [*range(1, 11), *range(91, 101)]
    assert "80 steps left out; --steps 11:90" in cli("explain", "sticks", stdin=stack).out
    assert moves("--steps", "11:90") == list(range(11, 91))
    assert (moves("--steps", ":2"), moves("--steps", "99:500")) == ([1, 2], [99, 100])
    assert len(moves("--item", 100)) < 30
    lines = cli("explain", "sticks", "--json", stdin=stack).out.splitlines()
    assert [json.loads(line)["pick"] for line in lines] == list(range(1, 101))


@pytest.mark.parametrize(
    ("name", "item", "lines"),
    [
        ("cards", 40, ["start: card 40 has uniqueness 292 + 0 + 0 = 292", "sale 2: card 25 goes, and card 40 now has 292 + 0 + 240 = 532"]),
        ("prizes", 2, ["Korean: student 2 has 15, but student 1 has 90", "Science: student 2 has 95, but already won Math"]),
        ("sticks", 6, ["start: stick 6 is blocked by sticks 2 and 5", "move 5: stick 5 goes, and stick 6 is free"]),
        ("sticks", 5, ["start: stick 5 is free", "move 1: stick 5 waits for smaller labels: sticks 3, 4, 2 and 1"]),
    ],
)  # fmt: skip
def test_one_items_story(cli, name, item, lines):
    assert set(lines) <= set(
        cli("explain", name, EXAMPLES / f"{name}.txt", "--item", item).out.splitlines()
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--steps 0:3", "not a range of steps"),
        ("--steps 4:3", "not a range of steps"),
        ("--steps 7:", "this input has 6 steps"),
        ("--item 7", "no stick 7"),
        ("--item 1 --steps 1:2", "not allowed with"),
        ("--against x", "needs --html"),
        ("--json --html x", "not both"),
        ("--steps 1:2 --html x", "not both"),
        ("--item 99 --html x", "has no stick 99"),
        ("--html no/such/folder.html", "cannot write"),
        ("--html table.txt", "would overwrite"),
    ],
)
def test_wrong_calls(cli, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    Path("table.txt").write_bytes((EXAMPLES / "sticks.txt").read_bytes())
    code, out, err = cli("explain", "sticks", "table.txt", *words.split())
    assert (code, out) == (2, "") and cause in err


def test_a_failed_write_leaves_the_old_page(cli, tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    page = tmp_path / "page.html"
    page.write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    code, _, err = cli("explain", "sticks", EXAMPLES / "sticks.txt", "--html", page)
    assert code == 2 and "No space left" in err
    assert list(tmp_path.iterdir()) == [page] and page.read_text() == "old"


@pytest.mark.parametrize("contest", [False, True])
@pytest.mark.parametrize(
    "shape", ["uniform", "mixed", "survivors", "lone_against_crowd", "twins", None]
)
def test_a_few_cards_tell_the_same_as_the_whole_deck(monkeypatch, shape, contest):
    rows = problems.find("cards").generators().rows(shape or "identical", 2000, 0)
    if not shape:  # an angle whose cards all go in the middle, so that none of the last has it
        rows = [(90 * (1200 < at < 1300), 0, 0, at) for at in range(2000)]
    story = solved("cards", rows, contest)
    items = story.answer[500], story.answer[900], story.answer[-1]

    def told():
        reasons = [story.why_not(turn, item) for turn in (0, 499) for item in items]
        lives = [list(story.life(item)) for item in items[:2]]
        return list(story.steps(range(2000), True)), reasons, lives, story.scene(300, items[1])

    def whole_deck(self, turns, item):
        unsold = set(story.answer[turns.start :])
        return [(card, r, g, b) for r, g, b, card in rows if card in unsold]

    with monkeypatch.context() as patch:
        patch.setattr(type(story), "stand_in", whole_deck)
        expected = told()
    monkeypatch.setattr("pickorder.problems.cards.reasons.LEAST_STRETCH", 1)
    assert len(story.stand_in(range(1), None)) < len(rows)
    assert told() == expected


@pytest.mark.parametrize(
    ("size", "reason"),
    [
        (2, "cards 2 and 1 both have uniqueness 0, and the larger ID goes first"),
        (3, "cards 3, 2 and 1 all have uniqueness 0, and the largest ID goes first"),
        (4, "cards 4, 3, 2 and more all have uniqueness 0, and the largest ID goes first"),
    ],
)
def test_a_tie_says_how_many_are_in_it(size, reason):
    twins = [(0, 0, 0, card) for card in range(1, size + 1)]
    story = solved("cards", [*twins, (90, 90, 90, 8), (200, 200, 200, 9)])
    assert next(story.steps(range(1))).reason == reason


@pytest.mark.parametrize("shape", ["evenly_spaced", "twins", "three_angles", "range_ends"])
def test_every_tie_names_its_first_cards(shape):
    rows = problems.find("cards").generators().rows(shape, 24, 0)
    for step in solved("cards", rows).steps(range(23)):
        scores = {card[3]: uniqueness(card, rows, False) for card in rows}
        tied = sorted((card for card in scores if scores[card] == scores[step.pick]), reverse=True)
        named, *rest = re.split(" (?:both|all) have", step.reason)
        assert bool(rest) == (len(tied) > 1)
        if rest:
            assert list(map(int, re.findall(r"\d+", named))) == tied[:3]
            assert ("more" in named, "both" in step.reason) == (len(tied) > 3, len(tied) == 2)
        rows = [card for card in rows if card[3] != step.pick]


def test_a_wrong_pick_in_a_larger_tie_is_not_one_of_both():
    cards = solved("cards", [(1, 1, 1, card) for card in (0, 5, 9)])
    assert cards.why_not(0, 0).startswith("cards 9 and 0 are among several with uniqueness 0")
    assert cards.why_not(1, 0).startswith("cards 5 and 0 both have uniqueness 0")
    prizes = solved("prizes", [(number, 7, 7, 7, 7) for number in range(1, 5)])
    assert prizes.why_not(1, 4).startswith("students 2 and 4 are among several with 7")
    assert prizes.why_not(2, 4).startswith("students 3 and 4 both have 7")
