"""Measure a fresh install of pickorder. Print Markdown tables, and fail on a wrong answer."""

import argparse
import filecmp
import json
import os
import platform
import sys
import tempfile
from pathlib import Path

from any_problem import packages
from bench import LARGEST, ROOT, Bench, header, measure, row
from classroom import grade
from editing import editing
from olympiad import olympiad
from race import race
from reading import forms, memory
from slow_programs import tle
from stress import stress
from students import students
from waiting import waits

HARD_TO_EXPLAIN = {
    "cards": ["uniform", "survivors", "ids_dict_probes"],
    "prizes": ["shuffled_ids", "all_equal", "ascending_scores"],
    "sticks": ["long_random", "staggered_stack", "wide_between_narrow"],
}


def solve(bench: Bench) -> None:
    """Time every shape at the largest size, against the C++."""
    summary = []
    for problem in LARGEST:
        rivals = {
            "floor": [bench.python, "-c", ""],
            "C++": [bench.baseline(problem)],
            "solve": [bench.pickorder, "solve", problem],
            "no C": [bench.without_extension(), "solve", problem],
            "bundle": [bench.python, bench.save("bundle.py", "bundle", problem)],
        }
        names = list(rivals)
        cases = {shape: bench.case(problem, shape) for shape in bench.shapes(problem)}
        # All shapes share one race, so that a busy minute cannot spoil every run of one of them.
        raced = bench.race(
            {
                f"{name} on {shape}": (command, case)
                for shape, case in cases.items()
                for name, command in rivals.items()
            }
        )
        header(problem, *(f"{name} ms" for name in names), "solve / C++", "solve MB")
        results = []
        for shape in cases:
            expected = bench.output(f"C++ on {shape}")
            for name in ("solve", "no C", "bundle"):
                if not filecmp.cmp(bench.output(f"{name} on {shape}"), expected, shallow=False):
                    sys.exit(f"{problem} {shape}: the answer of {name} is not the baseline's")
            costs = {name: raced[f"{name} on {shape}"] for name in names}
            results.append(costs)
            ratio = costs["solve"].cpu / costs["C++"].cpu
            times = [f"{costs[name].cpu * 1000:.0f}" for name in names]
            row(shape, *times, f"{ratio:.2f}", f"{costs['solve'].megabytes:.0f}")
        least = {name: max(costs[name].cpu for costs in results) for name in names}
        median = {name: max(costs[name].median_cpu for costs in results) for name in names}
        for name in names:
            peak = max(costs[name].megabytes for costs in results)
            ratios = [f"{slowest[name] / slowest['C++']:.2f}" for slowest in (least, median)]
            summary.append((problem, name, f"{least[name] * 1000:.0f}", *ratios, f"{peak:.0f}"))
    header("problem", "program", "slowest shape, ms", "ratio to C++", "by medians", "peak MB")
    for cells in summary:
        row(*cells)


def scale(bench: Bench) -> None:
    """Time every shape at ten times the largest size, against itself at the largest."""
    for problem in LARGEST:
        header(problem, "largest ms", "ten times ms", "growth", "ten times MB")
        for shape in bench.shapes(problem):
            command = [bench.pickorder, "solve", problem]
            case, tenfold = bench.case(problem, shape), bench.case(problem, shape, 10)
            runs = {"1x": (command, case), "10x": ([*command, "--extended"], tenfold)}
            small, large = bench.race(runs).values()
            tenfold.unlink()  # Together, these inputs would fill a gigabyte.
            times = [f"{cost.cpu * 1000:.0f}" for cost in (small, large)]
            row(shape, *times, f"{large.cpu / small.cpu:.1f}", f"{large.megabytes:.0f}")


