"""`run`: one case, all that the program prints, and the verdict."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from support import COMMAND, EXAMPLES, RIGHT, WRONG, linux_only, needs, right_unless

from pickorder.cli import terminal

# The first sample of the statement.
CASE = "4\n1 49 81 74 66\n2 88 70 91 38\n3 94 80 85 79\n4 91 27 44 60\n"
ANSWER = "3 1 2 4\n"
SUM = "print(sum(map(int, input().split())))"
FIGURES = r" \(CPU time: \d+\.\d\d s, memory: (\d+ MB|too little to measure)\)\n"


def last_command(report):
    lead, _, call = report.splitlines()[-1].partition(": pickorder ")
    assert lead == "To run this case again"
    return shlex.split(call)


def test_a_right_answer_from_a_file_and_from_standard_input(cli, program):
    file = program(CASE, "a.in")
    for word, name in (file, str(file)), ("-", "<stdin>"):
        code, out, err = cli("run", "prizes", program(RIGHT), word, stdin=CASE)
        assert (code, out) == (0, ANSWER)
        assert re.fullmatch(f"AC: accepted on {re.escape(name)}{FIGURES}", err)


def test_all_that_it_prints_is_passed_on(cli, program):
    noisy = "import sys\nfor at in range(21_000): print(f'{at:0999}', file=sys.stderr)\n"
    code, out, err = cli("run", "prizes", program(noisy + RIGHT), "-", stdin=CASE)
    assert (code, out) == (0, ANSWER)
    assert list(map(int, err.splitlines()[:-1])) == list(range(21_000))


@pytest.mark.parametrize(
    ("source", "verdict", "reason"),
    [
        ("print(1, 3, 2, 4, end='')", "WA", "Korean: student 1 has 49, but student 3 has 94"),
        ("1 / 0", "RE", "ZeroDivisionError"),
        ("while True: pass", "TLE", "more than 0.3 s"),
    ],
)
def test_a_failure_has_its_reason(cli, program, source, verdict, reason):
    code, _, err = cli("run", "prizes", program(source), "-", "--time-limit", 0.3, stdin=CASE)
    assert code == 1 and re.search(f"^{verdict}: .*\nReason: .*{reason}", err, re.MULTILINE)


def test_a_trace_names_the_users_file(cli, program):
    file = program("1 / 0")
    assert f'File "{file}", line 1' in cli("run", "prizes", file, "-", stdin=CASE).err


@needs("g++")
def test_a_crash_in_cpp_leads_to_its_line(cli):
    words = "run", "prizes", EXAMPLES / "crashing_prizes.cpp", "-"
    assert cli(*words, stdin=CASE).err.endswith("add --sanitize.\n")
    assert "crashing_prizes.cpp, line 11:\n" in cli(*words, "--sanitize", stdin=CASE).err


def test_debugging_on_standard_output_gets_its_hint(cli, program):
    err = cli("run", "prizes", program("print('debug')\n" + RIGHT), "-", stdin=CASE).err
    assert 'Hint: the program prints "debug"' in err


def test_an_input_that_is_redirected_in_vain_gets_a_note(program):
    subprocess.run([*COMMAND, "judge", "prizes", file := program("print(1)")], capture_output=True)
    result = subprocess.run([*COMMAND, "run", "prizes", file], input=b"4", capture_output=True)
    assert b"give - as FILE" in result.stderr


def test_a_compile_error(cli, program):
    code, out, err = cli("run", "prizes", program("def"), "-", stdin=CASE)
    assert (code, out) == (1, "") and err.startswith("CE: compile error\n")


def test_the_input_is_read_as_anywhere_else(cli, program):
    saved = program(CASE.replace("\n", "\r\n").encode("utf-16"), "a.in")
    program("9 9 9 9", "a.out")  # as an earlier run may have left it
    assert cli("run", "prizes", program("print(open(0).read(), end='')"), saved).out == CASE
    code, out, err = cli("run", "prizes", program(RIGHT), "-", stdin=CASE.replace("94", "940"))
    assert (code, out) == (2, "") and err.startswith("<stdin>") and "940" in err


@linux_only
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "import os\nprint('first')\nwhile not os.path.exists({go!r}): pass"),
        pytest.param(
            "a.c",
            '#include <stdio.h>\n#include <unistd.h>\nint main() {{ puts("first"); while (access("{go}", 0)); }}',
            marks=needs("gcc", "stdbuf"),
        ),
    ],
)  # fmt: skip
def test_a_line_comes_while_the_program_runs(program, tmp_path, name, source):
    file = program(source.format(go=str(tmp_path / "go")), name)
    words = [*COMMAND, "run", "prizes", file, program(CASE, "a.in"), "--time-limit", "20"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"first\n"
        (tmp_path / "go").touch()
        assert process.stderr.read().startswith(b"WA")  # and not TLE


def test_output_that_a_judge_would_lose_is_lost_here_too(cli, program):
    file = program(RIGHT + "import os; os._exit(0)")
    for words in [file, "-"], ["-", "--", sys.executable, file]:
        assert cli("run", "prizes", *words, stdin=CASE)[:2] == (1, "")


def test_a_terminal_gets_no_control_character_and_a_pipe_gets_all(cli, program, monkeypatch):
    file = program(r"print('\x1b[2J\t가\ra')")
    assert cli("run", "prizes", file, "-", stdin=CASE).out == "\x1b[2J\t가\ra\n"
    monkeypatch.setattr(terminal, "is_terminal", lambda is_error=False: not is_error)
    assert cli("run", "prizes", file, "-", stdin=CASE).out == "\\x1b[2J\t가\\ra\n"


@pytest.mark.parametrize(
    "words",
    [[WRONG], [WRONG, "--rules", "contest", "--time-limit", 9], ["--", sys.executable, WRONG]],
    ids=["a file", "options", "a command"],
)
def test_a_report_ends_with_the_command_that_repeats_it(cli, words):
    report = cli("judge", "prizes", *words).out
    assert last_command(report) == ["run", "prizes", *map(str, words)]
    code, _, err = cli(*last_command(report))
    assert code == 1 and "WA: wrong answer on the last failing case" in err
    assert f"Reason:\n  {err.splitlines()[1].removeprefix('Reason: ')}\n" in report


def test_the_last_failing_case_stays_while_the_program_is_mended(cli, program, edge_cases_only):
    file = program(right_unless("True", "print(9)"))
    code, _, err = cli("run", "prizes", file)
    assert code == 2 and "run needs a FILE" in err
    cli("judge", "prizes", file)
    program(RIGHT)
    assert [cli("run", "prizes", file).code for _ in range(2)] == [0, 0]


def test_a_failure_on_the_users_own_test_is_repeated_by_its_file(judged, program, cli):
    test, file = program(CASE, "a.in"), program("print('1' * 2**25)")
    _, *words = shlex.split(judged("prizes", file, "--tests", test)["run"])
    assert words == ["run", "prizes", str(file), str(test)] and cli(*words).code == 1


def test_a_file_stands_before_a_command(cli, program):
    words = program(CASE, "a.in"), "--", sys.executable, program(RIGHT)
    assert cli("run", "prizes", *words)[:2] == (0, ANSWER)
    assert cli("run", "prizes", "a.py", *words).code == 2


def test_a_package_rules_on_an_input_that_has_an_answer(cli, package, program):
    name, file = package(), program("print(0)")
    words = last_command(cli("judge", name, file, "--time-limit", 5).out)
    assert words[3] == os.path.join(name, "data", "sample", "1.in")
    assert cli(*words)[:2] == (1, "0\n")
    program(SUM)
    assert cli(*words).code == cli("run", name, file, "--time-limit", 5).code == 0


def test_a_package_just_runs_an_input_with_no_answer(cli, package, program):
    words = "run", package(), program(SUM), "--time-limit", 5
    for file in "-", program("20 22\r\n".encode("utf-16"), "mine.in"):
        code, out, err = cli(*words, file, stdin="20 22\n")
        assert (code, out) == (0, "42\n") and "was not checked" in err and "AC" not in err
    assert cli(*words, "-", stdin="a b\n").code == 1  # a crash still counts
    program("exit(3)")
    assert "the answer is right" not in cli(*words, "-", stdin="1 2\n").err


def test_the_file_that_takes_the_output_is_no_answer(package, program):
    words = "run", package(), program(SUM), program("1 2\n", "a.in"), "--time-limit", "5"
    with open("a.out", "w") as output:
        result = subprocess.run([*COMMAND, *words], stdout=output, stderr=subprocess.PIPE)
    assert result.returncode == 0 and b"was not checked" in result.stderr


def test_a_case_that_was_cut_down_from_the_users_own_is_the_one_to_repeat(cli, program):
    test, file = program(cli("gen", "prizes", "-n", 50).out, "a.in"), program("print(input())")
    report = cli("judge", "prizes", file, "--tests", test).out
    assert "cut down from 50 rows to 4." in report and cli(*last_command(report)).out == "4\n"
