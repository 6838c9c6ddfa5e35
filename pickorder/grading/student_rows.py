"""A row keeps only a little of each student, since a class of any size has to fit in memory."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf

from pickorder.grading.choosing import Choice
from pickorder.grading.downloads.hand_ins import HandIn, LoneProgram, Student
from pickorder.grading.downloads.platforms import CANVAS
from pickorder.grading.matching import program_digest
from pickorder.grading.matching.link import StudentProgram
from pickorder.grading.student_judge import GRACE, students_view
from pickorder.judging.reports.summaries import one_line
from pickorder.judging.results.points import Weights, rounded, sure_points
from pickorder.judging.results.result import Result
from pickorder.judging.tasks.task import AcceptingChecker, Task
from pickorder.judging.verdict import Verdict
from pickorder.wording import printable

# These parts of a compile error vary between programs: its line numbers and quoted names.
PARTICULARS = r"[0-9]+|['`\u2018][^'\u2019]*['\u2019]"
BY_HAND = "the points are typed by hand"
HAS_CHANGED = "the work has changed since you typed into this row"
SENT_NOTHING = "on the roster, but sent nothing"

NO_WORK = "none"  # This stands for the digest of work that has not come.

Cell = str | float | None


@dataclass(frozen=True)
class ProblemMark:
    """This is the little that a row keeps of a result, for one problem."""

    verdict: Verdict | None = None  # None without a program
    points: float | None = None  # None if the coach has to decide
    file: str | None = None
    language: str | None = None
    reason: str = ""
    # Each group of tests maps to its verdict.
    groups: Mapping[str, Verdict | None] = field(default_factory=dict)
    seconds: float | None = None
    megabytes: float | None = None
    symptom: tuple[str, str] = "", ""  # where and how it fails; equal for programs that fail alike
    advice: str = ""  # tells the coach alone why the points are open
    accepted_by: AcceptingChecker | None = None  # the checker that would accept a PE
    sure_points: float = 0  # the points of the groups passed, even while `points` is open
    full: float = 0
    has_own_points: bool = False  # The points are those that the package states.
    program_digest: str = ""  # equal for copies; empty for a program that many would send


@dataclass(frozen=True)
class CoachEdits:
    """These edits are what the coach has typed into a student's row."""

    points: Mapping[str, float | str] = field(default_factory=dict)  # by the problem's name
    total: Cell = None
    notes: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)  # the columns that the coach added
    work: str = ""  # the digest of the student's work when this was typed

    @property
    def has_points(self) -> bool:
        return bool(self.points) or self.total is not None

    def __bool__(self) -> bool:
        return self.has_points or bool(self.notes)


@dataclass(frozen=True)
class StudentRow:
    student: Student
    marks: Mapping[str, ProblemMark]  # by the problem's name
    notes: Sequence[str] = ()  # the notes that the student reads too
    private_notes: Sequence[str] = ()
    work: str = ""  # a digest of what the student has sent; empty if that was not read
    typed: CoachEdits = field(default_factory=CoachEdits)
    saved: Sequence[str] = ()
    members: Sequence[Student] = ()  # those on the roster for whom it counts
    is_absent: bool = False  # The student is on the roster, but has sent nothing.

    @property
    def title(self) -> str:
        """Return the name for a page. A roster has it in full where Canvas runs it together."""
        is_in_full = self.student.platform != CANVAS or len(self.members) != 1
        return self.student.name if is_in_full else self.members[0].name

    def points(self, problem: str) -> Cell:
        return self.typed.points.get(problem, self.marks[problem].points)

    @property
    def sum(self) -> float | None:
        """Return the sum, or None while any points are open, lest a part pass for the whole."""
        return sum_of([self.points(problem) for problem in self.marks])

    @property
    def total(self) -> Cell:
        return self.sum if self.typed.total is None else self.typed.total

    @property
    def is_all_right(self) -> bool:
        return all(mark.verdict is Verdict.AC and mark.full < inf for mark in self.marks.values())

    @property
    def our_notes(self) -> list[str]:
        """Return all the notes except those that the coach has typed."""
        notes = [f"{name}: {one.advice}" for name, one in self.marks.items() if one.advice]
        for name, points in self.typed.points.items():
            notes.append(f"{name}: {note_on_typed(points, self.marks[name])}")
        if self.typed.total is not None:
            notes.append("the total is typed by hand")
        if self.has_changed_since_typed:
            notes.insert(0, HAS_CHANGED)
        return [*notes, *self.notes, *self.private_notes]

    @property
    def has_changed_since_typed(self) -> bool:
        return bool(self.typed and self.typed.work and self.work not in ("", self.typed.work))

    @property
    def why_open(self) -> list[str]:
        """Return the notes that say why there is no total."""
        causes: list[str] = []
        for name, mark in self.marks.items():
            if isinstance(points := self.points(name), str):
                causes.append(f"{name}: {note_on_typed(points, mark)}")
            elif points is None:
                causes += [f"{name}: {mark.advice}"] if mark.advice else self.notes
        return list(dict.fromkeys(causes))

    @property
    def coachs_notes(self) -> list[str]:
        return [*filter(None, [self.typed.notes]), *self.our_notes]


