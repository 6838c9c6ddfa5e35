"""Each language's installed toolchain builds and runs whole programs, in a sandbox too."""

import re
import sys

import pytest
from right_programs import GO, JAVA, JS, KOTLIN, PROGRAMS, RUST, C, row
from support import brute, linux_only, needs, rows_of

from pickorder.judging.running import shrinking
from pickorder.problems import cases

pytestmark = [pytest.mark.usefixtures("one_core")]

# A right program, the edit that gives ties to the wrong student, and Baekjoon's limits for it.
EVERY = pytest.mark.parametrize(
    ("suffix", "source", "edit", "limits"),
    [
        row("gcc", "c", C, ("[k] > s[b]", "[k] >= s[b]"), (4, 1024)),
        row("g++", "cpp", C, ("] > s", "] >= s"), (4, 1024)),
        row(sys.executable, "py", (PROGRAMS / "prizes_prefers_input_txt.py").read_text(), ("max(rows", "max(rows[::-1]"), (14, 2080)),
        row("javac", "java", JAVA, ("] > s", "] >= s"), (9, 2064)),
        row("kotlinc", "kt", KOTLIN, ("] > s", "] >= s"), (9, 2064)),
        row("node", "js", JS, ("] > s", "] >= s"), (14, 2048)),
        row("rustc", "rs", RUST, ("] > s", "] >= s"), (4, 1040)),
        row("go", "go", GO, ("] > s", "] >= s"), (6, 1536)),
    ],
)  # fmt: skip


@EVERY
def test_a_right_a_wrong_and_an_unbuildable_program(
    verdict, monkeypatch, suffix, source, edit, limits
):
    monkeypatch.setattr(shrinking, "SECONDS", 0.5)
    monkeypatch.setenv("FORCE_COLOR", "1")
    name = f"-1번 $x; 'a_test.{suffix}"
    for _ in "built", "from the cache":
        right = verdict("\ufeff" + source.replace("\n", "\r\n"), name=name)
        assert right["verdict"] == "AC", right
    assert (right["time_limit"], right["memory_limit"]) == limits
    wrong = verdict(source.replace(*edit), name=name)
    assert wrong["verdict"] == "WA" and "the smaller number wins" in wrong["reason"]
    assert list(map(int, wrong["expected"].split())) == brute("prizes", rows_of(wrong["input"]))
    unbuildable = verdict(source + "\n) (\n", name=name)
    assert unbuildable["verdict"] == "CE" and name in unbuildable["reason"]
    assert re.search(r"messages are from .*\d\.\d", unbuildable["notes"][0])


@pytest.mark.parametrize(
    ("name", "tool"),
    [
        pytest.param(name, tool, marks=needs(tool))
        for name, tool in [
            ("cards_exits_at_once.js", "node"),
            ("prizes_needs_cpp17.cpp", "g++"),
            ("prizes_table_on_the_stack.c", "gcc"),
            ("sticks_matrix.java", "javac"),
        ]
    ],
)
def test_right_programs_at_the_largest_size(judged, monkeypatch, name, tool):
    monkeypatch.setattr(cases, "plan", lambda problem, seed: cases.large_cases(problem, 0)[-2:])
    assert judged(name.split("_")[0], PROGRAMS / name, "--time-limit", 60)["verdict"] == "AC"


@linux_only
@needs("bwrap")
@pytest.mark.parametrize(
    "file",
    [
        pytest.param(PROGRAMS / name, marks=needs(tool), id=name)
        for name, tool in [
            ("prizes_table_on_the_stack.c", "gcc"),
            ("prizes_needs_cpp17.cpp", "g++"),
            ("prizes.java", "javac"),
            ("prizes.kt", "kotlinc"),
            ("prizes.js", "node"),
            ("prizes.rs", "rustc"),
            ("prizes.go", "go"),
        ]
    ],
)
def test_a_right_program_is_accepted_inside(graded, file):
    source = file.read_text() + "// so that no build from outside the sandbox is in the cache\n"
    row = graded({file.name: source})[file.name]
    assert (row["verdict"], graded.err) == ("AC", ""), row


@linux_only
@needs("bwrap", "g++")
def test_gccs_whole_library_fits_the_limits_of_a_build(graded):
    assert graded({"a.cpp": "#include <bits/stdc++.h>\n" + C})["a.cpp"]["verdict"] == "AC"
