"""A student's report says what each problem and each group has earned, and why.

It is made only from the student's view of a result, and is written as text and as a page.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pickorder.grading.choosing import Choice
from pickorder.grading.student_rows import Cell, StudentRow
from pickorder.grading.tables import readable
from pickorder.judging.blocks import aligned
from pickorder.judging.reports import subtask_table, summaries, text
from pickorder.judging.reports.counterexample import ANSWER, DIALOGUE, INPUT, PAGE
from pickorder.judging.results.points import Weights, rounded
from pickorder.judging.results.result import GroupResult, Result
from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.tasks.task import Task
from pickorder.judging.verdict import Verdict

LARGEST_TEST = MEGABYTE  # for a package's test with its answer; each student would get a copy
NOT_FOUND = "No program for this problem was found."
NOT_READ = "No program could be read in what you sent. Your coach will look at it."
UNJUDGED = "This could not be judged, through no fault of yours. Your coach will see to it."
UNDECIDED = "This result may not be the last word, so your coach will decide the points."
BY_COACH = "Your coach has given these points."
TOTAL_BY_COACH = "Your coach has given your total, which may differ from the points here."
TOO_LARGE = "The test is too large to hand out; ask your coach for it."
ROLES = {
    INPUT: "is the input on which it fails",
    ANSWER: "is a right answer",
    PAGE: "shows the steps in a browser",
    DIALOGUE: "is the dialogue: > starts your lines, and < the interactor's",
}
GROUP_RESULTS = {Verdict.AC: "passed", Verdict.PE: "for your coach to decide", None: "not run"}


class GroupLine(NamedTuple):
    name: str
    verdict: Verdict | None
    outcome: str
    points: str
    why: str  # empty if it has lost nothing


@dataclass(frozen=True)
class ProblemReport:
    name: str
    points: str
    remarks: Sequence[str]
    groups: Sequence[GroupLine] = ()
    view: Result | None = None  # None if no program has been judged
    files: Mapping[str, bytes] = field(default_factory=dict)  # the failing case, by file name


@dataclass(frozen=True)
class StudentReport:
    name: str
    points: str
    notes: Sequence[str]
    problems: Sequence[ProblemReport]

    def lines(self) -> Iterator[str]:
        yield f"{self.name}: {self.points}"
        yield from (f"Note: {note}" for note in self.notes)
        for problem in self.problems:
            yield from ["", f"== {problem.name}: {problem.points} ==", *problem.remarks]
            if problem.view:
                yield from [*table_lines(problem.groups), ""]
                yield from failure_lines(problem.view, list(problem.files))


def student_report(
    row: StudentRow, problems: Sequence[ProblemReport], full: float
) -> StudentReport:
    notes = list(map(readable, row.notes))
    return StudentReport(readable(row.title), out_of(row.total, full), notes, problems)


def problem_report(
    row: StudentRow,
    task: Task,
    choice: Choice,
    weights: Weights,
    view: Result | None,
    files: Mapping[str, bytes],
) -> ProblemReport:
    points = row.points(task.stem)
    is_typed = task.stem in row.typed.points or row.typed.total is not None
    remarks = [BY_COACH if task.stem in row.typed.points else TOTAL_BY_COACH] * is_typed
    if choice.program:
        remarks.append(f"Your program: {readable(choice.program.name)}")
    if not is_typed:
        remarks += filter(None, [remark_on(choice, points)])
    is_open = is_typed or points is None
    groups = list(group_lines(view, task, weights, is_open)) if view else []
    title = readable(task.stem)
    return ProblemReport(title, out_of(points, weights.full), remarks, groups, view, files)


def remark_on(choice: Choice, points: Cell) -> str:
    if not choice.result:
        return NOT_FOUND if points == 0 else NOT_READ
    if choice.result.judge_error:
        return UNJUDGED
    return UNDECIDED if points is None else ""


def group_lines(view: Result, task: Task, weights: Weights, is_open: bool) -> Iterator[GroupLine]:
    for name in task.groups_to_show:
        group = view.groups[name]
        has_passed = group.verdict is Verdict.AC
        earned = "?" if is_open and not has_passed else rounded(weights.earned(view, name))
        outcome = GROUP_RESULTS.get(group.verdict, "failed")
        if group.verdict and not has_passed and group.subtask and group.subtask.points > 0:
            outcome = "partly passed"
        points = subtask_table.out_of(earned, weights.groups[name])
        why = "" if has_passed else why_lost(group, view)
        yield GroupLine(readable(name), group.verdict, outcome, points, readable(why))


def why_lost(group: GroupResult, view: Result) -> str:
    if verdict := group.verdict:
        case = next((case for case in group.cases if case.verdict is verdict), None)
        return verdict.full_name + (f" on {summaries.description(case.origin)}" if case else "")
    if view.verdict is Verdict.CE:
        return "the program does not compile"
    if group.subtask and group.subtask.blocked_by:
        return f"{group.subtask.blocked_by} has to pass first"
    slow = [name for name, verdict in view.group_verdicts.items() if verdict is Verdict.TLE]
    if slow and not group.subtask:
        return f"the program is too slow for {slow[0]} already"
    return "the judging ended at an earlier failure"


def table_lines(groups: Sequence[GroupLine]) -> Iterator[str]:
    cells = ([group.name, group.outcome, group.points] for group in groups)
    table = aligned([["tests", "result", "points"], *cells], figures=1)
    for line, why in zip(table, ["", *(group.why for group in groups)]):
        yield f"  {line}  {why}".rstrip()


def failure_lines(view: Result, files: Sequence[str]) -> Iterator[str]:
    yield from (line for line, _ in text.report_lines(view, is_saved=True))
    yield from file_lines(view, files)


def file_lines(view: Result, files: Sequence[str]) -> Iterator[str]:
    yield from (f"{readable(file)} {ROLES[Path(file).suffix]}." for file in files)
    if is_too_large(view):
        yield TOO_LARGE


def is_too_large(view: Result) -> bool:
    """Return whether the failing test is a file that is too large to hand out.

    A generated case is never withheld: it has a few MB at most, and the student could get it
    nowhere else.
    """
    failure = view.failure
    return bool(failure and failure.origin.file and failure.judged.case.size > LARGEST_TEST)


def out_of(points: Cell, most: float) -> str:
    is_a_number = isinstance(points, int | float)
    return f"{subtask_table.out_of(points, most)} points" if is_a_number else "not marked yet"
