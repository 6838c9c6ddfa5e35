"""Run a command once, on one input, within limits."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

import psutil

from pickorder.errors import Refusal
from pickorder.judging import scratch
from pickorder.judging.family import Family
from pickorder.judging.limits import MEGABYTE, OUTPUT_LIMIT, Limits
from pickorder.judging.sandbox import WRAPPERS, Sandbox
from pickorder.wording import as_text, shortened

if sys.platform != "win32":
    import resource

STDERR_KEPT = MEGABYTE  # from its end; a deep trace takes most of that to reach back to its head
FLOOD_KEPT = 65536  # bytes, from its start
PIPED = 512  # bytes that any pipe holds
PAUSE = 0.02  # seconds between samples
LAST_WORDS = 75  # samples, which take about 1.5 s
LARGEST_FILE = 256 * MEGABYTE  # stops a flood even while the judge is not looking
LARGEST_STACK = psutil.virtual_memory().total // 2  # each thread reserves as much, which may fail
HALT = threading.Event()
STARTING = threading.Lock()
WAITERS = ThreadPoolExecutor(1024)  # it starts a thread only when none is idle

Wanted = Callable[[float], bool]  # whether to let a run go on, given its megabytes


class Halted(BaseException):
    """As KeyboardInterrupt, which reaches no thread but the main one."""


@contextmanager
def halting() -> Iterator[None]:
    """Every run in every thread ends with Halted."""
    HALT.set()
    yield
    HALT.clear()  # but not after a second Ctrl-C, which leaves threads running


def always(megabytes: float) -> bool:
    return True


@dataclass(frozen=True)
class Launch:
    command: Sequence[str]
    variables: Mapping[str, str] = field(default_factory=dict)  # added to the environment
    folder: Path | None = None
    is_compiler: bool = False  # then its two outputs are one, and its stack and files are as usual
    is_piped: bool = False  # then it gets only the start of its input
    last_signal: int = 0  # sent at a limit, so that the program may say where it is
    sandbox: Sandbox | None = None


@dataclass
class Run:
    stdout: bytes = b""
    stderr: bytes = b""
    exit_code: int = 0  # negative for a signal
    seconds: float = 0
    megabytes: float = 0  # 0 if it was over before it could be measured
    stack_megabytes: float = 0
    idled: bool = False  # for longer than the limits allow
    flooded: bool = False
    cancelled: bool = False
    waited: float = 0  # seconds, for a place among other programs' runs
    took_input: bool = False  # sure only for a pipe: /dev/stdin opens a file anew, and unseen
    files: Sequence[str] = ()  # that it wrote in its own folder, if it printed nothing


class Streams(NamedTuple):
    """Files, as on a judge: nothing can deadlock, and Node's exit() would cut a pipe short."""

    stdin: IO[bytes]
    stdout: IO[bytes]
    stderr: IO[bytes]


def run(launch: Launch, data: bytes, limits: Limits, wanted: Wanted = always) -> Run:
    with ExitStack() as files:
        with scratch.writing():
            stdin = files.enter_context(pipe_of(data) if launch.is_piped else file_of(data))
            outputs = (files.enter_context(tempfile.TemporaryFile()) for _ in range(2))
            streams = Streams(stdin, *outputs)
        result = supervise(launch, streams, limits, wanted)
        if launch.is_piped:
            result.took_input = stdin.read() != data[:PIPED]
        else:
            result.took_input = os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0
        result.flooded |= size(streams.stdout) > OUTPUT_LIMIT
        if not result.flooded:
            scratch.refuse_if_full()
        streams.stdout.seek(0)
        result.stdout = streams.stdout.read(FLOOD_KEPT if result.flooded else -1)
        streams.stderr.seek(max(0, size(streams.stderr) - STDERR_KEPT))
        result.stderr = streams.stderr.read(STDERR_KEPT)
    if launch.sandbox and result.exit_code == 1 and result.stderr.startswith(b"bwrap: "):
        raise Refusal(f"cannot start the program: {shortened(as_text(result.stderr).strip(), 300)}")
    return result


@contextmanager
def file_of(data: bytes) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() as file:
        with open(file.fileno(), "wb", closefd=False) as writer:
            writer.write(data)
            writer.seek(0)
        yield file


@contextmanager
def pipe_of(data: bytes) -> Iterator[IO[bytes]]:
    reading, writing = os.pipe()
    with open(reading, "rb") as pipe:
        with open(writing, "wb") as writer:
            writer.write(data[:PIPED])
        yield pipe


