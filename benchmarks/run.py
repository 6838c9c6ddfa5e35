"""Measure a fresh install of pickorder. Prints Markdown tables; fails on a wrong answer."""

import argparse
import filecmp
import os
import platform
import sys
import tempfile
from pathlib import Path

from bench import LARGEST, Bench, header, row


def solve(bench: Bench) -> None:
    """Every shape at the largest size, against the C++."""
    summary = []
    for problem in LARGEST:
        rivals = {
            "C++": [bench.baseline(problem)],
            "solve": [bench.pickorder, "solve", problem],
            "older pip": [bench.install("own-pip"), "solve", problem],
        }
        names = ["floor", *rivals]
        header(problem, *(f"{name} ms" for name in names), "solve / C++", "solve MB")
        results = []
        for shape in bench.shapes(problem):
            case = bench.case(problem, shape)
            runs = {name: (command, case) for name, command in rivals.items()}
            costs = bench.race({"floor": ([bench.python, "-c", ""], os.devnull), **runs})
            for name in rivals:
                if not filecmp.cmp(bench.output(name), bench.output("C++"), shallow=False):
                    sys.exit(f"{problem} {shape}: the answer of {name} is not the baseline's")
            filecmp.clear_cache()
            results.append(costs)
            ratio = costs["solve"].cpu / costs["C++"].cpu
            times = [f"{costs[name].cpu * 1000:.0f}" for name in names]
            row(shape, *times, f"{ratio:.2f}", f"{costs['solve'].megabytes:.0f}")
        slowest = {name: max(costs[name].cpu for costs in results) for name in names}
        for name in names:
            peak = max(costs[name].megabytes for costs in results)
            ratio = slowest[name] / slowest["C++"]
            summary.append(
                (problem, name, f"{slowest[name] * 1000:.0f}", f"{ratio:.2f}", f"{peak:.0f}")
            )
    header("problem", "program", "slowest shape, ms", "ratio to C++", "peak MB")
    for cells in summary:
        row(*cells)


def scale(bench: Bench) -> None:
    """Every shape at ten times the largest size, against itself at the largest."""
    for problem in LARGEST:
        header(problem, "largest ms", "ten times ms", "growth", "ten times MB")
        for shape in bench.shapes(problem):
            command = [bench.pickorder, "solve", problem]
            small, large = bench.race(
                {
                    "1x": (command, bench.case(problem, shape)),
                    "10x": ([*command, "--extended"], bench.case(problem, shape, 10)),
                }
            ).values()
            times = [f"{cost.cpu * 1000:.0f}" for cost in (small, large)]
            row(shape, *times, f"{large.cpu / small.cpu:.1f}", f"{large.megabytes:.0f}")


PARTS = {part.__name__: part for part in (solve, scale)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--rounds", type=int, default=7, help="runs of each command (default: 7)")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    print(f"Python {platform.python_version()}, {platform.platform()}, {args.rounds} rounds")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), args.rounds)
        for name in args.parts or PARTS:
            print(f"\n## {name}: {PARTS[name].__doc__}")
            PARTS[name](bench)


if __name__ == "__main__":
    main()
