"""The catalogue of realistic mistakes, each planted in a right program."""

from pathlib import Path

TAKE_ALL = "while below:\n        take(min(i for i in below if not below[i]))"
FIRST_IN_FIRST_OUT = """queue = [i for i in below if not below[i]]
    for stick in queue:
        take(stick)
        queue += [i for i in below if not below[i] and i not in queue]"""

# The fewest rows that a search has found to show the mistake (None if that is over 100), then
# each piece of the right program and what replaces it.
MISTAKES = {
    "cards.py": {
        "equal_angles_skipped": (4, "(a - x) %", "(a - x - 1) %", "(x - a) %", "(x - a - 1) %"),
        "lone_card_360": (3, "(q - p) % 360", "(a - p) % 360 + (q - a) % 360"),
        "no_wrap_around": (
            3,
            *(
                "min(others, key=lambda x: (a - x) % 360)",
                "max([x for x in others if x <= a] or [a])",
            ),
            *(
                "min(others, key=lambda x: (x - a) % 360)",
                "min([x for x in others if x >= a] or [a])",
            ),
        ),
        "shorter_arc": (3, "(q - p) % 360", "min((q - p) % 360, (p - q) % 360)"),
        "smaller_id_on_ties": (2, "-card[3]", "card[3]"),
        "stale_neighbours": (
            3,
            "for card in deck:\n",
            "for card in [c for c in deck if any(c[i] == sold[i] for i in range(3))]:\n",
        ),
        "id_0_means_nobody": (1, "print(sold[3])", "sold[3] and print(sold[3])"),
        "ids_as_text": (2, "-card[3]", "[-ord(c) for c in str(card[3]).ljust(10)]"),
        "packed_key_too_narrow": (3, "(score[card], -card[3])", "score[card] * 10**9 - card[3]"),
        "packed_key_one_short": (
            3,
            "(score[card], -card[3])",
            "score[card] * (2**31 - 1) - card[3]",
        ),
        "infinity_is_720": (3, "    deck.remove", "    assert score[sold] < 720\n    deck.remove"),
    },
    "prizes.py": {
        "best_starts_at_zero": (4, "-1, 0", "0, 0"),
        "larger_number_on_ties": (4, "number < winner", "number > winner"),
        "only_last_winner_excluded": (4, "in winners:", "in winners[-1:]:"),
        "position_as_number": (4, "student[0],", "students.index(student) + 1,"),
        "tie_by_input_order": (4, " or (score == best and number < winner)", ""),
        "winner_not_excluded": (4, "number in winners:", "False:"),
        "marker_is_a_real_number": (None, "in winners:", "in [*winners, 101]:"),
        "numbers_as_text": (10, "number < winner", "str(number) < str(winner)"),
    },
    "sticks.py": {
        "endpoints_not_sorted": (2, "min((x1, y1, x2, y2), (x2, y2, x1, y1))", "x1, y1, x2, y2"),
        "fifo_order": (3, TAKE_ALL, FIRST_IN_FIRST_OUT),
        "floor_division": (2, " / ", " // "),
        "lowest_y_decides": (2, "height(a, x) < height(b, x)", "min(a[1::2]) < min(b[1::2])"),
        "recursion_depth": (None, TAKE_ALL, TAKE_ALL.replace("while", "if") + "; take_all()"),
        "vertical_zero_division": (2, "if x1 == x2:", "if False:"),
        "open_ranges": (2, "x <= min", "x < min"),
        "epsilon_too_large": (2, "height(a, x) <", "height(a, x) + 1e-3 <"),
    },
    "prizes.cpp": {
        "16_bit_number": (None, "cout << best", "cout << (short)best"),
        "array_too_short": (
            None,
            "cin >> n;",
            "cin >> n; n = min(n, 1000);",
            "(n + 1)",
            "(200001)",
        ),
    },
    "sticks.cpp": {
        "32_bit_products": (2, "long long", "int", "1LL", "1"),
        "float_slopes": (
            2,
            "a.height_times_run(x) * b.run() < b.height_times_run(x) * a.run()",
            "a.y1 + (x - a.x1) * double(float(a.y2 - a.y1) / a.run()) < "
            "b.y1 + (x - b.x1) * double(float(b.y2 - b.y1) / b.run())",
        ),
        "float_heights": (
            2,
            "a.height_times_run(x) * b.run() < b.height_times_run(x) * a.run()",
            "float(a.height_times_run(x)) / a.run() < float(b.height_times_run(x)) / b.run()",
        ),
    },
}


def planted(file, edits):
    folder = "tests/catalogue" if file.endswith(".py") else "benchmarks/baselines"
    source = (Path(__file__).parent.parent / folder / file).read_text()
    for old, new in zip(edits[::2], edits[1::2]):
        assert old in source
        source = source.replace(old, new)
    return source
