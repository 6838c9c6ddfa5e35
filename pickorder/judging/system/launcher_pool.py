"""The judge runs every program, compiler and test case generator through a pool of launchers."""

import errno
import marshal
import os
import signal
import socket
import stat
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from importlib.util import find_spec
from math import inf
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import psutil

from pickorder import host
from pickorder.errors import Refusal
from pickorder.judging.system import run_files, scratch
from pickorder.judging.system.launcher import folders, pipes, serving
from pickorder.judging.system.launcher.processes import UNLIMITED
from pickorder.judging.system.limits import BUILD_FILES_LIMIT, MOST_TASKS
from pickorder.judging.system.machine import MEGABYTE, PACKAGE
from pickorder.judging.system.run_files import Follower
from pickorder.judging.system.runs import Cancelled, Launch, NamedFiles, Run, StopReason, open_bytes
from pickorder.judging.system.sandbox import Sandbox
from pickorder.wording import as_text, shortened

if TYPE_CHECKING:
    from pickorder.judging.system.launcher.processes import Order, Report

if sys.platform == "win32":
    SYSTEM = "windows"
    # With a hidden console of its own, no program opens a window or changes the user's.
    OWN_CONSOLE = subprocess.CREATE_NO_WINDOW
else:  # Some builds of Python have no ctypes.
    SYSTEM = "linux" if sys.platform == "linux" and find_spec("_ctypes") else "posix"
    OWN_CONSOLE = 0
# The end of standard error is kept. A deep trace needs most of this to include its first line.
STDERR_KEPT = MEGABYTE
FLOOD_KEPT = 65536  # bytes kept from the start of an output that is over the limit
HIGHEST_PRIORITY = -20
UNCAUGHT = 1  # Python's exit code after an exception
FILE_TOO_LARGE = -getattr(signal, "SIGXFSZ", 25)  # as an exit code


def own_python(function: Callable[..., None], *arguments: object) -> list[str]:
    """Return a command that calls a pickorder function, whatever the user's Python settings."""
    places = [str(PACKAGE.parent)]
    if SYSTEM != "linux":
        places.append(str(Path(psutil.__file__).parents[1]))
    start = f"import sys; sys.path += {places!a}; from {function.__module__} import "
    start += f"{function.__name__} as main; main(*sys.argv[1:])"
    return [sys.executable, "-I", "-S", "-c", start, *map(str, arguments)]


