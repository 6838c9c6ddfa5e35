"""Commands use these helpers for files, the standard streams and exit codes."""

from __future__ import annotations

import errno
import os
import stat
import sys

from pickorder import host
from pickorder.errors import InputError, Refusal
from pickorder.problems import Problem, solve_input
from pickorder.reading.layout import Table
from pickorder.reading.reader import read_file
from pickorder.wording import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

SUCCESS, NEGATIVE, UNUSABLE = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # A shell reports these for SIGINT and SIGPIPE.


def display_name(file: str) -> str:
    return "<stdin>" if file == "-" else file


def is_same_file(file: str | int, path: os.PathLike[str]) -> bool:
    """Return whether `file` (a name, - for standard input, or a descriptor) is `path`."""
    try:
        return os.path.samestat(os.stat(0 if file == "-" else file), os.stat(path))
    except OSError:
        return False


def is_output(path: os.PathLike[str]) -> bool:
    """Return whether standard output goes to this file, as after `> path`."""
    return is_same_file(1, path)


def has_redirected_input() -> bool:
    """Return whether standard input is a file or a pipe, as after `< file` or `|`."""
    try:
        mode = os.stat(0).st_mode
    except OSError:
        return False
    return stat.S_ISREG(mode) or stat.S_ISFIFO(mode)


def refuse_stdin_twice(file: str, other: str | None) -> None:
    if file == other == "-":
        raise Refusal("the input and the output cannot both be standard input")


def solve_file(
    problem: Problem, file: str, contest: bool, extended: bool
) -> tuple[Table, list[int]]:
    table, answer = solve_input(problem, read(file), contest, extended, display_name(file))
    if table.notes:
        say(printable(f"{display_name(file)}: note: {'; '.join(table.notes)}"))
    return table, answer


def read(file: str) -> bytes:
    """Return the whole content of a file, or of standard input for `-`."""
    if file != "-":
        return read_file(file)
    if sys.stdin is None:
        raise InputError("cannot be read: it is closed", file=display_name(file))
    if sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if host.IS_WINDOWS else "Ctrl-D"
        say(f"Waiting for input. Type or paste it, then press {keys} on a new line.")
    return read_file(display_name(file), is_stdin=True)


def open_output(is_error: bool = False) -> TextIO:
    """Open standard output or error, always buffered, and with LF line ends on every system."""
    if (stream := sys.stderr if is_error else sys.stdout) is None:
        raise Refusal("cannot write the output: it is closed")
    descriptor, encoding = stream.fileno(), stream.encoding
    return open(descriptor, "w", -1, encoding, "backslashreplace", newline="\n", closefd=False)


def write(content: bytes | str, is_error: bool = False) -> None:
    try:
        with open_output(is_error) as output:
            if isinstance(content, str):
                output.write(content)
            else:
                output.buffer.write(content)
    except BrokenPipeError:
        raise
    except OSError as error:
        # Windows reports a closed pipe as EINVAL.
        if host.IS_WINDOWS and error.errno == errno.EINVAL:
            raise BrokenPipeError from None
        raise Refusal(f"cannot write the output: {error.strerror}") from None


def say(message: str) -> None:
    if sys.stderr is not None:
        print(message, file=sys.stderr, flush=True)
