"""A result is a tree of test cases in groups. Every report and every table is made from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pickorder.judging.results.findings import Diagnosis, Remark
from pickorder.judging.results.scores import Score
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.system.limits import Limits
from pickorder.judging.tasks.task import AcceptingChecker, Origin, TestCase
from pickorder.judging.verdict import Verdict

MOST_LATER_CRASHES = 3  # Finding the line of each may take a few runs.


def kind_of(judged: JudgedRun) -> str:
    return judged.error.partition(":")[0] or judged.reason


class CaseResult(NamedTuple):
    """A case result holds the figures of one test case, without its input or output."""

    number: int  # in the order of running, from 1
    origin: Origin
    verdict: Verdict
    seconds: float
    megabytes: float

    @property
    def score(self) -> float | None:
        """Return the share of its points that the case earns, or None if a person must decide."""
        return None if self.verdict is Verdict.PE else float(self.verdict is Verdict.AC)


@dataclass
class GroupResult:
    size: int | None  # how many cases it has; None while a lazy plan may still add some
    cases: list[CaseResult] = field(default_factory=list)  # those that were run
    is_near_miss: bool = False  # It has a narrow TLE, at a limit that nobody has stated.
    subtask: Score | None = None  # In a problem with points, this stands for all its cases.

    @property
    def verdict(self) -> Verdict | None:
        """Return the group's verdict, or None if it has neither failed nor been run to its end."""
        if self.subtask:
            return self.subtask.verdict
        verdicts = [case.verdict for case in self.cases if case.verdict is not Verdict.AC]
        if verdicts:
            return next((verdict for verdict in verdicts if not verdict.is_passing), verdicts[0])
        return Verdict.AC if self.cases and len(self.cases) == self.size else None

    @property
    def score(self) -> float | None:
        """Return the lowest score of the group's cases, or None if a person has to decide."""
        scores = [case.score for case in self.cases]
        if self.is_near_miss or (None in scores and 0 not in scores):
            return None
        if self.subtask:
            return self.subtask.share
        return min(score or 0 for score in scores) if self.verdict else 0

    @property
    def seconds(self) -> float:
        return max((case.seconds for case in self.cases), default=0)

    @property
    def megabytes(self) -> float:
        return max((case.megabytes for case in self.cases), default=0)


@dataclass(eq=False)
class Failure:
    """A failing case is kept whole, with its input and output, so that a report can show it."""

    group: str
    origin: Origin
    position: int | None  # its index in the plan; None for a case kept from an earlier failure
    judged: JudgedRun  # the run on the smallest case that is known to fail
    is_shrunk: bool = False
    number: int = 1  # the case's number, in the order of running
    repeats: bool | None = None  # None if it was not run again
    # The case is secret from this reader, so the run has no input and no output.
    is_withheld: bool = False
    finding: Remark | None = None  # set only for a later crash, which has no diagnosis

    @property
    def shows_generated_case(self) -> bool:
        """Return whether a generated case has taken the place of a test's file."""
        return bool(self.origin.file and self.judged.case.generator)


