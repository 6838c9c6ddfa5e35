import os
import signal
import subprocess
import sys

import pytest
from support import COMMAND, EXAMPLES, NAMES, ROOT, brute, interpreter, rows_of

from pickorder import __version__

DECK = "3\n0 0 0 3\n10 10 10 2\n10 10 10 1\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and terminals")


@pytest.mark.parametrize(
    ("word", "name", "separator"),
    [("Compass", "cards", "\n"), ("PRIZE", "prizes", " "), ("artur", "sticks", " ")],
)
def test_a_file_or_standard_input_by_any_name(cli, word, name, separator):
    file = EXAMPLES / f"{name}.txt"
    text = file.read_text()
    right = (0, separator.join(map(str, brute(name, rows_of(text)))) + "\n", "")
    assert cli("solve", name, file) == right
    assert cli("solve", word, stdin=text) == right
    assert cli("solve", name, "-", stdin=text) == right


@pytest.mark.parametrize(
    "words",
    [
        "--rules contest cards",
        "cards --rules contest -",
        "cards --rules=contest -",
        "cards - --extended --rules=contest",
        "cards --rules statement --rules contest",
    ],
)
def test_options_stand_anywhere(cli, words):
    assert cli("solve", *words.split(), stdin=DECK) == (0, "2\n3\n1\n", "")


# Each is `solve` on the file -x.in, by the contest's rules.
DASHED = [
    "--extended cards --rules contest -- -x.in",
    "--rules contest --extended cards -- -x.in",
    "--rules=contest -- cards -x.in",
    "cards --rules contest -- -x.in",
    "cards ./-x.in --rules contest --",
]


@pytest.mark.parametrize(
    "python", [sys.executable, "python3.10", "python3.14"], ids=["own", "old", "new"]
)
def test_a_file_may_follow_two_dashes_on_every_python(tmp_path, python):
    python = interpreter(python)
    (tmp_path / "-x.in").write_text(DECK)
    for words in DASHED:
        call = [python, "-m", "pickorder", "solve", *words.split()]
        environment = {**os.environ, "PYTHONPATH": str(ROOT)}
        assert subprocess.check_output(call, cwd=tmp_path, env=environment) == b"2\n3\n1\n"


def test_help_and_version(cli):
    for words in (["--help"], ["solve", "--help"]):
        code, out, _ = cli(*words)
        assert code == 0
        for text in ("Compass Card Sales", "Who Owns the Prize?", "ARTUR"):
            assert text in out
    assert "pickorder solve cards" in out
    assert cli("--version") == (0, f"pickorder {__version__}\n", "")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "usage: pickorder"),
        ("slove cards", "Did you mean: pickorder solve cards"),
        ("solve", "required: PROBLEM"),
        ("solve dice", '"dice" is not one of cards, prizes, sticks'),
        ("solve cards a b", "unrecognized arguments: b"),
        ("solve cards --rules jury", "invalid choice"),
        ("solve cards --ext", "unrecognized arguments: --ext"),
        ("solve cards no-such-file", "no-such-file: cannot be read: No such file or directory"),
        ("solve cards no\x1b[2Jfile", "no\\x1b[2Jfile: cannot be read"),
    ],
)
def test_wrong_calls(cli, words, cause):
    code, out, err = cli(*words.split())
    assert (code, out) == (2, "") and cause in err


def test_a_refusal_names_the_file(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deck.txt").write_text("2\n0 0 0 1\n10 360 10 2\n")
    message = "deck.txt:3: green angle is 360, but must be 0 to 359\n"
    assert cli("solve", "cards", "deck.txt") == (2, "", message)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("options", [[], ["--rules", "contest"]], ids=["plain", "contest"])
def test_solving_loads_nothing_heavy(name, options):
    script = "import sys; from pickorder.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    call = ["solve", name, EXAMPLES / f"{name}.txt", *options]
    # -S hides every installed package, as in a bare clone.
    loaded = subprocess.check_output([sys.executable, "-S", "-c", script, *call], cwd=ROOT).split()
    assert f"pickorder.problems.{name}.solver".encode() in loaded
    assert not {b"re", b"argparse", b"typing", b"dataclasses", b"collections"} & set(loaded)


def start(*words, **streams):
    return subprocess.Popen([*COMMAND, *words], stderr=subprocess.PIPE, **streams)


@posix_only
def test_a_terminal_is_told_of_the_wait_and_ctrl_c_is_quiet():
    terminal, device = os.openpty()
    with start("solve", "cards", stdin=device) as process:
        assert b"Waiting for input" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")
    os.close(terminal)
    os.close(device)


@posix_only
def test_a_closed_pipe_is_quiet():
    with start("solve", "cards", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.close()
        process.stdin.write(DECK.encode())
        process.stdin.close()
        assert (process.wait(), process.stderr.read()) == (141, b"")


@posix_only
def test_a_pipe_that_closes_halfway_is_noticed_without_a_buffer():
    environment = {**os.environ, "PYTHONUNBUFFERED": "1"}
    with start("gen", "cards", "-n", "20000", stdout=subprocess.PIPE, env=environment) as process:
        assert process.stdout.readline() == b"20000\n"
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_named():
    with open("/dev/full", "wb") as full, start("gen", "cards", stdout=full) as process:
        assert (
            process.stderr.read()
            == b"pickorder: cannot write the output: No space left on device\n"
        )
    assert process.returncode == 2
