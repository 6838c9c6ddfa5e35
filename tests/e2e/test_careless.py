"""Programs that are hard on the machine get one verdict, from both commands and in every run."""

import json

import pytest
from support import ROOT, linux_only, needs

from pickorder import problems
from pickorder.problems import cases

pytestmark = [linux_only, needs("gcc", "g++", "bwrap")]
CARELESS = ROOT / "tests/programs/careless"
RECURSIONS = {
    "a.cpp": """#include <iostream>
int deep(int n) { volatile char pad[99]; pad[0] = 1; return deep(n + 1) + pad[0]; }
int main() { std::cout << deep(0); }
""",
    "a.rs": """fn deep(n: u64) -> u64 {
    let here = n;
    deep(n + 1) + unsafe { std::ptr::read_volatile(&here) }
}
fn main() { println!("{}", deep(0)); }
""",
}


@pytest.fixture
def verdicts(cli, monkeypatch):
    """Of judge, and of grade for each group that has a case."""
    monkeypatch.setattr("pickorder.judging.judge.investigate", lambda *_: None)

    def call(file, sizes, *options):
        plan = [cases.generated(problems.find("prizes"), "uniform", size, 0) for size in sizes]
        monkeypatch.setattr(cases, "plan", lambda *_: plan)
        alone, row = (
            json.loads(cli(command, "prizes", file, "--json", "--seed", 0, *options).out)
            for command in ("judge", "grade")
        )
        return {alone["verdict"], row["verdict"], row["small"], row["middle"]} - {None}

    return call


@pytest.mark.parametrize(
    ("name", "sizes", "options", "expected"),
    [
        ("prizes_large_log.c", [4, 20], [], "OLE"),
        ("prizes_many_files.c", [4, 1025, 1100, 1100], [], "AC"),
        ("prizes_touches_20_mb.c", [4, 20], ["--memory-limit", 16], "MLE"),
    ],
)
def test_a_careless_program(verdicts, name, sizes, options, expected):
    for _ in range(2):
        assert verdicts(CARELESS / name, sizes, *options) == {expected}


def test_a_log_that_python_cannot_finish(verdicts, program):
    file = program("with open('log', 'wb') as log:\n    log.seek(2**28 - 1); log.write(b'abc')")
    assert verdicts(file, [4]) == {"OLE"}


@pytest.mark.parametrize("name", ["a.cpp", pytest.param("a.rs", marks=needs("rustc"))])
def test_endless_recursion_under_a_small_memory_limit(verdicts, program, name):
    file = program(RECURSIONS[name], name)
    for megabytes in 4, 8, 16, 64:
        assert verdicts(file, [4, 20], "--memory-limit", megabytes) == {"RE"}
