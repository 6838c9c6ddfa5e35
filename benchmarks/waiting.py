"""This benchmark measures how long `judge` keeps a student waiting."""

import json
import os
import shutil
import statistics
import sys

from bench import ROOT, Bench, header, measure, row

CALLS = [
    ("AC", "prizes", "tests/programs/prizes.java", []),
    ("AC", "sticks", "tests/programs/sticks_matrix.java", []),
    ("AC", "prizes", "tests/programs/prizes.js", []),
    ("AC", "cards", "tests/programs/cards_exits_at_once.js", []),
    ("AC", "cards", "benchmarks/baselines/cards.cpp", []),
    ("AC", "prizes", "benchmarks/baselines/prizes.cpp", []),
    ("AC", "sticks", "benchmarks/baselines/sticks.cpp", []),
    ("TLE", "cards", "tests/programs/slow/cards_scores_too_often.py", ["--rules", "contest"]),
]


def waits(bench: Bench) -> None:
    """Time one whole run of judge with the cache filled, in median seconds by the clock."""
    header("verdict", "program", "seconds")
    judge, report = [bench.pickorder, "judge"], bench.output("waits")
    for verdict, problem, file, options in CALLS:
        call = [*judge, problem, ROOT / file, "--seed", "0", "--json", *options]
        shutil.rmtree(bench.cache, ignore_errors=True)
        # The C++ fills in the cases sooner than any other program, and one case fills in the build.
        baseline = ROOT / f"benchmarks/baselines/{problem}.cpp"
        measure([*judge, problem, baseline, *options], os.devnull, os.devnull)
        measure([*call, "--tests", ROOT / f"examples/{problem}.txt"], os.devnull, os.devnull)
        times = []
        for _ in range(bench.rounds):
            times.append(measure(call, os.devnull, report).wall)
            if json.loads(report.read_text())["verdict"] != verdict:
                sys.exit(f"{file} did not get {verdict}")
        row(verdict, os.path.basename(file), f"{statistics.median(times):.1f}")
