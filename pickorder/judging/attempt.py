"""An attempt takes one built program through the test cases of a plan, and fills in its result."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import tee

from pickorder.judging.modes import Mode
from pickorder.judging.results.result import Result
from pickorder.judging.running import parallel
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.subtasks import Subtasks
from pickorder.judging.system import scratch
from pickorder.judging.tasks.task import Plan, Task, TestCase
from pickorder.judging.verdict import Verdict

Show = Callable[[str], None]  # takes a few words on what is going on


@dataclass
class Attempt:
    """An attempt is one pass over the test cases.

    A source with two runtimes may get one on each.
    """

    result: Result
    show: Show
    mode: Mode
    runner: CaseRunner | None = None  # None after a CE
    width: int = 1  # how many of its runs go on at once
    retry: TestCase | None = None  # the case that it failed last time
    failed: list[TestCase] = field(default_factory=list)  # at most one test case per group

    def run(self, plan: Plan) -> "Attempt":
        """Run as many of the plan's test cases as the mode needs."""
        result, retry = self.result, self.retry
        if not self.runner:
            return self
        if plan.scoring:
            subtasks = Subtasks(plan, plan.scoring, result, self.show)
            subtasks.judge(partial(self.with_margin, self.runner))
            self.failed = subtasks.failed_tests
            return self
        if retry:
            self.run_retry(self.runner, retry)
        if not result.failure:
            rest = (test for test in plan if not retry or test.position != retry.position)
            self.run_tests(self.runner, rest)
        if plan.size() is None and (self.mode.judges_every_group or not result.failure):
            for name in self.open_groups(self.runner.task):  # The lazy plan has come to its end.
                result.groups[name].size = len(result.groups[name].cases)
        result.failure = result.failure or result.presentation_error or result.partial
        return self

    def with_margin(
        self, runner: CaseRunner, tests: Iterator[TestCase]
    ) -> Generator[JudgedRun, None, None]:
        may_overlap = self.width > 1 or self.mode.shares_cores
        margin = parallel.MARGIN if may_overlap and runner.batch.scheduler.places > 1 else 1
        # A slow program's runs that are begun ahead would take places from the others in vain.
        is_slow = any(
            case.verdict is Verdict.TLE for one in self.result.groups.values() for case in one.cases
        )
        width = 1 if is_slow and self.mode.shares_cores else self.width
        return parallel.judged_runs(runner, tests, width, False, margin)

    def run_retry(self, runner: CaseRunner, retry: TestCase) -> None:
        group = self.result.groups[retry.group]
        # The retried case is not in the plan.
        if retry.position is None and group.size is not None:
            group.size += 1
        self.run_tests(runner, iter([retry]))

    def run_tests(self, runner: CaseRunner, tests: Iterator[TestCase]) -> None:
        """Run the tests up to the first failure, or the first in each group if the mode says so."""
        groups = set(runner.task.groups)
        while True:
            # Each round filters afresh, since a filter on a filter would nest once for each group.
            ahead, tests = tee(tests)
            failed = self.first_to_fail(runner, in_groups(tests, groups), in_groups(ahead, groups))
            if not failed:
                return
            test, judged = failed
            if judged.verdict in (Verdict.WA, Verdict.RE, Verdict.OLE):
                scratch.prove_room()
            if test.is_probe and judged.verdict in (Verdict.WA, Verdict.RE):
                # This case was run early to catch a TLE. A lighter one may show the fault more
                # plainly.
                rest, tests = tee(tests)
                lighter = groups.intersection(runner.task.groups_before(test.group))
                self.run_tests(runner, in_groups(rest, lighter))
            self.result.record(test, judged)
            self.failed.append(test)
            if not self.mode.judges_every_group:
                return
            groups = set(self.open_groups(runner.task))

    def first_to_fail(
        self, runner: CaseRunner, tests: Iterator[TestCase], ahead: Iterator[TestCase]
    ) -> tuple[TestCase, JudgedRun] | None:
        """Return the first test case that fails and its run, and record the cases before it.

        The runs consume `ahead`, while `tests` is advanced only to just after the failure.
        """
        runs = parallel.judged_runs(runner, ahead, self.width, not self.mode.shares_cores)
        with closing(runs):
            for test in tests:
                origin = test.origin
                self.show(f"{origin.name}, n = {origin.rows}" if origin.rows else origin.name)
                if not (judged := next(runs)).verdict.is_passing:
                    return test, judged
                self.result.record(test, judged)
        return None

    def open_groups(self, task: Task) -> list[str]:
        """Return the groups that have no verdict yet and are still worth running.

        A group that is heavier than one with a TLE is left out, since it would be too slow as well.
        """
        verdicts = self.result.group_verdicts
        slow = {name for name, verdict in verdicts.items() if verdict is Verdict.TLE}
        untried = [name for name, verdict in verdicts.items() if verdict in (None, Verdict.PE)]
        return [name for name in untried if slow.isdisjoint(task.groups_before(name))]


def in_groups(tests: Iterator[TestCase], groups: set[str]) -> Iterator[TestCase]:
    """Filter the tests by group. If there are no groups, a lazy plan is asked for nothing more."""
    return (test for test in tests if test.group in groups) if groups else iter([])
