"""Right programs that count on a judge's Linux, and each other verdict."""

import subprocess
from pathlib import Path

import pytest

CATALOGUE = Path(__file__).parents[2] / "catalogue"
RIGHT_CPP = r"""
#include <cstdio>
#include <cstdlib>
int students[200000][5], untouched[400000000];
bool has_won[200001];

int best_from(int at, int n, int subject) {
    volatile char ballast[200] = {};
    if (at == n) return -1;
    int other = best_from(at + 1, n, subject), *own = students[at];
    if (has_won[own[0]] + ballast[0]) return other;
    if (other < 0) return at;
    int lead = own[subject] - students[other][subject];
    return lead > 0 || (lead == 0 && own[0] < students[other][0]) ? at : other;
}

int main() {
    int n;
    scanf("%d", &n);
    for (int at = 0; at < n; at++) for (int &value : students[at]) scanf("%d", &value);
    for (int subject = 1; subject < 5; subject++) {
        int winner = students[best_from(0, n, subject)][0];
        has_won[winner] = true;
        printf("%zu%c", size_t(winner + untouched[n]), subject < 4 ? ' ' : '\n');
    }
    system("pause");
}
"""
DEEP_PYTHON = """
import sys, threading
from functools import cache
sys.setrecursionlimit(10**6)
threading.stack_size(2**29)
depth = cache(lambda n: n and depth(n - 1) + 1)
assert __name__ == "__main__" and depth(50000) == 50000
""" + (CATALOGUE / "prizes.py").read_text()
DEEP_JAVASCRIPT = """
const file = process.platform === "linux" ? "/dev/stdin" : "input.txt";
const lines = require("fs").readFileSync(file, "utf8").trim().split(require("os").EOL);
const depth = (n) => n && depth(n - 1) + 1;
if (depth(500000) !== 500000) process.exit(1);
let students = lines.slice(1).map((line) => line.split(" ").map(Number));
const winners = [1, 2, 3, 4].map((subject) => {
  const [[winner]] = students.sort((a, b) => b[subject] - a[subject] || a[0] - b[0]);
  students = students.filter(([number]) => number !== winner);
  return winner;
});
console.log(winners.join(" "));
"""


def test_a_right_program_in_cpp_passes_every_case(judged):
    """It needs 40 MB of stack, and its array of 1,600 MB is over the limit but never touched."""
    result = judged("내 풀이.cpp", RIGHT_CPP, tests=())
    assert (result["verdict"], result["notes"]) == ("AC", []) and result["cases"] > 70
    assert 40 < result["peak_megabytes"] < 200


def test_right_programs_in_other_forms(judged, cli):
    Path("tests").mkdir()
    for size in "4", "200000":
        Path(f"tests/{size}.in").write_text(cli("gen", "prizes", "-n", size).out)
    Path("plain.cpp").write_text(RIGHT_CPP.replace('system("pause");', "").replace("%zu", "%d"))
    subprocess.run(["g++", "-std=c++14", "plain.cpp", "-o", "plain.exe"], check=True)
    Path("plain.exe").rename("내 풀이.exe")
    Path("node.js").write_text("// It is no tool, though Windows could start it.")
    sources = {"내 풀이.py": DEEP_PYTHON, "내 풀이.js": DEEP_JAVASCRIPT, "내 풀이.exe": None}
    for name, source in sources.items():
        result = judged(name, source, tests=("--tests", "tests"))
        assert (result["verdict"], result["cases"]) == ("AC", 2), result["reason"]


def test_a_wrong_answer_and_the_command_that_repeats_it(judged):
    Path("wrong_prizes.py").rename("Kim's 풀이.py")
    result = judged("Kim's 풀이.py", None, "--save", "찾은 것", tests=())
    assert (result["verdict"], result["got"]) == ("WA", "4 3 2 1\n")
    assert result["run"] == "pickorder run prizes 'Kim''s 풀이.py'"
    assert Path("찾은 것/prizes-1.ans").read_bytes() == b"1 2 3 4\n"


@pytest.mark.parametrize("name", ["오류.py", "오류.js"])
def test_a_trace_leads_to_the_line(judged, name):
    result = judged(name, "\nmissing_이름()\n")
    finding = result["finding"]
    assert (result["verdict"], finding["file"], finding["line"]) == ("RE", name, 2)
    assert "missing_이름" in result["reason"] and "pickorder-" not in result["stderr"]


def test_a_crash_has_its_name_and_the_library_finds_the_index(judged):
    result = judged("crashing_prizes.cpp", None, tests=())
    assert result["verdict"] == "RE" and "STATUS_ACCESS_VIOLATION" in result["reason"]
    assert result["finding"]["message"].startswith("index 4 is outside a container of 4")


def test_an_endless_recursion_and_what_was_not_looked_for(judged):
    """With small frames, Wine would have no stack left to report the overflow."""
    source = "int deep(long n) {\nvolatile char a[99999] = {n};\nreturn deep(n + 1) + a[0];\n}\n"
    source += "int main(void) { return deep(0); }"
    result = judged("deep.c", source, "--memory-limit", "99")
    assert result["verdict"] == "RE" and "STATUS_STACK_OVERFLOW" in result["reason"]
    assert [(hint["kind"], hint["line"]) for hint in result["hints"]] == [("narrow_long", 1)]
    assert "were not looked for" in result["notes"][-1]


def test_a_compile_error_names_the_users_file(judged):
    result = judged("내 풀이.c", "int main(void) {\nreturn missing;\n}")
    assert result["verdict"] == "CE" and "풀이 모음\\내 풀이.c:2:" in result["reason"]


@pytest.mark.parametrize(
    ("source", "verdict", "reason"),
    [
        ("input()\nwhile True: pass", "TLE", "needed more than 0.5 s of CPU time"),
        ("input()\nimport time\nwhile True: time.sleep(0.1)", "TLE", "asleep or waiting"),
        ("input()\nimport time\nkept = b'x' * 200 * 2**20\ntime.sleep(0.3)", "MLE", "100 MB"),
        ("while True: print('1' * 9999)", "OLE", "more than 16 MB"),
    ],
    ids=["loop", "sleep", "memory", "flood"],
)
def test_a_limit(cli, source, verdict, reason):
    Path("mine.py").write_text(source)
    limits = "--time-limit", "0.5" if verdict == "TLE" else "9", "--memory-limit", "100"
    code, _, err = cli("run", "prizes", "mine.py", "prizes.txt", *limits)
    assert code == 1 and f"{verdict}: " in err and reason in err


def test_line_ends_and_letters_are_as_on_a_judge(judged):
    """Its line ends alone would take it over the limit of 1 MB."""
    Path("strict/data/secret").mkdir(parents=True)
    settings = "validator_flags: space_change_sensitive\nlimits:\n  output: 1\n"
    Path("strict/problem.yaml").write_text(settings)
    Path("strict/data/secret/1.in").write_bytes("가나\n".encode())
    Path("strict/data/secret/1.ans").write_bytes("나가\n".encode() + b"1\n" * 400_000)
    source = "print(input()[::-1])\nprint('1\\n' * 400_000, end='')"
    result = judged("mine.py", source, "--time-limit", "9", problem="strict", tests=())
    assert result["verdict"] == "AC", result["reason"]
