"""All that is kept of one program: a class of any size has to fit in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pickorder.judging.outcome import Outcome
from pickorder.judging.reports.one_line import one_line

NO_VERDICT = "JE"  # the fault is the machine's


@dataclass(frozen=True)
class Row:
    program: str
    language: str | None
    verdict: str
    reason: str
    groups: Mapping[str, str | None]  # each one's verdict, if it has one
    seconds: float | None = None
    megabytes: float | None = None
    saved: Sequence[str] = ()


def row_of(program: str, outcome: Outcome) -> Row:
    row = Row(program, outcome.language, outcome.verdict, one_line(outcome), outcome.groups)
    if outcome.slowest:
        row = replace(row, seconds=outcome.seconds, megabytes=outcome.megabytes)
    return row
