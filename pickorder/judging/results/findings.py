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
    """One thing that is known of a fault."""

    kind: str
    message: str
    place: Place | None = None
    to_type: str = ""  # the end of the message, if that is of use only with pickorder at hand


class Timing(NamedTuple):
    size: int
    seconds: float


class Growth(NamedTuple):
    power: float  # a whole one, or half way between two
    seconds_at_largest: float


@dataclass(frozen=True)
class Slowness:
    largest_size: int  # that the statement allows
    highest_power: int  # of n, that a time within the limits can grow with
    rows: int  # of the failing case
    stall: Timing  # the smallest size that was seen not to end, and the time that it was given
    is_stuck: bool = False  # asleep, or on a tiny case
    is_sudden: bool = False  # on a larger case, with nothing that leads up to it
    timings: Sequence[Timing] = ()  # in rising size, all below the stall
    growth: Growth | None = None

    @property
    def looks_endless(self) -> bool:
        return self.is_stuck or self.is_sudden

    @property
    def has_right_growth(self) -> bool:
        return bool(self.growth and self.growth.power <= self.highest_power)

    @property
    def is_too_steep(self) -> bool:
        """By a whole power, since noise can make half of one."""
        return bool(self.growth and self.growth.power >= self.highest_power + 1)

    @property
    def needs_other_method(self) -> bool:
        return self.is_too_steep or self.foreseen == inf

    @property
    def foreseen(self) -> float | None:
        """The seconds that the failing case would take, if the times give any idea."""
        if self.looks_endless:
            return inf
        if not self.growth:
            return inf if self.stall.size < self.rows else None
        part = self.rows / self.largest_size
        return float(self.growth.seconds_at_largest * part**self.growth.power)


class Overrun(NamedTuple):
    seconds: float
    has_ended: bool  # or else it was stopped again, after that time
    mistake: Mistake | None = None


class HotLine(NamedTuple):
    place: Place
    share: float  # of the time, with that of the library calls on it


class MemoryUse(NamedTuple):
    """It tells how much memory a program took when it was given more room."""

    megabytes: float
    has_finished: bool
    cap: float  # the room that it was given
    megabytes_at_largest: float | None  # on the largest case of the same shape


@dataclass
class Diagnosis:
    """It is filled in step by step, so that Ctrl-C keeps what is known by then."""

    reason: str = ""  # in place of the trial's own, if more is known now
    stderr: str = ""  # the part that tells
    finding: Remark | None = None
    hints: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    slow: Slowness | None = None
    overrun: Overrun | None = None
    hot_lines: Sequence[HotLine] = ()
    memory: MemoryUse | None = None
    notes: list[str] = field(default_factory=list)
    is_settled: bool = False  # by a hint that leaves nothing to look for
