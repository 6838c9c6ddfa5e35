"""`stress` looks for planted mistakes, and races a shell loop."""

import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from bench import ENVIRONMENT, Bench, header, row
from stress_problems import HERE, PROBLEMS

BUDGET = 8  # seconds for each side of the race
# The loop gets the venv's own Python, which starts sooner than one behind a version manager's shim.
SHELL_LOOP = """for ((seed = 1; SECONDS < $1; seed++)); do
    "$2" "$3" $seed > input; ./program < input > got; ./reference < input > expected
    diff got expected || exit 1
done; echo $seed"""


def stress(bench: Bench) -> None:
    """Find and shrink each mistake on as many seeds as rounds, with the builds cached."""
    (folder := bench.folder / "stress").mkdir()
    header("problem", "mistake", "generator", "found", "median bytes", "most", "median s")
    every: list[tuple[int, float]] = []
    for name, problem in PROBLEMS.items():
        for mistake, edits in problem.mistakes.items():
            source = (HERE / f"{name}.cpp").read_text()
            for old, new in edits:
                source = source.replace(old, new)
            (folder / "wrong.cpp").write_text(source)
            for kind, generator in problem.generators.items():
                found = list(counterexamples(bench, folder, name, generator))
                row(name, mistake, kind, f"{len(found)} of {bench.rounds}", *figures(found))
                every += found
    row("all", "", "", len(every), *figures(every))
    race(bench, folder)


def counterexamples(
    bench: Bench, folder: Path, name: str, generator: Path
) -> Iterator[tuple[int, float]]:
    """Yield the size of the input that is shown and the wait, for each seed that finds one."""
    problem = PROBLEMS[name]
    words = ["wrong.cpp", HERE / f"{name}_brute.cpp", generator, *problem.options]
    for seed in range(-1, bench.rounds):  # The first call only fills the cache.
        began = time.perf_counter()
        result = called(bench, folder, *words, "--seed", seed)
        if result["verdict"] != "AC" and not problem.is_valid(result["input"].splitlines()):
            sys.exit(f"not valid for {name}: {result['input']}")
        if result["verdict"] != "AC" and seed >= 0:
            yield len(result["input"]), time.perf_counter() - began


def called(bench: Bench, folder: Path, *words: object) -> dict:
    command = [bench.pickorder, "stress", "--json", *map(str, words)]
    return json.loads(
        subprocess.run(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE).stdout
    )


def figures(found: list[tuple[int, float]]) -> list[object]:
    if not found:
        return ["", "", ""]
    sizes, waits = zip(*found)
    return [f"{statistics.median(sizes):g}", max(sizes), f"{statistics.median(waits):.1f}"]


def race(bench: Bench, folder: Path) -> None:
    """Count the inputs a second on a right program. The builds are not timed on either side."""
    files = [HERE / name for name in ("zigzag.cpp", "zigzag_brute.cpp", "zigzag_gen.py")]
    for name, source in zip(["program", "reference"], files):
        subprocess.run(["g++", "-O2", "-o", folder / name, source], check=True)
    loop = ["bash", "-c", SHELL_LOOP, "loop", str(BUDGET), bench.python, files[2]]
    ours, theirs = [], []
    for _ in range(bench.rounds):
        notes = " ".join(called(bench, folder, *files, "--budget", BUDGET)["notes"])
        ours.append(int(re.findall(r"(\d+) different inputs", notes)[0]) / BUDGET)
        began = time.perf_counter()
        count = int(subprocess.check_output(loop, cwd=folder, env=ENVIRONMENT)) - 1
        theirs.append(count / (time.perf_counter() - began))
    header("stress, inputs a second", "shell loop", "median ratio", "least ratio")
    ratios = [one / other for one, other in zip(ours, theirs)]
    rates = (f"{statistics.median(each):.0f}" for each in (ours, theirs))
    row(*rates, f"{statistics.median(ratios):.1f}", f"{min(ratios):.1f}")
