"""What is right: `--checker`, and PE where nobody has said."""

import json

import pytest
from packages import ECHOES, pair, write_files
from support import needs

pytestmark = [pytest.mark.usefixtures("one_core")]

# Any two numbers that add up to the input are right.
SPLIT = pair("1", "9\n", "4 5\n")
OTHER_SPLIT, BAD_SPLIT = "print(0, input())\n", "print(1, input())\n"
CHECKER = """import sys
total, output, answer = (open(name).read().split() for name in sys.argv[1:])
assert answer == ["4", "5"]
if sum(map(int, output)) != int(total[0]):
    sys.exit("the two numbers\\ndo not add up")
"""
VALIDATOR = "import sys\nsys.exit(42 + (sum(map(int, input().split())) != 9))"
IN_CPP = """#include "testlib.h"
int main(int argc, char **argv) { registerTestlibCmd(argc, argv); return sum() != 9; }"""
HEADER = """#include <fstream>
std::ifstream ouf;
void registerTestlibCmd(int, char **argv) { ouf.open(argv[2]); }
int sum() { int a = 0, b = 0; ouf >> a >> b; return a + b; }"""


@pytest.mark.parametrize(
    ("files", "options", "verdict"),
    [
        ({}, "", "PE"),
        ({"problem.yaml": "limits: {memory: 500}"}, "", "PE"),
        ({}, "--checker exact", "WA"),
        ({}, "--checker tokens", "AC"),
        ({}, "--checker 1e-6", "AC"),
        ({}, "--like kattis", "AC"),
        ({}, "--like baekjoon", "WA"),
        ({}, "--like kattis --checker exact", "WA"),
        ({"problem.yaml": "checker: tokens"}, "", "AC"),
        ({"problem.yaml": "checker: exact"}, "--like kattis", "WA"),
        ({"problem.yaml": "checker: exact"}, "--checker tokens", "AC"),
        ({"problem.yaml": "validator_flags: float_tolerance 1e-6"}, "", "AC"),
        ({"problem.yaml": "validator_flags: case_sensitive"}, "--checker 1e-6", "WA"),
        ({"domjudge-problem.ini": "timelimit='2'"}, "", "AC"),
        ({"1.in": None, "1.ans": None} | pair("data/secret/1", "abc", "ABC"), "", "AC"),
        ({"1.in": None, "1.ans": None} | pair("data/secret/1", "abc", "ABC"), "--checker exact", "WA"),
    ],
)  # fmt: skip
def test_who_says_what_is_right(judged, folder, program, files, options, verdict):
    given = folder(pair("1", "abc\n", "ABC\n") | files)
    assert judged(given, program(ECHOES), *options.split())["verdict"] == verdict


def test_the_report_of_a_pe(cli, folder, program):
    given = folder(
        pair("1", "a", "A") | pair("2", "0.3333", "0.333333") | pair("3", "right!!", "right!!")
    )
    code, out, _ = cli("judge", given, program(ECHOES, "a.py"))
    assert code == 1 and out.startswith("PE: presentation error on case 2, tests/2.in\n")
    reason = 'line 1: expected "0.333333", but got "0.3333", which differs only in rounding; --checker 1e-4 accepts'
    assert reason in out and "Note: 2 of the 3 cases got PE" in out and "as on" not in out
    assert cli("judge", given, "a.py", "--checker", "1e-4").code == 0
    code, out, _ = cli("check", given, "tests/1.in", "-", stdin="a")
    assert code == 1 and out.startswith("PE: ") and "--checker tokens accepts" in out
    assert cli("run", given, "a.py", "tests/1.in").err.lstrip().startswith("PE: ")


def test_a_real_failure_counts_ahead_of_a_pe(cli, folder, program):
    given = folder(pair("1", "a", "A") | pair("2", "bb", "cc"))
    out = cli("judge", given, program(ECHOES, "a.py"), "--time-limit", 3).out
    assert out.startswith("WA: wrong answer on case 2")
    assert "Note: a task with several right answers needs a checker: --checker FILE\n" in out
    again = cli("judge", given, "a.py", "--checker", "exact").out.splitlines()[-1]
    assert again.endswith("pickorder run tests a.py tests/2.in --checker exact")


def test_a_pe_leaves_the_points_to_the_coach(students, folder, tmp_path):
    given = folder(pair("1", "abc", "ABC") | pair("sample", "1", "1"), "caps")
    files = {"lower/a.py": ECHOES, "upper/a.py": "print(input().upper())", "wrong/a.py": "print(1)"}

    def points(*options):
        rows = students(files, *options, problems=given)
        return [rows[name]["total"] for name in ("lower", "upper", "wrong")]

    assert points("--save", "back") == [None, 100, 10]
    assert "--checker tokens accepts that" in students.rows[0]["notes"]
    assert "caps: Note: a task with several right answers needs a checker" in students.err
    report = (tmp_path / "back/lower/report.txt").read_text()
    assert "not marked yet" in report and "--checker" not in report
    assert "--checker" not in (tmp_path / "back/wrong/report.txt").read_text()
    assert points("--checker", "tokens") == [100, 100, 10]
    assert points("--checker", "exact") == [10, 100, 10]