def deciding_rows(rows: Sequence[StudentRow]) -> dict[Student, list[StudentRow]]:
    """Return the rows that count for each member of the roster.

    A member may have a group's row and their own. Then one with typed points sets the others aside,
    and their own comes first.
    """
    rows_of: dict[Student, list[StudentRow]] = defaultdict(list)
    for row in rows:
        for student in row.members:
            rows_of[student].append(row)
    for student, own in rows_of.items():
        typed = [row for row in own if row.typed.has_points]
        rows_of[student] = [row for row in typed if row.student == student] or typed or own
    return rows_of


def note_on_typed(points: float | str, mark: ProblemMark) -> str:
    if isinstance(points, str):
        return f"{BY_HAND} and are no number, so there is no total"
    said = BY_HAND if mark.points is None else f"{BY_HAND}, in place of {mark.points}"
    return f"{said}, and are over the full {mark.full}" if 0 < mark.full < points else said


def sum_of(points: Sequence[Cell]) -> float | None:
    numbers = [one for one in points if isinstance(one, int | float)]
    return rounded(sum(numbers)) if len(numbers) == len(points) else None


def mark_of(choice: Choice, task: Task, weights: Weights) -> ProblemMark:
    program, result, full = choice.program, choice.result, rounded(weights.full)
    if not (program and result):
        return ProblemMark(points=choice.points, advice=choice.why_open, full=full)
    is_lone = isinstance(program, LoneProgram)  # A lone program's reason may say what to type.
    shown = result if is_lone else students_view(program, result, task, shows_tests=True)
    advice = printable(advice_on(result)) if choice.points is None else ""
    return ProblemMark(
        verdict=result.verdict,
        points=choice.points,
        file=program.name,
        language=result.language,
        reason=result.judge_error or one_line(shown),
        groups=result.group_verdicts,
        seconds=result.seconds if result.cases_run else None,
        megabytes=result.megabytes if result.cases_run else None,
        symptom=symptom_of(shown),
        advice=result.judge_error or choice.why_open or advice,
        accepted_by=result.accepted_by if Verdict.PE in result.group_verdicts.values() else None,
        sure_points=sure_points(result, weights),
        full=full,
        has_own_points=weights.are_packages_own,
        program_digest=""
        if isinstance(program, LoneProgram)
        else digest_for(program, result, task),
    )


def digest_for(program: StudentProgram, result: Result, task: Task) -> str:
    """Return the digest by which copies are found, unless it is a starter file or a few lines."""
    sources = program_digest.own_sources(program)
    is_a_starter = result.verdict is not Verdict.AC and (
        not any(case.verdict.is_passing for one in result.groups.values() for case in one.cases)
        or program_digest.is_unfinished(sources)
        or program_digest.is_handed_out(program.main, task.attachments)
    )
    return (
        ""
        if is_a_starter or program_digest.is_short(sources)
        else program_digest.digest_of(sources)
    )


def advice_on(result: Result) -> str:
    """Return a note that tells the coach why the points are open."""
    said = []
    if cause := result.environment_cause:
        said.append(f"{result.verdict} here, but perhaps not for the student: {cause}")
    if any(group.is_near_miss for group in result.groups.values()):
        limit = f"{result.limits.seconds:g} s, a limit that nobody has stated"
        said.append(f"TLE at {limit}, but it passes within {GRACE} times that; give --time-limit")
    error, checker = result.presentation_error, result.accepted_by
    if error and checker and Verdict.PE in result.group_verdicts.values():
        said.append(f"PE on {error.origin.name}, {error.judged.reason}: {checker.advice}")
    return "; ".join(said)


def symptom_of(result: Result) -> tuple[str, str]:
    """Return where and how a program fails, so that like failures can be grouped.

    The first failing case is used, since the same mistake need not give the same shrunk case.
    """
    hint = next((hint.kind for hint in result.diagnosis.hints), "")
    if not (failure := result.failure):
        return "", hint or re.sub(PARTICULARS, "", result.reason)
    where = failure.origin.name if failure.origin.file else f"case {len(result.cases)}"
    return where, hint or failure.judged.error.partition(":")[0]


def open_row(hand_in: HandIn, tasks: Sequence[Task], note: str) -> StudentRow:
    marks = {
        task.stem: ProblemMark(
            reason=note, groups=dict.fromkeys(task.groups), has_own_points=bool(task.scoring)
        )
        for task in tasks
    }
    return StudentRow(hand_in.student, marks, [note], members=hand_in.members)


def absentees_row(hand_in: HandIn, tasks: Sequence[Task]) -> StudentRow:
    """Return a row with empty points, since the student may be excused or in another section."""
    return replace(open_row(hand_in, tasks, SENT_NOTHING), work=NO_WORK, is_absent=True)
