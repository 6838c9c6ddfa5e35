"""Several reports share the sentences that are made here."""

from collections.abc import Sequence

from pickorder.judging.reports.time_taken import GROWTHS
from pickorder.judging.results.findings import Remark
from pickorder.judging.results.result import CaseResult, Result
from pickorder.judging.tasks.task import Origin
from pickorder.judging.verdict import Verdict
from pickorder.wording import counted, shortened

FOUND_BY = {"trace": "Error", "sanitizer": "Found by a build with extra checks", "stopped": "Where"}
LONGEST = 400
NO_MAXIMUM = "the package states no maximum, so no score counts as full marks"


def headline(verdict: Verdict) -> str:
    return f"{verdict}: {verdict.full_name}"


def as_on(site: str) -> str:
    """Return the words that name the online judge at the end of a line of limits."""
    return f", as on {site}" if site else ""


def description(origin: Origin) -> str:
    if origin.is_shrunk:
        return "the case that failed last time"
    if origin.is_generated:
        return origin.name
    kind = "a case" if origin.shape else "an edge case"
    unnamed = f"{kind} of {counted(origin.rows, 'row')}" if origin.rows else origin.name
    return origin.file or origin.command or unnamed


def notes(result: Result) -> list[str]:
    if result.verdict is Verdict.PE and len(result.cases) > 1:
        count = f"{len(result.cases) - len(result.accepted)} of the {len(result.cases)} cases"
        return [f"{count} got PE, and none failed otherwise", *result.notes]
    if free := result.free_failure:
        case = shortened(description(free.origin), 1000)
        return [
            f"the program gets {free.judged.verdict} on {case}, which costs no points",
            *result.notes,
        ]
    if result.verdict is Verdict.AC and not result.has_full_marks:
        return [NO_MAXIMUM, *result.notes]
    if not (other := result.other_fault):
        return result.notes
    case = shortened(description(other.origin), 1000)
    kind = other.judged.verdict.full_name
    article = "an" if kind[0] in "aeiou" else "a"
    said = f"there is {article} {kind} too ({other.judged.reason}), on {case}"
    return [said, *result.notes]


def right_before(passed: Sequence[CaseResult]) -> str:
    largest = max(case.origin.rows or 0 for case in passed)
    if len(passed) == 1:
        return f"The case before it was right{f', with n = {largest}' if largest else ''}."
    return (
        f"The {len(passed)} cases before it were right{f', up to n = {largest}' * bool(largest)}."
    )


def one_line(result: Result) -> str:
    diagnosis, parts = result.diagnosis, [result.reason]
    rows = result.failure and result.failure.judged.case.rows
    if rows and result.verdict.is_over_limit:
        parts = [f"at n = {rows}, {result.reason}"]
    elif result.failure and result.failure.shows_generated_case:
        parts = [f"on {result.failure.origin.name}; on a small generated case, {result.reason}"]
    elif result.failure and result.failure.origin.file:
        parts = [f"on {result.failure.origin.name}, {result.reason}"]
    if (slow := diagnosis.slow) and slow.looks_endless:
        parts.append("it looks stuck, not slow")
    elif slow and slow.growth:
        parts.append(f"its time grows {GROWTHS[slow.growth.power]}")
    for place, share in diagnosis.hot_lines[:1]:
        parts.append(f"line {place.line}: {share:.0%} of the time")
    if (finding := result.finding_to_show) and finding.kind == "stopped":
        parts.append(at_line(finding, "it was stopped here"))
    elif finding:
        parts.append(at_line(finding, "" if result.has_in_reason(finding) else finding.message))
    if other := result.other_fault:
        parts.append(f"{other.judged.verdict} too, in {other.group}: {other.judged.reason}")
    hints = [at_line(hint, hint.message) for hint in diagnosis.hints]
    parts = hints if diagnosis.is_settled else hints + parts
    return shortened("; ".join(filter(None, parts)), LONGEST)


def at_line(remark: Remark, message: str) -> str:
    line = f"line {remark.place.line}" if remark.place else ""
    return ": ".join(filter(None, [line, message]))
