"""Sentences that several reports have in common."""

from collections.abc import Sequence

from pickorder.judging.diagnosis.slowness import Passed, Slowness
from pickorder.judging.outcome import Failure, Outcome
from pickorder.judging.tasks.task import Origin
from pickorder.judging.trials.verdicts import NAMES
from pickorder.wording import counted, shortened

POWERS = {1: "n, or n log n", 2: "n²", 3: "n³", 4: "n⁴"}
UNITS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "minute": 60, "second": 1}
FOUND_BY = {"trace": "Error", "sanitizer": "Found by the sanitizers", "stopped": "Where"}


def headline(verdict: str) -> str:
    return f"{verdict}: {NAMES[verdict]}"


def description(origin: Origin) -> str:
    if origin.is_shrunk:
        return "the case that failed last time"
    kind = "a case" if origin.shape else "an edge case"
    unnamed = f"{kind} of {counted(origin.rows, 'row')}" if origin.rows else origin.name
    return origin.file or origin.command or unnamed


def notes(outcome: Outcome) -> list[str]:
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


def times_title(origin: Origin) -> str:
    return f"Times on the shape {origin.shape[0]}:" if origin.shape else "Times on its first rows:"


def times(slow: Slowness, failure: Failure, limit: float) -> list[tuple[int, str]]:
    """Each size with its time. There are none for a program that is stuck."""
    if slow.is_stuck:
        return []
    rows = failure.trial.case.rows
    stalls = {slow.stall.size: float(f"{slow.stall.seconds:.2g}"), rows or 0: limit}
    ended = [(size, f"{seconds:.2f} s") for size, seconds in slow.timings]
    return ended + [(size, f"over {seconds:g} s") for size, seconds in stalls.items()]


def conclusions(slow: Slowness, failure: Failure, method_page: str) -> list[str]:
    if failure.trial.run.idled:
        return ["That is not slowness: look for a sleep, or for a thread that waits for ever."]
    smaller = []
    if failure.origin.command and slow.stall.size != failure.trial.case.rows:
        smaller = [f"With -n {slow.stall.size}, the gen command makes a smaller case to try."]
    if slow.is_stuck:
        rows = counted(slow.stall.size, "row")
        return [f"With only {rows} that is not slowness: look for an endless loop.", *smaller]
    largest = f"The statement allows n = {slow.scale.sizes[-1]}"
    if slow.is_sudden:
        return [
            f"{largest}. The time does not climb to the limit, but jumps there.",
            "Look for a loop that never ends at this size, as when its counter is too narrow.",
            *smaller,
        ]
    if slow.growth:
        said = [
            f"The time grows as about {POWERS[slow.growth.power]}.",
            f"{largest}, which would take about {duration(slow.growth.seconds_at_largest)}.",
        ]
    else:
        said = [f"These times show no clear rate of growth. {largest}."]
    if slow.growth and slow.growth.power == 1:
        said += [
            "The method may be fine: look at the reading, the printing and the work for each row."
        ]
    if method_page:
        said.append(f'A fast way is under "The method" in {shortened(method_page, 1000)}')
    return said


def duration(seconds: float) -> str:
    unit = next((unit for unit, length in UNITS.items() if seconds >= 2 * length), "second")
    return counted(max(1, round(float(f"{seconds / UNITS[unit]:.2g}"))), unit)
