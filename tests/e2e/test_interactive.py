"""Interactive problems: the verdicts, the dialogue, and who is to blame."""

import subprocess
from pathlib import Path

import pytest
from interactive import (
    DOUBLES,
    INTERACTOR,
    PRECEDENCE,
    READ,
    RIGHT,
    TALK,
    UNFLUSHED,
    VALIDATOR,
    WRONG,
)
from packages import pair, write_files
from scored import polygon
from support import COMMAND, linux_only, needs

from pickorder.judging import judge
from pickorder.judging.running import case_runner

pytestmark = [pytest.mark.usefixtures("one_core", "no_timings")]

OWN = "output_validators/talk/talk.py"
PLAIN = {"1.in": "21\n", "talk.py": INTERACTOR}
WITH_OPTION = "--interactor", "tests/talk.py"


@pytest.fixture
def talk(judged, folder, program):
    return lambda source, files=DOUBLES, *words: judged(folder(files), program(source), *words)


@pytest.mark.parametrize("name", PRECEDENCE)
def test_the_order_of_precedence(talk, monkeypatch, name):
    monkeypatch.setattr(judge, "investigate", lambda *_: None)
    source, verdict = PRECEDENCE[name]
    assert talk(source)["verdict"] == verdict


@pytest.mark.parametrize("delay", ["while time.process_time() < 0.5: pass", "time.sleep(0.5)"])
def test_a_wrong_line_counts_before_a_crash_however_slow_the_interactor(talk, delay):
    slow = VALIDATOR.replace("import sys", f"import sys, time\n{delay}")
    found = talk("print(1, flush=True)\n1 / 0", DOUBLES | {OWN: slow})
    assert (found["verdict"], found["finding"]["line"]) == ("WA", 2)


@linux_only
def test_the_interactors_time_is_not_the_programs(talk):
    slow = VALIDATOR.replace("import sys", "import sys, time\ntime.sleep(1.4)")
    assert talk(RIGHT, DOUBLES | {OWN: slow}, "--time-limit", 0.1)["verdict"] == "AC"


@linux_only
def test_both_sides_stay_on_one_core(talk):
    cores = "import os\ncores = os.sched_getaffinity(0)\n"
    files = PLAIN | {"talk.py": f"{cores}exit(input() != str(cores) or len(cores) > 1)"}
    assert talk(f"{cores}print(cores)", files, *WITH_OPTION)["verdict"] == "AC"


def test_a_program_that_sleeps_is_not_taken_to_wait(talk):
    reader = "threading.Thread(target=lambda: os.read(0, 9), daemon=True).start()"
    source = f"{READ}import threading\n{reader}\nthreading.Event().wait(1.1)\nprint(42, flush=True)"
    assert talk(source)["verdict"] == "AC"


def test_a_deadlock_that_cannot_be_told_from_sleep_is_still_the_programs(talk):
    selects = VALIDATOR.replace("reply = ", "import select; select.select([0], [], []); reply = ")
    found = talk(UNFLUSHED, DOUBLES | {OWN: selects}, "--time-limit", 0.1)
    assert found["verdict"] == "TLE" and found["hints"][0]["kind"] == "flush"


@pytest.mark.parametrize(
    ("source", "cure"),
    [(UNFLUSHED, "flush=True"), (READ + "print(42, end='', flush=True)\ninput()", "no line end")],
)
def test_a_missing_flush_is_named_long_before_the_limit(talk, source, cure):
    found = talk(source, DOUBLES, "--time-limit", 10_000)
    assert found["verdict"] == "TLE" and "each wait for the other" in found["reason"]
    assert cure in found["hints"][0]["message"]


def test_the_dialogue_is_shown_and_saved(cli, folder, program):
    out = cli("judge", folder(DOUBLES), program(WRONG), "--save", "found").out
    assert "Dialogue:\n  interactor: 21\n  program:    21\nReason:\n  got '21\\n'" in out
    assert Path("found/tests-1.interaction").read_text() == "<21\n>21\n"
    again = cli("judge", "tests", program(WRONG), "--tests", "found")
    assert again.code == 1 and "WA" in again.out


def test_the_dialogue_ends_with_what_the_interactor_has_read(talk):
    late = VALIDATOR.replace("sys.exit(", "print(-1, flush=True)\nsum(range(10**6))\nexit(")
    found = talk(WRONG + "input()\nwhile True: print(7)", DOUBLES | {OWN: late})
    assert found["dialogue"] == "<21\n>21\n<-1\n"


