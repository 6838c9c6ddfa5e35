"""A Launch describes how to run a command once, and a Run records what happened."""

import io
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from math import inf
from pathlib import Path
from typing import IO

from pickorder.errors import Refusal
from pickorder.judging.system.dialogue import Dialogue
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
    DEADLOCK = "deadlock"  # The program and its interactor each waited for the other.
    DISMISSED = "dismissed"  # The other side of the interaction had settled the verdict.
    TOO_MANY_MESSAGES = "messages"  # Recording the dialogue would have taken too long.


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
    # The run is stopped only at this multiple of its time limit, to show how far over it is.
    time_margin: float = 1

    interactor: "Partner | None" = None  # It takes the place of the input and the output.
    # The dialogue is recorded unless this is 0, and the run is stopped after this many messages.
    most_recorded: float = 0
    core: int | None = None  # the only core that it may use
    may_sleep: bool = True  # False if its source shows that it can only wait for input
    # A launcher gets these two for each side of an interaction: its standard input and output, and
    # a function that takes its state and CPU time at each sample, and rules on them.
    pipes: tuple[int, int] | None = None
    consult: Callable[[str, float], str] | None = None
    # With an echo, this is given a function that echoes at once what is new on standard error.
    take_catch_up: Callable[[Callable[[], None]], None] | None = None


@dataclass(frozen=True)
class Partner:
    """This says how to run an interactor."""

    launch: Launch
    accepting_codes: Collection[int]  # After any other exit code, the program need not go on.


@dataclass(frozen=True)
class Interaction:
    interactor: "Run"
    is_rejected: bool  # The interactor did not accept, and had not come to the end of its input.
    dialogue: Dialogue | None  # None if it was not recorded
    is_output_full: bool  # At its last sample, the program waited for room to print.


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
    interaction: Interaction | None = None

    @property
    def dialogue(self) -> Dialogue | None:
        return self.interaction.dialogue if self.interaction else None

    @property
    def output(self) -> bytes:
        """Return the output to judge: the named output file if there is one, or else stdout."""
        return self.stdout if self.named_output is None else self.named_output


# This runs a launch. The second argument tells whether the run has been cancelled.
Execute = Callable[[Launch, Callable[[], bool]], Run]


def open_bytes(stored: bytes | Path) -> IO[bytes]:
    try:
        return io.BytesIO(stored) if isinstance(stored, bytes) else stored.open("rb")
    except OSError as error:
        raise Refusal(f"cannot read {error.filename}: {error.strerror}") from None
