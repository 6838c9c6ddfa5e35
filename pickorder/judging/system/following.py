"""A program's two outputs, read from their files while it writes them."""

import os
from typing import IO

from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.runs import Echo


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
