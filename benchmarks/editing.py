"""This benchmark measures the wait from an edit of a C++ source to its verdict on two samples."""

import json
import os
import shutil
import statistics
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

from bench import Bench, Cost, header, measure, row

START = "#include <bits/stdc++.h>\nusing namespace std;\nint main() {\n    int n;\n    cin >> n;\n"
# Each program prints how many different numbers it has read.
PROGRAMS = {
    "arrays only": """    static int seen[100];
    int different = 0;
    for (int x; n-- && cin >> x;) different += !seen[x]++;
    cout << different << endl;
}
""",
    "vector, sort and map": """    vector<long long> numbers(n);
    for (auto &x : numbers) cin >> x;
    sort(numbers.begin(), numbers.end());
    map<long long, int> counts;
    for (auto x : numbers) counts[x]++;
    cout << counts.size() << endl;
}
""",
}
SAMPLES = {"1.in": "3\n1 2 2\n", "1.ans": "2\n", "2.in": "1\n5\n", "2.ans": "1\n"}
PLAIN = ["-O2", "-std=gnu++20"]
SANITIZED = ["-O1", "-g1", "-std=gnu++20", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"]
STUDENTS = 30
EDITS = count()


def editing(bench: Bench) -> None:
    """Time judge and grade after an edit, against g++ alone, in turns. Figures are medians."""
    problem, group = bench.folder / "different", bench.folder / "edited class"
    problem.mkdir()
    group.mkdir()
    for name, text in SAMPLES.items():
        (problem / name).write_text(text)
    header("program", "what", "s by the clock", "CPU s", "share of g++, clock", "share, CPU")
    for name, body in PROGRAMS.items():
        time_program(bench, name, START + body, problem, group)


def time_program(bench: Bench, name: str, text: str, problem: Path, group: Path) -> None:
    source, built = bench.folder / "edited.cpp", bench.folder / "edited"

    def run(*command: object, given: Path | str = os.devnull) -> Cost:
        cost = measure(list(command), given, bench.output("edits"))
        if cost.exit_code:
            sys.exit(f"failed: {command}")
        return cost

    def edit(file: Path) -> Path:
        file.write_text(f"{text}int edit{next(EDITS)};\n")
        return file

    def judge(file: Path, *options: str) -> Cost:
        cost = run(bench.pickorder, "judge", problem, file, "--json", *options)
        if json.loads(bench.output("edits").read_text())["sanitized"] != bool(options):
            sys.exit("the sanitizers were not used")
        return cost

    def first_verdict() -> Cost:
        shutil.rmtree(bench.cache, ignore_errors=True)
        cost = judge(edit(source))
        wait_for_headers(bench, 1)
        return cost

    def first_sanitized() -> Cost:
        cost = judge(edit(source), "--sanitize")
        wait_for_headers(bench, 2)
        return cost

    def grade(is_first: bool) -> Cost:
        if is_first:
            shutil.rmtree(bench.cache)
        for number in range(STUDENTS):
            edit(group / f"{number}.cpp")
        cost = run(bench.pickorder, "grade", problem, group, "--jobs", "1")
        return Cost(cost.cpu / STUDENTS, 0, cost.wall / STUDENTS, 0, 0)

    # Each row names the one that it is a share of. The order matters, since it fills the cache.
    turns: dict[str, tuple[Callable[[], Cost], str]] = {
        "g++": (lambda: run("g++", *PLAIN, edit(source), "-o", built), "g++"),
        "one run": (lambda: run(built, given=problem / "1.in"), "g++"),
        "judge, cache empty": (first_verdict, "g++"),
        "judge after an edit": (lambda: judge(edit(source)), "g++"),
        "judge, no edit": (lambda: judge(source), "g++"),
        "g++ with sanitizers": (lambda: run("g++", *SANITIZED, source, "-o", built), "g++"),
        "--sanitize, first": (first_sanitized, "g++ with sanitizers"),
        "--sanitize after an edit": (
            lambda: judge(edit(source), "--sanitize"),
            "g++ with sanitizers",
        ),
        "--sanitize, no edit": (lambda: judge(source, "--sanitize"), "g++ with sanitizers"),
        "grade for each student, cache empty": (lambda: grade(is_first=True), "g++"),
        "grade for each student": (lambda: grade(is_first=False), "g++"),
    }
    costs: dict[str, list[Cost]] = {what: [] for what in turns}
    for _ in range(bench.rounds):
        for what, (turn, _) in turns.items():
            costs[what].append(turn())
    wall = {what: statistics.median(cost.wall for cost in each) for what, each in costs.items()}
    cpu = {what: statistics.median(cost.cpu for cost in each) for what, each in costs.items()}
    for what, (_, alone) in turns.items():
        figures = wall[what], cpu[what], wall[what] / wall[alone], cpu[what] / cpu[alone]
        row(name, what, *(f"{figure:.2f}" for figure in figures))


def wait_for_headers(bench: Bench, number: int) -> None:
    deadline = time.monotonic() + 120
    while len(list(bench.cache.glob("pickorder/headers/*/contents"))) < number:
        if time.monotonic() > deadline:
            sys.exit("no header was precompiled")
        time.sleep(0.1)
