"""A scoring says what each test is worth, and how groups of tests add up to a total.

The legacy ICPC format, the format 2025-09 and Polygon's are all read into this one tree.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from math import inf, isclose
from statistics import fmean

AGGREGATES: Mapping[str, Callable[[Sequence[float]], float]] = {
    "sum": sum,
    "avg": fmean,
    "min": min,
    "max": max,
}
ROUNDING = 1e-5  # A checker prints a third of the points with only so many digits.


@dataclass(frozen=True)
class CheckerScore:
    """A checker has given this score to an output that it accepts."""

    value: float
    is_share: bool = False  # The value is a factor on the test's points.
    message: str = ""


class ScorePolicy(Enum):
    """This says whether a checker may give a score for a test."""

    NO_POINTS = auto()  # The problem has no points at all.
    FORBIDDEN = auto()
    OPTIONAL = auto()
    REQUIRED = auto()
    IGNORED = auto()  # The test earns nothing, whatever its score.
    UNKNOWN = auto()  # The test is not the package's, so nothing says what it is worth.


class Acceptance(Enum):
    """This says how many of a group's parts have to be accepted for the group to be."""

    ALL = auto()
    ANY = auto()
    NONE = auto()


@dataclass(frozen=True)
class Worth:
    accepted: float  # the points if the test is accepted with no score
    most: float  # inf if the package does not say
    scores: ScorePolicy = ScorePolicy.FORBIDDEN
    rejected: float = 0
    full_score: float = 0  # the checker's score that earns `most`, if scores are not points

    @property
    def least(self) -> float:
        may_score = self.scores in (ScorePolicy.OPTIONAL, ScorePolicy.REQUIRED)
        return min(self.rejected, self.accepted, 0 if may_score else inf)

    def points_for(self, score: CheckerScore | None) -> float:
        if score is None or self.scores is ScorePolicy.IGNORED:
            return self.accepted
        if score.is_share:
            return self.most * score.value
        return self.most * score.value / self.full_score if self.full_score else score.value

    def fault_in(self, score: CheckerScore | None) -> str:
        """Return what the checker did wrong in giving this score to an accepted output, if any."""
        if score is None:
            return "gave no score" if self.scores is ScorePolicy.REQUIRED else ""
        if self.scores in (ScorePolicy.IGNORED, ScorePolicy.UNKNOWN):
            return ""
        if self.scores in (ScorePolicy.NO_POINTS, ScorePolicy.FORBIDDEN):
            return "gave points, which the problem does not provide for,"
        if self.most == inf:
            return "gave a share of points that have no maximum" if score.is_share else ""
        if is_below(self.most, points := self.points_for(score)):
            return f"gave {points:g} points, where the most is {self.most:g},"
        return ""


NO_POINTS = Worth(0, 0, ScorePolicy.NO_POINTS)
FOR_A_SAMPLE = Worth(0, 0, ScorePolicy.IGNORED)
FOR_A_USERS_TEST = Worth(0, inf, ScorePolicy.UNKNOWN)


@dataclass(frozen=True)
class ScoredTest:
    name: str
    worth: Worth

    @property
    def most(self) -> float:
        return self.worth.most


@dataclass(frozen=True)
class ScoredGroup:
    name: str
    parts: Sequence["ScoredGroup | ScoredTest"]  # in the order of judging
    most: float  # inf if the package does not say
    aggregate: str = "sum"  # a key of AGGREGATES
    is_all_or_nothing: bool = False  # It earns `most` if it is accepted, and otherwise 0.
    acceptance: Acceptance = Acceptance.ALL
    stops_at_failure: bool = False  # No part counts after the first that is not accepted.
    takes_worst_verdict: bool = False  # Otherwise the first failure gives its verdict.
    requires: Sequence[str] = ()  # earlier groups that have to be passed
    requires_all_points: bool = False  # Otherwise it is enough if those are accepted.
    counts: bool = True  # False for samples that have no part in the total

    def tests(self) -> Iterator[ScoredTest]:
        for part in self.parts:
            yield from part.tests() if isinstance(part, ScoredGroup) else [part]

    def groups(self) -> Iterator["ScoredGroup"]:
        """Yield this group, and every group inside it."""
        yield self
        for part in self.parts:
            yield from part.groups() if isinstance(part, ScoredGroup) else []


@dataclass(frozen=True)
class Scoring:
    whole: ScoredGroup
    subtasks: Sequence[ScoredGroup]  # These share out the tests, and each has a row in a report.
    # A test that repeats an earlier one is not run. Its name maps to that of the earlier one.
    originals: Mapping[str, str] = field(default_factory=dict)

    def original_of(self, test: ScoredTest) -> str:
        return self.originals.get(test.name, test.name)


def most_of(parts: Sequence[ScoredGroup | ScoredTest], aggregate: str) -> float:
    return AGGREGATES[aggregate]([part.most for part in parts])


def is_below(points: float, other: float) -> bool:
    return points < other and not isclose(points, other, rel_tol=ROUNDING)


def falls_short(points: float, most: float) -> bool:
    """Return whether these points are known to be less than all that can be had."""
    return most < inf and is_below(points, most)
