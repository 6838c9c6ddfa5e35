"""The scorer adds up the verdicts that are known, and says which tests still have to be run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pickorder.errors import Refusal
from pickorder.judging.tasks.scoring import (
    AGGREGATES,
    Acceptance,
    CheckerScore,
    ScoredGroup,
    ScoredTest,
    Scoring,
    falls_short,
    is_below,
)
from pickorder.judging.verdict import Verdict

# The legacy format's default grader ranks them so.
WORST_FIRST = Verdict.RE, Verdict.MLE, Verdict.TLE, Verdict.OLE, Verdict.WA


class Outcome(NamedTuple):
    verdict: Verdict
    score: CheckerScore | None = None


@dataclass(frozen=True)
class Score:
    """This is what a test, a group or a whole problem has earned."""

    points: float
    most: float  # inf if the package does not say
    is_accepted: bool = False  # by the package's rule, which may allow for failures
    failure: Verdict | None = None  # the failure inside it that gives its verdict
    is_judged: bool = True
    blocked_by: str = ""  # the failed group for which it was not judged

    @property
    def verdict(self) -> Verdict | None:
        if not self.is_judged:
            return None
        if not self.is_accepted:
            return self.failure or Verdict.WA
        if falls_short(self.points, self.most):
            return self.failure or Verdict.PAC
        return Verdict.AC if self.has_all_points else self.failure or Verdict.AC

    @property
    def has_all_points(self) -> bool:
        return not is_below(self.points, self.most)

    @property
    def share(self) -> float:
        """Return the share of its points that it has earned, even if it is worth none."""
        return self.points / self.most if self.most else float(self.verdict is Verdict.AC)


def unjudged(group: ScoredGroup, blocked_by: str = "") -> Score:
    return Score(0, group.most, is_judged=False, blocked_by=blocked_by)


class Scorer:
    """A test with no outcome yet is taken to pass, and is listed in `needed` if it would count."""

    def __init__(self, scoring: Scoring, outcomes: Mapping[str, Outcome]) -> None:
        self.scoring, self.outcomes = scoring, outcomes
        self.needed: dict[str, None] = {}  # the tests' names, in the order of judging
        self.groups: dict[str, Score] = {}
        self.total = self.of_group(scoring.whole)

    def of_test(self, test: ScoredTest) -> Score:
        name, worth = self.scoring.original_of(test), test.worth
        if not (outcome := self.outcomes.get(name)):
            self.needed[name] = None
            return Score(worth.most, worth.most, is_accepted=True)
        if outcome.verdict.is_passing:
            # The checker's score was checked only against the worth of the test that was run.
            if fault := worth.fault_in(outcome.score):
                raise Refusal(f"the package is at fault: its checker {fault} on {test.name}")
            return Score(worth.points_for(outcome.score), worth.most, is_accepted=True)
        return Score(worth.rejected, worth.most, failure=outcome.verdict)

    def of_group(self, group: ScoredGroup) -> Score:
        for name in group.requires:
            earlier = self.groups[name]
            is_short = group.requires_all_points and falls_short(earlier.points, earlier.most)
            if is_short or not earlier.is_accepted:
                return self.skip(group, name)
        scores, blocked_by = [], ""
        for part in self.settling_test(group) or group.parts:
            if isinstance(part, ScoredTest):
                if blocked_by:
                    continue
                score = self.of_test(part)
            elif blocked_by:
                self.skip(part, blocked_by)
                continue
            else:
                score = self.of_group(part)
            if isinstance(part, ScoredTest) or part.counts:
                scores.append(score)
            if group.stops_at_failure and not score.is_accepted:
                blocked_by = part.name
        # If nothing has counted, a failed sample has kept all else from being judged.
        self.groups[group.name] = added_up(group, scores or [replace(score, points=0)])
        return self.groups[group.name]

    def skip(self, group: ScoredGroup, blocked_by: str) -> Score:
        self.groups |= {one.name: unjudged(one, blocked_by) for one in group.groups()}
        return self.groups[group.name]

    def settling_test(self, group: ScoredGroup) -> list[ScoredTest]:
        """Return a failed test that decides the group whatever the others get, if there is one."""
        tests = [part for part in group.parts if isinstance(part, ScoredTest)]
        takes_least = group.is_all_or_nothing or group.aggregate == "min"
        if not takes_least or group.acceptance is Acceptance.ANY or len(tests) < len(group.parts):
            return []
        if max(test.worth.rejected for test in tests) > min(test.worth.least for test in tests):
            return []
        for test in tests:
            outcome = self.outcomes.get(self.scoring.original_of(test))
            if outcome and not outcome.verdict.is_passing:
                return [test]
        return []


def added_up(group: ScoredGroup, scores: Sequence[Score]) -> Score:
    accepted = [score.is_accepted for score in scores]
    rules = {Acceptance.ALL: all(accepted), Acceptance.ANY: any(accepted), Acceptance.NONE: True}
    is_accepted = rules[group.acceptance]
    if group.is_all_or_nothing:
        points = group.most if is_accepted else 0
    else:
        points = AGGREGATES[group.aggregate]([score.points for score in scores])
    deciding = [score for score in scores if is_accepted or not score.is_accepted]
    failures = [score.failure for score in deciding if score.failure]
    if group.takes_worst_verdict:
        failures.sort(key=WORST_FIRST.index)
    return Score(points, group.most, is_accepted, next(iter(failures), None))
