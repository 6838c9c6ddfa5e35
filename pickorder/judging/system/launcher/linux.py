"""On Linux, every orphan becomes the launcher's child, so no process of a run is lost."""

from __future__ import annotations

import sys

assert sys.platform == "linux"

import ctypes
import os
import resource
import signal
import time
from contextlib import ExitStack, suppress

from pickorder.judging.system.launcher import rlimits
from pickorder.judging.system.launcher.processes import (
    BUSY,
    IDLE,
    READING,
    SLEEPING,
    WRITING,
    Processes,
    Usage,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pickorder.judging.system.launcher.processes import Order, Streams

SET_DUMPABLE, SET_CHILD_SUBREAPER = 4, 36  # for prctl
IGNORED_BY_PYTHON = signal.SIGPIPE, signal.SIGXFSZ
TICKS = os.sysconf("SC_CLK_TCK")  # per second
STATE, PARENT, TIMES, THREADS = 0, 1, slice(11, 15), 17  # in /proc/PID/stat, after the name
ROUNDING = 2**20  # bytes by which the kernel's counts of one process may differ
EVERYONE = -1  # With this target, kill reaches every process, and no fork slips through.
MOST_KILLS = 200  # rounds; a process may start another just before it is killed


class Native(Processes):
    def __init__(self) -> None:
        prctl = ctypes.CDLL(None).prctl
        prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        # Otherwise a program could write to the judge by way of /proc.
        prctl(SET_DUMPABLE, 0, 0, 0, 0)
        # A sandbox's first process gets only the signals that it has a handler for.
        for number in signal.SIGINT, signal.SIGCHLD:
            signal.signal(number, signal.SIG_DFL)
        # The signal has to be blocked for sigtimedwait to receive it.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
        self.first_folder = os.open(".", os.O_PATH)
        # Unrelated processes are remembered with their inodes in /proc, since pids are reused.
        self.strangers: dict[int, int] = {}
        self.inherited_peak = 0
        # In a sandbox, every other visible process belongs to the program.
        self.has_sandbox = os.getpid() == 1
        if self.has_sandbox:
            rlimits.bound_tasks()
            # No program may inherit the priority that the judge gives to the launcher.
            with suppress(OSError):
                policy = os.sched_getscheduler(0) | os.SCHED_RESET_ON_FORK
                os.sched_setscheduler(0, policy, os.sched_getparam(0))

    def start(self, order: Order, streams: Streams) -> None:
        self.usage, self.reaped_seconds = Usage(), 0.0
        self.exit_code: int | None = None
        with ExitStack() as undo:
            # posix_spawn is quicker than a fork of Python, but sets neither limits nor a folder.
            for kind, limit in rlimits.inherited(order).items():
                undo.callback(resource.setrlimit, kind, resource.getrlimit(kind))
                resource.setrlimit(kind, limit)
            if order["core"] is not None:
                with suppress(OSError):
                    usual = os.sched_getaffinity(0)
                    os.sched_setaffinity(0, [order["core"]])
                    undo.callback(os.sched_setaffinity, 0, usual)
            if order["folder"]:
                os.chdir(order["folder"])
                undo.callback(os.fchdir, self.first_folder)
            self.head = os.posix_spawnp(
                order["command"][0],
                order["command"],
                order["environment"],
                file_actions=[(os.POSIX_SPAWN_DUP2, ours, at) for at, ours in enumerate(streams)],
                setpgroup=0,
                setsigmask=(),
                setsigdef=IGNORED_BY_PYTHON,
            )
        with suppress(OSError):  # This fails for a setuid program, for example.
            resource.prlimit(self.head, resource.RLIMIT_CPU, rlimits.backstop(order))

    def wait(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while self.exit_code is None and (left := deadline - time.monotonic()) > 0:
            signal.sigtimedwait([signal.SIGCHLD], left)
            self.reap()
        return self.exit_code is not None

    def reap(self) -> bool:
        """Reap the children that have ended, record their usage, and return whether any is left."""
        while True:
            try:
                pid, status, figures = os.wait4(-1, os.WNOHANG)
            except ChildProcessError:
                return False
            if not pid:
                return True
            self.reaped_seconds += figures.ru_utime + figures.ru_stime
            if self.is_own_peak(peak := figures.ru_maxrss * 1024):
                self.usage.peak_bytes = max(self.usage.peak_bytes, peak)
            if pid == self.head:
                self.exit_code = os.waitstatus_to_exitcode(status)

    def is_own_peak(self, peak: int) -> bool:
        """Return whether a child's peak is above the launcher's, from which the kernel counts."""
        if peak > self.inherited_peak:  # The launcher's only grows, so it is seldom read.
            self.inherited_peak = sizes(os.getpid(), "status").get(b"VmHWM:", 0) + ROUNDING
        return peak > self.inherited_peak

    def sample(self) -> bool:
        usage, listed = self.usage, listed_processes()
        # Reading each process's details waits for those that are forking, so a fork bomb would get
        # away. When the count has grown, only the count is recorded.
        if self.has_sandbox and (count := len(listed) - 1) > max(usage.tasks, 1):
            usage.tasks = count
            return True
        self.members = members = self.descendants(listed)
        usage.tasks = max(usage.tasks, sum(int(stat[THREADS]) for stat in members.values()))
        # Each one's times include those of the children that it has reaped.
        ticks = sum(int(field) for stat in members.values() for field in stat[TIMES])
        usage.seconds = max(usage.seconds, self.reaped_seconds + ticks / TICKS)
        for pid in members:
            status = sizes(pid, "status")
            usage.peak_bytes = max(usage.peak_bytes, status.get(b"VmHWM:", 0))
            usage.stack_bytes = max(usage.stack_bytes, status.get(b"VmStk:", 0))
        # Pss divides each shared page among the processes that hold it, and is slow to count.
        several = members if len(members) > 1 else {}
        usage.add_sum(sum(sizes(pid, "smaps_rollup").get(b"Pss:", 0) for pid in several))
        return any(state_of(thread) == b"R" for thread in threads_of(members))

    def state_at_rest(self) -> str:
        """Tell the state from the names of the kernel's functions in which the threads wait."""
        threads = threads_of(self.members)
        if any(state_of(thread) in (b"R", b"D") for thread in threads):  # D is a wait for the disk.
            return BUSY
        functions = [read(f"{thread}/wchan") for thread in threads]
        for function, state in (b"nanosleep", SLEEPING), (b"pipe_write", WRITING):
            if any(function in name for name in functions):
                return state
        # Beside a thread that reads, another may wait for a timer. A shell waits for its child.
        others = [name for name in functions if b"pipe_read" not in name and name != b"do_wait"]
        return READING if functions and not others else IDLE

    def descendants(self, listed: dict[int, int]) -> dict[int, list[bytes]]:
        """Return the launcher's descendants by pid, each with the fields of its stat file."""
        self.strangers = dict(self.strangers.items() & listed.items())
        unknown = {pid: stat_of(f"/proc/{pid}") for pid in sorted(listed.keys() - self.strangers)}
        children: dict[int, list[int]] = {}
        for pid, stat in unknown.items():
            if stat:
                children.setdefault(int(stat[PARENT]), []).append(pid)
        kin = below([os.getpid()], children)
        for pid in below([0, *self.strangers], children):
            self.strangers[pid] = listed[pid]
        return {pid: unknown[pid] for pid in kin}

    def send(self, number: int) -> None:
        with suppress(OSError):
            os.kill(self.head, number)

    def targets(self) -> list[int]:
        if self.has_sandbox:
            return [EVERYONE]
        return [-self.head, *self.descendants(listed_processes())]

    def end(self) -> int:
        for _ in range(MOST_KILLS):
            if not self.reap() and self.exit_code is not None:
                break
            for target in self.targets():
                with suppress(OSError):
                    os.kill(target, signal.SIGKILL)
            signal.sigtimedwait([signal.SIGCHLD], 0.02)
        self.usage.seconds = max(self.usage.seconds, self.reaped_seconds)
        return -signal.SIGKILL.value if self.exit_code is None else self.exit_code


def listed_processes() -> dict[int, int]:
    """Return the inode in /proc of each process, by pid."""
    with os.scandir("/proc") as entries:
        return {int(entry.name): entry.inode() for entry in entries if entry.name.isdigit()}


def below(parents: list[int], children: dict[int, list[int]]) -> list[int]:
    """Return the descendants of these parents, and remove them from `children`."""
    found = []
    while parents:
        own = children.pop(parents.pop(), [])
        found += own
        parents += own
    return found


def read(path: str) -> bytes:
    """Return the content of a file in /proc, or nothing if its process has ended."""
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        return file.read()
    return b""


def stat_of(folder: str) -> list[bytes]:
    return read(f"{folder}/stat").rpartition(b") ")[2].split()


def sizes(pid: int, file: str) -> dict[bytes, int]:
    """Return the sizes in one of a process's /proc files, in bytes and by name."""
    lines = map(bytes.split, read(f"/proc/{pid}/{file}").splitlines())
    amounts = (words for words in lines if words[2:] == [b"kB"] and words[1].isdigit())
    return {name: int(kilobytes) * 1024 for name, kilobytes, _ in amounts}


def threads_of(pids: Iterable[int]) -> list[str]:
    """Return the folder in /proc of each of these processes' threads."""
    threads = []
    for pid in pids:
        with suppress(OSError):
            threads += [f"/proc/{pid}/task/{name}" for name in os.listdir(f"/proc/{pid}/task")]
    return threads


def state_of(thread: str) -> bytes:
    return stat[STATE] if (stat := stat_of(thread)) else b""
