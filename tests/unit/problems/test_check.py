import re
from itertools import combinations, permutations
from random import Random

import pytest
from support import EXAMPLES, apart, brute, solved

from pickorder import problems
from pickorder.problems.cards.brute import uniqueness
from pickorder.problems.checking import check
from pickorder.problems.sticks.brute import blocks

LAYOUT = "correct\nnote: this layout is accepted here, but the statement wants the"


def first_mistake(story, output):
    return check(story, output)[1]


def words(picks):
    return " ".join(map(str, picks)).encode()


@pytest.mark.parametrize(
    ("name", "output", "code", "message"),
    [
        ("cards", "33\n25\n11\n40\n7\n", 0, "correct"),
        ("cards", "33 \r\n25\r\n11\r\n40\r\n7", 0, "correct"),
        ("cards", "33 25 11 40 7\n", 0, f"{LAYOUT} cards one on each line"),
        ("cards", "25 33 11 40 7", 1, "sale 1: cards 33 and 25 both have uniqueness 0, and the larger ID goes first"),
        ("cards", "33 25 7 11 40", 1, "sale 3: card 7 has uniqueness 498, but card 11 has 410"),
        ("cards", "33 25 7 40", 1, "sale 3: card 7 has uniqueness 498, but card 11 has 410; card 11 is missing from the output"),
        ("cards", "33 25", 1, "sale 3: card 11 is missing: the output ends after 2 of 5 cards"),
        ("cards", "33 25 33 40 7", 1, "sale 3: card 33 is repeated: it went in sale 1"),
        ("cards", "33 26 11 40 7", 1, 'sale 2: "26" is unknown: there is no such card'),
        ("cards", "33 25 11 40 07", 1, 'sale 5: "07" is unknown: a card is plain digits, with no leading zero'),
        ("cards", b"\xff\x1b", 1, 'sale 1: "\\xff\\x1b" is unknown: a card is plain digits, with no leading zero'),
        ("cards", "33 25 11 40 7 7", 1, 'after sale 5: "7" is extra: the answer has only 5 cards'),
        ("prizes", "1\n4\n2\n3\n", 0, f"{LAYOUT} students on one line, with single spaces"),
        ("prizes", "1 4 2 3\r\n".encode("utf-16"), 0, "correct\nnote: the file has a byte order mark or is UTF-16; a program must print plain ASCII"),
        ("prizes", "\ufeff1 4 2 3".encode("utf-16"), 0, "correct\nnote: the file has a byte order mark or is UTF-16; a program must print plain ASCII"),
        ("prizes", "1 4 5 3", 1, "Math: students 2 and 5 both have 80, and the smaller number wins"),
        ("prizes", "1 2 4 3", 1, "English: student 2 has 90, but student 4 has 100"),
        ("prizes", "1 4 2 2", 1, "Science: student 2 is repeated: they already have the Math prize"),
        ("sticks", "3 2 4 1 5 6", 1, "move 2: stick 2 would hit stick 4 at x = 7"),
        ("sticks", "5 1 2 3 4 6", 1, "move 1: legal, but stick 3 is free too and has a smaller label"),
    ],
    ids=range(20),
)  # fmt: skip
def test_messages(cli, name, output, code, message):
    assert cli("check", name, EXAMPLES / f"{name}.txt", "-", stdin=output) == (
        code,
        message + "\n",
        "",
    )


def test_a_stick_hits_the_nearest_of_its_blockers():
    story = solved("sticks", [(0, 10, 10, 10), (6, 8, 10, 9), (0, 0, 4, 0)])
    assert first_mistake(story, b"1 2 3").reason == "move 1: stick 1 would hit stick 2 at x = 10"


def test_an_unusable_input_or_output_is_no_verdict(cli):
    assert cli("check", "cards", EXAMPLES / "prizes.txt", "-").code == 2
    assert cli("check", "cards", EXAMPLES / "cards.txt", "absent").code == 2
    assert cli("check", "cards", "-", "-").code == 2


def test_the_other_rules_are_pointed_out(cli):
    call = ["check", "cards", EXAMPLES / "cards-rules.txt", "-"]
    assert "right with --rules contest" in cli(*call, stdin="2 3 1").out
    assert cli(*call, "--rules=contest", stdin="2\n3\n1\n") == (0, "correct\n", "")


@pytest.mark.parametrize("contest", [False, True])
@pytest.mark.parametrize("size", [9, 1300])
def test_the_figures_of_a_wrong_sale_are_the_brute_forces(contest, size):
    rng, generators = Random(size), problems.find("cards").generators()
    for shape in generators.shapes:
        deck = generators.rows(shape, size, 0)
        story = solved("cards", deck, contest)
        picks, turn = list(story.answer), rng.randrange(size - 1)
        left = {card[3]: card for card in deck if card[3] not in picks[:turn]}
        picks.insert(turn, picks.pop(rng.randrange(turn + 1, size)))
        wrong, right = (
            uniqueness(left[c], list(left.values()), contest) for c in picks[turn : turn + 2]
        )
        reason = first_mistake(story, words(picks)).reason
        assert reason.startswith(f"sale {turn + 1}: ")
        assert (f" uniqueness {right}, and the larger ID" if wrong == right else f"uniqueness {wrong}, but card {picks[turn + 1]} has {right}") in reason  # fmt: skip


def test_every_order_of_a_few_sticks_under_the_contests_rules():
    rng = Random(0)
    for _ in range(40):
        sticks = apart(tuple(rng.choices(range(6), k=4)) for _ in range(12))[:4]
        story = solved("sticks", sticks, True)  # one for all outputs, none of which may change it
        for order in permutations(range(1, len(sticks) + 1)):
            illegal = [order.index(a) for a, b in combinations(order, 2) if blocks(sticks[b - 1], sticks[a - 1])]  # fmt: skip
            mistake = first_mistake(story, words(order))
            assert story.answer == brute("sticks", sticks)
            assert (mistake and mistake.turn) == min(illegal, default=None)
            if mistake:
                pulled, blocker, x = map(int, re.findall(r"\d+", mistake.reason)[1:])
                assert blocks(sticks[blocker - 1], sticks[pulled - 1])
                assert order.index(blocker) > order.index(pulled)
                assert all(min(sticks[s - 1][::2]) <= x <= max(sticks[s - 1][::2]) for s in (pulled, blocker))  # fmt: skip
            strict = first_mistake(solved("sticks", sticks), words(order))
            assert (strict is None) == (list(order) == brute("sticks", sticks))