class Launcher:
    """A launcher process and its files serve one run at a time, always in the same sandbox."""

    def __init__(self, sandbox: Sandbox | None, takes_pipes: bool) -> None:
        self.sandbox, self.takes_pipes = sandbox, takes_pipes
        self.environment = encoded(sandbox.environment if sandbox else os.environ)
        with ExitStack() as held:
            with scratch.writing():
                home = held.enter_context(scratch.new_folder())
                self.room, self.folder = home / "room", home / "room/work"
                self.folder.mkdir(parents=True)
                (self.room / "tmp").mkdir()
                # The launcher's code may lie under /tmp, and it starts as root, so others need
                # access.
                (self.room / "tmp").chmod(0o755)
                # The streams are files, as on an online judge. Pipes could deadlock, and Node's
                # exit() cuts a pipe's output short.
                paths = [home / name for name in ("stdin", "stdout", "stderr")]
                streams = [held.enter_context(path.open("w+b", buffering=0)) for path in paths]
            self.stdin, self.stdout, self.stderr = streams
            self.channel = serving.NO_CHANNEL
            if takes_pipes and not host.IS_WINDOWS:
                try:
                    ours, theirs = socket.socketpair()
                except OSError as error:
                    raise Refusal(f"cannot start the launcher: {error.strerror}") from None
                self.channel = held.enter_context(ours).fileno()
                with theirs:
                    self.process = self.start(paths, theirs.fileno())
            else:
                self.process = self.start(paths, serving.NO_CHANNEL)
            held.callback(self.hang_up)
            if self.receive() != serving.READY:
                raise Refusal(f"cannot start the launcher: {self.last_message()}")
            if sandbox:
                self.put_first()
            self.as_new = self.contents()
            self.close = held.pop_all().close

    def start(self, streams: list[Path], channel: int) -> "subprocess.Popen[bytes]":
        sandbox, inherited = self.sandbox, [] if channel == serving.NO_CHANNEL else [channel]
        user = (sandbox and sandbox.user) or ""
        command = own_python(serving.serve, SYSTEM, *streams, user, channel)
        try:
            if sandbox:
                sandbox.hand_over(self.room, *streams)
                return sandbox.start(command, [self.room, *streams], self.room / "tmp", inherited)
            return subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # A pipe can hold a traceback. A file would stay open in the console, which ends
                # later.
                stderr=subprocess.PIPE,
                # Ctrl-C is for the judge to act on.
                start_new_session=True,
                creationflags=OWN_CONSOLE,
                pass_fds=inherited,
            )
        except OSError as error:
            raise Refusal(f"cannot start the launcher: {error.strerror}") from None

    def put_first(self) -> None:
        """Raise the launcher's priority, so that it outruns a program that starts many processes.

        Only root may do so. For other users, nothing changes.
        """
        if sys.platform == "linux":
            with suppress(OSError):
                os.setpriority(os.PRIO_PGRP, self.process.pid, HIGHEST_PRIORITY)

    def hang_up(self) -> None:
        """Close the pipes and wait. The launcher ends its program, as when the judge dies."""
        for pipe in filter(None, (self.process.stdout, self.process.stdin, self.process.stderr)):
            with suppress(OSError):
                pipe.close()
        self.process.wait()

    def run(self, launch: Launch, is_cancelled: Callable[[], bool]) -> Run:
        """Run one command and return the run. After any exception, this launcher is unusable."""
        with open_bytes(launch.input) as source, scratch.writing():
            if launch.files and launch.files.input:
                run_files.put(self.folder / launch.files.input, source)
            # Standard input is left empty if a named input file has consumed the source.
            overwrite(self.stdin, source)
            for stream in self.stdout, self.stderr:
                if stream.seek(0, os.SEEK_END):
                    stream.truncate(0)
            if sandbox := self.sandbox:
                sandbox.hand_over(self.folder, *sandbox.writable, *sandbox.own)
        follower = launch.echo and Follower(self.stdout, self.stderr, launch.echo)
        if follower and launch.take_catch_up:
            launch.take_catch_up(follower.catch_up)
        self.send(self.order_for(launch))
        while (answer := self.receive()) is serving.BEAT:
            if is_cancelled():
                raise Cancelled
            # A launcher that has died sends no state, and the next round finds that out.
            if launch.consult and (sample := self.receive()):
                self.send(launch.consult(*sample))
            if follower:
                follower.catch_up()
        if isinstance(answer, tuple):
            raise Refusal(f"cannot run {launch.command[0]}: {why_not(launch.command[0], *answer)}")
        if not answer and self.process.wait() == UNCAUGHT:
            raise Refusal(f"the launcher failed: {self.last_message()}")
        if not answer:
            raise Refusal(f"the launcher was killed while it ran {launch.command[0]}")
        if follower:
            follower.finish(has_crashed=bool(answer["exit_code"]))
        run = self.run_of(launch, answer)
        return self.with_files(launch, launch.files, run) if launch.files else run

    def with_files(self, launch: Launch, files: NamedFiles, run: Run) -> Run:
        """Return the run with its output file, and clear both files away for the next run."""
        if files.output:
            room = room_for_output(launch)
            content = run_files.read_and_remove(self.folder / files.output, room + 1)
            output = as_on_a_judge(content, launch)
            if len(content) > room or len(output) > launch.limits.output_bytes:
                run, output = replace(run, stop=StopReason.OUTPUT_LIMIT), output[:FLOOD_KEPT]
            run = replace(run, named_output=output)
            if launch.echo and output:
                launch.echo(output, False)
        if files.input:
            run_files.read_and_remove(self.folder / files.input, 0)
        return replace(run, files=() if run.output else self.written())

    def last_message(self) -> str:
        _, said = self.process.communicate()
        return shortened(as_text(said).strip().rpartition("\n")[2], 300)

    def send(self, message: "Order | str") -> None:
        assert self.process.stdin
        with suppress(OSError):  # If this fails, no answer comes either, and `run` reports that.
            self.process.stdin.write(marshal.dumps(message))  # type: ignore[arg-type]
            self.process.stdin.flush()

    def receive(self) -> Any:
        """Return the launcher's next message, or an empty string if it has died."""
        assert self.process.stdout
        try:
            return marshal.load(self.process.stdout)
        except EOFError:
            return ""

    def order_for(self, launch: Launch) -> "Order":
        limits, is_program = launch.limits, not launch.is_compiler
        folder = self.folder if launch.has_new_folder else launch.folder
        variables = {**self.environment, **encoded(launch.variables)}.items()
        stack_bytes = UNLIMITED if limits.has_unlimited_stack else limits.stack_bytes
        watched = [self.room] if launch.has_new_folder else []
        file_bytes = limits.file_bytes if is_program else None
        # The input file was not written by the program, so it must not count against it.
        if file_bytes and launch.files and launch.files.input:
            file_bytes += (self.folder / launch.files.input).stat().st_size
        if self.sandbox and launch.is_compiler:
            watched, file_bytes = [self.room, *self.sandbox.writable], BUILD_FILES_LIMIT
        return {
            "command": [os.fsencode(word) for word in launch.command],
            "environment": {name: value for name, value in variables if value is not None},
            "folder": os.fsencode(folder) if folder else None,
            "watched": [os.fsencode(path) for path in watched],
            "seconds": limits.seconds * launch.time_margin,
            "idle_seconds": limits.idle_seconds,
            "preempt_seconds": launch.preempt_seconds,
            "memory_bytes": limits.ceiling_megabytes * MEGABYTE,
            "preempt_bytes": launch.preempt_megabytes * MEGABYTE,
            "output_bytes": room_for_output(launch),
            "error_bytes": limits.file_bytes // 2 if launch.echo else limits.output_bytes,
            "stack_bytes": stack_bytes if is_program else None,
            "file_bytes": file_bytes,
            "tasks": MOST_TASKS if self.sandbox and is_program else inf,
            "joins_outputs": launch.is_compiler,
            "is_piped": launch.is_piped,
            "last_signal": int(launch.last_signal),
            "sample_signal": int(launch.sample_signal),
            "core": launch.core,
            "pipes": pipes.offer(launch.pipes, self.channel) if launch.pipes else [],
        }

    def run_of(self, launch: Launch, report: "Report") -> Run:
        """Return the run that a report describes, with its outputs.

        The output limit is checked again, since a program may exceed it and end between samples.
        """
        stop = StopReason(report["stop"]) if report["stop"] else None
        printed = self.stdout.seek(0, os.SEEK_END)
        is_cut = stop is StopReason.OUTPUT_LIMIT or printed > room_for_output(launch)
        self.stdout.seek(0)
        stdout = as_on_a_judge(self.stdout.read(FLOOD_KEPT if is_cut else printed), launch)
        if is_cut or len(stdout) > launch.limits.output_bytes:
            stop, stdout = StopReason.OUTPUT_LIMIT, stdout[:FLOOD_KEPT]
        elif stop is StopReason.FILE_LIMIT or report["exit_code"] == FILE_TOO_LARGE:
            stop = StopReason.FILE_LIMIT
        else:
            scratch.refuse_if_full()
        return Run(
            stdout,
            as_on_a_judge(tail(self.stderr, STDERR_KEPT), launch),
            report["exit_code"],
            report["seconds"],
            report["peak_bytes"] / MEGABYTE,
            report["stack_bytes"] / MEGABYTE,
            stop,
            took_input=report["took_input"],
            files=self.written() if launch.has_new_folder and not stdout else (),
        )

    def written(self) -> list[str]:
        folder = os.fsencode(self.folder)
        return sorted(
            os.fsdecode(os.path.basename(path))
            for path, facts in folders.entries(folder)
            if os.path.dirname(path) == folder and stat.S_ISREG(facts.st_mode) and facts.st_size
        )

    def contents(self) -> dict[bytes, int]:
        """Return the mode of everything in the launcher's writable folder, by path.

        Even a new one is not empty, since a sandbox makes folders there as mount points.
        """
        return {path: facts.st_mode for path, facts in folders.entries(os.fsencode(self.room))}

    def is_as_new(self) -> bool:
        return self.contents() == self.as_new


