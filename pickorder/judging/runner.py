"""Run a command once, on one input, within limits."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO

from pickorder.errors import Refusal
from pickorder.judging.family import Family

MEGABYTE = 2**20
OUTPUT_LIMIT = 16 * MEGABYTE  # the longest right answer has about 1 MB
STDERR_KEPT = 8192  # bytes, from its end


@dataclass(frozen=True)
class Limits:
    seconds: float  # of CPU time
    megabytes: float  # resident

    @property
    def wall_seconds(self) -> float:
        """For a program that sleeps or waits. Generous, because the machine may be busy."""
        return 2 * self.seconds + 1


@dataclass
class Run:
    stdout: bytes = b""
    stderr: bytes = b""
    exit_code: int = 0  # negative for a signal
    seconds: float = 0
    megabytes: float = 0
    timed_out: bool = False  # by the clock on the wall
    flooded: bool = False


class Drain(threading.Thread):
    """Empties a pipe, so that its writer never blocks, and keeps a bounded part."""

    def __init__(self, pipe: IO[bytes] | None, limit: int, keep_end: bool) -> None:
        super().__init__(daemon=True)
        self.pipe, self.limit, self.keep_end = pipe, limit, keep_end
        self.kept, self.overflowed = bytearray(), False
        self.start()

    def run(self) -> None:
        if self.pipe is None:
            return
        with self.pipe:
            while piece := self.pipe.read(65536):
                self.kept += piece
                if len(self.kept) > self.limit:
                    self.overflowed = True
                    del self.kept[slice(-self.limit) if self.keep_end else slice(self.limit, None)]

    def result(self) -> bytes:
        self.join(timeout=2)  # in case the pipe was handed to a process outside the family
        return bytes(self.kept)


def run(command: Sequence[str], data: bytes, limits: Limits, merge_stderr: bool = False) -> Run:
    family, result = Family(), Run()
    try:
        process = start(command, data, family, merge_stderr)
        family.adopt(process.pid)
        out = Drain(process.stdout, OUTPUT_LIMIT, keep_end=False)
        err = Drain(process.stderr, STDERR_KEPT, keep_end=True)
        waiter = threading.Thread(target=wait, args=(process, result), daemon=True)
        waiter.start()
        waited, pause, then = 0.0, 0.001, time.monotonic()
        while waiter.is_alive():
            family.sample()
            # A long gap means that the judge itself was stopped, as by Ctrl-Z, and not the program.
            now = time.monotonic()
            waited, then = waited + min(now - then, 0.25), now
            result.timed_out = waited > limits.wall_seconds
            too_slow = result.timed_out or sum(family.cpu_seconds.values()) > limits.seconds
            if too_slow or out.overflowed or family.peak_bytes > limits.megabytes * MEGABYTE:
                break
            waiter.join(pause)
            pause = min(2 * pause, 0.005)
    finally:
        family.end()
    waiter.join()
    result.stdout, result.stderr, result.flooded = out.result(), err.result(), out.overflowed
    result.seconds = max(result.seconds, sum(family.cpu_seconds.values()))
    result.megabytes = max(result.megabytes, family.peak_bytes / MEGABYTE)
    return result


def start(
    command: Sequence[str], data: bytes, family: Family, merge_stderr: bool
) -> "subprocess.Popen[bytes]":
    try:
        # From a file, as on a judge: then no order of reading and writing can deadlock.
        with tempfile.TemporaryFile() as stdin:
            stdin.write(data)
            stdin.seek(0)
            return subprocess.Popen(
                command,
                bufsize=0,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT if merge_stderr else subprocess.PIPE,
                env=family.environment,
                start_new_session=True,  # ignored on Windows
            )
    except OSError as error:
        cause = error.strerror
        if isinstance(error, FileNotFoundError) and os.path.isfile(command[0]):
            cause = (
                "its interpreter was not found" if os.sep in command[0] else "it needs ./ in front"
            )
        raise Refusal(f"cannot run {command[0]}: {cause}") from None


def wait(process: "subprocess.Popen[bytes]", result: Run) -> None:
    """Wait for the end, and take the system's own figures where it has them."""
    if sys.platform == "win32":
        result.exit_code = process.wait()
        return
    import resource

    _, status, usage = os.wait4(process.pid, 0)
    result.exit_code = process.returncode = os.waitstatus_to_exitcode(status)
    result.seconds = usage.ru_utime + usage.ru_stime
    # A child's peak starts at its parent's, so only one clearly above ours is the program's own.
    if usage.ru_maxrss > 1.1 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:
        result.megabytes = usage.ru_maxrss / (MEGABYTE if sys.platform == "darwin" else 1024)
