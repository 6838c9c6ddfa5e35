"""The students' rows as CSV, as JSON, and as lines to read with a summary."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from pickorder.errors import Refusal
from pickorder.grading.rows import NO_VERDICT
from pickorder.grading.students.rows import Result, StudentRow
from pickorder.grading.tables import Cell, aligned, csv_of, json_line, readable, tally
from pickorder.judging.reports.text import Line
from pickorder.judging.tasks.task import Task
from pickorder.wording import counted, quoted, shortened

# What a spreadsheet would turn into another number, or a date: 007, 1E5, 3-1, or 16 digits.
NOT_ITSELF = re.compile(r"0[0-9]+|[0-9]{16,}|[0-9]+(?:[-/:.,Ee][0-9]+)+")
NO_PROGRAM, UNDECIDED = "with no program", "not judged"
MOST_FAILURES, LONGEST_EXAMPLE = 5, 160


def keys(problems: Sequence[str]) -> list[str]:
    each = [name + ending for name in problems for ending in ("", "_points", "_file")]
    return ["student", "id", *each, "total", "notes"]


def check_names(tasks: Sequence[Task]) -> None:
    """They name columns and files."""
    for key, count in Counter(map(str.casefold, keys([task.stem for task in tasks]))).items():
        if count > 1:
            advice = "give each problem once, and each package a name of its own"
            raise Refusal(f"the table would have two columns named {quoted(key)}; {advice}")


def values(row: StudentRow) -> list[Cell]:
    each = [cell for one in row.results.values() for cell in (one.verdict, one.points, one.file)]
    return [row.student.name, row.student.id or None, *each, row.total, "; ".join(row.coachs_notes)]


def as_json(rows: Sequence[StudentRow]) -> str:
    return "".join(json_line(keys(list(row.results)), values(row), row.saved) for row in rows)


def as_csv(rows: Sequence[StudentRow]) -> bytes:
    def as_text(cell: Cell) -> Cell:
        return f"'{cell}" if isinstance(cell, str) and NOT_ITSELF.fullmatch(cell) else cell

    return csv_of([keys(list(rows[0].results)), *(list(map(as_text, values(r))) for r in rows)])


def lines(rows: Sequence[StudentRow]) -> Iterator[Line]:
    problems = list(rows[0].results)
    titles = ["student", "id", *map(readable, problems), "total"]
    table = [titles, *map(cells_of, rows)]
    if not any(row.student.id for row in rows):
        table = [[name, *rest] for name, _, *rest in table]
    heading, *body = aligned(table, figures=1)
    yield heading, "bold"
    for row, line in zip(rows, body):
        yield line, "magenta" if row.total is None else "green" if row.is_all_right else ""
        yield from ((f"    {readable(note)}", "dim") for note in row.coachs_notes)
    yield "", ""
    yield from summary(rows, problems)
    yield from commonest_failures(rows)


def cells_of(row: StudentRow) -> list[str]:
    def figure(points: float | None) -> str:
        return "?" if points is None else str(points)

    results = [f"{one.verdict or '-':3} {figure(one.points):>3}" for one in row.results.values()]
    return [readable(row.student.name), row.student.id, *results, figure(row.total)]


def summary(rows: Sequence[StudentRow], problems: Sequence[str]) -> Iterator[Line]:
    yield counted(len(rows), "student"), "bold"
    for name in problems:
        results = [row.results[name] for row in rows]
        verdicts = (
            one.verdict or (NO_PROGRAM if one.points == 0 else UNDECIDED) for one in results
        )
        yield f"  {readable(name)}: {tally(verdicts)}", ""
    undecided = [one for row in rows for one in row.results.values() if one.points is None]
    if undecided:
        causes = tally(map(why_empty, undecided))
        yield (
            f"Left empty: {counted(len(undecided), 'mark')} ({causes}). The notes say why.",
            "magenta",
        )


def why_empty(result: Result) -> str:
    if result.verdict == NO_VERDICT:
        return NO_VERDICT
    return "PE" if result.advice else UNDECIDED


def commonest_failures(rows: Sequence[StudentRow]) -> Iterator[Line]:
    alike: dict[object, list[tuple[str, Result]]] = {}
    for row in rows:
        for name, result in row.results.items():
            if result.verdict not in ("AC", NO_VERDICT, None):
                alike.setdefault((name, result.verdict, result.symptom), []).append((name, result))
    if alike:
        yield "Commonest first failures, each with one student's reason:", "bold"
    for group in sorted(alike.values(), key=len, reverse=True)[:MOST_FAILURES]:
        name, result = group[0]
        where = result.symptom[0] and f" on {result.symptom[0]}"
        yield readable(f"  {counted(len(group), 'student')}: {name}, {result.verdict}{where}"), ""
        yield f"    {shortened(result.reason, LONGEST_EXAMPLE)}", "dim"
