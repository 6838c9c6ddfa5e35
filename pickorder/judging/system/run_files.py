"""The files that a task has in place of the standard streams, in the folder of a run."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import IO

from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.runs import Echo


def put(file: Path, source: IO[bytes]) -> None:
    with file.open("wb") as target:
        shutil.copyfileobj(source, target, MEGABYTE)


def taken(file: Path, most: int) -> bytes:
    """Remove the file, and return so many of its bytes.

    We have more rights than a program in a sandbox, so no link that it has left is followed.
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

    def catch_up(self, has_crashed: bool = False) -> None:
        """Which came first is not known. Debugging mostly leads to an answer, and a trace ends."""
        for is_error in (False, True) if has_crashed else (True, False):
            file, at = self.files[is_error], self.passed_on[is_error]
            end = file.seek(0, os.SEEK_END)
            at = file.seek(0 if end < at else at)  # a file that grew too long was started anew
            while at < end and (piece := file.read(min(end - at, MEGABYTE))):
                self.echo(piece, is_error)
                at += len(piece)
            self.passed_on[is_error] = at