class LauncherPool:
    """The pool reuses idle launchers, since starting one costs as much as ten small test cases."""

    def __init__(self, most_idle: int) -> None:
        self.most_idle = most_idle
        self.idle: list[Launcher] = []  # The one that has waited longest comes first.
        self.lock = threading.Lock()

    def run(self, launch: Launch, is_cancelled: Callable[[], bool]) -> Run:
        launcher = self.take(launch.sandbox, takes_pipes=bool(launch.pipes))
        spare: Launcher | None = launcher
        try:
            run = launcher.run(launch, is_cancelled)
            if launcher.is_as_new():  # Otherwise a later run would find this one's files.
                spare = self.keep(launcher)
            return run
        finally:
            if spare:
                spare.close()

    def take(self, sandbox: Sandbox | None, takes_pipes: bool) -> Launcher:
        with self.lock:
            for launcher in reversed(self.idle):
                if launcher.sandbox is sandbox and (launcher.takes_pipes or not takes_pipes):
                    self.idle.remove(launcher)
                    return launcher
        return Launcher(sandbox, takes_pipes)

    def keep(self, launcher: Launcher) -> Launcher | None:
        """Add a launcher to the idle ones. Return the oldest if there are now too many."""
        with self.lock:
            self.idle.append(launcher)
            return self.idle.pop(0) if len(self.idle) > self.most_idle else None

    def close(self) -> None:
        while self.idle:
            self.idle.pop().close()


