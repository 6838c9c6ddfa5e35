"""The cores and the memory that this process may use, and where pickorder itself lies."""

import os
from contextlib import suppress
from math import ceil
from pathlib import Path

import psutil

MEGABYTE = 2**20
LARGEST_STACK = psutil.virtual_memory().total // 2  # each thread reserves as much, which may fail
PACKAGE = Path(__file__).parents[2]


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # a container sees all of its host's, and may get fewer
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(count or 1, ceil(quota / period))
    return count or 1


def free_megabytes() -> float:
    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # as with the cores
        allowed = int(Path("/sys/fs/cgroup/memory.max").read_text())
        words = Path("/sys/fs/cgroup/memory.stat").read_text().split()
        free = min(free, allowed - int(words[words.index("anon") + 1]))
    return free / MEGABYTE
