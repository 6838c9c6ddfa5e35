"""Interactions in each language, and many times over on a busy machine."""

import json
import subprocess
import sys

import pytest
from interactive import DOUBLES, INTERACTOR, PRECEDENCE, READ, RIGHT, WRONG
from packages import pair
from support import linux_only, marked, needs

from pickorder.judging.diagnosis import overrun, profile
from pickorder.judging.system import launcher_pool

pytestmark = [linux_only]

# Each reads the number, prints its double into a buffer, runs THEN, and reads again.
SOURCES = {
    "c": """#include <stdio.h>\nvolatile int n;
        int main() { scanf("%d", &n); printf("%d\\n", 2 * n);
        THEN
        char word[9]; scanf("%s", word); }""",
    "java": """import java.io.*; import java.util.*;
        public class Main { static int n; public static void main(String[] words) {
        Scanner in = new Scanner(System.in); PrintWriter out = new PrintWriter(System.out);
        out.println(2 * in.nextInt());
        THEN
        in.next(); } }""",
    "js": """const fs = require("fs"), bytes = Buffer.alloc(9);
        let n = 2 * parseInt(bytes.toString("utf8", 0, fs.readSync(0, bytes)));
        THEN
        require("readline").createInterface({ input: process.stdin }).on("line", () => {});""",
    "go": """package main\nimport ("bufio"; "fmt"; "os")\nfunc main() {
        out := bufio.NewWriter(os.Stdout); var n int; fmt.Scan(&n); fmt.Fprintln(out, 2*n)
        THEN
        var word string; fmt.Scan(&word) }""",
    "py": READ + "print(2 * number)\nTHEN\nsys.stdin.readline()\n",
}
TOOLS = {"c": "gcc", "java": "javac", "js": "node", "go": "go", "py": "pypy3"}
FLUSHES = {
    "c": ("fflush(stdout);", "fflush(stdout)"),
    "java": ("out.flush();", "PrintWriter"),
    "js": ("console.log(n);", "console.log"),
    "go": ("out.Flush()", "bufio.Writer"),
    "py": ("sys.stdout.flush()", "flush=True"),
}
SPINS = {
    "c": "for (;;) n++; // HERE",
    "java": "while (n != -1) n = (n + 1) % 9; // HERE",
    "js": "while (n !== -1) n = (n + 1) % 9; // HERE",
    "py": "while number != -1: number = (number + 1) % 9  # HERE",
}


def in_each(table):
    return [pytest.param(end, marks=needs(TOOLS[end])) for end in table]


@pytest.fixture
def talk(judged, folder, program):
    def call(end, then, *words):
        source = program(SOURCES[end].replace("THEN", then), f"mine.{end}")
        return judged(folder(DOUBLES), source, *words)

    return call


@pytest.mark.parametrize("end", in_each(SOURCES))
def test_each_language_needs_its_flush(talk, end):
    flush, cure = FLUSHES[end]
    assert talk(end, flush, "--time-limit", 5)["verdict"] == "AC"
    found = talk(end, "", "--time-limit", 10_000)
    assert found["verdict"] == "TLE" and cure in found["hints"][0]["message"]


@pytest.mark.parametrize("end", in_each(SPINS))
def test_a_slow_program_gets_its_line_and_the_interactor_no_stack(talk, monkeypatch, end):
    monkeypatch.setattr(profile, "SECONDS", 2)
    monkeypatch.setattr(overrun, "measure", lambda *_: None)
    found = talk(end, SPINS[end], "--time-limit", 0.6)
    assert found["hot_lines"][0]["line"] == marked(SOURCES[end].replace("THEN", SPINS[end]))[0]


def test_the_launcher_for_a_mac(judged, folder, program, monkeypatch):
    monkeypatch.setattr(launcher_pool, "SYSTEM", "posix")
    problem = folder({"1.in": "21", "talk.py": INTERACTOR, "problem.yaml": "interactor: talk.py"})
    assert judged(problem, program(RIGHT))["verdict"] == "AC"
    found = judged(problem, program("input(); input()"), "--time-limit", 10_000)
    assert "each wait for the other" in found["reason"]


@pytest.fixture
def busy_machine():
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(3)]
    yield
    for spinner in spinners:
        spinner.kill()
        spinner.wait()


REPEATS = 25
RACES = {
    "a wrong line, and a crash at once": (WRONG + "os._exit(1)", "WA"),
    "a wrong line before the interactor has started": (
        "import os; os.write(1, b'1\\n'); os._exit(1)",
        "WA",
    ),
    "a right line, and a crash at once": (RIGHT + "os._exit(1)", "RE"),
    "a crash before the interactor has started": ("import os; os._exit(1)", "RE"),
    "a flood after the end": (RIGHT + "print('x' * 3_000_000)", "AC"),
    "rejected, then endless": PRECEDENCE["rejected, then endless"],
}


def test_no_verdict_depends_on_a_race(cli, folder, busy_machine):
    """Each test is a subtask of its own, so that one call shows the verdict of every repeat."""
    files = DOUBLES | pair("data/secret/1", None, None) | {".timelimit": "5"}
    files["problem.yaml"] += "\ntype: scoring"
    files["data/testdata.yaml"] = "on_reject: continue"
    for number in range(1, REPEATS + 1):
        files |= pair(f"data/secret/{number}/1", f"{number}\n", "")
    sources = {f"{at}.py": source for at, (source, _) in enumerate(RACES.values())}
    out = cli("grade", folder(files), folder(sources, "class"), "--json", "--jobs", 4).out
    for line, (name, (_, verdict)) in zip(out.splitlines(), RACES.items(), strict=True):
        verdicts = [found for key, found in json.loads(line).items() if key.startswith("secret")]
        assert verdicts == [verdict] * REPEATS, name
