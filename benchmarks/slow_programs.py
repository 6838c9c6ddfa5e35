"""This benchmark counts how often a TLE's report names the growth and the hot line.

It also times what the sampling adds.
"""

import json
import statistics
import subprocess
import sys
import time
from collections import Counter

from bench import ENVIRONMENT, ROOT, Bench, header, row

SLOW = "tests/programs/slow"
# Each program comes with the power that its loops show, and the lines of its innermost loop.
PROGRAMS = [
    (f"{SLOW}/prizes_bubble_sort.cpp", ["prizes"], 2, (13, 14, 15)),
    (f"{SLOW}/prizes_insertion_sort.java", ["prizes"], 2, (16, 17)),
    (f"{SLOW}/prizes_counts_the_better.js", ["prizes"], 2, (9,)),
    ("examples/slow_prizes.py", ["prizes"], 2, (6,)),
    (f"{SLOW}/cards_scores_too_often.py", ["cards", "--rules", "contest"], 2, (18, 19, 20)),
    (f"{SLOW}/prizes_fractions.py", ["prizes"], 1, (4, 8)),
]
TIME_LIMIT = "2"
# This script runs the command, and prints the seconds of its sampling on standard error.
TIMED = """
import sys, time
from pickorder.cli import main
from pickorder.judging.diagnosis import profile

def timed(*arguments, measure=profile.measure):
    began = time.perf_counter()
    found = measure(*arguments)
    print(time.perf_counter() - began, file=sys.stderr)
    return found

profile.measure = timed
main()
"""


def tle(bench: Bench) -> None:
    """Time whole runs of judge on slow programs, at a limit of 2 s. Seconds are by the clock."""
    header("program", "power", "named", "line found", "sampling, at most", "whole, median")
    for file, (problem, *options), power, lines in PROGRAMS:
        words = [problem, ROOT / file, *options, "--time-limit", TIME_LIMIT, "--seed", "0"]
        named, found, sampling, whole = Counter(), 0, [], []
        for _ in range(bench.rounds):
            began = time.perf_counter()
            command = [bench.python, "-I", "-c", TIMED, "judge", *words, "--json"]
            result = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)
            whole.append(time.perf_counter() - began)
            if (report := json.loads(result.stdout))["verdict"] != "TLE":
                sys.exit(f"{file} did not get TLE")
            named[report["timing"]["power"]] += 1
            found += any(hottest["line"] in lines for hottest in report["hot_lines"][:1])
            sampling.append(float(result.stderr))
        seconds = f"{max(sampling):.1f}", f"{statistics.median(whole):.1f}"
        row(file, power, dict(named), f"{found} of {bench.rounds}", *seconds)
