"""All that is kept of one program: a class of any size has to fit in memory."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pickorder.judging.diagnosis.sources import Remark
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
        parts = [first_error(outcome.compiler_messages)]
    elif outcome.failure and outcome.verdict in ("TLE", "MLE"):
        parts = [f"at n = {outcome.failure.case.size}, {outcome.reason}"]
    if (slow := diagnosis.slow) and slow.growth:
        parts.append(f"its time grows as about {POWERS[slow.growth.power]}")
    elif slow and (slow.is_stuck or slow.is_sudden):
        parts.append("it looks stuck, not slow")
    if (finding := diagnosis.finding) and finding.kind == "stopped":
        parts.append(at_line(finding, "it was stopped here"))
    elif finding:
        parts.append(at_line(finding, "" if outcome.says(finding) else finding.message))
    hints = [at_line(hint, hint.message) for hint in diagnosis.hints]
    parts = hints if diagnosis.is_settled else hints + parts
    return shortened("; ".join(filter(None, parts)), LONGEST_REASON)


def at_line(remark: Remark, message: str) -> str:
    line = f"line {remark.place.line}" if remark.place else ""
    return ": ".join(filter(None, [line, message]))


def first_error(messages: str) -> str:
    if unknown := re.search("undefined reference to .*", messages):  # the linker's has no "error"
        return unknown[0]
    lines = [line.strip() for line in messages.strip().splitlines()] or [""]
    line = next((line for line in lines if re.search(r"[Ee]rror\b", line)), lines[0])
    return re.sub(r"^.*?:(\d+)(?::\d+)?: (?:fatal )?error", r"line \1", line)
