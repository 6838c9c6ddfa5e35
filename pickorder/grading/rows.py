"""All that is kept of one program: a class of any size has to fit in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pickorder.judging.outcome import Outcome
from pickorder.judging.reports.one_line import one_line
from pickorder.wording import printable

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
    advice: str = ""  # for the coach, on how to settle a PE


def row_of(program: str, outcome: Outcome) -> Row:
    row = Row(program, outcome.language, outcome.verdict, one_line(outcome), outcome.groups)
    if (error := outcome.presentation_error) and outcome.doubt and "PE" in row.groups.values():
        advice = f"PE on {error.origin.name}, {error.trial.reason}; {outcome.doubt.advice}"
        row = replace(row, advice=printable(advice))
    if outcome.slowest:
        row = replace(row, seconds=outcome.seconds, megabytes=outcome.megabytes)
    return row
