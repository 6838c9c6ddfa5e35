"""A Launch describes how to run a command once, and a Run records what happened."""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from math import inf
from pathlib import Path
from typing import IO

from pickorder.errors import Refusal
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.sandbox import Sandbox

KILLED = -9  # the exit code after SIGKILL, as when the system runs out of memory
STACK_OVERFLOW = 0xC00000FD  # Windows' exit code for a stack overflow

# An Echo takes what was printed, and whether that was on standard error.
Echo = Callable[[bytes, bool], None]


class Cancelled(BaseException):
    """The run is no longer wanted. Like KeyboardInterrupt, it is no fault to be reported."""


class StopReason(Enum):
    """A stop reason says why a run was cut short. The values are the words the launcher sends."""

    TOO_MANY_PROCESSES = "tasks"
    OUTPUT_LIMIT = "output"
    FILE_LIMIT = "files"
    MEMORY_LIMIT = "memory"
    TIME_LIMIT = "time"
    IDLE_LIMIT = "idle"
    PREEMPTED = "preempted"  # It made room for other runs, so it says nothing of the program.


@dataclass(frozen=True)
class NamedFiles:
    """A task may use these files instead of the standard streams. An empty name means no file."""

    input: str
    output: str


@dataclass(frozen=True)
class Launch:
    command: Sequence[str]
    limits: Limits
    input: bytes | Path = b""
    variables: Mapping[str, str | None] = field(default_factory=dict)  # None unsets a variable.
    sandbox: Sandbox | None = None
    folder: Path | None = None  # the working folder, if not the judge's own
    has_new_folder: bool = False  # whether to run in a new, empty folder instead
    files: NamedFiles | None = None  # They lie in that new folder.
    # A compiler's two outputs are joined, and it does not get a program's stack and file limits.
    is_compiler: bool = False
    is_binary: bool = False  # Unless the output is binary, Windows' line ends in it become LF.
    is_piped: bool = False  # A piped program gets only the start of its input.
    last_signal: int = 0  # sent at a limit, so that the program may say where it is
    sample_signal: int = 0  # sent many times a second, so that it may say where it is
    echo: Echo | None = None  # It receives all that the program prints, as it comes.
    # Past this many seconds, or this much memory, the run is preempted in favour of other runs.
    preempt_seconds: float = inf
    preempt_megabytes: float = inf


@dataclass(frozen=True)
class Run:
    stdout: bytes = b""
    stderr: bytes = b""
    exit_code: int = 0  # negative for a signal
    seconds: float = 0
    megabytes: float = 0  # 0 if the program was small and ended before it could be measured
    stack_megabytes: float = 0
    stop: StopReason | None = None
    overlapped: bool = False  # whether another run overlapped with this one
    waited: float = 0  # seconds spent waiting for the scheduler
    # This is reliable only for a pipe, since opening /dev/stdin reopens a file unnoticed.
    took_input: bool = False
    files: Sequence[str] = ()  # the files that it wrote in its new folder
    named_output: bytes | None = None  # the output file, if the task has one; empty if unwritten

    @property
    def output(self) -> bytes:
        """Return the output to judge: the named output file if there is one, or else stdout."""
        return self.stdout if self.named_output is None else self.named_output


def open_bytes(stored: bytes | Path) -> IO[bytes]:
    try:
        return io.BytesIO(stored) if isinstance(stored, bytes) else stored.open("rb")
    except OSError as error:
        raise Refusal(f"cannot read {error.filename}: {error.strerror}") from None
