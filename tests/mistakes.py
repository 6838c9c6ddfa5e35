"""The catalogue of realistic mistakes, each planted in a right program."""

import io
import subprocess
import sys
import traceback
from contextlib import redirect_stdout
from functools import partial
from math import inf
from pathlib import Path
from unittest.mock import patch

# On more rows these programs take too long to wait for, with or without a mistake.
MOST_ROWS = {"cards.py": 50, "sticks.py": 1100}
DEFAULT_RECURSION_LIMIT = 1000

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
        "turn_of_359": (3, "(q - p) % 360", "(q - p) % 359"),
        "search_ends_at_half_a_turn": (
            3,
            "    return (q - p) % 360",
            "    p = p if (a - p) % 360 <= 180 else a\n"
            "    q = q if (q - a) % 360 <= 180 else a\n"
            "    return (q - p) % 360",
        ),
        "scores_only_rise": (
            3,
            "score[card] = uniqueness(card)",
            "score[card] = max(score[card], uniqueness(card))",
        ),
        "equal_cards_merged": (3, "other != card", "other[:3] != card[:3]"),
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
        "three_candidates_kept": (
            4,
            "in students:",
            "in sorted(students, key=lambda s: (-s[subject], s[0]))[:3]:",
        ),
        "last_row_unread": (4, "[1:]]", "[1:-1]]"),
        "packed_key_of_1000": (
            None,
            "score > best or (score == best and number < winner)",
            "not winner or score * 1000 - number > best * 1000 - winner",
        ),
        "winners_in_a_64_bit_mask": (
            None,
            "number in winners:",
            "number % 64 in [won % 64 for won in winners]:",
        ),
        "8_bit_winners": (None, "in winners:", "in [won % 256 for won in winners]:"),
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
        "labels_as_text": (
            10,
            "min(i for i in below if not below[i])",
            "min((i for i in below if not below[i]), key=str)",
        ),
        "last_column_unswept": (2, "min(a[2], b[2])", "min(a[2], b[2], 9999)"),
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
# These show only on cases that the slow right programs could never confirm.
LARGE_MISTAKES = {
    "cards.cpp": {
        "8_bit_crowds": (None, "at[c][a].size()", "(unsigned char)at[c][a].size()"),
    },
    "sticks.cpp": {
        "8_bit_blockers": (None, "vector<int> blockers", "vector<unsigned char> blockers"),
    },
}
EVERY_MISTAKE = {
    (file, mistake): entry
    for catalogue in (MISTAKES, LARGE_MISTAKES)
    for file in catalogue
    for mistake, entry in catalogue[file].items()
}


def planted(file, edits):
    folder = "tests/catalogue" if file.endswith(".py") else "benchmarks/baselines"
    source = (Path(__file__).parent.parent / folder / file).read_text()
    for old, new in zip(edits[::2], edits[1::2]):
        assert old in source
        source = source.replace(old, new)
    return source


def failure_check(file, edits, folder):
    """A function that tells whether the planted program crashes or errs on an input and its answer.

    It starts no process for Python. An input that is too large to wait for counts as passed.
    """
    source = planted(file, edits)
    if file.endswith(".py"):
        run = partial(run_in_this_process, compile(source, file, "exec"))
    else:
        (folder / file).write_text(source)
        subprocess.run(["g++", "-O0", "-w", folder / file, "-o", folder / "program"], check=True)
        run = partial(run_compiled, folder / "program")

    def fails(data, answer):
        if int(data[: data.index(b"\n")]) > MOST_ROWS.get(file, inf):
            return False
        output = run(data)
        return output is None or output.split() != answer.split()

    return fails


def run_in_this_process(code, data):
    """The output, or None for a crash."""
    limit, depth = sys.getrecursionlimit(), sum(1 for _ in traceback.walk_stack(sys._getframe()))
    sys.setrecursionlimit(depth + DEFAULT_RECURSION_LIMIT)  # the room that a script of its own has
    try:
        with patch("sys.stdin", io.StringIO(data.decode())), redirect_stdout(io.StringIO()) as out:
            exec(code, {"__name__": "__main__"})
    except Exception:
        return None
    finally:
        sys.setrecursionlimit(limit)
    return out.getvalue().encode()


def run_compiled(program, data):
    """The output, or None for a crash."""
    result = subprocess.run([program], input=data, capture_output=True, timeout=99)
    return None if result.returncode else result.stdout
