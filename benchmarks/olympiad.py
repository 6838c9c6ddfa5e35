"""A package with subtasks and an interactive one, against verifyproblem."""

import json
import random
import subprocess
import sys
from pathlib import Path

from bench import ENVIRONMENT, Bench, header, row
from race import in_turns, medians

EXCHANGES = 100_000
SUBTASKS = {"1": (20, 100), "2": (30, 2000), "3": (50, 200_000)}  # points and n
TESTS_EACH = 15
# The task is to count the different numbers.
COUNTS = """#include <algorithm>
#include <cstdio>
int a[200000];
int main() {
    int n, count = 0;
    scanf("%d", &n);
    for (int at = 0; at < n; at++) scanf("%d", a + at);
    METHOD
    printf("%d\\n", count);
}
"""
METHODS = {
    "accepted/sorts.cpp": ("std::sort(a, a + n); count = std::unique(a, a + n) - a;", 100),
    "partially_accepted/searches.cpp": (
        "for (int at = 0; at < n; at++) count += std::find(a, a + at, a[at]) == a + at;",
        50,
    ),
    "partially_accepted/sorts_a_few.cpp": (
        "std::sort(a, a + std::min(n, 100)); count = std::unique(a, a + n) - a;",
        20,
    ),
}
ASKS = """#include <cstdio>
int main(int, char** words) {
    int n, reply;
    fscanf(fopen(words[1], "r"), "%d", &n);
    for (int at = n; at > 0; at--) {
        printf("%d\\n", at);
        fflush(stdout);
        if (scanf("%d", &reply) != 1 || reply != 2 * at) return 43;
    }
    return 42;
}
"""
DOUBLES = """#include <cstdio>
int main() {
    for (int n = 0; n != 1; fflush(stdout)) {
        scanf("%d", &n);
        printf("%d\\n", 2 * n);
    }
}
"""


def olympiad(bench: Bench) -> None:
    """Judge every submission of a package, in median seconds by the clock (and of CPU)."""
    verify = bench.venv("problemtools", "problemtools") / "verifyproblem"
    packages = {
        "subtasks": with_subtasks(bench.folder / "counts"),
        "1 test of 100,000 exchanges": interactive(bench.folder / "one", 1),
        "10 such tests": interactive(bench.folder / "ten", 10),
    }
    check_scores(bench, packages["subtasks"])
    for at, (name, package) in enumerate(packages.items()):
        grade = [bench.pickorder, "grade", package, package / "submissions"]
        rivals = {
            "verifyproblem": [verify, package, "-p", "submissions"],
            "verifyproblem -j 2": [verify, package, "-p", "submissions", "-j", "2"],
            "grade, empty cache": grade,
            "judge on each, empty cache": judge_each(bench, package),
            "judge on each": judge_each(bench, package),
        }
        if not at:
            header("package", *rivals)
        row(name, *map(medians, in_turns(bench, rivals, worst_exit_code=1).values()))


def judge_each(bench: Bench, package: Path) -> list:
    loop = 'for source in "$1"/submissions/*/*; do "$0" judge "$1" "$source"; done'
    return ["sh", "-c", loop, bench.pickorder, package]


def check_scores(bench: Bench, package: Path) -> None:
    for name, (_, score) in METHODS.items():
        call = [bench.pickorder, "judge", package, package / "submissions" / name, "--json"]
        result = json.loads(subprocess.run(call, capture_output=True, env=ENVIRONMENT).stdout)
        if result["score"] != score:
            sys.exit(f"{name} got {result['score']} points")


def with_subtasks(top: Path) -> Path:
    """Each subtask has the tests of those before it too, and no time limit is stated."""
    files = {
        "problem.yaml": "name: Counts\ntype: scoring",
        "data/testdata.yaml": "on_reject: continue\nrange: 0 100",
        "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted",
    }
    files |= {f"submissions/{k}": COUNTS.replace("METHOD", m) for k, (m, _) in METHODS.items()}
    dice, tests = random.Random(1), {}
    for name, (points, size) in SUBTASKS.items():
        for number in range(TESTS_EACH):
            values = [dice.randrange(size) for _ in range(size)]
            tests[f"{name}-{number:02}.in"] = f"{size}\n{' '.join(map(str, values))}\n"
            tests[f"{name}-{number:02}.ans"] = f"{len(set(values))}\n"
        tests["testdata.yaml"] = f"on_reject: break\naccept_score: {points}\ngrader_flags: min"
        files |= {f"data/secret/{name}/{file}": text for file, text in tests.items()}
    return written(top, files)


def interactive(top: Path, tests: int) -> Path:
    files = {
        "problem.yaml": "name: Doubles\nvalidation: custom interactive",
        "output_validators/asks/asks.cpp": ASKS,
        "submissions/accepted/doubles.cpp": DOUBLES,
    }
    for number in range(tests):
        files[f"data/secret/{number}.in"] = f"{EXCHANGES + number}\n"
        files[f"data/secret/{number}.ans"] = ""
    return written(top, files)


def written(top: Path, files: dict[str, str]) -> Path:
    for name, text in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(text)
    return top
