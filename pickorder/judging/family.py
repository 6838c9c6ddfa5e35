"""A running program and every process that it has started, wherever they have moved to."""

import os
import signal
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from math import inf

import psutil

MARK = "PICKORDER_RUN"
# No judge sets these. One makes each print() a system call; the other colours Node's numbers.
UNSET = ("PYTHONUNBUFFERED", "FORCE_COLOR")


class Census:
    """Listing all processes takes longer than a small case runs, so one list serves twice."""

    latest: tuple[float, frozenset[int]] = -inf, frozenset()

    def take(self) -> frozenset[int]:
        self.latest = _, pids = time.monotonic(), frozenset(psutil.pids())
        return pids

    def recent(self) -> frozenset[int]:
        """Too recent for any of its numbers to have been given out again."""
        when, pids = self.latest
        return pids if time.monotonic() - when < 0.1 else self.take()


CENSUS = Census()
HEADS: set[int | None] = set()  # of all runs under way, which need not look at each other


class Family:
    """Start the program with `environment`: a child that leaves its parent still has the mark."""

    def __init__(self, environment: Mapping[str, str], wrappers: int = 0) -> None:
        self.wrappers = wrappers  # how many of the first members only start the program
        self.mark = os.urandom(16).hex()
        self.environment = {**environment, MARK: self.mark}
        for name in UNSET:
            self.environment.pop(name, None)
        self.strangers = CENSUS.recent()
        self.members: dict[int, psutil.Process] = {}
        self.head: int | None = None
        self.own_seconds: dict[int, float] = {}
        self.seconds = 0.0
        self.shared_bytes = self.peak_bytes = self.stack_bytes = 0

    def adopt(self, head: int) -> None:
        self.head = head
        HEADS.add(head)

    def search(self) -> None:
        others = HEADS - {self.head}
        for pid in sorted(CENSUS.take() - self.strangers - others - set(self.members)):
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                is_kin = pid == self.head or process.ppid() in self.members
                # In a sandbox an orphan goes to the inner wrapper, and so is still kin.
                if is_kin or (not self.wrappers and process.environ().get(MARK) == self.mark):
                    self.members[pid] = process

    def sample(self) -> None:
        """Update the CPU time and the peak of resident memory."""
        self.search()
        with_reaped, shared, is_several = 0.0, 0, len(self.members) > 1 + self.wrappers
        for pid, process in list(self.members.items()):
            try:
                times = process.cpu_times()
                self.own_seconds[pid] = times.user + times.system
                with_reaped += self.own_seconds[pid] + times.children_user + times.children_system
                peak, stack = peak_and_stack(process)
                shared += share_of_memory(process) if is_several else 0
            except psutil.Error:
                del self.members[pid]
                continue
            self.peak_bytes = max(self.peak_bytes, peak)
            self.stack_bytes = max(self.stack_bytes, stack)
        # One sum misses the children that were too brief to see, and the other misses orphans.
        self.seconds = max(self.seconds, sum(self.own_seconds.values()), with_reaped)
        # A fork in the middle of a sample counts pages twice, so two samples have to agree.
        self.peak_bytes = max(self.peak_bytes, min(shared, self.shared_bytes))
        self.shared_bytes = shared

    def wants_a_core(self) -> bool:
        """Whether any thread is running or ready to. Only Linux tells."""
        for pid in self.members:
            with suppress(OSError):
                for thread in os.listdir(f"/proc/{pid}/task"):
                    with open(f"/proc/{pid}/task/{thread}/stat", "rb") as stat:
                        if stat.read().rpartition(b") ")[2].startswith(b"R"):
                            return True
        return False

    def send(self, number: int) -> None:
        """To the program itself."""
        with suppress(IndexError, psutil.Error):
            list(self.members.values())[self.wrappers].send_signal(number)

    def end(self) -> None:
        HEADS.discard(self.head)
        if self.wrappers and self.head:  # the system ends all inside with the inner wrapper
            with suppress(OSError):
                os.killpg(self.head, signal.SIGKILL)
            return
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


def kill(process: psutil.Process) -> bool:
    """Whether it was still running."""
    with suppress(psutil.Error):
        if process.status() != psutil.STATUS_ZOMBIE:
            process.kill()
            return True
    return False


def peak_and_stack(process: psutil.Process) -> tuple[int, int]:
    """In bytes. The system's record of the peak includes what happened between two samples."""
    with suppress(OSError), open(f"/proc/{process.pid}/status", "rb") as status:
        sizes = dict(line.split()[:2] for line in status if line.startswith(b"Vm"))
        return int(sizes.get(b"VmHWM:", 0)) * 1024, int(sizes.get(b"VmStk:", 0)) * 1024
    memory = process.memory_info()
    return getattr(memory, "peak_wset", memory.rss), 0


def share_of_memory(process: psutil.Process) -> int:
    """Its resident bytes, with each shared page divided among the processes that hold it."""
    if sys.platform == "linux":
        with suppress(psutil.AccessDenied):
            return int(process.memory_full_info().pss)
    return int(process.memory_info().rss)
