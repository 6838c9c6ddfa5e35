"""The mark of a student's program. Programs with the same text have one mark, whoever sent them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pickorder.grading.downloads.parcels import LoneProgram
from pickorder.grading.layouts import layout_of
from pickorder.grading.marks import Book, Mark, cause_of
from pickorder.grading.matching.link import Solution
from pickorder.judging.building.program import Submission
from pickorder.judging.judge import Judge
from pickorder.judging.outcome import Outcome
from pickorder.judging.reports.for_student import for_student
from pickorder.judging.reports.paths import with_paths
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import Plan, Task
from pickorder.judging.trials.verdicts import PASSING

GRACE = 2  # times a limit that nobody has stated

Program = Solution | LoneProgram


class Bench:
    """One problem: its judge and its book for all cases, and the same for the samples."""

    def __init__(self, judge: Judge, kept: Cache, has_sandbox: bool) -> None:
        self.judge, self.book = judge, Book(kept, judge, has_sandbox)
        terms = replace(judge.terms, every_group=False, explains=False)
        self.sampler = replace(judge, terms=terms, plan=Plan(judge.task.samples(judge.plan)))
        self.sample_book = Book(kept, self.sampler, has_sandbox)


@dataclass(frozen=True)
class Marker:
    """For one student."""

    benches: Mapping[Task, Bench]
    box: Sandbox | None
    batch: Batch
    folder: Callable[[], Path]  # always the same, for programs that have to be run
    known: dict[object, Mark] = field(default_factory=dict)  # as not every mark is kept

    def mark(self, program: Program, task: Task) -> Mark:
        return self.by(self.benches[task].judge, self.benches[task].book, program)

    def on_samples(self, program: Program, task: Task) -> Mark:
        return self.by(self.benches[task].sampler, self.benches[task].sample_book, program)

    def by(self, judge: Judge, book: Book, program: Program) -> Mark:
        if (book, program) not in self.known:
            self.known[book, program] = self.anew(replace(judge, batch=self.batch), book, program)
        return self.known[book, program]

    def anew(self, judge: Judge, book: Book, program: Program) -> Mark:
        task, layout = judge.task, layout_of(program)

        def judged() -> Mark:
            submission = layout.submission(task, self.box, self.folder())
            outcome = judge.outcome_of(submission)
            earns_points = isinstance(program, Solution) and judge.terms.every_group
            misses = near_misses(judge, submission, outcome) if earns_points else []
            return Mark(outcome, near_misses=misses)

        try:
            identity = layout.identity(task, bool(self.box))
            mark = book.mark(layout.file_name, identity, judge, judged)
        except Exception as error:  # whatever a program has brought about, the others go on
            cause = re.sub(rf"{re.escape(str(self.folder()))}\S*[/\\]", "", cause_of(error))
            return Mark(cause=layout.with_own_name(cause))
        assert mark.outcome
        return replace(mark, outcome=with_paths(mark.outcome, layout.with_own_name))


def near_misses(judge: Judge, submission: Submission, outcome: Outcome) -> list[str]:
    """Return the groups that are lost only to a limit of our own, which might have been higher."""
    slow = [group for group, verdict in outcome.groups.items() if verdict == "TLE"]
    if judge.task.has_stated_time:
        return []
    seconds, longer = GRACE * outcome.limits.seconds, outcome.diagnosis.overrun
    if outcome.failure and longer and longer.seconds >= seconds:
        slow.remove(outcome.failure.planned.group)
    if not slow:
        return []
    cases = [planned for planned in judge.plan.cases if planned.group in slow]
    terms = replace(judge.terms, seconds=seconds, explains=False)
    again = replace(judge, terms=terms, plan=Plan(cases)).outcome_of(submission)
    return [group for group in slow if again.groups[group] in PASSING]


def students_view(program: Program, outcome: Outcome, task: Task, shows_tests: bool) -> Outcome:
    return for_student(outcome, task, layout_of(program).contents, shows_tests)
