"""A pipeline carries one side's output to the other side of an interaction.

The judge keeps both of its ends open. Neither side then gets SIGPIPE, and the reader sees the end
of its input only when the judge allows it.
"""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from pickorder.judging.system import affinity
from pickorder.judging.system.machine import MEGABYTE

if sys.platform == "win32":
    import _winapi
    import msvcrt
else:
    import fcntl

ROOM = MEGABYTE  # bytes that a side may print ahead of the other, as in problemtools
PIECE = 65536  # bytes
TO_END = 5  # seconds; only a process that has outlived its launcher can hold a pipe for longer


def new_pipe(room: int) -> tuple[int, int]:
    if sys.platform == "win32":
        reading, writing = _winapi.CreatePipe(None, room)
        flags = os.O_BINARY | os.O_NOINHERIT
        return msvcrt.open_osfhandle(reading, flags), msvcrt.open_osfhandle(writing, flags)
    else:
        reading, writing = os.pipe()
        if sys.platform == "linux":
            os.fchmod(reading, 0o666)  # The sandbox's user may open it again, as /dev/stdin.
            with suppress(OSError):  # Linux limits the room of all of a user's pipes together.
                fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, room)
        return reading, writing


def in_background(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()


class Pipeline:
    """This is one pipe. Both sides get an end of it, so nothing slows them down."""

    def __init__(self) -> None:
        self.for_reader, self.inlet = new_pipe(ROOM)
        self.for_writer = self.inlet
        self.is_open = True
        self.drained = threading.Event()
        self.lines_drained = 0

    @property
    def has_delivered(self) -> bool:
        """Return whether all that an ended writer has printed is there for the reader."""
        return True

    def after_writer(self) -> None:
        """Note that the writer has ended."""

    def stop_recording(self) -> None:
        """Record nothing more."""

    def after_reader(self) -> None:
        """Throw away all that comes from now on, so that a full pipe does not stop the writer."""

        def drain() -> None:
            if sys.platform != "win32":
                os.set_blocking(self.for_reader, True)  # Node changes that for every holder.
            while piece := os.read(self.for_reader, PIECE):
                self.lines_drained += piece.count(b"\n")
            os.close(self.for_reader)
            self.drained.set()

        in_background(drain)

    def end_input(self) -> None:
        """Let the reader come to the end of its input. The writer must have ended."""
        if self.is_open:
            self.is_open = False
            os.close(self.inlet)

    def close(self) -> None:
        self.end_input()
        self.drained.wait(TO_END)

    @property
    def lines_unread(self) -> int:
        """Return how many of the recorded lines the reader never took, once this is closed."""
        return 0


class RecordedPipeline(Pipeline):
    """This is two pipes, with a thread between them that passes each piece on and records it."""

    def __init__(self, record: Callable[[bytes], None], core: int | None) -> None:
        super().__init__()
        self.core = core
        self.outlet, self.for_writer = new_pipe(PIECE)
        self.record: Callable[[bytes], None] | None = record
        self.lines_unrecorded = 0
        self.delivered, self.may_end = threading.Event(), threading.Event()
        in_background(self.pass_on)

    def pass_on(self) -> None:
        affinity.keep_thread_on(self.core)
        while piece := os.read(self.outlet, PIECE):
            if record := self.record:
                record(piece)
            else:
                self.lines_unrecorded += piece.count(b"\n")
            while piece:
                piece = piece[os.write(self.inlet, piece) :]
        os.close(self.outlet)
        self.delivered.set()
        self.may_end.wait()
        os.close(self.inlet)

    @property
    def has_delivered(self) -> bool:
        return self.delivered.is_set()

    def after_writer(self) -> None:
        os.close(self.for_writer)

    def end_input(self) -> None:
        self.may_end.set()

    def stop_recording(self) -> None:
        self.record = None

    @property
    def lines_unread(self) -> int:
        return self.lines_drained - self.lines_unrecorded
