"""A filler is a command that puts into the cache what takes long to make, and is not needed yet.

It must neither delay a verdict nor disturb a program's time, so it starts when judging is over.
"""

import os
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from pickorder.errors import Refusal
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Launch
from pickorder.judging.system.scheduler import Batch

LIMITS = Limits(seconds=120, megabytes=4096)
WORTH_IT = 3  # In a class, what this many programs have asked for will serve more.
LOWEST_PRIORITY = 19


class Fillers:
    def __init__(self, is_for_a_class: bool = False) -> None:
        self.is_for_a_class = is_for_a_class
        self.asked: Counter[tuple[str, ...]] = Counter()
        self.done: set[tuple[str, ...]] = set()
        self.lock = threading.Lock()

    def ask_for(self, command: Sequence[str], batch: Batch) -> None:
        """Note a command for later. A class runs it as one more job, once it is worth it."""
        key = tuple(command)
        with self.lock:
            self.asked[key] += 1
            is_due = self.is_for_a_class and self.asked[key] == WORTH_IT
        if is_due:
            with suppress(Refusal):
                batch.run(Launch(command, LIMITS, is_compiler=True))
            self.done.add(key)

    def start(self) -> None:
        """Start the commands that are left, and leave them to run by themselves."""
        for command in (command for command in self.asked if command not in self.done):
            with suppress(OSError):
                start_detached(command)


def start_detached(command: Sequence[str]) -> None:
    # An inherited stream would keep the reader of a pipe waiting.
    nowhere = subprocess.DEVNULL
    process = subprocess.Popen(
        command, stdin=nowhere, stdout=nowhere, stderr=nowhere, cwd=os.sep, start_new_session=True
    )
    if sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, process.pid, LOWEST_PRIORITY)
