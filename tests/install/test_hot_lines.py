"""Each installed runtime is sampled for its hot lines. A program has its own marked with HERE."""

import sys

import pytest
from support import linux_only, marked, needs

from pickorder.judging.diagnosis import diagnose, overrun, profile

pytestmark = [linux_only, pytest.mark.usefixtures("one_core")]

# Each spends its time in a call of the library, from a function that main calls.
SEARCHES = {
    "py": """input()
def look(items):
    total = 0
    while True:
        total += 1
        if -1 in items:  # HERE
            total = 0
        total += 2
look(list(range(99999)))
""",
    "c": """#include <stdio.h>
#include <string.h>
char text[9999999];
volatile size_t total, from;
static void look(void) {
    for (;;) {
        total += 1;
        size_t length = strlen(text + from); // HERE
        total += length;
    }
}
int main(void) { getchar(); memset(text, 'a', sizeof text - 1); look(); }
""",
    "cpp": """#include <algorithm>
#include <cstdio>
#include <vector>
volatile int total;
void look(std::vector<int> items) {
    while (total != -1) {
        for (int& item : items) item = item * 1103515245u + 12345;
        std::sort(items.begin(), items.end()); // HERE
        total = items[0] & 1;
    }
}
int main() { std::vector<int> items(99999, getchar());
    for (int at = 0; at < 99999; at++) items[at] += at;
    look(items); }
""",
    "java": """public class Solution {
    static void look(java.util.List<Integer> items) {
        for (int total = 0; total != -1; ) {
            total += items.indexOf(-1) + 1; // HERE
        }
    }
    public static void main(String[] words) throws Exception {
        System.in.read();
        look(new java.util.ArrayList<>(java.util.Collections.nCopies(999999, 5)));
    }
}
""",
    "kt": """fun look(items: List<Int>) {
    var total = 0
    while (total != -1) {
        total += items.indexOf(-1) + 1 // HERE
    }
}
fun main(args: Array<String>) { readLine(); look(ArrayList(List(999999) { 5 })) }
""",
    "js": """require("fs").readFileSync(0);
function look(items) {
  for (let total = 0; ; ) {
    total += 1;
    if (items.indexOf(-1) >= 0) // HERE
      total = 0;
  }
}
look(new Array(99999).fill(5));
""",
    "rs": """fn look(mut items: Vec<u32>) {
    while items[0] != 1 || items[1] != 1 {
        for item in items.iter_mut() { *item = item.wrapping_mul(1103515245).wrapping_add(12345); }
        items.sort(); // HERE
    }
}
fn main() { std::io::stdin().read_line(&mut String::new()).unwrap(); look((0..99999).collect()); }
""",
}
TOOLS = {"py": [sys.executable], "c": ["gcc", "addr2line"], "cpp": ["g++", "addr2line"]}
TOOLS |= {"java": ["javac"], "kt": ["kotlinc"], "js": ["node"], "rs": ["rustc", "addr2line"]}
# Each reads its input again and again, or prints without end, in a way that is known to be slow.
SLOW_WAYS = [
    ("py", "slow_reading", "import sys\nwhile True:\n    sys.stdin.seek(0)\n    for _ in range(9999):\n        input()  # HERE"),
    ("py", "slow_printing", "input()\nwhile True:\n    print(flush=True)  # HERE"),
    ("cpp", "slow_reading", "#include <iostream>\n#include <cstdio>\nint main() { for (long x;;) { rewind(stdin);\nfor (int at = 0; at < 9999; at++) std::cin >> x; // HERE\n} }"),
    ("cpp", "slow_printing", "#include <iostream>\nint main() { std::cin.get(); for (;;)\nstd::cout << std::endl; // HERE\n}"),
    ("java", "slow_reading", "class A { public static void main(String[] a) throws Exception { String all = new String(System.in.readAllBytes());\nfor (;;) { var in = new java.util.Scanner(all);\nwhile (in.hasNextLong()) in.nextLong(); // HERE\n} } }"),
    ("java", "slow_printing", "class A { public static void main(String[] a) throws Exception { System.in.read(); for (;;)\nSystem.out.println(); // HERE\n} }"),
    ("js", "slow_printing", "require('fs').readFileSync(0);\nconsole.log(1);\nfor (;;) {\n  console.log(2); // HERE\n}"),
    ("rs", "slow_printing", "fn main() { std::io::stdin().read_line(&mut String::new()).unwrap(); loop {\nprintln!(); // HERE\n} }"),
]  # fmt: skip


def allow_for_start(monkeypatch, suffix):
    if suffix in ("java", "kt", "js"):  # A short profile would show little more than their start.
        monkeypatch.setattr(profile, "SECONDS", 1.2)


@pytest.fixture
def tle(judged, package, program, monkeypatch):
    """Judge a source on a package, without the runs that only add to the wait."""
    monkeypatch.setattr(overrun, "LONGEST", 0)
    monkeypatch.setattr(overrun, "on_faster_runtime", lambda *_: None)
    monkeypatch.setattr(diagnose.Diagnoser, "look_closer", lambda *_: None)
    name = package({"data/sample/1.in": "123456789012\n" * 9999})

    def call(source, suffix, like="baekjoon"):
        allow_for_start(monkeypatch, suffix)
        file = program(source, f"a $b 풀이.{suffix}")
        result = judged(name, file, "--time-limit", 0.3, "--like", like)
        assert result["verdict"] == "TLE"
        assert all(line["file"] == str(file) for line in result["hot_lines"])
        return result

    return call


