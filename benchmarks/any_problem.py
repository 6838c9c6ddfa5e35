"""An exported package is judged by pickorder, and by the tools that people use for that."""

import shutil
import subprocess
from pathlib import Path

from bench import ENVIRONMENT, ROOT, Bench, header, row
from race import WATCH_MEMORY, in_turns, medians

PROBLEM = "prizes"
LARGE_TESTS, LARGE_BYTES = 100, 10 * 2**20


def packages(bench: Bench) -> None:
    """Judge `prizes` as a package on two cores, in median seconds by the clock (and of CPU)."""
    others = bench.venv("package-rivals", "online-judge-tools", "problemtools", "setuptools<80")
    costs = in_turns(bench, rivals_for(bench, others))
    header("runner", "seconds")
    for name, each in costs.items():
        row(name, medians(each))
    print(f"\nPeak on {LARGE_TESTS} inputs of 10 MB, with the launchers: {peak(bench)} MB")


def rivals_for(bench: Bench, others: Path) -> dict[str, list]:
    """Export the package, and return the commands to compare by name.

    The package has the C++ as its only solution, and no time limit, as is usual for Kattis.
    """
    package, flat = bench.folder / "package/prizes", bench.folder / "package/flat"
    subprocess.run([bench.pickorder, "export", PROBLEM, package], check=True, capture_output=True)
    (package / ".timelimit").unlink()
    (package / f"submissions/accepted/{PROBLEM}.py").unlink()
    source = shutil.copy(
        ROOT / f"benchmarks/baselines/{PROBLEM}.cpp", package / "submissions/accepted"
    )
    flat.mkdir()
    for at, file in enumerate(sorted(package.glob("data/*/*.in"))):
        shutil.copy(file, flat / f"{at:03}.in")
        shutil.copy(file.with_suffix(".ans"), flat / f"{at:03}.out")
    binary, judge = bench.baseline(PROBLEM), [bench.pickorder, "judge"]
    verify = [others / "verifyproblem", package, "-p", "submissions"]
    return {
        "oj test -j 2, executable": [others / "oj", "test", "-j", "2", "-c", binary, "-d", flat],
        "judge --jobs 2, executable, plain folder": [*judge, flat, binary, "--jobs", "2"],
        "judge, executable, plain folder": [*judge, flat, binary],
        "verifyproblem": verify,
        "verifyproblem -j 2": [*verify, "-j", "2"],
        "judge, source, empty cache": [*judge, package, source],
        "judge, source": [*judge, package, source],
        "grade, source": [bench.pickorder, "grade", package, package / "submissions"],
    }


def peak(bench: Bench) -> int:
    (folder := bench.folder / "package/large").mkdir()
    for number in range(LARGE_TESTS):
        (folder / f"{number}.in").write_bytes(b"7\n" * (LARGE_BYTES // 2))
        (folder / f"{number}.ans").write_text(f"{LARGE_BYTES}\n")
    judge = [bench.pickorder, "judge", folder, "--jobs", "2", "--", "wc", "-c"]
    subprocess.run(judge, check=True, env=ENVIRONMENT, capture_output=True)
    watch = [bench.python, "-c", WATCH_MEMORY, *judge]
    megabytes = int(subprocess.check_output(watch, env=ENVIRONMENT))
    shutil.rmtree(folder)
    return megabytes
