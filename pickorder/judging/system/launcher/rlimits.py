"""A POSIX system enforces these resource limits on a program by itself."""

from __future__ import annotations

import sys

assert sys.platform != "win32"

import os
import resource

from pickorder.judging.system.launcher.processes import UNLIMITED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.judging.system.launcher.processes import Order

GRACE_SECONDS = 5  # seconds of CPU time past the limit, in which a program may print its trace
LARGEST = 2**31 - 1  # seconds
MOST_TASKS_EVER = 2048  # This is well above a program's limit, since it binds compilers too.


def inherited(order: Order) -> dict[int, tuple[int, int]]:
    """Return the soft and hard limits that a program starts with, by resource.

    The address space is not limited, because that would break PyPy and Java, which reserve far more
    than they use.
    """
    limits = {resource.RLIMIT_CORE: within_hard(resource.RLIMIT_CORE, 0)}
    if order["stack_bytes"]:
        limits[resource.RLIMIT_STACK] = within_hard(resource.RLIMIT_STACK, order["stack_bytes"])
    if order["file_bytes"]:
        limits[resource.RLIMIT_FSIZE] = within_hard(resource.RLIMIT_FSIZE, order["file_bytes"])
    return limits


def backstop(order: Order) -> tuple[int, int]:
    """Return the RLIMIT_CPU that ends an endless loop even if the launcher has been killed."""
    wish = int(min(order["seconds"] + 1 + GRACE_SECONDS, LARGEST))
    seconds, _ = within_hard(resource.RLIMIT_CPU, wish)
    return seconds, seconds  # The hard limit is set too, since a program may ignore the soft one.


def bound_tasks() -> None:
    """Cap a whole sandbox's processes and threads, which could multiply between two samples.

    The system exempts root from this limit.
    """
    version = [int(part) for part in os.uname().release.split(".")[:2] if part.isdigit()]
    # Before Linux 5.14, the user's processes outside the sandbox counted too.
    if version >= [5, 14]:
        most, _ = within_hard(resource.RLIMIT_NPROC, MOST_TASKS_EVER)
        resource.setrlimit(resource.RLIMIT_NPROC, (most, most))


def within_hard(kind: int, wish: int) -> tuple[int, int]:
    _, hard = resource.getrlimit(kind)
    if wish == UNLIMITED:
        return hard, hard
    return min(wish, sys.maxsize if hard == resource.RLIM_INFINITY else hard), hard
