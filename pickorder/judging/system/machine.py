"""This module finds the cores and memory that the process may use, and pickorder's own folder."""

import os
import sys
from contextlib import suppress
from math import ceil
from pathlib import Path

import psutil

MEGABYTE = 2**20
# Each thread reserves a stack of the same size, and a larger reservation may fail.
LARGEST_STACK = psutil.virtual_memory().total // 2
PACKAGE = Path(__file__).parents[2]


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # A container sees all of its host's cores, but may be allowed fewer.
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(count or 1, ceil(quota / period))
    return count or 1


def allow_open_files(count: int) -> None:
    """Raise the limit on open files as far as is needed and allowed. A Mac's is only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if soft != resource.RLIM_INFINITY and soft < count:
            wish = count if hard == resource.RLIM_INFINITY else min(count, hard)
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wish, hard))


def free_megabytes() -> float:
    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # A container may be allowed less than its host has.
        allowed = int(Path("/sys/fs/cgroup/memory.max").read_text())
        words = Path("/sys/fs/cgroup/memory.stat").read_text().split()
        free = min(free, allowed - int(words[words.index("anon") + 1]))
    return free / MEGABYTE
