"""This benchmark times `grade` against `judge`, and measures its memory at three class sizes."""

import json
import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from bench import ENVIRONMENT, ROOT, Bench, header, measure, row
from race import WATCH_MEMORY

CLASS_SIZE = 20


def grade(bench: Bench) -> None:
    """Grade 20 mixed programs for prizes from an empty cache, in median seconds by the clock."""
    files = mixed_class(folder := bench.folder / "class")
    options = ["--seed", "0", "--json"]
    rivals = {
        "judge, one after another": [[bench.pickorder, "judge", "prizes", f] for f in files],
        "grade": [[bench.pickorder, "grade", "prizes", *files]],
    }
    totals, verdicts = {name: [] for name in rivals}, {}
    for _ in range(bench.rounds):
        for name, commands in rivals.items():
            shutil.rmtree(bench.cache, ignore_errors=True)
            costs, lines = [], []
            for command in commands:
                costs.append(measure([*command, *options], os.devnull, bench.output("grade")))
                lines += bench.output("grade").read_text().splitlines()
            totals[name].append(sum(cost.wall for cost in costs))
            verdicts[name] = [json.loads(line)["verdict"] for line in lines]
        if len(set(map(tuple, verdicts.values()))) > 1:
            sys.exit(f"the verdicts differ: {verdicts}")
    header("way", "seconds", "verdicts")
    for name, each in totals.items():
        row(name, f"{statistics.median(each):.0f}", " ".join(verdicts[name]))

    header("programs", "grade's MB")
    for count in 5, 20, 80:
        shutil.rmtree(folder)
        folder.mkdir()
        # Each program fails in every group, and so loads a largest case.
        for number in range(count):
            source = f'#include <stdio.h>\nint main() {{ getchar(); printf("{number}"); }}'
            (folder / f"{number}.c").write_text(source)
        watch = [bench.python, "-c", WATCH_MEMORY, bench.pickorder, "grade", "prizes", folder]
        row(count, int(subprocess.check_output(watch, env=ENVIRONMENT)))


def mixed_class(folder: Path) -> list[Path]:
    """Write right programs in seven languages, a slow one, a crash, a typo and planted mistakes."""
    sys.path.insert(0, str(ROOT / "tests"))
    from mistakes import MISTAKES, planted

    folder.mkdir()
    right = [f for f in (ROOT / "tests/programs").glob("prizes*") if f.suffix != ".kt"]
    for file in [
        *right,
        ROOT / "benchmarks/baselines/prizes.cpp",
        *ROOT.glob("examples/*_prizes.*"),
    ]:
        shutil.copy(file, folder)
    (folder / "typo.cpp").write_text("int main() { return 0 }")
    room = CLASS_SIZE - len(os.listdir(folder))
    for name, (_, *edits) in list(MISTAKES["prizes.py"].items())[:room]:
        (folder / f"{name}.py").write_text(planted("prizes.py", edits))
    files = sorted(folder.iterdir())
    assert len(files) == CLASS_SIZE
    return files
