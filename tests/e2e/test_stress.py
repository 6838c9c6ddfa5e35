"""`stress` finds a small failing input, blames the right file and keeps the case."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from packages import pair, write_files
from stressing import READ, RIGHT, SEEDED, SKIPS_TIES, arrays
from support import linux_only, needs

from pickorder.judging.stress import generator, inputs, shrinking, task

FILES = {"mine.py": SKIPS_TIES, "brute.py": RIGHT, "gen.py": arrays(200_000)}
BRIEF = "--budget", "0.01"


@pytest.fixture(autouse=True)
def short_searches(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(shrinking, "ROUND", 10)
    monkeypatch.setattr(shrinking, "SEEDS_IN_VAIN", 40)
    monkeypatch.setattr(inputs, "MOST_OF_ONE", 5)


@pytest.fixture
def stress(cli, tmp_path):
    """Write FILES with these changes, and return the object of `--json`, or else the message."""

    def call(changes=(), *options, files=("mine.py", "brute.py", "gen.py")):
        write_files(tmp_path, FILES | dict(changes))
        code, out, err = cli("stress", *files, "--json", *options)
        if code == 2:
            assert not out
            return err
        assert not err and code == (json.loads(out)["verdict"] != "AC")
        return json.loads(out)

    return call


def test_a_case_is_found_kept_repeated_and_saved(stress, cli, judged):
    found = stress({}, "--save", "tests", "--time-limit", "3")
    assert (found["input"], found["expected"], found["got"]) == ("2\n1 1\n", "2\n", "1\n")
    assert found["saved"] == [str(Path("tests/stress-1.in")), str(Path("tests/stress-1.ans"))]
    assert found["run"] == "pickorder run mine.py --time-limit 3"
    assert cli(*found["run"].split()[1:])[:2] == (1, "1\n")
    assert set(judged("tests", "mine.py")) == set(found)
    Path("tests/stress-1.in").unlink()
    again = stress()
    assert again["cases"] == 1 and again["input"] == found["input"]
    mended = stress({"mine.py": RIGHT, "gen.py": arrays(200_000)}, *BRIEF)
    assert mended["verdict"] == "AC"
    assert "no failing case of this program is kept" in cli("run", "mine.py").err


def test_a_kept_case_follows_a_mended_reference_or_generator(stress, cli):
    ties = {"gen.py": "print(2)\nprint(1, 1)"}
    assert stress(ties | {"mine.py": RIGHT, "brute.py": SKIPS_TIES})["verdict"] == "WA"
    Path("brute.py").write_text(RIGHT)
    assert "brute.py has changed" in cli("run", "mine.py").err
    assert stress(ties | {"mine.py": RIGHT})["verdict"] == "AC"
    assert stress(ties)["verdict"] == "WA"
    assert stress({"gen.py": "print(2)\nprint(1, 2)"})["verdict"] == "AC"


@needs("gcc")
def test_a_generator_in_another_language_is_shrunk_by_its_seeds(stress):
    source = """#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) {
        int n = 9 - atoi(words[1]) % 9; printf("%d\\n", n); while (n--) printf("7 "); }"""
    found = stress({"gen.c": source}, files=["mine.py", "brute.py", "gen.c"])
    assert found["input"] == "2\n7 7 " and found["shrunk"]


def test_a_crash_gets_its_line(stress):
    found = stress({"mine.py": READ + "print(sum(a) + 0 * a[1])"})
    assert (found["verdict"], found["input"], found["finding"]["line"]) == ("RE", "1\n1\n", 3)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("print(1)\nprint(5)", "gen.py ignores its seed, and printed the same input each time"),
        ("import os\nprint(1)\nprint(*os.urandom(1))", "so its inputs cannot be made again"),
        (SEEDED + "print(1)\nprint(random.randint(1, 3))", "3 different inputs were tried"),
    ],
    ids=["constant", "own entropy", "few"],
)
def test_an_ac_says_what_was_tried(stress, monkeypatch, source, said):
    monkeypatch.setattr(inputs, "MOST_REPEATS", 30)
    found = stress({"mine.py": RIGHT, "gen.py": source}, *BRIEF * ("urandom" in source))
    assert found["verdict"] == "AC" and any(said in note for note in found["notes"])
    assert ("ignores" in str(found["notes"])) == (SEEDED not in source)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"brute.py": READ + "print(a[99])"}, ["reference brute.py fails", "Input:", "line 3"]),
        ({"brute.py": "open('out.txt', 'w')"}, ["reference brute.py prints nothing"]),
        ({"brute.py": "print("}, ["reference brute.py does not compile", "line 1"]),
        ({"gen.py": SEEDED + "1 / 0"}, ["generator gen.py fails on the seed 1", "line 3"]),
        ({"gen.py": "pass"}, ["generator gen.py prints nothing"]),
        (pair("tests/1", "1\n4\n", "5\n"), ["brute.py fails on tests", 'expected "5"']),
    ],
    ids=["crash", "silence", "CE", "generator", "silent generator", "sample"],
)
def test_the_right_file_is_blamed(stress, monkeypatch, changes, said):
    monkeypatch.setattr(task, "MOST_SILENCES", 2)
    message = stress(changes)
    assert all(part in message for part in said), message


def test_only_the_folders_own_samples_count(stress):
    wrong = pair("other_problem/1", "1\n4\n", "5\n") | {"in.txt": "1\n4\n", "out.txt": "5\n"}
    wrong |= pair("A", "1\n4\n", "5\n") | {"A.cpp": ""}
    changes = wrong | pair("sample1", "1\n4\n", "4\n") | {"gen.py": "print(1)\nprint(5)"}
    assert stress(changes)["cases"] == 2
    assert "fails on other_problem" in stress(changes, "--tests", "other_problem")


def test_a_test_that_is_too_large_for_a_sample_is_not_passed_over_in_silence(stress):
    changes = pair("1", f"60000\n{'1 ' * 60000}\n", "60000\n") | {"gen.py": "print(1)\nprint(5)"}
    assert "stress has left out 1 test" in str(stress(changes)["notes"])


@needs("gcc")
@pytest.mark.parametrize("n", [31, 5])
def test_a_mask_that_overflows_unseen_by_sanitizers_is_no_wa(stress, n):
    source = """#include <stdio.h>\nint main() { int n, count = 0; scanf("%d", &n);
        for (int mask = 0; mask < (1 << n); mask++) count++;\nprintf("%d", count); }"""
    changes = {"brute.c": source, "mine.py": "print(2 ** 31)", "gen.py": f"print({n})"}
    found = stress(changes, files=["mine.py", "brute.c", "gen.py"])
    if n == 31:
        assert "1 << n overflows" in found and "brute.c, line 3" in found
    else:
        assert (found["verdict"], found["expected"]) == ("WA", "32")


def test_an_input_that_is_too_slow_for_the_reference_is_skipped(stress, hurried, monkeypatch):
    monkeypatch.setattr(inputs, "MOST_REPEATS", 30)
    changes = {"gen.py": SEEDED + "n = random.randint(1, 2)\nprint(n)\nprint(*[1] * n)"}
    found = stress(changes | {"brute.py": READ + "print(hang() if n > 1 else 1)"})
    assert found["verdict"] == "AC"
    assert "1 more input was skipped, as too slow for brute.py" in found["notes"]
    assert "too slow for every input" in stress(changes | {"brute.py": "hang()"})


@needs("gcc")
def test_a_reference_that_runs_past_its_array_is_no_wa(stress, cli):
    source = """#include <stdio.h>\nint main() { int n; scanf("%d", &n);
        printf("%d", 1 << n); }"""
    changes = {"brute.c": source, "mine.py": "print(2 ** int(input()))", "gen.py": "print(40)"}
    message = stress(changes, files=["mine.py", "brute.c", "gen.py"])
    assert "reference brute.c has a fault" in message and "line 3" in message
    assert "no failing case of this program is kept" in cli("run", "mine.py").err


@linux_only
@needs("g++")
def test_a_reference_builds_without_a_static_library(stress, program, monkeypatch, cache_folder):
    script = '#!/bin/sh\ncase "$*" in *-static*-o*) echo "cannot find -lc"; exit 1;; esac\ng++ "$@"'
    (compiler := program(script, "c++")).chmod(0o755)
    monkeypatch.setenv("CXX", str(compiler))
    source = 'extern "C" int puts(const char *);\nint main() { puts("5"); }'
    changes = {"brute.cpp": source, "gen.py": "print(1)\nprint(5)"}
    assert stress(changes, files=["mine.py", "brute.cpp", "gen.py"])["verdict"] == "AC"


def test_a_tle_at_the_largest_size_is_measured_and_saved_as_no_test(stress, hurried, cli):
    slow = READ + "print(hang() if n > 2500 else sum(a))"
    changes = {"mine.py": slow, "brute.py": slow, "gen.py": arrays(3000)}
    found = stress(changes | pair("1", "1\n4\n", "4\n"), *BRIEF, "--save", ".")
    assert (found["verdict"], found["expected"]) == ("TLE", None)
    assert found["input"].startswith("3000\n") and found["timing"]["largest_n"] == 3000
    assert found["timing"]["times"] and found["saved"] == ["stress-1.unanswered.log"]
    code, out, _ = cli("judge", ".", "mine.py")
    assert code == 0 and "pickorder stress mine.py REFERENCE GENERATOR" in out


def test_the_checker_and_named_files_hold(stress):
    checker = "import sys\nsys.exit(int(open(sys.argv[2]).read()) < 0)"
    mine = "open('sum.out', 'w').write(open('sum.in').readline())"
    changes = {"mine.py": mine, "check.py": checker, "gen.py": "print(1)\nprint(5)"}
    assert "--checker" in stress(changes, "--files", "sum")
    assert stress(changes, "--files", "sum", "--checker", "check.py")["verdict"] == "AC"
    assert stress(changes, "--files", "sum", "--checker", "exact")["got"] == "1\n"


def test_a_generator_that_never_ends_is_blamed(stress, monkeypatch):
    monkeypatch.setattr(generator, "LIMITS", replace(generator.LIMITS, seconds=0.1))
    source = SEEDED + "a = set()\nwhile len(a) < 10:\n    a.add(random.randint(1, 9))"
    assert "the generator gen.py does not end" in stress({"gen.py": source})


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (["mine.py", "lost.py", "gen.py"], "cannot run the reference lost.py: there is no such"),
        (["mine.py", "./mine.py", "gen.py"], "cannot be both the program and the reference"),
    ],
)
def test_a_wrong_call(stress, files, said):
    assert said in stress(files=files)


WRONG_ON_ONE = READ + "print(sum(a) * (a != [1]))"
SECRET = "5\n7193 8217 7193 4 4\n"
PROBLEM = pair("sample/1", "1\n4\n", "4\n") | pair("secret/1", SECRET, "22611\n")
PROBLEM |= {"stress/gen.py": arrays(200_000), "stress/brute.py": RIGHT, "problem.yaml": ""}


def test_judge_shows_a_small_case_in_place_of_a_secret_test(folder, judged, program, cli):
    problem, mine = folder(PROBLEM), program(SKIPS_TIES, "mine.py")
    found = judged(problem, mine)
    assert (found["verdict"], found["input"], found["expected"]) == ("WA", "2\n1 1\n", "2\n")
    assert found["file"].endswith("1.in") and cli("run", problem, mine).out == "1\n"
    # A program that passes the tests is accepted, though it still fails the kept case.
    program(READ + "print(sum(a) if n != 2 else 0)", "mine.py")
    assert judged(problem, mine)["verdict"] == "AC"


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"stress/brute.py": SKIPS_TIES}, "brute.py fails on"),
        ({"stress/brute.py": None}, "it has no reference"),
        ({"stress/gen.py": "1 / 0"}, "gen.py fails on the seed 1"),
        (
            {"stress/brute.py": WRONG_ON_ONE, "submissions/accepted/a.py": RIGHT},
            "differ on the input",
        ),
        (
            {"stress/brute.py": READ + "print(sum(a) // (a[0] in (4, 7193)))"},
            "on a generated input",
        ),
    ],
)
def test_a_broken_stress_folder_changes_no_verdict(folder, judged, program, changes, said):
    found = judged(folder(PROBLEM | changes), program(SKIPS_TIES))
    assert (found["verdict"], found["input"]) == ("WA", SECRET) and said in str(found["notes"])


def test_an_error_in_the_search_changes_no_verdict(folder, judged, program, monkeypatch):
    monkeypatch.setattr(shrinking.InputShrinker, "edit", lambda _: 1 / 0)
    found = judged(folder(PROBLEM), program(SKIPS_TIES))
    assert (found["verdict"], found["input"]) == ("WA", SECRET)


# This program keeps a secret test in its folder's time, which no clearing of files would undo.
SMUGGLES = f"""import os\n{READ}
if 8217 in a:
    os.utime(".", (8217, 8217))
print("KEPT" if os.stat(".").st_mtime == 8217 else sum(set(a)))
"""


@linux_only
@needs("bwrap")
def test_feedback_has_a_counterexample_and_no_secret(folder, students, one_core):
    files = PROBLEM | pair("secret/2", f"2\n1{' ' * 30}1\n", "2\n") | {"stress/brute.py": None}
    problem = folder(files | {"submissions/accepted/sum.py": RIGHT}, "ties")
    rows = students({"student-1/a.py": SMUGGLES}, "--save", "out", problems=problem)
    assert rows["student-1"]["total"] == 10  # Only the sample is passed.
    home = Path("out/student-1")
    assert (home / "ties.in").read_text() == "2\n2 2\n"  # The smallest input is a secret test.
    report = (home / "report.txt").read_text()
    assert "a small generated case" in report
    assert not any(word in report for word in ("7193", "KEPT", "secret/"))
