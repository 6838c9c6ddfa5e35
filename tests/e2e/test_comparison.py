"""A report shows a wrong output beside the answer, and keeps to what matters."""

import os
import re
import subprocess

import pytest
from packages import ECHOES, pair
from support import COMMAND, linux_only

from pickorder.cli.terminal import wrapped
from pickorder.judging.blocks import Verbatim


def lines_of(words):
    return "".join(f"{word}\n" for word in words)


@pytest.fixture
def report(cli, folder, program):
    """The report on a program that prints `got`."""

    def judge(expected, got, *options):
        tests = folder(pair("1", got, expected))
        return cli("judge", tests, program(ECHOES, "a.py"), *options).out

    return judge


def output_in(report):
    return re.search(r"(?ms)^(?:Output|Expected).*?(?=^Reason)", report)[0].splitlines()


def test_the_lines_around_the_first_difference(report):
    got = [*range(1, 25), 0, 26, 0, 28, 29, 0]
    assert output_in(report(lines_of(range(1, 31)), lines_of(got))) == [
        "Output (3 of 30 lines differ, marked with >):",
        "     line  expected  got",
        "       22  22        22",
        "       23  23        23",
        "       24  24        24",
        "  >    25  25        0",
        "       26  26        26",
        "  >    27  27        0",
        "       28  28        28",
    ]


def test_a_missing_line_is_named(report):
    assert output_in(report("1\n2\n3\n", "1\n2\n"))[-1] == "  >     3  3         (no line)"


def test_a_line_that_the_checker_takes_is_not_marked(report):
    shown = output_in(report("0.5\n0.25\n", "0.5000001\n0.3\n", "--checker", "1e-6"))
    assert shown[0].startswith("Output (1 of 2 lines differs")
    assert [line.split()[1] for line in shown if line.startswith("  >")] == ["2"]


@pytest.mark.parametrize("first_line", ["", "100\n"])
@pytest.mark.parametrize("at", [0, 4, 50, 99])
def test_a_long_line_has_a_pointer_at_its_difference(report, first_line, at):
    words = [str(100 + number) for number in range(100)]
    wrong = [*words[:at], "x", *words[at + 1 :]]
    *above, got, pointer = output_in(
        report(f"{first_line}{' '.join(words)}\n", f"{first_line}{' '.join(wrong)}\n")
    )
    assert got[pointer.index("^")] == "x" and words[at] in "".join([*above, got])
    assert max(map(len, [*above, got])) <= 80


@pytest.mark.parametrize("before", ["", "x ", "1 2 3 4 5 6 "])
@pytest.mark.parametrize("at", [20, 200])
def test_a_long_token_has_a_pointer_at_its_difference(report, before, at):
    head, tail = before + "0" * at, "0" * 30
    _, expected, _, got, pointer = output_in(report(f"{head}A{tail}\n", f"{head}B{tail}\n"))
    assert (expected[pointer.index("^")], got[pointer.index("^")]) == ("A", "B")
    assert len(got) <= 80


def test_empty_lines_that_do_not_count_are_left_out(report):
    assert output_in(report("1\n2\n3\n", "\n1\n\n2\n\n4\n")) == [
        "Output (1 of 3 lines differs, marked with >):",
        "     line  expected  got",
        "        2  1         1",
        "        4  2         2",
        "  >     6  3         4",
    ]


def test_an_empty_line_that_counts_is_shown(report):
    assert "  >     2  (empty)   2" in output_in(report("1\n\n2\n", "1\n2\n", "--checker", "exact"))


def test_lines_that_do_not_pair_up_are_joined(report):
    assert output_in(report("1\n2\n3\n", "1 2 4\n")) == [
        "Expected, with its lines joined:",
        "  1 2 3",
        "Got:",
        "  1 2 4",
        "      ^",
    ]


def test_a_programs_control_characters_stay_text(report):
    assert "\x1b" not in report("1\n2\n", "1\n\x1b[2J\n")


def test_the_limits_show_only_when_they_matter(report, cli, program):
    assert len(report("1\n", "1\n").splitlines()) == 2
    assert "Limits" not in report("1\n", "2\n")
    large = program(f"table = b'x' * 60_000_000\n{ECHOES}", "large.py")
    for limit, verdict in ("40", "MLE"), ("100", "WA"):
        out = cli("judge", "tests", large, "--memory-limit", limit).out
        assert out.startswith(verdict) and f"and {limit} MB" in out


def test_data_and_commands_are_not_broken():
    assert wrapped(Verbatim("1 " * 40), 30) == ["1 " * 40]
    assert wrapped("a well-known word", 8) == ["a", "well-known", "word"]
    command = "pickorder run 'my program.py' 1.in --like kattis"
    assert wrapped(f"To run this case again: {command}", 30) == ["To run this case again:", command]


@linux_only
def test_a_terminal_gets_lines_that_wrap_between_words(folder, program):
    import fcntl
    import struct
    import termios

    words = [*COMMAND, "judge", folder(pair("1", "1\n", "2\n")), program(ECHOES, "a.py").name]
    plain = subprocess.run(words, capture_output=True, text=True).stdout
    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 40, 0, 0))
    subprocess.run([*words, "--tests", "tests"], stdout=theirs, stderr=subprocess.DEVNULL)
    shown = re.sub(r"\x1b\[[0-9;]*m", "", os.read(ours, 4096).decode())
    os.close(ours)
    os.close(theirs)
    assert max(map(len, plain.splitlines())) > 40 >= max(map(len, shown.splitlines()))
    assert shown.split() == plain.split()
