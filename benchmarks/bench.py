"""The benchmarks share a fresh install, the compiled baselines, inputs and a stopwatch."""

import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LARGEST = {"cards": 100_000, "prizes": 200_000, "sticks": 5000}
# PYTHONUNBUFFERED and PYTHONDONTWRITEBYTECODE would each slow Python down.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


@dataclass
class Cost:
    cpu: float  # seconds; of several runs, the least
    median_cpu: float
    wall: float
    megabytes: float  # never below this script's own peak, which a child inherits
    exit_code: int


def measure(command: list, source: Path | str, sink: Path | str) -> Cost:
    with open(source, "rb") as stdin, open(sink, "wb") as stdout:
        began = time.perf_counter()
        streams = {"stdin": stdin, "stdout": stdout, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(command, env=ENVIRONMENT, **streams)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(cpu, cpu, time.perf_counter() - began, megabytes, process.returncode)


class Bench:
    def __init__(self, folder: Path, rounds: int) -> None:
        self.folder, self.rounds = folder, rounds
        self.cache = folder / "cache"
        ENVIRONMENT["XDG_CACHE_HOME"] = str(self.cache)
        self.venv = cache(self.venv)
        self.pickorder = self.venv("installed", ROOT) / "pickorder"
        self.python = self.pickorder.with_name("python")

    def without_extension(self) -> Path:
        """Return the `pickorder` command of an install without the C extension."""
        programs = self.venv("no-extension", ROOT)
        for built in programs.parent.glob("lib/*/site-packages/pickorder/reading/*.so"):
            built.unlink()
        return programs / "pickorder"

    def venv(self, name: str, *packages: Path | str) -> Path:
        """Return the folder of programs in a new venv, which the newest pip has filled."""
        subprocess.run([sys.executable, "-m", "venv", self.folder / name], check=True)
        pip = [self.folder / name / "bin/python", "-m", "pip", "install", "--quiet"]
        subprocess.run([*pip, "--upgrade", "pip"], check=True)
        subprocess.run([*pip, *packages], check=True, env=ENVIRONMENT)
        return self.folder / name / "bin"

    def baseline(self, problem: str) -> Path:
        binary, source = self.folder / problem, ROOT / f"benchmarks/baselines/{problem}.cpp"
        if not binary.exists():
            subprocess.run(["g++", "-O2", "-std=c++17", "-o", binary, source], check=True)
        return binary

    def shapes(self, problem: str) -> list[str]:
        listing = subprocess.check_output([self.pickorder, "gen", problem, "--list"], text=True)
        return [line.split()[0] for line in listing.splitlines()]

    def save(self, name: str, *words: object) -> Path:
        """Save what pickorder prints to a file, in another process so that this one stays small."""
        path = self.folder / name
        if measure([self.pickorder, *map(str, words)], os.devnull, path).exit_code:
            sys.exit(f"failed: pickorder {words}")
        return path

    def case(self, problem: str, shape: str, times: int = 1) -> Path:
        words = ["--shape", shape, "-n", LARGEST[problem] * times, "--extended"]
        return self.save(f"{shape}-{times}x.in", "gen", problem, *words)

    def race(self, runs: dict[str, tuple[list, Path | str]], exit_code: int = 0) -> dict[str, Cost]:
        """Run commands on their inputs in turns, and return each one's times and peak memory."""
        costs: dict[str, list[Cost]] = {name: [] for name in runs}
        for _ in range(self.rounds):
            for name, (command, source) in runs.items():
                costs[name].append(measure(command, source, self.output(name)))
                if costs[name][-1].exit_code > exit_code or costs[name][-1].exit_code < 0:
                    sys.exit(f"failed: {command}")
        return {
            name: Cost(
                min(cost.cpu for cost in each),
                statistics.median(cost.cpu for cost in each),
                statistics.median(cost.wall for cost in each),
                max(cost.megabytes for cost in each),
                each[-1].exit_code,
            )
            for name, each in costs.items()
        }

    def output(self, name: str) -> Path:
        return self.folder / f"{name}.out"


def header(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
