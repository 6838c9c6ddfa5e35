"""The order of the runs: by size, unless a program looks too slow ever to reach the largest."""

import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from math import inf, log

from pickorder.judging import parallel
from pickorder.judging.supply import Planned
from pickorder.judging.verdicts import Referee, Trial

NOTICEABLE = 0.25  # seconds, and at least this share of the limit:
NOTICEABLE_SHARE = 1 / 40
SHORTEST = 0.01  # seconds; less is noise
GRACE = 10  # seconds for the other shapes of that size: a wrong answer says more than a TLE


class Forecast:
    def __init__(self, limit: float, largest: int) -> None:
        self.limit, self.largest = limit, largest
        self.start = inf  # what a run takes with nothing to do
        self.latest: dict[str, tuple[int, float]] = {}

    def is_hopeless(self, planned: Planned, seconds: float) -> bool:
        """Whether this shape's time, if it grows on as it just has, will pass the limit."""
        self.start = min(self.start, seconds)
        size, before = self.latest.get(planned.name, (planned.size, seconds))
        self.latest[planned.name] = planned.size, seconds
        seconds, before = seconds - self.start, max(before - self.start, SHORTEST)
        if not planned.shape or not size < planned.size < self.largest:
            return False
        if seconds < max(NOTICEABLE, NOTICEABLE_SHARE * self.limit):
            return False
        power = log(seconds / before, planned.size / size)
        return power * log(self.largest / planned.size) > log(self.limit / seconds)


def trials(
    referee: Referee, cases: Sequence[Planned], jobs: int, show: Callable[[Planned], None]
) -> Generator[tuple[Planned, Trial], None, None]:
    """Every case once. Close it to end the runs that are under way."""
    forecast = Forecast(referee.limits.seconds, max(planned.size for planned in cases))
    rest, suspect, deadline = list(cases), None, inf
    with closing(in_order(referee, cases, jobs, show)) as results:
        for planned, trial in results:
            yield rest.pop(0), trial
            if not suspect and forecast.is_hopeless(planned, trial.run.seconds):
                suspect, deadline = planned, time.monotonic() + GRACE
            if suspect and rest and (rest[0].size > suspect.size or time.monotonic() > deadline):
                break
    for rung in ladder(suspect, rest) if suspect else []:
        show(rung)
        trial = referee.trial(rung.load())  # alone, so that a TLE needs no second run
        if trial.verdict not in ("AC", "TLE"):  # a smaller case may show that fault too
            break
        rest.remove(rung)
        yield rung, trial
    yield from in_order(referee, rest, jobs, show)


def in_order(
    referee: Referee, cases: Sequence[Planned], jobs: int, show: Callable[[Planned], None]
) -> Generator[tuple[Planned, Trial], None, None]:
    with closing(parallel.trials(referee, cases, jobs)) as results:
        for planned in cases:
            show(planned)
            yield planned, next(results)


def ladder(foot: Planned, cases: Sequence[Planned]) -> list[Planned]:
    by_size = {p.size: p for p in cases if p.name == foot.name and p.size > foot.size}
    return list(by_size.values())
