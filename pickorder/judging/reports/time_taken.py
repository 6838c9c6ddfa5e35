"""These sentences tell how the times of a TLE grow, and how far over the limit they are."""

from pickorder.judging.diagnosis.size_search import TINY
from pickorder.judging.results.findings import Overrun, Slowness
from pickorder.judging.results.result import Failure, Result
from pickorder.judging.system.runs import StopReason
from pickorder.wording import counted

GROWTHS = {
    1: "as about n, or n log n",
    1.5: "at a rate between n and n²",
    2: "as about n²",
    2.5: "at a rate between n² and n³",
    3: "as about n³",
    3.5: "at a rate between n³ and n⁴",
    4: "as about n⁴",
}
UNITS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "minute": 60, "second": 1}
TINY_BYTES = 500  # size below which a package's input counts as tiny
MAY_BE_ENDLESS = "This input is small, so look for an endless loop."
HOT_LINES = "Where the time goes, in the first seconds:"
LARGEST_RATIO = 100  # Beyond this multiple of the limit, the duration alone says enough.
RIGHT_GROWTH = "That growth can be good enough here, but each step takes too long."
WRONG_GROWTH = "That growth is too steep here: it takes a method that does less work."


def title(failure: Failure) -> str:
    if failure.judged.case.generator:
        return "Times on smaller inputs of the same kind:"
    if (origin := failure.origin).shape:
        return f'Times on inputs of the same kind, called "{origin.shape[0]}":'
    return "Times on its first rows:"


def times(slow: Slowness, limit: float) -> list[tuple[int, str]]:
    """Return each size with its time as text, or nothing for a program that is stuck."""
    if slow.is_stuck:
        return []
    stalls = {slow.stall.size: float(f"{slow.stall.seconds:.2g}"), slow.rows: limit}
    ended = [(size, f"{seconds:.2f} s") for size, seconds in slow.timings]
    return ended + [(size, f"stopped at {seconds:g} s") for size, seconds in stalls.items()]


def conclusions(result: Result, failure: Failure) -> list[str]:
    slow, overrun, limit = result.diagnosis.slow, result.diagnosis.overrun, result.limits.seconds
    measured = [of_overrun(overrun, limit)] if overrun else []
    if not slow:
        case = failure.judged.case
        is_tiny = (case.generator or not result.accepted) and len(case.input) < TINY_BYTES
        is_tiny = is_tiny and not failure.judged.run.interaction  # Then the size says nothing.
        has_no_end = overrun and not overrun.has_ended
        return [*measured, MAY_BE_ENDLESS] if is_tiny and has_no_end else measured
    if slow.looks_endless:
        return of_endless(slow, failure)
    allowed = largest_allowed(slow)
    if not slow.growth and slow.stall.size <= TINY:
        rows = counted(slow.stall.size, "row")
        return [f"{allowed}, and only {rows} are slow already: it takes another method.", *measured]
    if not slow.growth:
        return [f"These times show no clear rate of growth. {allowed}.", *measured]
    said = [f"The time grows {GROWTHS[slow.growth.power]}.", *measured]
    if not (overrun and slow.rows == slow.largest_size):
        seconds = slow.growth.seconds_at_largest
        over = f": {times_over(seconds, limit)}" if seconds < LARGEST_RATIO * limit else ""
        said.append(f"{allowed}, which would take about {duration(seconds)}{over}.")
    if slow.has_right_growth:
        return [*said, RIGHT_GROWTH]
    is_near_miss = overrun and overrun.has_ended
    return [*said, WRONG_GROWTH] if slow.is_too_steep and not is_near_miss else said


def largest_allowed(slow: Slowness) -> str:
    return f"The {slow.source} allows n = {slow.largest_size}"


def of_overrun(overrun: Overrun, limit: float) -> str:
    seconds = overrun.seconds
    if not overrun.has_ended:
        return f"Given more time, it was still running at {seconds / limit:.2g} times the limit."
    if seconds > limit:
        said = f"Given more time, it ended after {seconds:.2f} s: {times_over(seconds, limit)}."
    else:
        said = f"Another run took only {seconds:.2f} s. Times vary, so it may pass or fail."
    return (
        f"{said} Its answer was wrong, too: {overrun.mistake.reason}" if overrun.mistake else said
    )


def times_over(seconds: float, limit: float) -> str:
    """Say in words how a time compares with the limit.

    >>> times_over(5.3, 4), times_over(4.1, 4), times_over(90, 2)
    ('about 1.3 times the limit', 'close to the limit', 'about 45 times the limit')
    """
    ratio = float(f"{seconds / limit:.2g}")
    return f"about {ratio:g} times the limit" if ratio > 1 else "close to the limit"


def of_endless(slow: Slowness, failure: Failure) -> list[str]:
    if failure.judged.run.stop is StopReason.IDLE_LIMIT:
        return ["That is not slowness: look for a sleep, or for a thread that waits for ever."]
    smaller = []
    if failure.origin.command and slow.stall.size != slow.rows:
        smaller = [f"With -n {slow.stall.size}, the gen command makes a smaller case to try."]
    if slow.is_stuck:
        rows = counted(slow.stall.size, "row")
        return [f"With only {rows} that is not slowness: look for an endless loop.", *smaller]
    return [
        f"{largest_allowed(slow)}. The time does not climb to the limit, but jumps there.",
        "Look for a loop that never ends at this size, as when its counter is too narrow.",
        *smaller,
    ]


def duration(seconds: float) -> str:
    unit = next((unit for unit, length in UNITS.items() if seconds >= 2 * length), "second")
    return counted(max(1, round(float(f"{seconds / UNITS[unit]:.2g}"))), unit)
