"""On Windows, the processes of each run are kept in a job object of their own."""

from __future__ import annotations

import sys

assert sys.platform == "win32"

import errno
import os

from pickorder.judging.system.launcher import kernel32
from pickorder.judging.system.launcher.processes import Pace, Processes, Usage
from pickorder.judging.system.launcher.tools import BATCH_FILES, which

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.judging.system.launcher.processes import Order, Streams

ACTED_ON = '&|<>^%!"\r\n'  # characters that are special to cmd.exe


class Native(Processes):
    def __init__(self) -> None:
        kernel32.forbid_dialogs()

    def start(self, order: Order, streams: Streams) -> None:
        self.usage, self.pace = Usage(), Pace()
        name, *words = map(os.fsdecode, order["command"])
        file = which(name) or name  # Otherwise Windows would look beside our own Python first.
        if file.lower().endswith(BATCH_FILES) and (signs := set(ACTED_ON) & set("".join(words))):
            raise OSError(errno.EINVAL, f"it is a batch file, and would act on the {min(signs)}")
        variables = {os.fsdecode(k): os.fsdecode(text) for k, text in order["environment"].items()}
        folder = os.fsdecode(order["folder"]) if order["folder"] else None
        self.job = kernel32.Job()
        try:
            self.job.start([file, *words], variables, folder, list(streams))
        except OSError:
            self.job.close()
            raise

    def wait(self, seconds: float) -> bool:
        return self.job.wait(seconds)

    def sample(self) -> bool:
        """Update `usage` from the working sets, and return whether the program is busy.

        The job itself counts only committed memory, which includes arrays that are never touched.
        """
        usage, sizes = self.usage, self.job.working_sets()
        usage.seconds = max(usage.seconds, self.job.seconds())
        usage.peak_bytes = max([usage.peak_bytes, *(peak for peak, _ in sizes)])
        usage.add_sum(sum(resident for _, resident in sizes))
        return self.pace.is_busy(usage.seconds)

    def send(self, number: int) -> None:
        """Do nothing, since Windows has no signals."""

    def end(self) -> int:
        try:
            self.job.kill()
            self.sample()
            return self.job.exit_code()
        finally:
            self.job.close()
