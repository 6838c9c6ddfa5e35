"""A problem with points is judged in its own order, and only on the tests that can still count."""

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing

from pickorder.errors import Refusal
from pickorder.judging.results.result import Failure, Result
from pickorder.judging.results.scores import Outcome, Score, Scorer
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.system import scratch
from pickorder.judging.tasks.scoring import ScoredTest, Scoring, is_below
from pickorder.judging.tasks.task import Plan, TestCase
from pickorder.judging.verdict import Verdict

# This runs the tests side by side, and yields their judged runs in order.
RunAll = Callable[[Iterator[TestCase]], Generator[JudgedRun, None, None]]


class Subtasks:
    def __init__(
        self, plan: Plan, scoring: Scoring, result: Result, show: Callable[[str], None]
    ) -> None:
        self.scoring, self.result, self.show = scoring, result, show
        self.tests = {test.origin.name: test for test in plan}
        self.outcomes: dict[str, Outcome] = {}
        self.failures: dict[str, Failure] = {}  # the first in each subtask
        self.groups_with: dict[str, set[str]] = {name: set() for name in self.tests}
        for group in scoring.whole.groups():
            for test in (part for part in group.parts if isinstance(part, ScoredTest)):
                self.groups_with[scoring.original_of(test)].add(group.name)
        self.failed_groups: set[str] = set()

    def judge(self, run_all: RunAll) -> None:
        while needed := self.needed():
            self.run_while_needed(needed, run_all)
        scorer = Scorer(self.scoring, self.outcomes)
        for name, score in scorer.groups.items():
            if is_below(score.most, score.points):
                points = f"{score.points:g} points, where the most is {score.most:g}"
                raise Refusal(f"the package is at fault: {name or 'the program'} gets {points}")
        self.refuse_partial_dependency(scorer.groups)
        self.result.take_scores(scorer.total, scorer.groups)
        self.name_costly_failure(scorer.groups)

    def refuse_partial_dependency(self, scores: Mapping[str, Score]) -> None:
        """Raise Refusal if only partial points in a dependency keep a group from being judged.

        Polygon's rule is that each test has to be passed, and it does not say if such a one is.
        """
        may_pass = {
            group.name
            for group in self.scoring.subtasks
            if scores[group.name].is_accepted and not any(map(self.got_zero, group.tests()))
        }
        for group in self.scoring.subtasks:
            short = scores[group.name].blocked_by
            if short and group.requires_all_points and may_pass.issuperset(group.requires):
                cause = f"{group.name} depends on {short}, which gets a part of its points"
                raise Refusal(f"no verdict: {cause}; the package does not say if that passes")

    def got_zero(self, test: ScoredTest) -> bool:
        outcome = self.outcomes.get(self.scoring.original_of(test))
        return bool(outcome and outcome.score and not outcome.score.value)

    def name_costly_failure(self, scores: Mapping[str, Score]) -> None:
        """If the first failure costs nothing, as on a sample, tell of the first that does."""
        costly = [name for name in self.failures if not scores[name].has_all_points]
        if (first := self.result.failure) and costly and first.group not in costly:
            self.result.other_fault = self.failures[costly[0]]

    @property
    def failed_tests(self) -> list[TestCase]:
        return [self.tests[failure.origin.name] for failure in self.failures.values()]

    def needed(self) -> list[str]:
        return list(Scorer(self.scoring, self.outcomes).needed)

    def run_while_needed(self, names: list[str], run_all: RunAll) -> None:
        """Run these tests, until a failure makes any of the rest needless."""
        with closing(run_all(self.tests[name] for name in names)) as runs:
            for done, name in enumerate(names, 1):
                self.show(name)
                test, judged = self.tests[name], next(runs)
                self.outcomes[name] = Outcome(judged.verdict, judged.score)
                self.result.record(test, judged)
                # Only a group's first failure can settle it, or keep another from being judged.
                if judged.verdict is Verdict.AC or self.groups_with[name] <= self.failed_groups:
                    continue
                if not judged.verdict.is_passing:
                    scratch.prove_room()
                    self.failed_groups |= self.groups_with[name]
                    failure = Failure(test.group, test.origin, test.position, judged)
                    self.failures.setdefault(test.group, failure)
                if self.needed() != names[done:]:
                    return
