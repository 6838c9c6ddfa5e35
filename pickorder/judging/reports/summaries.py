"""Sentences that several reports have in common."""

from collections.abc import Sequence

from pickorder.judging.diagnosis.slowness import Passed
from pickorder.judging.outcome import Outcome
from pickorder.judging.tasks.task import Origin
from pickorder.judging.trials.verdicts import NAMES
from pickorder.wording import counted, shortened

FOUND_BY = {"trace": "Error", "sanitizer": "Found by a build with extra checks", "stopped": "Where"}


def headline(verdict: str) -> str:
    return f"{verdict}: {NAMES[verdict]}"


def as_on(site: str) -> str:
    """Return the end of a line of limits."""
    return f", as on {site}" if site else ""


def description(origin: Origin) -> str:
    if origin.is_shrunk:
        return "the case that failed last time"
    kind = "a case" if origin.shape else "an edge case"
    unnamed = f"{kind} of {counted(origin.rows, 'row')}" if origin.rows else origin.name
    return origin.file or origin.command or unnamed


def notes(outcome: Outcome) -> list[str]:
    if outcome.verdict == "PE" and outcome.cases > 1:
        count = f"{outcome.presentation_errors} of the {outcome.cases} cases"
        return [f"{count} got PE, and none failed otherwise", *outcome.notes]
    if not (other := outcome.other_fault):
        return outcome.notes
    case = shortened(description(other.origin), 1000)
    said = f"there is a {NAMES[other.trial.verdict]} too ({other.trial.reason}), on {case}"
    return [said, *outcome.notes]


def right_before(passed: Sequence[Passed]) -> str:
    largest = max(origin.rows or 0 for origin, _ in passed)
    if len(passed) == 1:
        return f"The case before it was right{f', with n = {largest}' if largest else ''}."
    return (
        f"The {len(passed)} cases before it were right{f', up to n = {largest}' * bool(largest)}."
    )
