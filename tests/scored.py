"""Packages with points, one for each rule. Each input tells the program OBEYS how to do on it."""

from typing import NamedTuple

from packages import NEWER, pair

OBEYS = """order = input().split()[0]
assert order != "re"
while order == "tle":
    pass
print(order)
"""
# A number is accepted with that score, and one such as x0.5 with that share of its points.
VALIDATOR = """#!/usr/bin/env python3
import sys
word = input()
if word == "wa":
    sys.exit(43)
if word != "ok":
    name = "score_multiplier.txt" if word[0] == "x" else "score.txt"
    with open(sys.argv[3] + name, "w") as file:
        file.write(word.lstrip("x"))
sys.exit(42)
"""
TESTLIB_CHECKER = """import sys
def quitp(points):
    print("points", points, "so far so good", file=sys.stderr)
    sys.exit(7)
word = open(sys.argv[2]).read().strip()
sys.exit(word == "wa") if word in ("ok", "wa") else quitp(word)
"""


class Rule(NamedTuple):
    files: dict
    verdict: str
    score: float
    most: float | None
    subtasks: str = ""  # each one's verdict and points, such as "AC 40, - 0"


def icpc(head, groups, file="testdata.yaml"):
    """Each group is its settings and its tests' orders. One such as wa=1 is shared with others."""
    files = {"problem.yaml": f"name: Obey\ntype: scoring\n{head}", ".timelimit": "0.3"}
    for group, (settings, orders) in groups.items():
        files[f"data/{group}/{file}".replace("//", "/")] = settings.replace("; ", "\n") or None
        for number, order in enumerate(orders.split(), 1):
            text = order.replace("=", " ") if "=" in order else f"{order} {group} {number}"
            files |= pair(f"data/{group}/{number}", f"{text}\n", "ok\n")
    return files


def legacy(groups, has_scores=False):
    if not has_scores:
        return icpc("", groups)
    return icpc("validation: custom score", groups) | {"output_validators/v/v.py": VALIDATOR}


def newer(groups):
    return icpc(NEWER, groups, "test_group.yaml") | {"output_validator/v.py": VALIDATOR}


def polygon(tests, groups="", judging=""):
    """Each test is its order and its attributes."""
    listed = "".join(f"<test {attributes}/>" for _, attributes in tests)
    files = {
        "problem.xml": f"""<problem><judging {judging}><testset name="tests">
            <time-limit>300</time-limit><memory-limit>268435456</memory-limit>
            <test-count>{len(tests)}</test-count><input-path-pattern>tests/%d</input-path-pattern>
            <answer-path-pattern>tests/%d.a</answer-path-pattern>
            <tests>{listed}</tests><groups>{groups}</groups></testset></judging>
            <assets><checker><source path="files/check.py"/></checker></assets></problem>""",
        "files/check.py": TESTLIB_CHECKER,
    }
    for number, (order, _) in enumerate(tests, 1):
        files |= {f"tests/{number}": f"{order} {number}\n", f"tests/{number}.a": "ok\n"}
    return files


def group(name, points, policy="complete-group", needs=""):
    dependencies = f'<dependencies><dependency group="{needs}"/></dependencies>' * bool(needs)
    return f'<group name="{name}" points="{points}" points-policy="{policy}">{dependencies}</group>'


def with_dependency(*orders):
    """Group b depends on group a, which has a test of 10 points for each order."""
    tests = [*((order, 'group="a" points="10"') for order in orders), ("ok", 'group="b"')]
    return polygon(tests, group("a", 0, "each-test") + group("b", 80, needs="a"))


def olympiad(small, large, sample="ok"):
    """These are the settings that most olympiads use."""
    return {
        "": ("on_reject: continue; range: 0 100; grader_flags: ignore_sample", ""),
        "sample": ("accept_score: 0; grader_flags: first_error", sample),
        "secret": ("grader_flags: first_error accept_if_any_accepted", ""),
        "secret/1small": ("on_reject: break; accept_score: 30; grader_flags: min", small),
        "secret/2large": ("on_reject: break; accept_score: 70; grader_flags: min", large),
    }