def supervise(launch: Launch, streams: Streams, limits: Limits, wanted: Wanted) -> Run:
    box, result = launch.sandbox, Run()
    environment = {**(box.environment if box else os.environ), **launch.variables}
    family = Family(environment, WRAPPERS if box else 0)
    try:
        if HALT.is_set():
            raise Halted
        process = start(launch, streams, family, limits)
        ended = threading.Event()
        waiter = WAITERS.submit(wait_for_sandbox if box else wait, process, result)
        waiter.add_done_callback(lambda _: ended.set())
        for idle_seconds in samples(family, ended):
            megabytes = family.peak_bytes / MEGABYTE
            result.idled = idle_seconds > limits.idle_seconds
            result.cancelled = not wanted(megabytes)
            slack = family.stack_bytes / MEGABYTE / 10  # so that an endless recursion overflows
            is_over = limits.exceeded_by(family.seconds, megabytes - slack)
            result.flooded = size(streams.stdout) > OUTPUT_LIMIT or has_filled_its_folder(launch)
            if is_over or result.idled or result.cancelled or result.flooded:
                break
            if size(streams.stderr) > OUTPUT_LIMIT:  # any amount is allowed, so it starts over
                os.lseek(streams.stderr.fileno(), 0, os.SEEK_SET)
                os.ftruncate(streams.stderr.fileno(), 0)
        if launch.last_signal and not ended.is_set():
            family.send(launch.last_signal)
            for _ in islice(samples(family, ended), LAST_WORDS):
                if family.peak_bytes > 1.25 * limits.megabytes * MEGABYTE:
                    break
    finally:
        family.end()
    waiter.result()
    result.seconds = max(result.seconds, family.seconds)
    result.megabytes = max(result.megabytes, family.peak_bytes / MEGABYTE)
    result.stack_megabytes = family.stack_bytes / MEGABYTE
    return result


def has_filled_its_folder(launch: Launch) -> bool:
    """A full disk would stop the other programs too."""
    if not launch.sandbox or not launch.folder or launch.is_compiler:
        return False
    return scratch.holds_more_than(launch.folder, LARGEST_FILE)


def size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def samples(family: Family, ended: threading.Event) -> Iterator[float]:
    """Measure the family until its head ends, and each time give the seconds that it has idled."""
    # A brief run needs an early look for its memory, but a sandbox's own figure is exact.
    idle_seconds, pause, then = 0.0, PAUSE if family.wrappers else PAUSE / 4, time.monotonic()
    while not ended.wait(pause):
        if HALT.is_set():
            raise Halted
        family.sample()
        now = time.monotonic()
        if not family.wants_a_core():
            # A long gap means that the judge itself was stopped, as by Ctrl-Z.
            idle_seconds += min(now - then, 0.25)
        yield idle_seconds
        pause, then = min(2 * pause, PAUSE), now


def start(
    launch: Launch, streams: Streams, family: Family, limits: Limits
) -> "subprocess.Popen[bytes]":
    command = launch.command
    if launch.sandbox:
        with scratch.writing():
            command = launch.sandbox.around(command, launch.folder, launch.is_compiler)
    try:
        with STARTING, nullcontext() if launch.is_compiler else inherited(stack_bytes(limits)):
            process = subprocess.Popen(
                command,
                stdin=streams.stdin,
                stdout=streams.stdout,
                stderr=streams.stdout if launch.is_compiler else streams.stderr,
                cwd=launch.folder,
                env=family.environment,
                start_new_session=True,  # ignored on Windows
            )
            family.adopt(process.pid)
            return process
    except OSError as error:
        name, cause = launch.command[0], error.strerror
        if isinstance(error, FileNotFoundError) and os.path.isfile(name):
            cause = "its interpreter was not found" if os.sep in name else "it needs ./ in front"
        raise Refusal(f"cannot run {name}: {cause}") from None


def stack_bytes(limits: Limits) -> int:
    return int(min((limits.stack_megabytes or limits.megabytes) * MEGABYTE, LARGEST_STACK))


@contextmanager
def inherited(stack: int) -> Iterator[None]:
    """Limits on this process for a child to inherit: `preexec_fn` is unsafe beside threads."""
    with ExitStack() as undo:
        if sys.platform != "win32":
            for kind, wish, choose in [
                (resource.RLIMIT_STACK, stack, max),
                (resource.RLIMIT_FSIZE, LARGEST_FILE, min),
                (resource.RLIMIT_CORE, 0, min),
            ]:
                before = resource.getrlimit(kind)
                soft, hard = (sys.maxsize if n == resource.RLIM_INFINITY else n for n in before)
                if (chosen := min(choose(wish, soft), hard)) != soft:
                    with suppress(ValueError, OSError):  # macOS may refuse a larger stack
                        resource.setrlimit(kind, (chosen, before[1]))
                        undo.callback(resource.setrlimit, kind, before)
        yield


def wait(process: "subprocess.Popen[bytes]", result: Run) -> None:
    """Wait for the end, and take the system's own figures where it has them."""
    if sys.platform == "win32":
        result.exit_code = process.wait()
        return
    _, status, usage = os.wait4(process.pid, 0)
    result.exit_code = process.returncode = os.waitstatus_to_exitcode(status)
    result.seconds = usage.ru_utime + usage.ru_stime
    # A child's peak starts at its parent's, so only one clearly above ours is the program's own.
    if usage.ru_maxrss > 1.1 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:
        result.megabytes = usage.ru_maxrss / (MEGABYTE if sys.platform == "darwin" else 1024)


def wait_for_sandbox(process: "subprocess.Popen[bytes]", result: Run) -> None:
    code = process.wait()
    # Bubblewrap tells of a signal as a shell does.
    result.exit_code = 128 - code if 128 < code < 128 + signal.SIGRTMIN else code
    with suppress(ChildProcessError):  # its inner process is now ours, and has reaped the program
        usage = os.wait4(-process.pid, 0)[2]
        result.seconds, result.megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
