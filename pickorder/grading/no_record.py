"""What the coach has typed into a table with no records, as format 3 has none."""

import re
from collections.abc import Iterator, Mapping

from pickorder.grading.earlier_table import TableLine, problems_in, value_of
from pickorder.grading.records import NOTES, TOTAL
from pickorder.grading.rows import BY_HAND, Cell, Row, Typed, sum_of

LEFT_EMPTY = re.compile(r"was not read|no more were tried")  # in its notes


def was_empty(line: TableLine, problem: str) -> bool:
    """Return whether points stand where we surely left none, in a table with no record."""
    verdict, points = line.get(problem, "").strip(), value_of(line[f"{problem}_points"])
    notes = line.get(NOTES, "")
    if points is None or verdict:
        is_explained = re.search(rf"{re.escape(problem)}: (?:\w+ here, but|TLE at)", notes)
        return points is not None and (verdict in ("JE", "PE") or bool(is_explained))
    return points != 0 or bool(LEFT_EMPTY.search(notes)) or "no program" not in notes


def typed_without_record(line: TableLine, row: Row) -> Typed:
    cells = {name: value_of(line[f"{name}_points"]) for name in problems_in(line)}
    names = set(typed_problems(line, cells, row))
    points = {name: cell for name, cell in cells.items() if name in names and cell is not None}
    return Typed(points, work=row.work)


def typed_problems(line: TableLine, cells: Mapping[str, Cell], row: Row) -> Iterator[str]:
    notes, total = line.get(NOTES, ""), value_of(line.get(TOTAL, ""))
    sure = [name for name in cells if was_empty(line, name) or f"{name}: {BY_HAND}" in notes]
    yield from sure
    the_sum = sum_of(list(cells.values()))
    for name, result in row.results.items():
        is_unearned = cells.get(name) != result.for_passed
        if is_unearned and total is not None and the_sum not in (None, total):
            yield name
        # Beside something that was not read, a failing program's points may have been empty too.
        if LEFT_EMPTY.search(notes) and line.get(name) == result.verdict != "AC":
            explains_the_total = total is None and the_sum is not None and not sure
            if is_unearned or explains_the_total:
                yield name
