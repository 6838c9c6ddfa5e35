"""Reading a file or standard input, and writing to standard output and error."""

from __future__ import annotations

import os
import sys

from pickorder.problems import Problem, solve_input
from pickorder.reading.errors import InputError, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from pickorder.reading.layout import Table

MEGABYTE = 2**20
LARGEST_INPUT = 256 * MEGABYTE


class Refusal(Exception):
    """The command cannot do what it was asked to, through no fault of an input's contents."""

    def __str__(self) -> str:
        return "pickorder: " + printable(self.args[0])


def name_of(file: str) -> str:
    return "<stdin>" if file == "-" else file


def refuse_stdin_twice(file: str, other: str | None) -> None:
    if file == other == "-":
        raise Refusal("the input and the output cannot both be standard input")


def solve_file(
    problem: Problem, file: str, contest: bool, extended: bool
) -> tuple[Table, list[int]]:
    try:
        return solve_input(problem, read(file), contest, extended)
    except InputError as error:
        error.file = name_of(file)
        raise


def read(file: str) -> bytes:
    """All of a file, or of standard input for `-`."""
    try:
        if file != "-":
            with open(file, "rb") as stream:
                return read_all(stream, file)
        if sys.stdin is None:
            raise InputError("cannot be read: it is closed", file=name_of(file))
        if sys.stdin.isatty():
            keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
            say(f"Waiting for input. Type or paste it, then press {keys} on a new line.")
        return read_all(sys.stdin.buffer, name_of(file))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=name_of(file)) from None


def read_all(stream: BinaryIO, name: str) -> bytes:
    piece_size = 8 * MEGABYTE
    pieces = [stream.read(piece_size)]
    # A short piece is the last: to ask again would need a second Ctrl-D.
    while len(pieces[-1]) == piece_size and len(pieces) * piece_size <= LARGEST_INPUT:
        pieces.append(stream.read(piece_size))
    if sum(map(len, pieces)) > LARGEST_INPUT:
        cause = f"the input is over {LARGEST_INPUT // MEGABYTE} MB, the most that pickorder reads"
        raise InputError(cause, file=name)
    return b"".join(pieces)


def write(content: bytes | str) -> None:
    """To standard output, with LF line ends on every system."""
    if sys.stdout is None:
        raise Refusal("cannot write the output: it is closed")
    if isinstance(content, str):
        content = content.encode(sys.stdout.encoding, "backslashreplace")
    try:
        rest = memoryview(content)
        while rest:  # an unbuffered stream may take only a part
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        sys.stdout = None  # or Python would try again on its way out
        raise Refusal(f"cannot write the output: {error.strerror}") from None


def say(message: str) -> None:
    if sys.stderr is not None:
        print(message, file=sys.stderr, flush=True)
