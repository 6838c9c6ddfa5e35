"""These helpers handle a run's named input and output files, and echo what it prints."""

import os
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.runs import Echo


def put(file: Path, source: IO[bytes]) -> None:
    with file.open("wb") as target:
        shutil.copyfileobj(source, target, MEGABYTE)


def read_and_remove(file: Path, most: int) -> bytes:
    """Remove the file, and return at most `most` of its bytes.

    The judge has more rights than a program in a sandbox, so it follows no link left by one.
    """
    content = b""
    with suppress(OSError):
        if not any(map(os.path.islink, [file, file.parent])) and file.is_file():
            with file.open("rb") as stream:
                content = stream.read(most)
            file.unlink()
    return content


class Follower:
    def __init__(self, stdout: IO[bytes], stderr: IO[bytes], echo: Echo) -> None:
        self.files, self.echo = {False: stdout, True: stderr}, echo
        self.passed_on = {False: 0, True: 0}  # bytes
        self.lock, self.is_over = threading.Lock(), False

    def catch_up(self) -> None:
        with self.lock:
            if not self.is_over:
                self.pass_on(has_crashed=False)

    def finish(self, has_crashed: bool) -> None:
        with self.lock:
            self.is_over = True
            self.pass_on(has_crashed)

    def pass_on(self, has_crashed: bool) -> None:
        """Echo what the program has printed since the last call.

        The order between the two streams is not known. Standard error goes first, since debugging
        output mostly precedes an answer, but last after a crash, since a trace ends the output.
        """
        for is_error in (False, True) if has_crashed else (True, False):
            file, at = self.files[is_error], self.passed_on[is_error]
            end = file.seek(0, os.SEEK_END)
            # A file that grew too long has been truncated, so it is read from its start again.
            at = file.seek(0 if end < at else at)
            while at < end and (piece := file.read(min(end - at, MEGABYTE))):
                self.echo(piece, is_error)
                at += len(piece)
            self.passed_on[is_error] = at