@pytest.mark.parametrize(
    ("files", "options"),
    [
        ({"checker.py": CHECKER}, ["--checker", "tests/checker.py"]),
        ({"my checker.py": CHECKER, "problem.yaml": "checker: my checker.py"}, []),
        ({"output_validators/v/v.py": VALIDATOR, "problem.yaml": "name: Split"}, []),
        ({"output_validators/v/v.py": VALIDATOR, "domjudge-problem.ini": "special_compare='v'"}, []),
        ({"output_validators/v/v.py": "exit(43)", "c.py": CHECKER}, ["--checker", "tests/c.py"]),
        pytest.param({"chk.cpp": IN_CPP, "lib/testlib.h": HEADER}, [], marks=needs("g++")),
    ],
    ids=range(6),
)  # fmt: skip
@pytest.mark.parametrize("place", ["1", "data/secret/1"])
def test_a_checker_decides(judged, folder, program, files, options, place):
    given = folder(pair(place, "9\n", "4 5\n") | files)
    assert judged(given, program(OTHER_SPLIT), *options)["verdict"] == "AC"
    result = judged(given, program(BAD_SPLIT), *options)
    assert result["verdict"] == "WA" and not any("several" in note for note in result["notes"])


@pytest.mark.parametrize(
    ("checker", "output", "code", "said"),
    [
        (CHECKER, "1 9", 1, "the two numbers do not add up\n"),
        (CHECKER, "one", 1, "the checker accepts the answer, but stops at this: ValueError"),
        ("print('too few'); exit(2)", "", 1, "too few\n"),
        ("exit(4)", "", 1, "gives no reason"),
        ("exit(8)", "", 1, "gives no reason"),
        (CHECKER + "print('fine')", "0 9", 0, "correct"),
        ("print('mismatch')", "1 9", 2, "printed a verdict or a score"),
        ("import sys; print('WA', file=sys.stderr)", "", 2, "printed a verdict or a score"),
        ("def check(output, answer, **rest): return False", "", 2, "c.py: this only defines check()"),
        ("import sys; sys.exit('Usage: c.py A B')", "0 9", 2, "does not take the input, the output"),
        ("exit(1)", "4 5", 2, "refuses the answer file itself"),
        ("import absent", "4 5", 2, "the checker c.py crashed on tests/1.in: ModuleNotFoundError"),
        ("exit(3)", "", 2, "found a fault in the test"),
        ("exit(7)", "", 2, "gave points"),
        ("import sys; print('partially correct (0) x', file=sys.stderr)", "", 2, "gave points"),
        ("print(0.0)", "", 2, "printed a verdict or a score"),
        ("print('WA')", "", 2, "printed a verdict or a score"),
        ("exit(42)", "", 2, "only a validator in output_validators"),
        ("exit(", "", 2, "c.py: this checker does not build"),
    ],
    ids=range(19),
)  # fmt: skip
def test_testlibs_protocol(cli, folder, program, checker, output, code, said):
    given = folder(SPLIT)
    program(checker, "c.py")
    result = cli("check", given, "tests/1.in", "-", "--checker", "c.py", stdin=output)
    assert result.code == code and said in result.out + result.err


def test_a_mark_is_not_kept_when_the_checker_changes(cli, folder, tmp_path):
    given = folder(SPLIT)
    for source, verdict in (CHECKER, "AC"), ("exit(1)", "WA"):
        write_files(tmp_path, {"c.py": source, "class/a.py": OTHER_SPLIT})
        out = cli("grade", given, "class", "--json", "--checker", "c.py").out
        assert json.loads(out)["verdict"] == verdict


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("judge tests a.py --checker 1", "--checker: a tolerance of 1 is not from 0 to below 1"),
        ("judge tests a.py --checker token", '"token" is not exact, tokens, a number or a file'),
        ("judge tests a.py --checker tests/1.in", "this checker cannot be run"),
        ("judge tests a.py --files ../x", "--files: it has to be a name with no folder"),
        ("judge cards a.py --checker tokens", "--checker is for a folder or a zip"),
        ("grade tests,./tests . --students --files x", "--files is for one problem"),
    ],
)
def test_a_wrong_call(cli, folder, program, call, said):
    folder(SPLIT)
    program(ECHOES, "a.py")
    code, _, err = cli(*call.split())
    assert code == 2 and said in err
