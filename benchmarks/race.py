"""This benchmark races `judge` against other ways to run the same program on the same cases."""

import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from bench import ENVIRONMENT, LARGEST, ROOT, Bench, header, measure, row

WRITE_CASES = """
import sys
from pathlib import Path
from pickorder.problems import cases, find
problem = find(sys.argv[1])
for at, recipe in enumerate(cases.plan(problem, 0)):
    case = cases.make_case(problem, recipe.rows(), False)
    Path(sys.argv[2], f"{at:03}.in").write_bytes(case.input)
    Path(sys.argv[2], f"{at:03}.out").write_bytes(case.expected)
"""
# This script measures the judge, its launchers and its case makers, but not the judged program.
WATCH_MEMORY = """
import contextlib, subprocess, sys, time
import psutil
judge, peak = psutil.Popen(sys.argv[1:], stdout=subprocess.DEVNULL), 0
while judge.poll() is None:
    with contextlib.suppress(psutil.Error):
        own = [child for child in judge.children(recursive=True) if "-I" in child.cmdline()]
        peak = max(peak, sum(process.memory_info().rss for process in [judge, *own]))
    time.sleep(0.01)
print(peak // 2**20)
"""


def race(bench: Bench) -> None:
    """Time an AC of the C++ baselines on two cores, in median seconds by the clock (and of CPU)."""
    others = bench.venv("rivals", "online-judge-tools", "setuptools<80")
    for at, problem in enumerate(LARGEST):
        rivals = rivals_for(bench, problem, others)
        costs = in_turns(bench, rivals)
        shutil.rmtree(bench.cache, ignore_errors=True)
        watch = [bench.python, "-c", WATCH_MEMORY, *rivals["--jobs 2, empty cache"]]
        megabytes = int(subprocess.check_output(watch, env=ENVIRONMENT))
        if at == 0:
            header("problem", *rivals, "judge's MB")
        row(problem, *map(medians, costs.values()), megabytes)


def in_turns(bench: Bench, rivals: dict[str, list], worst_exit_code: int = 0) -> dict[str, list]:
    costs = {name: [] for name in rivals}
    for _ in range(bench.rounds):
        for name, command in rivals.items():
            if "empty cache" in name:
                shutil.rmtree(bench.cache, ignore_errors=True)
            costs[name].append(measure(command, os.devnull, os.devnull))
            if not 0 <= costs[name][-1].exit_code <= worst_exit_code:
                sys.exit(f"failed: {command}")
    return costs


def medians(costs: list) -> str:
    wall, cpu = (statistics.median(each) for each in zip(*[(c.wall, c.cpu) for c in costs]))
    return f"{wall:.2f} ({cpu:.1f})"


def rivals_for(bench: Bench, problem: str, others: Path) -> dict[str, list]:
    """Return the commands to compare, in an order that leaves the cache as each name says."""
    binary, folder = bench.baseline(problem), bench.folder / f"{problem}-cases"
    source = ROOT / f"benchmarks/baselines/{problem}.cpp"
    folder.mkdir()
    subprocess.run([bench.python, "-I", "-c", WRITE_CASES, problem, folder], check=True)
    (listing := folder / "inputs").write_text("\0".join(map(str, sorted(folder.glob("*.in")))))
    judge = [bench.pickorder, "judge", problem]
    return {
        "xargs -P2": ["xargs", "-0", "-a", listing, "-P2", "-n1", "sh", "-c", '"$0" <"$1"', binary],
        "oj -j 2": [others / "oj", "test", "-j", "2", "-c", binary, "-d", folder],
        "--jobs 1, empty cache": [*judge, binary],
        "--jobs 2, empty cache": [*judge, binary, "--jobs", "2"],
        "--jobs 2": [*judge, binary, "--jobs", "2"],
        "source, not yet built": [*judge, source],
        "source": [*judge, source],
    }
