"""The measurements of a TLE or an MLE, in sentences."""

from collections.abc import Iterator, Sequence

from pickorder.judging.diagnosis.slowness import Passed, Slowness
from pickorder.judging.makers import ROOT
from pickorder.judging.supply import Planned
from pickorder.judging.verdicts import Trial
from pickorder.problems import Problem
from pickorder.wording import counted, shortened

POWERS = {1: "n, or n log n", 2: "n²", 3: "n³", 4: "n⁴"}
UNITS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "minute": 60, "second": 1}


def right_before(passed: Sequence[Passed]) -> str:
    largest = max(planned.size for planned, _ in passed)
    if len(passed) == 1:
        return f"The case before it was right, with n = {largest}."
    return f"The {len(passed)} cases before it were right, up to n = {largest}."


def method_page(problem: Problem) -> str:
    """In an install, or else in a clone."""
    page = ROOT / f"pickorder/docs/{problem.name}.md"
    return str(page if page.exists() else ROOT / f"docs/{problem.name}.md")


def of_slowness(slow: Slowness, planned: Planned, trial: Trial, limit: float) -> Iterator[str]:
    problem, size = trial.case.problem, trial.case.size
    if trial.run.idled:
        yield "That is not slowness: look for a sleep, or for a thread that waits for ever."
        return
    if slow.is_stuck:
        yield f"With only {counted(size, 'row')} that is not slowness: look for an endless loop."
        return
    yield f"Times on the shape {planned.shape[0]}:" if planned.shape else "Times on its first rows:"
    for timing in slow.timings:
        yield f"  n = {timing.size:<7} {timing.seconds:.2f} s"
    yield f"  n = {size:<7} over {limit:g} s"
    largest = f"The statement allows n = {problem.layout.count.allowed[-1]}"
    if slow.is_sudden:
        yield f"{largest}. The time does not climb to the limit, but jumps there."
        yield "Look for a loop that never ends at this size, as when its counter is too narrow."
        return
    if slow.growth:
        yield f"The time grows as about {POWERS[slow.growth.power]}."
        yield f"{largest}, which would take about {duration(slow.growth.seconds_at_largest)}."
    else:
        yield f"These times show no clear rate of growth. {largest}."
    if slow.growth and slow.growth.power == 1:
        yield "The method may be fine: look at the reading, the printing and the work for each row."
    yield f'A fast way is under "The method" in {shortened(method_page(problem), 1000)}'


def duration(seconds: float) -> str:
    unit = next((unit for unit, length in UNITS.items() if seconds >= 2 * length), "second")
    return counted(max(1, round(float(f"{seconds / UNITS[unit]:.2g}"))), unit)