def test_a_long_dialogue_is_recorded_only_for_a_failure(talk, monkeypatch):
    monkeypatch.setattr(case_runner, "MOST_RECORDED", 10)
    counts = "import sys\nfor at in range(3000):\n    print(at)\n    if input() != str(at): exit(1)"
    echoes = "for _ in range(3000): print(input().replace('2999', '{}'), flush=True)"
    files = PLAIN | {"talk.py": counts}
    assert talk(echoes.format(2999), files, *WITH_OPTION)["verdict"] == "AC"
    lines = talk(echoes.format("oops"), files, *WITH_OPTION)["dialogue"].splitlines()
    assert (len(lines), lines[-2:]) == (6000, ["<2999", ">oops"])


@pytest.mark.parametrize(("source", "code"), [(RIGHT, 0), (UNFLUSHED, 1)])
def test_run_shows_the_dialogue_and_flushes_nothing(cli, folder, program, source, code):
    found = cli("run", folder(PLAIN), program(source), "tests/1.in", *WITH_OPTION)
    said = "interactor: 21\n" + "program:    42\ninteractor: thanks\n" * (not code)
    assert (found.code, found.out) == (code, said) and ("flush=True" in found.err) == code


def test_run_shows_debugging_between_the_lines(folder, program):
    source = READ + "print('got it', file=sys.stderr)\nprint(42, flush=True)"
    call = [*COMMAND, "run", folder(PLAIN), program(source), "tests/1.in", *WITH_OPTION]
    shown = subprocess.run(call, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout
    assert shown.startswith("interactor: 21\ngot it\nprogram:    42\n")


@linux_only
def test_a_program_that_never_reads_is_told_so(talk):
    files = PLAIN | {"talk.py": "while True: print(input())"}
    found = talk("while True: print('?' * 999)", files, *WITH_OPTION, "--time-limit", 10_000)
    assert found["verdict"] == "TLE" and "without reading" in found["hints"][0]["message"]


def test_a_crash_gets_its_line(talk):
    assert talk(READ + "\n[][number]")["finding"]["line"] == 4


@pytest.mark.parametrize(
    ("interactor", "source", "expected"),
    [
        (INTERACTOR, WRONG, "WA"),
        (INTERACTOR.replace(", flush=True", ""), RIGHT, "AC"),
        ("int(input())", "print('what?')", "WA"),
        ("int(input())", "", "WA"),
        ("input().split()[1]", "1 / 0", "RE"),
        ("import sys\nsys.stdin.read().split()[1]", "1 / 0", "RE"),
        (
            "input().split()[1]",
            "print(5)",
            'IndexError: list index out of range. The program\'s last line was "5"',
        ),
        ("int('no number')", "print(5)", "talk.py crashed on tests/1.in: ValueError"),
        ("import sys\nsys.stdin.readline().split()[1]", "", "WA"),
        ("import sys\ninput()\nint(open(sys.argv[3]).read())", "print(5)", "there is none"),
        ("exit(3)", RIGHT, "found a fault in the test"),
        (TALK + "print('wrong', file=sys.stderr)", WRONG, "only its exit code can count"),
    ],
)
def test_who_is_to_blame(cli, folder, program, interactor, source, expected):
    found = cli("judge", folder(PLAIN | {"talk.py": interactor}), program(source), *WITH_OPTION)
    if len(expected) == 2:
        assert found.out.startswith(expected)
    else:
        assert found.code == 2 and expected in found.err


def test_a_validators_fault_comes_before_a_crash(cli, folder, program):
    found = cli("judge", folder(DOUBLES | {OWN: "input()"}), program("1 / 0"))
    assert found.code == 2 and "not 42 or 43" in found.err and "had crashed" in found.err


WRITES = "import sys\nprint(21, flush=True)\nopen(sys.argv[2], 'w').write(input())"


@pytest.mark.parametrize(("source", "verdict"), [(RIGHT, "AC"), (WRONG, "WA")])
def test_polygons_checker_reads_what_the_interactor_writes(talk, source, verdict):
    files = polygon([("21", "")]) | {"tests/1.a": None, "talk.py": WRITES, "main.py": RIGHT}
    files["files/check.py"] = (
        "import sys\nexit(open(sys.argv[2]).read() != open(sys.argv[3]).read())"
    )
    assets = '<interactor><source path="talk.py"/></interactor><solutions><solution tag="main">'
    assets += '<source path="main.py"/></solution></solutions></assets>'
    files["problem.xml"] = files["problem.xml"].replace("</assets>", assets)
    assert talk(source, files)["verdict"] == verdict


def test_run_gives_no_verdict_if_the_checker_has_no_answer(cli, folder, program):
    problem = folder(PLAIN | {"talk.py": WRITES})
    found = cli("run", problem, program(RIGHT), "tests/1.in", *WITH_OPTION, "--checker", "tokens")
    assert found.code == 0 and "not checked" in found.out + found.err


def test_an_interactor_may_give_points(talk):
    scores = VALIDATOR.replace(
        "sys.exit(", "open(sys.argv[3] + 'score.txt', 'w').write('3')\nexit("
    )
    files = DOUBLES | {OWN: scores, "data/testdata.yaml": "range: 0 4"}
    files["problem.yaml"] = "type: scoring\nvalidation: custom interactive score"
    found = talk(RIGHT, files)
    assert (found["verdict"], found["score"], found["got"]) == ("PAC", 3, "42\n")


@pytest.mark.parametrize(
    ("files", "words", "said"),
    [
        ({"1.in": "1", "interactor.py": ""}, [], "give --interactor tests/interactor.py"),
        ({"1.in": "1", "problem.yaml": "type: interactive"}, [], "as --interactor FILE"),
        ({"talk.py": ""}, WITH_OPTION, "needs at least one input"),
        (PLAIN, ["--interactor", "absent.py"], '--interactor: there is no file "absent.py"'),
        (PLAIN, [*WITH_OPTION, "--files", "sum"], "no files can be named"),
        (PLAIN | {"talk.py": WRITES, "1.ans": "42"}, WITH_OPTION, "may be meant for a checker"),
        (PLAIN | {"talk.py": WRITES}, [*WITH_OPTION, "--checker", "tokens"], "has no answer"),
        (DOUBLES, ["--checker", "tokens"], "gives the verdict by itself"),
        (DOUBLES | {"problem.yaml": "type: [interactive, multi-pass]"}, [], "multi-pass problems"),
    ],
)
def test_refusals(cli, folder, program, files, words, said):
    found = cli("judge", folder(files), program(WRONG), *words)
    assert found.code == 2 and said in found.err


def test_check_and_stress_have_no_output_to_compare(cli, folder, program, monkeypatch):
    source = program(RIGHT, "mine.py")
    assert (
        "no output to check" in cli("check", folder(DOUBLES), "tests/data/secret/1.in", source).err
    )
    monkeypatch.chdir("tests")
    others = program(RIGHT, "brute.py"), program("print(1)", "gen.py")
    assert "cannot test an interactive problem" in cli("stress", source, *others).err


SPY = """import glob
secrets = glob.glob(TOP + "/**/*.in", recursive=True)
secrets += glob.glob(TOP + "/**/talk.py", recursive=True)
assert not secrets and len(glob.glob("/proc/[0-9]*")) == 2
print(2 * int(open("/dev/stdin").readline()), flush=True)
"""


@linux_only
@needs("bwrap")
@pytest.mark.parametrize("shows_tests", [False, True])
def test_grade_keeps_the_test_the_interactor_and_the_dialogue_secret(
    students, tmp_path, shows_tests
):
    write_files(tmp_path / "doubles", DOUBLES | pair("data/sample/1", "5\n", ""))
    sources = {
        "spy": SPY.replace("TOP", repr(str(tmp_path))),
        "on_sample": WRONG,
        "on_secret": READ + "print(10, flush=True)",
        "waits": READ + "print(10, flush=True) if number == 5 else input()",
    }
    files = {f"{name}/doubles.py": source for name, source in sources.items()}
    rows = students(files, "--save", "out", *["--show-tests"] * shows_tests, problems="doubles")
    assert [rows[name]["total"] for name in sources] == [100, 0, 10, 10]
    texts = {name: "".join(f.read_text() for f in Path("out", name).iterdir()) for name in sources}
    assert "interactor: 5" in texts["on_sample"] and "<5\n>5\n" in texts["on_sample"]
    assert ("21" in texts["on_secret"]) == ("21" in texts["waits"]) == shows_tests
    assert "flush=True" in texts["waits"]
