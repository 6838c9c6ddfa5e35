"""All that is kept of one program: a class of any size has to fit in memory."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pickorder.judging.diagnosis.summaries import POWERS
from pickorder.judging.outcome import Outcome
from pickorder.wording import shortened

GROUPS = ("small", "middle", "largest")
NO_VERDICT = "JE"  # the fault is the machine's
LONGEST_REASON = 400


@dataclass(frozen=True)
class Row:
    program: str
    language: str | None
    verdict: str
    reason: str
    groups: Sequence[str | None] = (None,) * len(GROUPS)  # each one's verdict, if it was run
    seconds: float | None = None
    megabytes: float | None = None
    saved: Sequence[str] = ()


def reason_of(outcome: Outcome) -> str:
    """The report in one line."""
    diagnosis, parts = outcome.diagnosis, [outcome.reason]
    if outcome.verdict == "CE":
        lines = [line.strip() for line in outcome.compiler_messages.strip().splitlines()]
        parts = [next((line for line in lines if re.search(r"[Ee]rror\b", line)), lines[0])]
    elif outcome.failure and outcome.verdict in ("TLE", "MLE"):
        parts = [f"at n = {outcome.failure.case.size}, {outcome.reason}"]
    if (slow := diagnosis.slow) and slow.growth:
        parts.append(f"its time grows as about {POWERS[slow.growth.power]}")
    elif slow and slow.is_stuck:
        parts.append("it is stuck, not slow")
    if finding := diagnosis.finding:
        said = [f"line {finding.place.line}"] if finding.place else []
        parts.append(": ".join(said + [finding.message] * (not outcome.says(finding))))
    if diagnosis.hints:
        parts = [hint.message for hint in diagnosis.hints]
    return shortened("; ".join(filter(None, parts)), LONGEST_REASON)
