"""These values hold what the diagnosis has found out about a failure."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from pickorder.judging.tasks.task import Mistake


@dataclass(frozen=True)
class Place:
    file: str
    line: int
    source: str | None  # None if the file is not at hand


@dataclass(frozen=True)
class Remark:
    """A remark is one thing that is known about a fault, such as a hint or a warning."""

    kind: str
    message: str
    place: Place | None = None
    # This is the end of the message, if that part is of use only to a reader who has pickorder.
    to_type: str = ""


class Timing(NamedTuple):
    size: int
    seconds: float


class Growth(NamedTuple):
    power: float  # a whole number, or halfway between two
    seconds_at_largest: float


@dataclass(frozen=True)
class Slowness:
    largest_size: int  # the largest n that is allowed
    highest_power: int  # the highest power of n that can fit in the time limit
    rows: int  # the failing case's n
    stall: Timing  # the smallest size that was seen not to end, and the time that it was given
    is_stuck: bool = False  # It was asleep, or did not finish a tiny case.
    is_sudden: bool = False  # It stalls on a larger case, and no times lead up to that.
    timings: Sequence[Timing] = ()  # in rising size, all below the stall
    growth: Growth | None = None
    source: str = "statement"  # what sets the largest size

    @property
    def looks_endless(self) -> bool:
        return self.is_stuck or self.is_sudden

    @property
    def has_right_growth(self) -> bool:
        return bool(self.growth and self.growth.power <= self.highest_power)

    @property
    def is_too_steep(self) -> bool:
        """Return whether the growth is a whole power too steep. Noise can add half a power."""
        return bool(self.growth and self.growth.power >= self.highest_power + 1)

    @property
    def needs_other_method(self) -> bool:
        return self.is_too_steep or self.foreseen == inf

    @property
    def foreseen(self) -> float | None:
        """Return the seconds that the failing case would take, or None if the times do not tell."""
        if self.looks_endless:
            return inf
        if not self.growth:
            return inf if self.stall.size < self.rows else None
        part = self.rows / self.largest_size
        return float(self.growth.seconds_at_largest * part**self.growth.power)


class Overrun(NamedTuple):
    seconds: float
    has_ended: bool  # False if it was stopped again after those seconds
    mistake: Mistake | None = None


class HotLine(NamedTuple):
    place: Place
    share: float  # fraction of the time, including the line's library calls


class MemoryUse(NamedTuple):
    """This records how much memory a program took when it was given a higher limit."""

    megabytes: float
    has_finished: bool
    cap: float  # the higher limit, in MB
    megabytes_at_largest: float | None  # on the largest case of the same shape


@dataclass
class Diagnosis:
    """A diagnosis is filled in step by step, so that Ctrl-C keeps what is known by then."""

    reason: str = ""  # This replaces the judged run's reason if more is known now.
    stderr: str = ""  # the part that is worth reading
    finding: Remark | None = None
    compile_error_at: Place | None = None
    hints: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    slow: Slowness | None = None
    overrun: Overrun | None = None
    hot_lines: Sequence[HotLine] = ()
    memory: MemoryUse | None = None
    notes: list[str] = field(default_factory=list)
    is_settled: bool = False  # A hint has left nothing more to look for.
