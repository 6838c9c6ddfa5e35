"""The rows are laid out here for the screen, with a summary."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from pickorder.grading.failures import commonest_failures
from pickorder.grading.student_rows import Cell, ProblemMark, StudentRow
from pickorder.grading.tables import readable
from pickorder.judging.blocks import Line, aligned
from pickorder.judging.verdict import Verdict
from pickorder.wording import counted, shortened

STYLES = {
    Verdict.AC: "green",
    Verdict.TLE: "yellow",
    Verdict.MLE: "yellow",
    Verdict.PAC: "yellow",
    Verdict.PE: "magenta",
    Verdict.JE: "magenta",
}
NO_PROGRAM, UNDECIDED = "with no program", "not judged"
MOST_FAILURES, LONGEST_EXAMPLE = 5, 160


def tally(verdicts: Iterable[str]) -> str:
    return ", ".join(f"{count} {verdict}" for verdict, count in Counter(verdicts).most_common())


def of_programs(
    marks: Sequence[ProblemMark], groups: Sequence[str], total: int, is_narrow: bool
) -> Iterator[Line]:
    """Yield the table of lone programs.

    On a narrow screen, each reason has a line of its own, and shared folders are left out.
    """
    folders = zip(*((one.file or "").split(os.sep)[:-1] for one in marks))
    shared = takewhile(lambda names: is_narrow and len(set(names)) == 1, folders)
    left_out = sum(len(names[0] + os.sep) for names in shared)
    names = [(is_narrow and group.partition("/")[2]) or group for group in groups]
    figures = ["score", "s", "MB"] if any(one.has_own_points for one in marks) else ["s", "MB"]
    titles = ["program", "language", "verdict", *map(readable, names), *figures]
    table = [titles, *(programs_cells(one, left_out) for one in marks)]
    heading, *body = aligned(table, len(figures))
    yield heading + ("" if is_narrow else "  reason"), "bold"
    for one, line in zip(marks, body):
        reason = "" if is_narrow else one.reason
        yield f"{line}  {reason}".rstrip(), STYLES.get(one.verdict or Verdict.JE, "red")
        if is_narrow and one.reason:
            yield f"    {one.reason}", ""
    counts = tally(one.verdict or Verdict.JE for one in marks)
    part = f"{len(marks)} of " * (len(marks) < total)
    yield f"{part}{counted(total, 'program')}{counts and ': '}{counts}", "bold"


def programs_cells(one: ProblemMark, left_out: int) -> list[str]:
    seconds = "-" if one.seconds is None else f"{one.seconds:.2f}"
    megabytes = f"{one.megabytes:.0f}" if one.megabytes else "-"
    verdicts = [verdict or "-" for verdict in (one.verdict, *one.groups.values())]
    language = (one.language or "-").partition(" (")[0]
    score = ["?" if one.points is None else str(one.points)] * one.has_own_points
    return [readable((one.file or "")[left_out:]), language, *verdicts, *score, seconds, megabytes]


def of_students(rows: Sequence[StudentRow]) -> Iterator[Line]:
    problems = list(rows[0].marks)
    table = [["student", "id", *map(readable, problems), "total"], *map(students_cells, rows)]
    if not any(row.student.id for row in rows):
        table = [[name, *rest] for name, _, *rest in table]
    heading, *body = aligned(table, figures=1)
    yield heading, "bold"
    for row, line in zip(rows, body):
        yield line, "magenta" if row.total is None else "green" if row.is_all_right else ""
        yield from ((f"    {readable(note)}", "dim") for note in row.coachs_notes)
    yield "", ""
    yield from summary(rows, problems)
    yield from failure_lines(rows)


def students_cells(row: StudentRow) -> list[str]:
    def figure(points: Cell) -> str:
        return "?" if points is None else shortened(str(points), 12)

    marks = row.marks.items()
    each = [f"{one.verdict or '-':3} {figure(row.points(name)):>3}" for name, one in marks]
    return [readable(row.student.name), readable(row.student.id), *each, figure(row.total)]


def summary(rows: Sequence[StudentRow], problems: Sequence[str]) -> Iterator[Line]:
    absent = sum(row.is_absent for row in rows)
    yield counted(len(rows), "student") + f", of whom {absent} sent nothing" * bool(absent), "bold"
    rows = [row for row in rows if not row.is_absent]
    for name in problems:
        marks = [row.marks[name] for row in rows]
        verdicts = (r.verdict or (NO_PROGRAM if r.points == 0 else UNDECIDED) for r in marks)
        yield f"  {readable(name)}: {tally(verdicts)}", ""
    empty = [row.marks[name] for row in rows for name in problems if row.points(name) is None]
    if empty:
        causes = tally(Verdict.PE if one.accepted_by else one.verdict or UNDECIDED for one in empty)
        yield f"Left empty: {counted(len(empty), 'mark')} ({causes}). The notes say why.", "magenta"
    yield from ((line, "magenta") for line in settlements(rows))


def settlements(rows: Sequence[StudentRow]) -> Iterator[str]:
    problems = rows[0].marks
    for name in problems:
        yield from to_settle(rows, name, len(problems) > 1)


def to_settle(rows: Sequence[StudentRow], problem: str, is_one_of_many: bool) -> Iterator[str]:
    """Yield advice that names the one checker that would settle every PE of a problem."""
    marks = [row.marks[problem] for row in rows if row.points(problem) is None]
    if not (checkers := [one.accepted_by for one in marks if one.accepted_by]):
        return
    checker = max(checkers).checker or "FILE"
    lenient, strict = (f"--checker {name}" for name in (checker, "exact"))
    choice = f"{lenient} accepts them all, and {strict} refuses them"
    where = f"; for {problem} alone, put `checker: {checker}` in its problem.yaml" * is_one_of_many
    yield readable(f"To settle {counted(len(checkers), 'PE')} in {problem}: {choice}{where}.")


def failure_lines(rows: Sequence[StudentRow]) -> Iterator[Line]:
    if failures := commonest_failures(rows):
        yield "Commonest first failures, each with one student's reason:", "bold"
    for failure in failures[:MOST_FAILURES]:
        yield readable(f"  {counted(len(failure.rows), 'student')}: {failure.title}"), ""
        yield f"    {shortened(failure.example.reason, LONGEST_EXAMPLE)}", "dim"
