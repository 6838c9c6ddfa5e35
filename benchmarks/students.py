"""`grade --students` is timed on generated Moodle downloads: first, again, and with one more."""

import csv
import io
import os
import shutil
import statistics
import subprocess
import sys
import time
import zipfile
from pathlib import Path

from bench import ENVIRONMENT, ROOT, Bench, header, measure, row
from race import WATCH_MEMORY

CLASSES = (30, 30), (300, 30), (300, 300)  # students, and distinct submissions
SLOW = (
    "for (volatile long i = 0; n > 20 && i < 1L * n * n; i++);\n    for (int k = 0; k < 4; k++) {"
)


def students(bench: Bench) -> None:
    """Grade classes for prizes with --csv and --save and an empty cache, in wall-clock seconds."""
    download, table, back = (bench.folder / name for name in ("class.zip", "marks.csv", "back"))
    command = [bench.pickorder, "grade", "prizes", download, "--students"]
    command += ["--csv", table, "--save", back]
    header("students", "distinct", "first s", "MB", "again s", "again MB", "one late s", "zip MB")
    for size, distinct in CLASSES:
        for folder in bench.cache, back:
            shutil.rmtree(folder, ignore_errors=True)
        verdicts = write_download(download, [number % distinct for number in range(size)])
        began = time.perf_counter()
        watch = [bench.python, "-c", WATCH_MEMORY, *command]
        megabytes = int(subprocess.check_output(watch, env=ENVIRONMENT, stderr=subprocess.DEVNULL))
        first = time.perf_counter() - began
        check(table, verdicts)
        again = [measure(command, os.devnull, os.devnull) for _ in range(bench.rounds)]
        verdicts = write_download(download, [*(n % distinct for n in range(size)), 3000])
        late = measure(command, os.devnull, os.devnull)
        check(table, verdicts)
        seconds, peak = statistics.median(c.wall for c in again), max(c.megabytes for c in again)
        packed = (back / "moodle-feedback.zip").stat().st_size / 2**20
        figures = f"{first:.0f}", megabytes, f"{seconds:.1f}", f"{peak:.0f}", f"{late.wall:.1f}"
        row(size, distinct, *figures, f"{packed:.0f}")


def check(table: Path, verdicts: list[str]) -> None:
    with table.open(encoding="utf-8-sig", newline="") as stream:
        found = [one["prizes"] for one in csv.DictReader(stream)]
    if found != verdicts:
        sys.exit(f"the verdicts are {found}, and not {verdicts}")


def write_download(path: Path, submissions: list[int]) -> list[str]:
    """Write a Moodle download of these submissions, and return the verdicts that they deserve."""
    kinds, verdicts = thirty_kinds(), []
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for student, number in enumerate(submissions):
            verdict, name, source = kinds[number % len(kinds)]
            content = f"{source}\n{'#' if name.endswith('.py') else '//'} {number}\n".encode()
            if number % 3 == 1:
                name, content = "homework.zip", among_clutter(name, content)
            archive.writestr(f"Student {student}_{student}_assignsubmission_file/{name}", content)
            verdicts.append(verdict)
    return verdicts


def thirty_kinds() -> list[tuple[str, str, str]]:
    right = (ROOT / "tests/programs/prizes_table_on_the_stack.c").read_text()
    return [
        *[("AC", "main.c", right)] * 14,
        *[("AC", "prizes.cpp", (ROOT / "benchmarks/baselines/prizes.cpp").read_text())] * 3,
        ("AC", "prizes.py", (ROOT / "tests/catalogue/prizes.py").read_text()),
        *[("WA", "main.c.txt", right.replace("s[x][k] > s[b][k]", "s[x][k] >= s[b][k]"))] * 4,
        *[("WA", "hw.py", (ROOT / "examples/wrong_prizes.py").read_text())] * 2,
        ("RE", "hw.py", "rows = input().split()\nprint(rows[1])"),
        ("TLE", "main.c", right.replace("for (int k = 0; k < 4; k++) {", SLOW)),
        *[("CE", "main.c", right.replace("int n;", "int n"))] * 2,
        *[("", "essay.pdf", "%PDF")] * 2,
    ]


def among_clutter(name: str, content: bytes) -> bytes:
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"homework/{name}", content)
        for number in range(100):
            archive.writestr(f"homework/.venv/lib/module{number}.py", "pass")
    return stream.getvalue()
