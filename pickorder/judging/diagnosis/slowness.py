"""For a TLE: whether the program is stuck or slow, and how its time grows with n."""

from bisect import insort
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp, isqrt, log
from statistics import linear_regression
from typing import NamedTuple

from pickorder.judging.supply import Planned
from pickorder.judging.verdicts import Referee, Trial
from pickorder.problems.cases import Case, generated, make_case

TINY = 50  # rows
STEEPEST = 4  # the highest power of n that is named
MOST_RUNS = 7
TO_WARM_UP = 4  # more runs, which take no time, if no earlier case tells where to start
CLEAR, AMPLE = 0.04, 1.2  # seconds of work: less is mostly noise, and more is not worth the wait
STEP = 3  # each run should take this many times as long as the one before

Make = Callable[[int], Case]


class Passed(NamedTuple):
    planned: Planned
    seconds: float


class Timing(NamedTuple):
    size: int
    seconds: float


class Growth(NamedTuple):
    power: int
    seconds_at_largest: float


@dataclass(frozen=True)
class Slowness:
    is_stuck: bool
    timings: Sequence[Timing] = ()  # in rising size, all below the case that failed
    growth: Growth | None = None
    is_sudden: bool = False  # on a larger case, with nothing that leads up to it


def measure(referee: Referee, planned: Planned, trial: Trial, passed: Sequence[Passed]) -> Slowness:
    if trial.run.idled:
        return Slowness(is_stuck=True)
    make, near = maker(planned, trial.case), []
    times = [seconds for _, seconds in passed] or [0]
    if trial.case.size <= TINY and max(times) - min(times) < referee.limits.seconds / 50:
        brief = referee.within(min(referee.limits.seconds, AMPLE))
        near = approach(brief, make, trial.case, passed)
        times = [seconds for _, seconds in [*near, *passed]]
        # Even n! grows by less than this from one size to the next, so anything else is a loop.
        if not near or near[-1].seconds - min(times) < brief.limits.seconds / 20:
            return Slowness(is_stuck=True)
    timings, rate = series(referee, make, planned, trial, passed)
    timings = [Timing(*pair) for pair in sorted(dict(near + timings).items())]
    size, limit = trial.case.size, referee.limits.seconds
    is_sudden = size > TINY and any(
        top.seconds * (size / top.size) ** STEEPEST < limit / 4 and top.seconds < limit / 50
        for top in timings[-1:]
    )
    return Slowness(False, timings, rate, is_sudden)


def approach(brief: Referee, make: Make, case: Case, passed: Sequence[Passed]) -> list[Timing]:
    """By halving, up to the last size that ends soon."""
    counts, timings = case.problem.layout.count.allowed, []
    low, high = max((planned.size for planned, _ in passed), default=counts[0] - 1), case.size
    while (size := (low + high) // 2) > low and size < high:
        result = brief.trial(make(size))
        if result.verdict == "TLE":
            high = size
        else:
            low = size
            timings.append(Timing(size, result.run.seconds))
    return timings


def series(
    referee: Referee, make: Make, planned: Planned, trial: Trial, passed: Sequence[Passed]
) -> tuple[list[Timing], Growth | None]:
    limit, counts = referee.limits.seconds, trial.case.problem.layout.count.allowed
    times = [seconds for _, seconds in passed] or [referee.run(make(counts[0])).seconds]
    start = min(times)  # what a run takes with nothing to do
    # A runtime that is slow to start is also slow to reach its full speed.
    clear, ample = max(CLEAR, 2 * start), max(AMPLE, 15 * start)
    quick = [p.size for p, s in passed if p.name == planned.name and s - start < 2 * clear]
    ceiling = trial.case.size
    size = max((n for n in quick if n < ceiling), default=max(counts[0], min(ceiling // 2, 8)))

    timings: list[Timing] = []
    work: list[Timing] = []
    for _ in range(MOST_RUNS if quick else MOST_RUNS + TO_WARM_UP):
        result = referee.within(5 * ample).trial(make(size))
        if result.verdict not in ("AC", "WA"):
            ceiling = size
        else:
            insort(timings, Timing(size, result.run.seconds))
            if (seconds := result.run.seconds - start) >= clear:
                insort(work, Timing(size, seconds))
        if not timings:
            break
        top = timings[-1]
        size = next_size(top.size, (top.seconds - start) / clear, work)
        if size >= ceiling or top.seconds - start >= ample:
            if not 0 < len(work) < 3:
                break
            # High enough, but a line needs three points: one goes between two, or below one.
            size = isqrt(work[0].size * work[1].size) if work[1:] else work[0].size * 2 // 3
        if size not in counts or any(timing.size == size for timing in timings):
            break
    return timings, growth(work, Timing(trial.case.size, limit), counts[-1])


def maker(planned: Planned, case: Case) -> Make:
    """Of smaller cases of the same shape, or else of the first rows of this one."""
    problem = case.problem

    def make(size: int) -> Case:
        if planned.shape:
            rows = generated(problem, planned.shape[0], size, planned.shape[1]).rows()
        else:
            rows = problem.generators().mend(case.rows()[:size])
        return make_case(problem, rows, case.contest)

    return make


def next_size(size: int, clearness: float, work: Sequence[Timing]) -> int:
    power = max(1, fit(work[-2:])[0]) if len(work) > 1 else 2
    factor = STEP ** (1 / power) if clearness >= 1 else (2 / max(clearness, 1 / 8)) ** 0.5
    return max(size + 1, int(float(f"{size * factor:.2g}")))


def fit(work: Sequence[Timing]) -> tuple[float, float]:
    """The power of n and the logarithm of its factor."""
    power, scale = linear_regression([log(t.size) for t in work], [log(t.seconds) for t in work])
    return power, scale


def growth(work: Sequence[Timing], failure: Timing, largest: int) -> Growth | None:
    """Only if the times lie on a line of a whole power, and that line leads to the failure."""
    work = work[-4:]
    if len(work) < 3 or work[-1].seconds < 4 * work[0].seconds:
        return None
    power, scale = fit(work)
    strays = max(abs(log(t.seconds) - scale - power * log(t.size)) for t in work)
    whole, last = round(power), work[-1]
    if not 1 <= whole <= STEEPEST or abs(power - whole) > 0.2 + 0.08 * whole or exp(strays) > 1.4:
        return None
    if last.seconds * (failure.size / last.size) ** whole < failure.seconds / 2:
        return None
    return Growth(whole, max(failure.seconds, last.seconds * (largest / last.size) ** whole))
