"""The launcher takes orders on its stdin and answers on its stdout. No program inherits either.

The messages are marshalled: READY once, and for each order some BEATs and then a Report, or the
errno and the cause for a command that cannot be run. A beat fails as soon as the judge has closed
the pipe or died. The program is then ended, and the launcher with it. For a side of an interaction,
each beat is followed by a list with its state and its CPU time, which the judge has to answer.
"""

from __future__ import annotations

import errno
import marshal
import os
import sys
from contextlib import ExitStack, suppress

from pickorder.judging.system.launcher import pipes
from pickorder.judging.system.launcher.watching import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.judging.system.launcher.processes import Order, Processes, Report, Streams

READY, BEAT = "ready", None
NO_CHANNEL = -1
PIPED = 512  # bytes that any pipe holds
BINARY = getattr(os, "O_BINARY", 0)


def serve(system: str, stdin: str, stdout: str, stderr: str, user: str, channel: str) -> None:
    """Carry out orders until the judge hangs up.

    The files are opened once, so nothing that a program does to their names matters. `channel`
    is the descriptor of a socket through which pipes may come.
    """
    if int(channel) != NO_CHANNEL:
        os.set_inheritable(int(channel), False)
    processes = __import__(f"{__package__}.{system}", fromlist=["Native"]).Native()
    if user and sys.platform == "linux":
        os.setgroups([])
        os.setgid(int(user))
        os.setuid(int(user))
    reading, writing = os.O_RDONLY | BINARY, os.O_WRONLY | BINARY
    streams = os.open(stdin, reading), os.open(stdout, writing), os.open(stderr, writing)
    with suppress(EOFError, OSError):
        tell(READY)
        while True:
            tell(carry_out(marshal.load(sys.stdin.buffer), processes, streams, int(channel)))


def tell(message: Report | tuple[int, str] | list[str | float] | str | None) -> None:
    os.write(sys.stdout.fileno(), marshal.dumps(message))  # type: ignore[arg-type]


def consult(state: str, seconds: float) -> str:
    tell([state, seconds])
    return str(marshal.load(sys.stdin.buffer))


def carry_out(
    order: Order, processes: Processes, files: Streams, channel: int
) -> Report | tuple[int, str]:
    for descriptor in files:
        os.lseek(descriptor, 0, os.SEEK_SET)
    stdin, stdout, stderr = files
    with ExitStack() as held:
        if order["pipes"]:
            stdin, stdout = pipes.take(order["pipes"], channel)
            held.callback(os.close, stdin)
            held.callback(os.close, stdout)
        elif order["is_piped"]:
            offered = os.read(stdin, PIPED)
            stdin = pipe_of(offered)
            held.callback(os.close, stdin)
        try:
            processes.start(order, (stdin, stdout, stdout if order["joins_outputs"] else stderr))
        except OSError as error:
            return error.errno or 0, error.strerror or ""
        except ValueError:  # An empty command name raises this, for example.
            return errno.ENOENT, os.strerror(errno.ENOENT)
        try:
            ask = consult if order["pipes"] else None
            stop = Watch(processes, order, files, lambda: tell(BEAT), consult=ask).to_the_end()
        finally:
            exit_code = processes.end()
        if order["pipes"]:
            took_input = False  # That cannot be told.
        elif order["is_piped"]:
            took_input = os.read(stdin, PIPED) != offered
        else:
            took_input = os.lseek(stdin, 0, os.SEEK_CUR) > 0
    return {
        "exit_code": exit_code,
        "seconds": processes.usage.seconds,
        "peak_bytes": processes.usage.peak_bytes,
        "stack_bytes": processes.usage.stack_bytes,
        "stop": stop,
        "took_input": took_input,
    }


def pipe_of(data: bytes) -> int:
    reading, writing = os.pipe()
    os.write(writing, data)
    os.close(writing)
    return reading