def flat(settings, orders, has_scores=False):
    return legacy({"secret": (settings, orders)}, has_scores)


GOES_ON = "on_reject: continue"
LEGACY_RULES = {
    "full marks": Rule(legacy(olympiad("ok", "ok ok")), "AC", 100, 100, "AC 0, AC 30, AC 70"),
    "one subtask": Rule(legacy(olympiad("ok", "ok wa")), "WA", 30, 100, "AC 0, AC 30, WA 0"),
    "only the last": Rule(legacy(olympiad("re", "ok")), "RE", 70, 100, "AC 0, RE 0, AC 70"),
    "too slow": Rule(legacy(olympiad("ok", "tle")), "TLE", 30, 100, "AC 0, AC 30, TLE 0"),
    "shared": Rule(legacy(olympiad("wa=1", "ok wa=1")), "WA", 0, 100, "AC 0, WA 0, WA 0"),
    "ignore_sample": Rule(legacy(olympiad("ok", "ok", "wa")), "AC", 100, 100, "WA 0, AC 30, AC 70"),
    "defaults": Rule(legacy({"sample": ("", "ok"), "secret": ("", "ok wa ok")}), "WA", 2, 4),
    "a sample breaks": Rule(
        legacy({"sample": ("", "wa"), "secret": ("", "ok")}), "WA", 0, 2, "WA 0, - 0"
    ),
    "worst_error": Rule(flat(GOES_ON, "wa ok re"), "WA", 1, 3, "RE 1"),
    "first_error": Rule(flat(f"{GOES_ON}; grader_flags: first_error", "wa re"), "WA", 0, 2, "WA 0"),
    "avg": Rule(flat(f"{GOES_ON}; accept_score: 9; grader_flags: avg", "ok wa ok"), "WA", 6, 9),
    "max": Rule(
        flat(f"{GOES_ON}; grader_flags: min always_accept max", "wa ok"), "AC", 1, 1, "AC 1"
    ),
    "reject_score": Rule(
        flat(f"{GOES_ON}; accept_score: 5; reject_score: -1", "ok wa"), "WA", 4, 10
    ),
    "inherited keys": Rule(
        legacy(
            {
                "": (f"{GOES_ON}; accept_score: 5", ""),
                "secret/a": ("accept_score: 7", "wa ok"),
                "secret/b/x": ("", "ok"),
                "secret/b/y": ("grader_flags: min", "ok wa"),
            }
        ),
        *("WA", 12, 24, "WA 7, WA 5"),
    ),
    "a group breaks": Rule(
        legacy({"secret/a": ("", "ok"), "secret/b": ("", "wa"), "secret/c": ("", "ok")}),
        *("WA", 1, 3, "AC 1, WA 0, - 0"),
    ),
    "scores, min": Rule(flat("range: 0 20; grader_flags: min", "20 12.5", True), "PAC", 12.5, 20),
    "scores, sum": Rule(flat("range: 0 20", "8 7", True), "PAC", 15, 20, "PAC 15"),
    "scores in thirds": Rule(flat("range: 0 100", "33.333333 " * 3, True), "AC", 99.999999, 100),
    "a scored copy of a sample": Rule(
        legacy(
            {
                "": ("grader_flags: ignore_sample", ""),
                "sample": ("", "7=1"),
                "secret": ("range: 0 9", "7=1"),
            },
            True,
        ),
        *("PAC", 7, 9),
    ),
    "scores with no range": Rule(flat("", "8 7", True), "AC", 15, None, "AC 15"),
}
A, B = "secret/a", "secret/b"
OTHER_RULES = {
    "2025: defaults": Rule(
        newer({"sample": ("", "wa"), "secret": ("", "ok wa ok ok")}), "WA", 75, 100, "WA 0, WA 75"
    ),
    "2025: pass-fail groups": Rule(
        newer({A: ("max_score: 40", "ok wa"), B: ("max_score: 60", "ok")}),
        *("WA", 60, 100, "WA 0, AC 60"),
    ),
    "2025: require_pass": Rule(
        newer({A: ("max_score: 40", "wa"), B: (f"max_score: 60; require_pass: {A}", "ok")}),
        *("WA", 0, 100, "WA 0, - 0"),
    ),
    "2025: secret needs the samples": Rule(
        newer(
            {
                "sample": ("", "re"),
                "secret": ("require_pass: [sample]", ""),
                A: ("max_score: 100", "ok"),
            }
        ),
        *("RE", 0, 100, "RE 0, - 0"),
    ),
    "2025: shares and scores": Rule(
        newer(
            {
                "sample": ("", "999"),
                A: ("max_score: 40; score_aggregation: min", "x0.5 30"),
                B: ("max_score: 60; score_aggregation: sum", "x0.5 ok 1"),
            }
        ),
        *("PAC", 51, 100, "AC 0, PAC 20, PAC 31"),
    ),
    "2025: a scored copy of a sample": Rule(
        newer({"sample": ("", "x0.5=1"), "secret": ("", "x0.5=1")}), "PAC", 50, 100
    ),
    "2025: a partial score passes": Rule(
        newer(
            {
                A: ("max_score: 40; score_aggregation: min", "x0.5"),
                B: (f"max_score: 60; require_pass: {A}", "ok"),
            }
        ),
        *("PAC", 80, 100),
    ),
    "2025: secret is pass-fail": Rule(
        newer({"secret": ("score_aggregation: pass-fail", "ok wa")}), "WA", 0, 100
    ),
    "2025: unbounded": Rule(newer({"secret": ("max_score: unbounded", "250 3")}), "AC", 253, None),
    "a draft with the legacy keys": Rule(
        icpc("problem_format_version: 2023-07-draft", olympiad("ok", "wa")), "WA", 30, 100
    ),
    "Polygon: no groups": Rule(
        polygon([("ok", 'sample="true"'), ("wa", 'points="4"'), ("ok", 'points="6"')]),
        *("WA", 6, 10, "AC 0, WA 6"),
    ),
    "Polygon: both policies": Rule(
        polygon(
            [
                *(("ok", 'group="a" points="30"'), ("ok", 'group="a" points="0"')),
                *(("wa", 'group="b" points="20"'), ("ok", 'group="b" points="50"')),
            ],
            group("a", 30) + group("b", 0, "each-test"),
        ),
        *("WA", 80, 100, "AC 30, WA 50"),
    ),
    "Polygon: a sample in a dependency": Rule(
        polygon(
            [("ok", 'group="b"'), ("wa", 'group="a" sample="true"'), ("ok", 'group="c"')],
            group("a", 0) + group("b", 60, needs="a") + group("c", 40),
        ),
        *("WA", 40, 100, "WA 0, - 0, AC 40"),
    ),
    "Polygon: a checker's points": Rule(
        polygon(
            [("5", 'group="a" points="20"'), ("20", 'group="a"'), ("2.5", 'points="10"')],
            group("a", 20),
        ),
        *("PAC", 7.5, 30, "PAC 5, PAC 2.5"),
    ),
    "Polygon: all points in a dependency": Rule(with_dependency("10", "ok"), "AC", 100, 100),
    "Polygon: no points in a dependency": Rule(with_dependency("5", "0"), "PAC", 5, 100),
    "Polygon: a failure after partial points": Rule(with_dependency("5", "wa"), "WA", 5, 100),
    "Polygon: percent": Rule(
        polygon([("50", 'points="8"')], judging='treat-points-from-checker-as-percent="true"'),
        *("PAC", 4, 8),
    ),
    "Polygon: only the checker has points": Rule(
        polygon([("3", 'points="0.0"'), ("4", 'points="0.0"')]), "AC", 7, None
    ),
}
