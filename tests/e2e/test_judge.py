"""The judge and its runner, against programs that behave badly."""

import os
import signal
import subprocess
import sys

import pytest
from support import COMMAND, RIGHT, ROOT, WRONG, brute, is_running, needs, rows_of, wait_for

from pickorder.cli.signals import exit_on_signals
from pickorder.judging.running import shrinking
from pickorder.judging.tasks import smaller_rows
from pickorder.problems import cases

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def test_debug_output_is_no_failure_but_a_layout_gets_a_note(verdict):
    noisy = RIGHT.replace("print(*winners)", "print(*winners, sep='\\n')")
    result = verdict(noisy + "sys.stderr.write('debug' * 10**6)")
    assert result["verdict"] == "AC" and "on one line" in result["notes"][0]
    assert result["cpu_seconds"] > 0 and result["peak_megabytes"] > 1


@pytest.mark.parametrize(
    ("source", "options", "expected", "reason"),
    [
        ("pass", [], "WA", "Korean: student 1 is missing: the output is empty"),
        ("raise SystemExit(3)", [], "RE", "exit code 3"),
        (RIGHT + "1 / 0", [], "RE", "exit code 1: ZeroDivisionError"),
        ("while True: pass", ["--time-limit", 0.2], "TLE", "0.2 s of CPU time"),
        ("import time; time.sleep(99)", ["--time-limit", 0.2], "TLE", "asleep"),
        ("while True: print('x' * 9999)", [], "OLE", "more than 16 MB"),
        ("a = []\nwhile 1: a.append('x' * 10**6)", ["--memory-limit", 50], "MLE", "is 50 MB"),
        ("a = [0] * 10**15", [], "MLE", "more memory than it could get"),
        ("def f(:", [], "CE", "SyntaxError"),
    ],
    ids=range(9),
)
@pytest.mark.usefixtures("one_core", "no_timings")
def test_verdicts(verdict, source, options, expected, reason):
    result = verdict(source, *options)
    assert result["verdict"] == expected and reason in result["reason"]


@needs("gcc", "g++")
@pytest.mark.parametrize(
    ("name", "source", "expected", "reason"),
    [
        ("-o 풀이.c", "int main(void) { return *(volatile int *)0; }", "RE", "signal SIGSEGV"),
        ("a b.cpp", "int main() { return x; }", "CE", "error"),
        ("a.cc", "#include <vector>\nint main() { std::vector<char> v(1L << 60); return v[9]; }", "MLE", "more memory"),
    ],
    ids=["RE", "CE", "MLE"],
)  # fmt: skip
def test_compiled_programs(verdict, name, source, expected, reason):
    result = verdict(source, name=name)
    assert result["verdict"] == expected and reason in result["reason"]


@posix_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_judge_and_the_program(program, tmp_path, number):
    note = tmp_path / "pid"
    file = program(
        f"import os, time; open({str(note)!r}, 'w').write(str(os.getpid())); time.sleep(99)"
    )
    with subprocess.Popen([*COMMAND, "judge", "cards", file], stderr=subprocess.PIPE) as process:
        pid = int(wait_for(note))
        process.send_signal(number)
        assert (process.wait(), process.stderr.read()) == (128 + number, b"")
    assert not is_running(pid)


def test_a_second_ctrl_c_does_not_stop_the_clearing_up():
    cleared = []
    with pytest.raises(KeyboardInterrupt), exit_on_signals():
        try:
            signal.raise_signal(signal.SIGINT)
        finally:
            signal.raise_signal(signal.SIGINT)
            cleared.append(True)
    assert cleared


def test_ctrl_c_while_shrinking_keeps_the_best_so_far(verdict, monkeypatch):
    def interrupt(self):
        raise KeyboardInterrupt

    monkeypatch.setattr(smaller_rows.RowShrinker, "lower_values", interrupt)
    result = verdict(WRONG.read_text())
    assert result["verdict"] == "WA" and "interrupted" in result["notes"][0]


def test_values_shrink_to_the_least_that_fail(verdict):
    result = verdict(RIGHT + "assert all(student[2] < 37 for student in students)")
    scores = [score for row in rows_of(result["input"]) for score in row[1:]]
    assert sorted(scores) == [0] * 15 + [37]


def test_a_failure_that_does_not_repeat(verdict, tmp_path):
    once = (
        f"import os\nif not os.path.exists(p := {str(tmp_path / 'ran')!r}): os.mkdir(p); exit(1)\n"
    )
    result = verdict(once + RIGHT)
    assert (result["verdict"], result["repeats"]) == ("RE", False)
    assert "did not repeat" in result["notes"][0]


