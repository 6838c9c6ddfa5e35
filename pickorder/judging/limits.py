"""How much time and memory a program gets."""

from dataclasses import dataclass

MEGABYTE = 2**20
OUTPUT_LIMIT = 16 * MEGABYTE  # the longest right answer has about 1 MB


@dataclass(frozen=True)
class Limits:
    seconds: float  # of CPU time
    megabytes: float  # resident
    stack_megabytes: float | None = None  # by default, all of the memory

    @property
    def idle_seconds(self) -> float:
        """For a program that sleeps, or waits for anything but a core."""
        return 2 * self.seconds + 1

    def exceeded_by(self, seconds: float, megabytes: float) -> bool:
        return seconds > self.seconds or megabytes > self.megabytes


@dataclass(frozen=True)
class Allowance:
    """What a judge adds to a problem's limits for a language."""

    time_factor: int = 1
    seconds: int = 0
    memory_factor: int = 1
    megabytes: int = 0

    def on(self, limits: Limits) -> Limits:
        return Limits(
            limits.seconds * self.time_factor + self.seconds,
            limits.megabytes * self.memory_factor + self.megabytes,
        )