def encoded(variables: Mapping[str, str | None]) -> dict[bytes, bytes | None]:
    return {
        os.fsencode(name): None if value is None else os.fsencode(value)
        for name, value in variables.items()
    }


def overwrite(file: IO[bytes], source: IO[bytes]) -> None:
    file.seek(0)
    written = 0
    while piece := memoryview(source.read(MEGABYTE)):
        written += len(piece)
        while piece:  # A raw write may stop short.
            piece = piece[file.write(piece) :]
    file.truncate(written)


def tail(file: IO[bytes], most: int) -> bytes:
    if not (size := file.seek(0, os.SEEK_END)):
        return b""
    file.seek(max(0, size - most))
    return file.read(min(size, most))


def has_crlf(launch: Launch) -> bool:
    """Return whether output lines may end in CRLF, as with most libraries on Windows."""
    return host.IS_WINDOWS and not launch.is_binary


def as_on_a_judge(printed: bytes, launch: Launch) -> bytes:
    return printed.replace(b"\r\n", b"\n") if has_crlf(launch) else printed


def room_for_output(launch: Launch) -> int:
    return launch.limits.output_bytes * (2 if has_crlf(launch) else 1)


def why_not(name: str, number: int, cause: str) -> str:
    if number == errno.ENOENT and os.path.isfile(name):
        return "its interpreter was not found" if os.sep in name else "it needs ./ in front"
    return cause.replace("%1", "it")  # Windows leaves %1 as a placeholder for the name.
