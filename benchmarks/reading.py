"""These benchmarks measure what a file's form costs in time, and a very large input in memory."""

import filecmp
import os
import sys
from pathlib import Path

from bench import LARGEST, Bench, header, measure, row

COLUMNS = {
    "cards": "red,green,blue,id",
    "prizes": "number,korean,english,math,science",
    "sticks": "x1,y1,x2,y2",
}
# Each form gives its first line, its separator and the template of a row.
FORMS = {
    "clean": ("{count}\n", " ", "{}\n"),
    "CSV": ("{columns}\r\n", ",", "{}\r\n"),
    "tabs": ("{count}\n", "\t", "{}\n"),
    "trailing spaces": ("{count}\n", " ", "{} \n"),
    "CSV with names": ("name,{columns}\r\n", ",", "Pupil A,{}\r\n"),
    "all quoted": ("{columns}\r\n", '","', '"{}"\r\n'),
}


def saved_as(form: str, problem: str, case: Path) -> Path:
    (top, separator, line), path = FORMS[form], case.with_name(f"{form}.txt")
    with open(case) as clean, open(path, "w", newline="") as saved:
        saved.write(top.format(count=int(next(clean)), columns=COLUMNS[problem]))
        saved.writelines(line.format(separator.join(values.split())) for values in clean)
    return path


def forms(bench: Bench) -> None:
    """Time the default shape at the largest size: ms for a clean file, ratios for the others."""
    commands = {"installed": bench.pickorder, "no C": bench.without_extension()}
    header("problem", "version", *FORMS, "peak MB")
    for problem in LARGEST:
        case = bench.case(problem, bench.shapes(problem)[0])
        files = {form: saved_as(form, problem, case) for form in FORMS}
        runs = {
            f"{form}, {version}": ([command, "solve", problem], files[form])
            for form in FORMS
            for version, command in commands.items()
        }
        raced = bench.race(runs)
        for name in runs:
            if not filecmp.cmp(bench.output(name), bench.output("clean, installed"), shallow=False):
                sys.exit(f"{problem}: the answer to {name} is not that to the clean file")
        for version in commands:
            clean, *others = costs = [raced[f"{form}, {version}"] for form in FORMS]
            ratios = [f"{cost.cpu / clean.cpu:.2f}" for cost in others]
            peak = max(cost.megabytes for cost in costs)
            row(problem, version, f"{clean.cpu * 1000:.0f}", *ratios, f"{peak:.0f}")


def memory(bench: Bench) -> None:
    """Measure peak MB on a million cards, and of gen on five million rows of its worst shape."""
    case, page = bench.case("cards", "uniform", 10), bench.folder / "page.html"
    right, wrong = bench.save("right.out", "solve", "cards", case, "--extended"), bench.output("x")
    # Copying line by line keeps this process small.
    with open(right) as picks, open(wrong, "w") as swapped:
        first, second = next(picks), next(picks)
        swapped.write(second + first)
        swapped.writelines(picks)
    calls = {
        "solve": ["solve"],
        "check wrong": ["check", wrong],
        "explain": ["explain"],
        "item": ["explain", "--item", int(second)],
        "json": ["explain", "--json"],
        "html": ["explain", "--html", page, "--against", wrong],
    }

    def peak(*words: object, source: Path | str = os.devnull) -> int:
        cost = measure([bench.pickorder, *map(str, words), "--extended"], source, os.devnull)
        if cost.exit_code != (words[0] == "check"):
            sys.exit(f"failed: pickorder {words}")
        return round(cost.megabytes)

    header(*calls)
    row(*(peak(command, "cards", "-", *rest, source=case) for command, *rest in calls.values()))
    header("gen", "MB", "shape")
    for problem in "cards", "prizes":
        shapes = bench.shapes(problem)
        row(problem, *max((peak("gen", problem, "-n", 5_000_000, "--shape", s), s) for s in shapes))