def place_of(found):
    return found["line"], found["source"]


@pytest.mark.parametrize("suffix", [pytest.param(s, marks=needs(*TOOLS[s])) for s in SEARCHES])
def test_time_in_a_library_counts_for_the_line_that_called_it(tle, suffix):
    result = tle(SEARCHES[suffix], suffix)
    assert place_of(result["hot_lines"][0]) == marked(SEARCHES[suffix])
    assert result["hot_lines"][0]["share"] > 0.5 and result["hints"] == []


@needs("pypy3")
def test_pypy_names_the_line_and_not_the_end_of_its_loop(tle):
    result = tle(SEARCHES["py"], "py", like="kattis")
    assert result["language"] == "PyPy"
    assert place_of(result["hot_lines"][0]) == marked(SEARCHES["py"])


@needs("pypy3")
def test_pypys_input_is_not_printing_too(tle):
    hints = tle(SLOW_WAYS[0][2], "py", like="kattis")["hints"]
    assert [hint["kind"] for hint in hints] == ["slow_reading"]


@needs("pypy3")
def test_pypy_names_the_line_in_a_thread(tle):
    start = "import threading; threading.Thread(target=look, args=[list(range(99999))]).start()"
    source = SEARCHES["py"].replace("look(list(range(99999)))", start)
    assert place_of(tle(source, "py", like="kattis")["hot_lines"][0]) == marked(source)


@pytest.mark.parametrize(
    ("suffix", "kind", "source"),
    [pytest.param(*way, marks=needs(*TOOLS[way[0]]), id="-".join(way[:2])) for way in SLOW_WAYS],
)
def test_a_slow_way_to_read_or_print_gets_its_cure(tle, suffix, kind, source):
    (hint,) = tle(source, suffix)["hints"]
    assert (hint["kind"], place_of(hint)) == (kind, marked(source))


def test_work_inside_the_brackets_of_print_is_not_printing(tle):
    result = tle("input()\nwhile True:\n    print(sum(range(99999)))", "py")
    assert result["hot_lines"][0]["line"] == 3 and result["hints"] == []


def test_at_most_three_lines_and_the_longest_first(tle, monkeypatch):
    monkeypatch.setattr(profile, "SECONDS", 2)  # Fewer samples would swap two lines by chance.
    lines = [f"    sum(range({count}))\n" for count in (20_000, 150_000, 20_000, 70_000, 20_000)]
    result = tle("input()\nwhile True:\n" + "".join(lines), "py")
    assert [line["line"] for line in result["hot_lines"]][:2] == [4, 6]
    assert len(result["hot_lines"]) == 3


def test_a_program_that_spoils_the_sampling_keeps_its_verdict(tle):
    source = "import signal\nsignal.signal(signal.SIGPROF, signal.SIG_DFL)\ninput()\nwhile 1: pass"
    assert tle(source, "py")["hot_lines"] == []


@needs("gcc")
def test_without_the_tool_for_addresses_the_report_is_plain(tle, monkeypatch):
    monkeypatch.setattr("pickorder.judging.building.languages.native.LOOK_UP", "no-such-tool")
    assert tle(SEARCHES["c"], "c")["hot_lines"] == []


def test_the_report_and_a_command(cli, tle, program):
    file = program(SEARCHES["py"], "풀이.py")
    out = cli("judge", "sums", "--time-limit", 0.3, "--", sys.executable, file.name).out
    assert "% at 풀이.py, line 6:\n    if -1 in items:  # HERE\n" in out


@needs("bwrap")
@pytest.mark.parametrize(
    "suffix", [pytest.param(s, marks=needs(*TOOLS[s])) for s in ("py", "c", "java", "js")]
)
def test_in_the_sandbox(cli, tle, tmp_path, monkeypatch, suffix):
    allow_for_start(monkeypatch, suffix)
    (tmp_path / "class").mkdir()
    (tmp_path / f"class/a.{suffix}").write_text(SEARCHES[suffix])
    out = cli("grade", "sums", "class", "--time-limit", 0.3, "--like", "baekjoon", "--json").out
    assert f"line {marked(SEARCHES[suffix])[0]}: " in out and "% of the time" in out


@needs("pypy3")
@pytest.mark.parametrize(("on_pypy", "kinds"), [("", ["faster_runtime"]), ("print(0)", [])])
def test_pypy_is_named_only_if_it_passes(judged, package, program, hurried, on_pypy, kinds):
    source = f"import sys\nif sys.implementation.name != 'pypy': hang()\n{on_pypy}\n"
    source += "print(sum(map(int, input().split())))"
    result = judged(package(), program(source), "--like", "baekjoon", "--time-limit", 2)
    assert (result["verdict"], [hint["kind"] for hint in result["hints"]]) == ("TLE", kinds)
