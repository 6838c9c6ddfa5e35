"""A call that people type is taken, or gets the call that was meant."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from packages import ADDS, pair, write_files
from support import COMMAND, needs

from pickorder.cli import judge_options, parser

OFF_BY_ONE = ADDS.replace("print(", "print(1 + ")


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    files = pair("1", "1 2\n", "3\n") | pair("2", "4 5 6\n", "15\n")
    monkeypatch.chdir(write_files(tmp_path / "sum", files | {"a.py": ADDS, "b.py": OFF_BY_ONE}))


def test_the_working_folder_is_the_problem(cli):
    code, out, _ = cli("judge", "a.py")
    headline, tip = out.splitlines()
    assert code == 0 and headline.startswith("AC: accepted on all 2 cases (at most ")
    assert tip.endswith("pickorder stress a.py REFERENCE GENERATOR")
    code, out, _ = cli("judge", "b.py")
    assert code == 1 and out.endswith("To run this case again: pickorder run b.py 1.in\n")
    assert cli("judge", "--", sys.executable, "a.py").code == 0


@pytest.mark.parametrize(
    "words, code, out",
    [("a.py 2.in", 0, "15\n"), ("b.py 2.in", 1, "16\n"), ("b.py", 1, "4\n"), ("a.py -", 0, "7\n")],
)
def test_run_takes_the_working_folder_too(cli, words, code, out):
    cli("judge", "b.py")
    assert cli("run", *words.split(), stdin="3 4\n")[:2] == (code, out)


@pytest.mark.parametrize(
    "typed, meant",
    [
        ("judge a.py .", "judge . a.py"),
        ("judge a.py prizes --jobs 1", "judge prizes a.py --jobs 1"),
        ("solve 1.in cards", "solve cards 1.in"),
        ("run 1.in a.py", "run a.py 1.in"),
        ("judge a.py 1.in", "run a.py 1.in"),
        ("judge a.py b.py", "stress a.py b.py GENERATOR"),
        ("judge a.py b.py gen.py", "stress a.py b.py gen.py"),
        ("judge python3 a.py", "judge -- python3 a.py"),
        ("jugde a.py", "judge a.py"),
        ("test a.py", "judge a.py"),
        ("a.py", "judge a.py"),
        ("submit a.py", "judge a.py"),
        ("run 1.in", "run mine.cpp 1.in"),
        ("download https://example.org/a", "receive"),
        ("prizes judge a.py", "judge prizes a.py"),
        ("judge", "judge mine.cpp"),
    ],
)
def test_a_wrong_call_gets_the_one_that_was_meant(cli, typed, meant):
    code, out, err = cli(*typed.split())
    assert (code, out) == (2, "") and f": pickorder {meant}\n" in err


@pytest.mark.parametrize(
    "typed, said",
    [
        ("judge a.p", "cannot run a.p: there is no such file\n"),
        ("run a.p 1.in", "cannot run a.p: there is no such file\n"),
        ("judge 1.in", "cannot run 1.in: it is not executable"),
        ("judge a.py -t 2", "unrecognized arguments: -t 2\n"),
        ("receive https://example.org/a", "receive takes no address"),
    ],
)
def test_a_call_with_no_clear_meaning_gets_its_cause(cli, typed, said):
    code, _, err = cli(*typed.split())
    assert code == 2 and said in err


@pytest.mark.parametrize("command", parser.COMMANDS)
def test_help_takes_a_command(cli, command):
    shown = cli("help", command)
    assert shown == cli(command, "--help") and shown.out.startswith(f"usage: pickorder {command}")


def test_the_main_help_has_an_example_for_a_student_and_for_a_coach(cli):
    code, out, _ = cli("help")
    assert code == 0 and "\n  pickorder judge " in out and "\n  pickorder grade " in out
    assert cli("help", "help").out == out


def test_a_folder_with_no_tests_says_so(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path / "bare", {"a.py": ADDS}))
    code, _, err = cli("judge", "a.py")
    assert code == 2 and err.startswith("the working folder: no input with its answer was found")


def test_a_large_working_folder_is_a_problem_only_if_it_is_named(cli, monkeypatch):
    monkeypatch.setattr(judge_options, "MOST_FILES", 5)
    code, _, err = cli("judge", "a.py")
    assert code == 2 and "the working folder has over 5 files" in err
    assert cli("judge", ".", "a.py").code == 0


@pytest.fixture
def shell(tmp_path):
    """Run a script in a shell that has `pickorder` on its PATH."""
    command = tmp_path / "bin/pickorder"
    write_files(command.parent, {command.name: f'#!/bin/sh\nexec {" ".join(COMMAND)} "$@"\n'})
    command.chmod(0o755)
    variables = {**os.environ, "PATH": f"{command.parent}:{os.environ['PATH']}"}

    def run(*words):
        return subprocess.check_output(words, env=variables, text=True, timeout=60)

    return run


IN_BASH = """eval "$(pickorder --completion)"
COMP_LINE=$1 COMP_POINT=${#1} COMP_TYPE=9
$(complete -p pickorder | sed 's/.*-F //') 2>/dev/null
printf '%s\\n' "${COMPREPLY[@]}" """


@needs("bash")
@pytest.mark.parametrize(
    "line, offered",
    [
        ("ju", {"judge"}),
        ("solve ", {"cards", "prizes", "sticks"}),
        ("judge a", {"a.py"}),
        ("judge a.py --sani", {"--sanitize"}),
        ("judge a.py --like a", {"atcoder"}),
        ("run a.py 2.i", {"2.in"}),
    ],
)
def test_completion_in_bash(shell, line, offered):
    assert set(shell("bash", "-c", IN_BASH, "bash", f"pickorder {line}").split()) == offered


# Zsh completes only in a line editor, so this types into one, with echo in place of Enter.
IN_ZSH = """zmodload zsh/zpty
zpty inner zsh -f -i
zpty -w inner 'bindkey -e; autoload compinit; compinit -u -D; eval "$(pickorder --completion)"'
zpty -w inner $'pickorder ju\\ta.py --sani\\t\\C-aprint -r -- >'$1' '
zpty -w inner exit
zpty -r inner >/dev/null"""


@needs("zsh")
def test_completion_in_zsh(shell):
    shell("zsh", "-f", "-c", IN_ZSH, "zsh", "line.txt")
    assert Path("line.txt").read_text() == "pickorder judge a.py --sanitize\n"
