"""An outcome in one line, for a table."""

from pickorder.judging.diagnosis.sources import Remark
from pickorder.judging.outcome import Outcome
from pickorder.judging.reports.time_taken import GROWTHS
from pickorder.wording import shortened

LONGEST = 400


def one_line(outcome: Outcome) -> str:
    diagnosis, parts = outcome.diagnosis, [outcome.reason]
    rows = outcome.failure and outcome.failure.trial.case.rows
    if rows and outcome.verdict in ("TLE", "MLE"):
        parts = [f"at n = {rows}, {outcome.reason}"]
    elif outcome.failure and outcome.failure.origin.file:
        parts = [f"on {outcome.failure.origin.name}, {outcome.reason}"]
    if (slow := diagnosis.slow) and slow.looks_endless:
        parts.append("it looks stuck, not slow")
    elif slow and slow.growth:
        parts.append(f"its time grows {GROWTHS[slow.growth.power]}")
    for place, share in diagnosis.hot_lines[:1]:
        parts.append(f"line {place.line}: {share:.0%} of the time")
    if (finding := outcome.finding_to_show) and finding.kind == "stopped":
        parts.append(at_line(finding, "it was stopped here"))
    elif finding:
        parts.append(at_line(finding, "" if outcome.has_in_reason(finding) else finding.message))
    if other := outcome.other_fault:
        parts.append(f"{other.trial.verdict} too, in {other.planned.group}: {other.trial.reason}")
    hints = [at_line(hint, hint.message) for hint in diagnosis.hints]
    parts = hints if diagnosis.is_settled else hints + parts
    return shortened("; ".join(filter(None, parts)), LONGEST)


def at_line(remark: Remark, message: str) -> str:
    line = f"line {remark.place.line}" if remark.place else ""
    return ": ".join(filter(None, [line, message]))