def test_what_a_program_prints_stays_text(cli, program):
    nasty = r"b'\xff\x1b[2J[bold]</script>\n'"
    file = program(f"import os; os.write(1, {nasty}); os.write(2, {nasty}); exit(1)")
    code, out, _ = cli("judge", "prizes", file)
    assert code == 1 and "\x1b" not in out and out.count("\\xff\\x1b[2J[bold]</script>") == 2


def test_a_case_too_large_to_show_is_given_as_its_command(cli, program, monkeypatch):
    monkeypatch.setattr(shrinking, "SECONDS", 0)
    monkeypatch.setattr(
        cases, "plan", lambda problem, seed: cases.of_every_shape(problem, [99], seed)
    )
    _, out, _ = cli("judge", "prizes", program("exit(1)"), "--seed", 2)
    assert "\n  pickorder gen prizes --shape uniform -n 99 --seed 200\n" in out


def test_a_long_output_is_shown_around_its_mistake(cli, program, monkeypatch):
    monkeypatch.setattr(shrinking, "SECONDS", 0)
    stack = cases.Recipe("stack", 99, lambda: [(0, y, 1, y) for y in range(99)], "its command")
    monkeypatch.setattr(cases, "plan", lambda problem, seed: [stack])
    out = cli("judge", "sticks", program("print(*range(1, 70), 71, 70, *range(72, 100))")).out
    assert (
        "Expected:\n  ... 67 68 69 70 71 72 73 74 ...\nGot:\n  ... 67 68 69 71 70 72 73 74 ..."
        in out
    )


def test_save_writes_each_counterexample_beside_the_earlier_ones(cli, tmp_path):
    for _ in range(2):
        assert cli("judge", "prizes", "--save", tmp_path, "--", sys.executable, WRONG).code == 1
    names = {f"prizes-{number}.{end}" for number in (1, 2) for end in ("in", "ans", "html")}
    assert {file.name for file in tmp_path.iterdir()} == names
    answer = brute("prizes", rows_of((tmp_path / "prizes-1.in").read_text()))
    assert list(map(int, (tmp_path / "prizes-1.ans").read_text().split())) == answer


def test_the_contest_takes_any_legal_order(cli, program, edge_cases_only):
    source = (ROOT / "tests/catalogue/sticks.py").read_text().replace("take(min(", "take(max(")
    assert cli("judge", "sticks", program(source), "--rules", "contest").code == 0
    code, out, _ = cli("judge", "sticks", program(source))
    assert code == 1 and "legal, but" in out and "right with --rules contest" in out


def test_wrong_calls(cli, program, monkeypatch):
    monkeypatch.setenv("PATH", "")
    for words, cause in [
        ([], "either a PROGRAM, or a command"),
        ([WRONG, "--", "python"], "either a PROGRAM, or a command"),
        (["python", "a.py"], "unrecognized arguments: a.py; a command of several words goes after"),
        (["absent.py"], "there is no such file"),
        (["--", "absent-command"], "cannot run absent-command"),
        ([program("", "a.rb")], "pickorder judge prizes -- COMMAND "),
        ([WRONG, "--jobs", "0"], "not a whole number above 0"),
        ([WRONG, "--tests", ""], "the path is empty"),
        ([WRONG, "--time-limit", "0"], "not a number above 0"),
        ([WRONG, "--memory-limit", "nan"], "not a number above 0"),
        ([WRONG, "--save", WRONG], "not a folder"),
    ]:
        code, out, err = cli("judge", "prizes", *words)
        assert (code, out) == (2, "") and cause in err


@pytest.mark.parametrize(
    "words, advice",
    [
        ("judge prizes examples/wrong_prizes.py", "pip install"),
        ("run examples/wrong_prizes.py", "pip install"),
        ("receive", "pip install"),
        ("--completion", "pip install"),
        ("slove cards", "pickorder solve cards"),
        ("solve examples/cards.txt cards", "pickorder solve cards examples/cards.txt"),
    ],
)
def test_a_bare_clone_says_what_to_do(words, advice):
    command = [sys.executable, "-S", "-m", "pickorder", *words.split()]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 2 and advice in result.stderr


@posix_only
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_it_declines(no_color):
    terminal, device = os.openpty()
    environment = {"TERM": "xterm", "NO_COLOR": no_color} if no_color else {"TERM": "xterm"}
    subprocess.run([*COMMAND, "judge", "prizes", WRONG], stdout=device, env=environment)
    shown = os.read(terminal, 65536)
    os.close(terminal)
    os.close(device)
    assert b"WA: wrong answer" in shown and (b"31m" in shown) != bool(no_color)
