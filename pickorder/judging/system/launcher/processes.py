"""All that the launcher asks of an operating system, and what it is told and tells of a run."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypedDict

    Streams = tuple[int, int, int]  # descriptors of standard input, output and error

    class Order(TypedDict):
        command: list[bytes]
        environment: dict[bytes, bytes]
        folder: bytes | None  # to run in; None for the judge's own
        watched: list[bytes]  # the folders that may hold `file_bytes` in all
        seconds: float
        idle_seconds: float
        patience: float  # seconds of work and of idling together
        memory_bytes: float
        share_bytes: float  # of the memory, beside other runs
        output_bytes: int
        error_bytes: int  # past these, the file of standard error is started anew
        stack_bytes: int | None  # None leaves a limit as it is; this one may be UNLIMITED
        file_bytes: int | None
        tasks: float  # processes and threads at once
        joins_outputs: bool
        is_piped: bool
        last_signal: int
        sample_signal: int

    class Report(TypedDict):
        exit_code: int
        seconds: float
        peak_bytes: int
        stack_bytes: int
        stop: str  # why the launcher ended it, if it did
        took_input: bool


UNLIMITED = -1  # in place of a limit
CROWD, LONGEST_TURN = 20, 1  # programs that may share a core, and seconds until each has it again


class Usage:
    """Of a program and all that it has started. The figures only grow."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.peak_bytes = self.stack_bytes = self.tasks = 0
        self.latest_sum = 0

    def add_sum(self, resident_bytes: int) -> None:
        """A fork in the middle of a sample counts pages twice, so two samples have to agree."""
        self.peak_bytes = max(self.peak_bytes, min(resident_bytes, self.latest_sum))
        self.latest_sum = resident_bytes


class Pace:
    """For a system that does not tell a wait for a core from sleep: work excuses some waiting."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock, self.then = clock, clock()
        self.worked = self.excused = 0.0

    def is_busy(self, seconds: float) -> bool:
        """By the CPU time so far."""
        now = self.clock()
        left = self.excused + CROWD * (seconds - self.worked) - (now - self.then)
        self.then, self.worked, self.excused = now, seconds, min(max(left, 0), LONGEST_TURN)
        return self.excused > 0


class Processes(ABC):
    """One program at a time, with every process that it starts, wherever they move to."""

    usage: Usage

    @abstractmethod
    def start(self, order: Order, streams: Streams) -> None:
        """Raises OSError if the command cannot be run."""

    @abstractmethod
    def wait(self, seconds: float) -> bool:
        """Whether the program itself has ended by then."""

    @abstractmethod
    def sample(self) -> bool:
        """Updates `usage`. Returns whether the program is known to be running, or ready to."""

    @abstractmethod
    def send(self, number: int) -> None:
        """A signal, to the program itself."""

    @abstractmethod
    def end(self) -> int:
        """Kills what is left, and completes `usage`. The exit code is negative for a signal."""