def tools(bench: Bench) -> None:
    """Time check and explain at the largest size, in median ms on the slowest of three shapes."""
    page, wrong = bench.folder / "page.html", bench.folder / "wrong.out"
    columns = [
        "solve",
        "check right",
        "check wrong",
        "explain",
        "all steps",
        "item",
        "json",
        "html",
    ]
    header("problem", *columns, "page MB")
    for problem, shapes in HARD_TO_EXPLAIN.items():
        results, megabytes = [], 0.0
        for shape in shapes:
            case = bench.case(problem, shape)
            right = bench.save("right.out", "solve", problem, case)
            picks = right.read_text().split()
            middle = len(picks) // 2
            wrong.write_text(" ".join(picks[:middle] + picks[middle:][::-1]))
            calls = [["solve"], ["check", right], ["check", wrong], ["explain"]]
            calls += [["explain", "--steps", "1:"], ["explain", "--item", picks[-1]]]
            calls += [["explain", "--json"], ["explain", "--html", page]]
            runs = {
                name: ([bench.pickorder, command, problem, "-", *rest], case)
                for name, (command, *rest) in zip(columns, calls)
            }
            results.append(bench.race(runs, exit_code=1))
            megabytes = max(megabytes, page.stat().st_size / 10**6)
        slowest = [max(costs[name].median_cpu for costs in results) for name in columns]
        row(problem, *(f"{cpu * 1000:.0f}" for cpu in slowest), f"{megabytes:.2f}")


def judge(bench: Bench) -> None:
    """Time one whole run of judge on each right program and each planted mistake, by the clock."""
    sys.path.insert(0, str(ROOT / "tests"))
    from mistakes import MISTAKES, planted

    def timed(name: str, problem: str, program: Path, *options: str) -> str:
        report = bench.output("judge")
        command = [bench.pickorder, "judge", problem, program, "--json", "--seed", "0", *options]
        cost, result = measure(command, os.devnull, report), json.loads(report.read_text())
        rows = result.get("input", "").partition("\n")[0]
        row(problem, name, result["verdict"], result["cases"], rows, f"{cost.wall:.1f}")
        return result["verdict"]

    header("problem", "program", "verdict", "cases", "rows", "seconds")
    for problem in LARGEST:
        source = ROOT / f"benchmarks/baselines/{problem}.cpp"
        if timed("baseline", problem, source) != "AC":
            sys.exit("a baseline was not accepted")
        if timed("baseline, --sanitize", problem, source, "--sanitize") != "AC":
            sys.exit("a baseline was not accepted with sanitizers")
        if timed("bundle", problem, bench.save("bundle.py", "bundle", problem)) != "AC":
            sys.exit("a bundle was not accepted")
    for source in sorted((ROOT / "tests/programs").glob("*.*")):
        if timed(source.name, source.stem.split("_")[0], source) != "AC":
            sys.exit("a right program was not accepted")
    for problem, file, verdict in [
        ("prizes", "examples/crashing_prizes.cpp", "RE"),
        ("prizes", "examples/slow_prizes.py", "TLE"),
        ("cards", "tests/catalogue/cards.py", "TLE"),
    ]:
        if timed(file, problem, ROOT / file) != verdict:
            sys.exit(f"{file} did not get {verdict}")
    for file, mistakes in MISTAKES.items():
        for name, (_, *edits) in mistakes.items():
            (bench.folder / file).write_text(planted(file, edits))
            # The Python programs are slow even without a mistake, so a TLE would prove nothing.
            # The one for sticks keeps all pairs, and so meets its memory limit before a long chain.
            verdict = timed(name, file.split(".")[0], bench.folder / file, "--time-limit", "60")
            if verdict not in ("WA", "RE") and (name, verdict) != ("recursion_depth", "MLE"):
                sys.exit("a mistake got through")


OF_SOLVERS = solve, forms, scale, memory, tools
OF_THE_JUDGE = judge, editing, waits, tle, race, packages, olympiad, stress, grade, students
PARTS = {part.__name__: part for part in (*OF_SOLVERS, *OF_THE_JUDGE)}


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
