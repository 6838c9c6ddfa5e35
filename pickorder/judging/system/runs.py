"""What is asked of one run of a command, and what comes of it."""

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

KILLED = -9  # an exit code, as from a system that has run out of memory
STACK_OVERFLOW = 0xC00000FD  # Windows' exit code for that

Echo = Callable[[bytes, bool], None]  # takes what was printed, and whether on standard error


class Cancelled(BaseException):
    """The run is no longer wanted. Like KeyboardInterrupt, it is no fault to be reported."""


class StopReason(Enum):
    """It says why a run was cut short. The values are the words that the launcher sends."""

    TOO_MANY_PROCESSES = "tasks"
    OUTPUT_LIMIT = "output"
    FILE_LIMIT = "files"
    MEMORY_LIMIT = "memory"
    TIME_LIMIT = "time"
    IDLE_LIMIT = "idle"
    PREEMPTED = "crowd"  # It made room for other runs, so it says nothing of the program.


@dataclass(frozen=True)
class NamedFiles:
    """What a task has in place of the standard streams. An empty name leaves that stream."""

    input: str
    output: str


@dataclass(frozen=True)
class Launch:
    command: Sequence[str]
    limits: Limits
    input: bytes | Path = b""
    variables: Mapping[str, str | None] = field(default_factory=dict)  # None takes one away
    sandbox: Sandbox | None = None
    folder: Path | None = None  # to run in, if not the judge's own
    has_new_folder: bool = False  # an empty one, in place of that
    files: NamedFiles | None = None  # in that new folder
    is_compiler: bool = False  # then its two outputs are one, and its stack and files are as usual
    is_binary: bool = False  # its output; or else that has LF for Windows' line ends
    is_piped: bool = False  # then it gets only the start of its input
    last_signal: int = 0  # sent at a limit, so that the program may say where it is
    sample_signal: int = 0  # sent many times a second, for the same
    echo: Echo | None = None  # gets all that it prints, as it comes
    patience: float = inf  # seconds, and
    share_megabytes: float = inf  # memory, past either of which it gives way to other runs


@dataclass(frozen=True)
class Run:
    stdout: bytes = b""
    stderr: bytes = b""
    exit_code: int = 0  # negative for a signal
    seconds: float = 0
    megabytes: float = 0  # 0 if it was small, and over before it could be measured
    stack_megabytes: float = 0
    stop: StopReason | None = None
    had_company: bool = False  # something else was running at some time
    waited: float = 0  # seconds, for a place
    took_input: bool = False  # sure only for a pipe: /dev/stdin opens a file anew, and unseen
    files: Sequence[str] = ()  # that it wrote in its new folder
    named_output: bytes | None = None  # if its output is a file; empty if it wrote none

    @property
    def output(self) -> bytes:
        """What is judged."""
        return self.stdout if self.named_output is None else self.named_output


def open_bytes(stored: bytes | Path) -> IO[bytes]:
    try:
        return io.BytesIO(stored) if isinstance(stored, bytes) else stored.open("rb")
    except OSError as error:
        raise Refusal(f"cannot read {error.filename}: {error.strerror}") from None
