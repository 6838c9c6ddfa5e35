"""How long `judge` keeps a student waiting, against the release before."""

import json
import os
import shutil
import statistics
import sys

from bench import RELEASE, ROOT, Bench, header, measure, row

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
    """One whole run of judge, in turns and with the cache filled: median seconds by the clock."""
    commands = {RELEASE: bench.release(), "now": bench.pickorder}
    header("verdict", "program", *commands, "ratio", "ratio of CPU times")
    for verdict, problem, file, options in CALLS:
        words = ["judge", problem, ROOT / file, "--seed", "0", "--json", *options]
        shutil.rmtree(bench.cache, ignore_errors=True)
        for command in commands.values():  # the C++ fills in the cases sooner than any other
            fill = ["judge", problem, ROOT / f"benchmarks/baselines/{problem}.cpp", *options]
            measure([command, *fill], os.devnull, os.devnull)
            one_case = ["--tests", ROOT / f"examples/{problem}.txt"]
            measure([command, *words, *one_case], os.devnull, os.devnull)  # and this the build
        costs = {name: [] for name in commands}
        for _ in range(bench.rounds):
            for name, command in commands.items():
                costs[name].append(measure([command, *words], os.devnull, bench.output("waits")))
                if json.loads(bench.output("waits").read_text())["verdict"] != verdict:
                    sys.exit(f"{file} did not get {verdict} from {name}")
        then, now = (statistics.median(cost.wall for cost in each) for each in costs.values())
        cpu_then, cpu_now = (min(cost.cpu for cost in each) for each in costs.values())
        ratios = f"{now / then:.2f}", f"{cpu_now / cpu_then:.2f}"
        row(verdict, os.path.basename(file), f"{then:.1f}", f"{now:.1f}", *ratios)
