"""Limits say how much time, memory and disk space a program gets."""

from dataclasses import dataclass, replace
from math import inf

from pickorder.judging.system.machine import LARGEST_STACK, MEGABYTE

# This limits any one file, and also all the files in a run's own folder together.
FILES_LIMIT = 256 * MEGABYTE
# This limits a build in a sandbox. It allows for a table of 400 MB that is written twice.
BUILD_FILES_LIMIT = 1024 * MEGABYTE
MOST_TASKS = 256  # processes and threads at once, in a sandbox
LEAST_STACK = 8 * MEGABYTE  # Linux gives any program this much.
LEAST_EXACT = 12  # MB; the system reports no peak below the launcher's own
BESIDE_STACK = 8  # MB that even a tiny program may hold for its code and libraries


@dataclass(frozen=True)
class Limits:
    seconds: float  # CPU time
    megabytes: float  # resident memory
    stack_megabytes: float | None = None  # by default, all of the memory; inf for no limit
    output_megabytes: float = 16
    uncounted_megabytes: float = 0  # what a runtime may hold above the memory limit

    @property
    def idle_seconds(self) -> float:
        """Return how long a program may sleep, or wait for anything other than a core."""
        return 2 * self.seconds + 1

    @property
    def stack_bytes(self) -> int:
        wish = (self.stack_megabytes or self.megabytes) * MEGABYTE
        return int(min(max(wish, LEAST_STACK), LARGEST_STACK))

    @property
    def finite_stack_bytes(self) -> int:
        """Return a stack size no larger than the memory limit, or than the least stack.

        Where stack use cannot be measured, only an overflow shows that the stack filled the memory.
        """
        return int(min(self.stack_bytes, max(self.most_megabytes * MEGABYTE, LEAST_STACK)))

    @property
    def has_unlimited_stack(self) -> bool:
        return self.stack_megabytes == inf

    @property
    def output_bytes(self) -> int:
        return int(self.output_megabytes * MEGABYTE)

    @property
    def file_bytes(self) -> int:
        """Return the limit on the size of files.

        Standard output is a file too, so this is large enough that the output limit is hit first.
        """
        return max(FILES_LIMIT, 2 * self.output_bytes)

    @property
    def most_megabytes(self) -> float:
        return self.megabytes + self.uncounted_megabytes

    @property
    def ceiling_megabytes(self) -> float:
        """Return the memory use at which a program is stopped, a little above the limit.

        An endless recursion overflows a little above the memory limit. If it were stopped at the
        limit itself, its verdict would depend on when it was sampled.
        """
        deepest = max(self.most_megabytes, LEAST_STACK / MEGABYTE)
        return deepest + max(deepest / 10, BESIDE_STACK)

    def exceeded_by(self, seconds: float, megabytes: float) -> bool:
        return seconds > self.seconds or megabytes > self.most_megabytes


@dataclass(frozen=True)
class Allowance:
    """An allowance is the extra time and memory that an online judge gives to a language."""

    time_factor: int = 1
    seconds: int = 0
    memory_factor: int = 1
    megabytes: int = 0
    uncounted_megabytes: int = 0

    def on(self, limits: Limits) -> Limits:
        return replace(
            limits,
            seconds=limits.seconds * self.time_factor + self.seconds,
            megabytes=limits.megabytes * self.memory_factor + self.megabytes,
            uncounted_megabytes=self.uncounted_megabytes,
        )