@dataclass
class Result:
    """A result holds only plain values, so that `result_cache.py` can store it."""

    limits: Limits
    plain_limits: Limits  # the limits without the language's allowance
    site: str  # the online judge whose flags and limits the program got, if any
    language: str | None
    groups: dict[str, GroupResult]
    time_source: str = ""  # where the task's time limit is from
    has_stated_time: bool = True  # False if the time limit is pickorder's own estimate
    compiler_messages: str | None = None  # None unless the program fails to compile
    judge_error: str = ""  # why the machine or the package could give no verdict
    failure: Failure | None = None  # what decides the verdict: the first failure, or else a PE
    presentation_error: Failure | None = None  # the PE that needs the most lenient checker
    partial: Failure | None = None  # the first case that earns only a part of its points
    free_failure: Failure | None = None  # a failure that has cost no points
    total: Score | None = None  # set for a problem with points
    # This is a WA or an RE that a TLE or an MLE would hide, or the first failure that costs points.
    other_fault: Failure | None = None
    # These crashes come after the first failure, and each is of a kind of its own.
    later_crashes: list[Failure] = field(default_factory=list)
    output_note: str = ""  # the task's first note on a correct output
    notes: list[str] = field(default_factory=list)
    source_notes: list[str] = field(default_factory=list)  # the notes that depend on no run
    environment_cause: str = ""  # why a failure may not happen on another machine
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    can_sanitize: bool = False
    is_sanitized: bool = False
    names_options: bool = True  # The reason may name options, for a reader who has pickorder.

    @property
    def verdict(self) -> Verdict:
        if self.judge_error:
            return Verdict.JE
        if self.compiler_messages is not None:
            return Verdict.CE
        if self.failure:
            return self.failure.judged.verdict
        return (self.total and self.total.verdict) or Verdict.AC

    @property
    def has_full_marks(self) -> bool:
        """Return whether nothing more can be earned, which takes a known maximum."""
        return self.verdict is Verdict.AC and (not self.total or self.total.has_all_points)

    @property
    def group_verdicts(self) -> dict[str, Verdict | None]:
        return {name: group.verdict for name, group in self.groups.items()}

    @property
    def cases(self) -> list[CaseResult]:
        """Return the cases up to the one that decides the verdict, in the order of running."""
        cases = sorted(case for group in self.groups.values() for case in group.cases)
        if self.failure and not self.verdict.is_passing:
            return cases[: self.failure.number]
        return cases

    @property
    def accepted(self) -> list[CaseResult]:
        return [case for case in self.cases if case.verdict is Verdict.AC]

    @property
    def cases_run(self) -> int:
        """Count all the cases that were run, including those after the first failure."""
        return sum(len(group.cases) for group in self.groups.values())

    @property
    def slowest(self) -> CaseResult | None:
        cases = (case for group in self.groups.values() for case in group.cases)
        return max(cases, key=lambda case: (case.seconds, case.number), default=None)

    @property
    def seconds(self) -> float:
        return max((group.seconds for group in self.groups.values()), default=0)

    @property
    def megabytes(self) -> float:
        return max((group.megabytes for group in self.groups.values()), default=0)

    @property
    def accepted_by(self) -> AcceptingChecker | None:
        """Return the checker that would accept every output that got PE."""
        return self.presentation_error.judged.accepted_by if self.presentation_error else None

    @property
    def reason(self) -> str:
        reason = self.diagnosis.reason or (self.failure.judged.reason if self.failure else "")
        accepted_by = self.failure and self.failure.judged.accepted_by
        if accepted_by and self.names_options:
            return f"{reason}; {accepted_by.advice}"
        if self.verdict is Verdict.PAC and not self.failure:
            return "every output is accepted, but not all of them earn all their points"
        return self.judge_error or reason

    @property
    def finding_to_show(self) -> Remark | None:
        """Return the finding to report, if any.

        The place where a program was stopped says less than its hot lines, so it gives way to them.
        """
        finding = self.diagnosis.finding
        is_outdone = finding and finding.kind == "stopped" and self.diagnosis.hot_lines
        return None if is_outdone else finding

    def has_in_reason(self, finding: Remark) -> bool:
        judged = self.failure and self.failure.judged
        return bool(judged and finding.message in (judged.reason, judged.error))

    def record(self, test: TestCase, judged: JudgedRun) -> None:
        number, verdict, run = self.cases_run + 1, judged.verdict, judged.run
        case = CaseResult(number, test.origin, verdict, run.seconds, run.megabytes)
        self.groups[test.group].cases.append(case)
        if verdict is Verdict.AC:
            if not (self.output_note or self.failure or self.total):
                self.output_note = judged.note
            return
        is_shrunk = test.origin.is_shrunk
        failure = Failure(test.group, test.origin, test.position, judged, is_shrunk, number)
        if verdict is Verdict.PAC:
            self.partial = self.partial or failure
        elif judged.accepted_by:
            if not self.accepted_by or judged.accepted_by > self.accepted_by:
                self.presentation_error = failure
        else:
            self.note_later_crash(failure)
            self.failure = self.failure or failure
            self.environment_cause = self.environment_cause or judged.environment_cause
            self.note_other_fault(test, judged)

    def take_scores(self, total: Score, groups: Mapping[str, Score]) -> None:
        """Conclude a problem with points. A failure that costs nothing leaves the verdict at AC."""
        self.total, self.failure = total, self.failure or self.partial
        for name, group in self.groups.items():
            group.subtask = groups[name]
        if self.failure and total.verdict is Verdict.AC:
            self.free_failure, self.failure = self.failure, None
            self.other_fault, self.environment_cause = None, ""

    def note_later_crash(self, crash: Failure) -> None:
        if not self.failure or crash.judged.verdict is not Verdict.RE:
            return
        kinds = {kind_of(one.judged) for one in [self.failure, *self.later_crashes]}
        if kind_of(crash.judged) not in kinds and len(self.later_crashes) < MOST_LATER_CRASHES:
            self.later_crashes.append(crash)

    def note_other_fault(self, test: TestCase, judged: JudgedRun) -> None:
        is_hidden = self.verdict.is_over_limit
        if is_hidden and judged.verdict in (Verdict.WA, Verdict.RE) and not self.other_fault:
            self.other_fault = Failure(test.group, test.origin, test.position, judged)

    def with_failures(self, change: Callable[[Failure], Failure]) -> "Result":
        """Return a copy with that change to each failure that it holds."""
        return replace(
            self,
            failure=self.failure and change(self.failure),
            presentation_error=self.presentation_error and change(self.presentation_error),
            other_fault=self.other_fault and change(self.other_fault),
            partial=self.partial and change(self.partial),
            later_crashes=list(map(change, self.later_crashes)),
            free_failure=self.free_failure and change(self.free_failure),
        )

    def with_origins(self, change: Callable[[Origin], Origin]) -> "Result":
        """Return a copy with that change to the origin of each case."""

        def changed(group: GroupResult) -> GroupResult:
            cases = [case._replace(origin=change(case.origin)) for case in group.cases]
            return replace(group, cases=cases)

        result = self.with_failures(lambda failure: replace(failure, origin=change(failure.origin)))
        return replace(result, groups={name: changed(group) for name, group in self.groups.items()})
