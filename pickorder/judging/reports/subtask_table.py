"""A problem with points gets a row for each subtask, and its total."""

from collections.abc import Iterator
from math import inf

from pickorder.judging.blocks import Line, aligned
from pickorder.judging.results.points import rounded
from pickorder.judging.results.result import Result
from pickorder.judging.results.scores import Score
from pickorder.judging.verdict import Verdict
from pickorder.wording import shortened

LONGEST_NAME = 60
STYLES = {Verdict.AC: "green", Verdict.PAC: "yellow", None: "dim"}


def out_of(points: object, most: float) -> str:
    return f"{points} of {rounded(most)}" if most < inf else str(points)


def not_run(score: Score) -> str:
    cause = f", since {shortened(score.blocked_by, LONGEST_NAME)} failed" * bool(score.blocked_by)
    return f"not run{cause}"


def lines(result: Result) -> Iterator[Line]:
    if not (result.total and result.total.is_judged):
        return
    subtasks = {name: group.subtask for name, group in result.groups.items() if group.subtask}
    table = [["subtask", "verdict", "points"]]
    for name, score in subtasks.items():
        points = out_of(rounded(score.points), score.most)
        table.append([shortened(name, LONGEST_NAME), score.verdict or "-", points])
    table.append(["total", "", out_of(rounded(result.total.points), result.total.most)])
    heading, *rows, total = aligned(table, figures=1)
    yield heading, "bold"
    for row, score in zip(rows, subtasks.values()):
        yield (
            row if score.is_judged else f"{row}  {not_run(score)}",
            STYLES.get(score.verdict, "red"),
        )
    yield total, "bold"
    yield "", ""
