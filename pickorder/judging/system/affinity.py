"""Both sides of an interaction stay on one core, where the system allows that.

Waking a process on another core can cost four times the CPU time. Left to the system, a program's
time would depend on where the two sides happen to be put.
"""

import os
import random
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

IN_USE: Counter[int] = Counter()  # interactions by core
LOCK = threading.Lock()


@contextmanager
def least_used_core() -> Iterator[int | None]:
    if sys.platform == "linux":
        cores = list(os.sched_getaffinity(0))
        # Chance settles a tie, so that several judges at once do not all take the first core.
        random.shuffle(cores)
        with LOCK:
            core = min(cores, key=IN_USE.__getitem__)
            IN_USE[core] += 1
        try:
            yield core
        finally:
            with LOCK:
                IN_USE[core] -= 1
    else:
        yield None


def keep_thread_on(core: int | None) -> None:
    if sys.platform == "linux" and core is not None:
        with suppress(OSError):
            os.sched_setaffinity(0, [core])
