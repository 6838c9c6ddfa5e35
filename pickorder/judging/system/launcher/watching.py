"""A watch samples a running program until it ends or reaches a limit."""

from __future__ import annotations

import os
import time

from pickorder.judging.system.launcher import folders
from pickorder.judging.system.launcher.processes import BUSY, EXCUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pickorder.judging.system.launcher.processes import Order, Processes, Streams

PAUSE = 0.02  # seconds between samples
LONGEST_GAP = 0.25  # seconds; a longer one means that the launcher itself was held up
FOLDER_SAMPLES = 10  # samples between scans of the folder, which may have many files
GRACE_SAMPLES = 75  # samples (about 1.5 s) in which a program may answer its last signal
TO_LISTEN = 0.2  # CPU seconds for a runtime to get ready for a signal that would otherwise end it


class Watch:
    def __init__(
        self,
        processes: Processes,
        order: Order,
        streams: Streams,
        beat: Callable[[], None],  # It raises once the judge has hung up or died.
        clock: Callable[[], float] = time.monotonic,
        # In an interaction, this tells the judge the state and the CPU time, and gets its ruling.
        consult: Callable[[str, float], str] | None = None,
    ) -> None:
        self.processes, self.order, self.beat, self.clock = processes, order, beat, clock
        _, self.stdout, self.stderr = streams
        self.consult, self.ruling = consult, ""
        self.idle_seconds = 0.0

    def to_the_end(self) -> str:
        """Watch the program. Return why it must be stopped, or "" if it ends within its limits."""
        for count in self.samples():
            if stop := self.reason_to_stop(looks_at_folder=count % FOLDER_SAMPLES == 0):
                self.ask_for_a_trace()
                return stop
            if self.order["sample_signal"] and self.processes.usage.seconds > TO_LISTEN:
                self.processes.send(self.order["sample_signal"])
            # A program may print any amount on standard error, so the file is only emptied.
            if size(self.stderr) > self.order["error_bytes"]:
                os.lseek(self.stderr, 0, os.SEEK_SET)
                os.ftruncate(self.stderr, 0)
        return "files" if self.has_filled_its_folder() else ""

    def samples(self) -> Iterator[int]:
        """Sample the program for as long as it runs, and yield each sample's number from 1."""
        # The first pause is short, so that even a brief run is sampled.
        count, pause, then = 0, PAUSE / 4, self.clock()
        while not self.processes.wait(pause):
            self.beat()
            is_busy, now = self.processes.sample(), self.clock()
            if self.consult:
                state = BUSY if is_busy else self.processes.state_at_rest()
                self.ruling = self.consult(state, self.processes.usage.seconds)
            if not (is_busy or self.ruling == EXCUSED):
                self.idle_seconds += min(now - then, LONGEST_GAP)
            count, pause, then = count + 1, min(2 * pause, PAUSE), now
            yield count

    def reason_to_stop(self, looks_at_folder: bool) -> str:
        order, usage = self.order, self.processes.usage
        if usage.tasks > order["tasks"]:
            return "tasks"
        if size(self.stdout) > order["output_bytes"]:
            return "output"
        if looks_at_folder and self.has_filled_its_folder():
            return "files"
        if usage.peak_bytes > order["memory_bytes"]:
            return "memory"
        if usage.seconds > order["seconds"]:
            return "time"
        if self.idle_seconds > order["idle_seconds"]:
            return "idle"
        if self.ruling not in ("", EXCUSED):
            return self.ruling
        is_slow = usage.seconds + self.idle_seconds > order["preempt_seconds"]
        return "preempted" if is_slow or usage.peak_bytes > order["preempt_bytes"] else ""

    def has_filled_its_folder(self) -> bool:
        room = self.order["file_bytes"]
        return bool(room and folders.are_filled(self.order["watched"], room))

    def ask_for_a_trace(self) -> None:
        if not self.order["last_signal"]:
            return
        self.processes.send(self.order["last_signal"])
        for count in self.samples():
            usage = self.processes.usage
            is_swelling = usage.peak_bytes > 1.25 * self.order["memory_bytes"]
            if count >= GRACE_SAMPLES or is_swelling or usage.tasks > self.order["tasks"]:
                break


def size(descriptor: int) -> int:
    return os.fstat(descriptor).st_size
