"""On macOS and other POSIX systems, the launcher tracks processes through psutil.

Nothing there hands an orphan to the launcher, so one is recognised by its process group or its
environment.
"""

from __future__ import annotations

import sys

assert sys.platform != "win32"

import os
import resource
import signal
import subprocess
import time
from contextlib import suppress

import psutil

from pickorder.judging.system.launcher import rlimits
from pickorder.judging.system.launcher.processes import Pace, Processes, Usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.judging.system.launcher.processes import Order, Streams

MARK = "PICKORDER_RUN"  # An orphan still has this variable in its environment.
POLL = 0.001  # seconds
MOST_KILLS = 200  # rounds; a process may start another just before it is killed
IS_MAC = sys.platform == "darwin"


class Native(Processes):
    def start(self, order: Order, streams: Streams) -> None:
        self.usage, self.pace, self.mark = Usage(), Pace(), os.urandom(16).hex()
        self.strangers = set(psutil.pids())
        self.members: dict[int, psutil.Process] = {}
        self.own_seconds: dict[int, float] = {}
        variables = {os.fsdecode(k): os.fsdecode(text) for k, text in order["environment"].items()}
        stdin, stdout, stderr = streams
        self.head = subprocess.Popen(
            [os.fsdecode(word) for word in order["command"]],
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=order["folder"] and os.fsdecode(order["folder"]),
            env={**variables, MARK: self.mark},
            start_new_session=True,
            preexec_fn=lambda: set_limits(order),
        )

    def wait(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not self.has_ended():
            if time.monotonic() > deadline:
                return False
            time.sleep(POLL)
        return True

    def has_ended(self) -> bool:
        """Return whether the program has ended, and if so record the system's figures for it."""
        if self.head.returncode is not None:
            return True
        pid, status, figures = os.wait4(self.head.pid, os.WNOHANG)
        if pid:
            self.head.returncode = os.waitstatus_to_exitcode(status)
            self.usage.seconds = max(self.usage.seconds, figures.ru_utime + figures.ru_stime)
            self.usage.peak_bytes = max(self.usage.peak_bytes, own_peak(figures.ru_maxrss))
        return bool(pid)

    def search(self) -> None:
        for pid in sorted(set(psutil.pids()) - self.strangers - set(self.members)):
            # On a Mac, environ() may raise SystemError.
            with suppress(psutil.Error, OSError, SystemError):
                process = psutil.Process(pid)
                is_kin = os.getpgid(pid) == self.head.pid or process.ppid() in self.members
                if is_kin or process.environ().get(MARK) == self.mark:
                    self.members[pid] = process

    def sample(self) -> bool:
        self.search()
        usage, resident = self.usage, 0
        for pid, process in list(self.members.items()):
            try:
                times, memory = process.cpu_times(), process.memory_info()
            except psutil.Error:
                del self.members[pid]
                continue
            self.own_seconds[pid] = times.user + times.system
            resident += memory.rss
            usage.peak_bytes = max(usage.peak_bytes, memory.rss)
        usage.seconds = max(usage.seconds, sum(self.own_seconds.values()))
        usage.add_sum(resident)
        return self.pace.is_busy(usage.seconds)

    def send(self, number: int) -> None:
        with suppress(OSError):
            os.kill(self.head.pid, number)

    def end(self) -> int:
        # The processes are stopped first, so that children can still be found by their parents.
        self.signal_group(signal.SIGSTOP)
        try:
            self.search()
        finally:
            self.signal_group(signal.SIGKILL)
        for _ in range(MOST_KILLS):
            living = [process for process in self.members.values() if kill(process)]
            if not living:
                break
            time.sleep(5 * POLL)
            self.search()
        self.wait(MOST_KILLS * POLL)
        return self.head.wait()

    def signal_group(self, number: int) -> None:
        with suppress(OSError):
            os.killpg(self.head.pid, number)


def own_peak(reported: int) -> int:
    """Return a reported peak in bytes, or 0 if it may only reflect the launcher's size.

    Linux counts in KB, and starts from the size of the parent, which is the launcher.
    """
    if IS_MAC:
        return reported
    return reported * 1024 if reported * 1024 > 1.1 * psutil.Process().memory_info().rss else 0


def set_limits(order: Order) -> None:
    """Set the resource limits. This runs in the child, between fork and exec."""
    limits = {**rlimits.inherited(order), resource.RLIMIT_CPU: rlimits.backstop(order)}
    for kind, limit in limits.items():
        with suppress(ValueError, OSError):  # A Mac mostly refuses Python a larger stack.
            resource.setrlimit(kind, limit)


def kill(process: psutil.Process) -> bool:
    """Kill a process, and return whether it was still running."""
    with suppress(psutil.Error):
        if process.status() != psutil.STATUS_ZOMBIE:
            process.kill()
            return True
    return False
