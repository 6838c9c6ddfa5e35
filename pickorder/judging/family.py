"""A running program and every process that it has started, wherever they have moved to."""

import os
import signal
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

MARK = "PICKORDER_RUN"


class Family:
    """Start the program with `environment`: a child that leaves its parent still has the mark."""

    def __init__(self) -> None:
        self.mark = uuid.uuid4().hex
        self.environment = {**os.environ, MARK: self.mark}
        # No judge sets this, and it makes every print() of a Python program a system call.
        self.environment.pop("PYTHONUNBUFFERED", None)
        self.strangers = set(psutil.pids())
        self.members: dict[int, psutil.Process] = {}
        self.head: int | None = None
        self.cpu_seconds: dict[int, float] = {}
        self.peak_bytes = 0

    def adopt(self, pid: int) -> None:
        self.head = pid
        with suppress(psutil.Error):
            self.members[pid] = psutil.Process(pid)

    def search(self) -> None:
        for pid in sorted(set(psutil.pids()) - self.strangers - set(self.members)):
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if process.ppid() in self.members or process.environ().get(MARK) == self.mark:
                    self.members[pid] = process

    def sample(self) -> None:
        """Update the CPU time and the peak of resident memory."""
        self.search()
        resident = 0
        for pid, process in list(self.members.items()):
            try:
                times, memory = process.cpu_times(), process.memory_info()
            except psutil.Error:
                del self.members[pid]
                continue
            self.cpu_seconds[pid] = times.user + times.system
            resident += memory.rss
            self.peak_bytes = max(self.peak_bytes, getattr(memory, "peak_wset", 0), high_water(pid))
        self.peak_bytes = max(self.peak_bytes, resident)

    def end(self) -> None:
        if sys.platform != "win32" and self.head:
            with suppress(OSError):
                os.killpg(self.head, signal.SIGSTOP)  # so that parents still lead to their children
        try:
            self.search()
        finally:
            if sys.platform != "win32" and self.head:
                with suppress(OSError):
                    os.killpg(self.head, signal.SIGKILL)
        for _ in range(200):  # a member may start another just before it is killed
            living = [process for process in self.members.values() if kill(process)]
            if not living:
                break
            time.sleep(0.005)
            self.search()


@contextmanager
def exit_on_signals() -> Iterator[None]:
    """Leave by an exception, which ends the program too: it is in a session of its own."""

    def leave(number: int, frame: object) -> None:
        raise SystemExit(128 + number)

    numbers = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]
    before = {s: signal.signal(s, leave) for s in numbers if signal.getsignal(s) == signal.SIG_DFL}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def kill(process: psutil.Process) -> bool:
    """Whether it was still running."""
    with suppress(psutil.Error):
        if process.status() != psutil.STATUS_ZOMBIE:
            process.kill()
            return True
    return False


def high_water(pid: int) -> int:
    """Linux's record of the peak, which includes what happened between two samples."""
    with suppress(OSError), open(f"/proc/{pid}/status", "rb") as status:
        for line in status:
            if line.startswith(b"VmHWM:"):
                return int(line.split()[1]) * 1024
    return 0
