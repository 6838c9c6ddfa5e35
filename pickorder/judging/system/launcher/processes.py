"""This module defines the launcher's orders and reports, and its interface to each system."""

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
        folder: bytes | None  # the working folder; None for the judge's own
        watched: list[bytes]  # the folders that may hold `file_bytes` in all
        seconds: float
        idle_seconds: float
        preempt_seconds: float  # seconds of work and of idling together
        memory_bytes: float
        preempt_bytes: float  # the memory that it may hold beside other runs
        output_bytes: int
        error_bytes: int  # Past this size, the file of standard error is emptied.
        stack_bytes: int | None  # None leaves a limit as it is. This one may also be UNLIMITED.
        file_bytes: int | None
        tasks: float  # processes and threads at once
        joins_outputs: bool
        is_piped: bool
        last_signal: int
        sample_signal: int
        core: int | None
        pipes: list[int]  # for a side of an interaction, what `pipes.offer` has returned

    class Report(TypedDict):
        exit_code: int
        seconds: float
        peak_bytes: int
        stack_bytes: int
        stop: str  # why the launcher ended it, if it did
        took_input: bool


# A side of an interaction is in one of these states. Of an idle one, the system does not say what
# it waits for.
BUSY, READING, WRITING, SLEEPING, IDLE = "busy", "reading", "writing", "sleeping", "idle"
EXCUSED = "excused"  # The judge says this while a side is idle only because of the other.
UNLIMITED = -1  # in place of a limit
# Up to CROWD programs may share a core, and each gets it again within LONGEST_TURN seconds.
CROWD, LONGEST_TURN = 20, 1


class Usage:
    """Usage adds up a program and all that it has started. The figures only grow."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.peak_bytes = self.stack_bytes = self.tasks = 0
        self.latest_sum = 0

    def add_sum(self, resident_bytes: int) -> None:
        """Record the total memory of all processes in one sample.

        A fork in the middle of a sample counts pages twice, so two samples have to agree on a peak.
        """
        self.peak_bytes = max(self.peak_bytes, min(resident_bytes, self.latest_sum))
        self.latest_sum = resident_bytes


class Pace:
    """Pace guesses whether a program is busy, where waiting for a core looks like sleep.

    A program that is only waiting for a core still gets a little CPU time now and then, and one
    that sleeps gets none. So it counts as busy for a short while after each bit of work.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock, self.then = clock, clock()
        self.worked = self.excused = 0.0

    def is_busy(self, seconds: float) -> bool:
        """Return whether the program counts as busy, given its CPU time so far."""
        now = self.clock()
        left = self.excused + CROWD * (seconds - self.worked) - (now - self.then)
        self.then, self.worked, self.excused = now, seconds, min(max(left, 0), LONGEST_TURN)
        return self.excused > 0


class Processes(ABC):
    """A subclass runs one program at a time, and tracks every process that the program starts."""

    usage: Usage

    @abstractmethod
    def start(self, order: Order, streams: Streams) -> None:
        """Start the program. Raise OSError if the command cannot be run."""

    @abstractmethod
    def wait(self, seconds: float) -> bool:
        """Wait up to this long, and return whether the program's first process has ended."""

    @abstractmethod
    def sample(self) -> bool:
        """Update `usage`. Return whether the program is known to be running or ready to run."""

    def state_at_rest(self) -> str:
        """Return the state of a program that was not busy at its latest sample."""
        return IDLE

    @abstractmethod
    def send(self, number: int) -> None:
        """Send a signal to the program's first process."""

    @abstractmethod
    def end(self) -> int:
        """Kill what is left, complete `usage`, and return the exit code (negative for a signal)."""
