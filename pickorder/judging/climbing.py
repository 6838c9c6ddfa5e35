"""The order of the runs: by size, unless a program looks too slow ever to reach the largest."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from math import inf, log

from pickorder.judging import parallel
from pickorder.judging.supply import Planned
from pickorder.judging.verdicts import Referee, Trial

NOTICEABLE = 0.25  # seconds, and at least this share of the limit:
NOTICEABLE_SHARE = 1 / 40
SHORTEST = 0.01  # seconds; less is noise
GRACE = 15  # seconds of runs for the other shapes of that size: a WA says more than a TLE


class Forecast:
    def __init__(self, limit: float, largest: int) -> None:
        self.limit, self.largest = limit, largest
        self.start = inf  # what a run takes with nothing to do
        self.latest: dict[str, tuple[int, float]] = {}
        self.power = 1.0

    def is_beyond(self, planned: Planned, times: float) -> bool:
        """Whether a case would take so many times the limit, if its shape grows on as it has."""
        size, seconds = self.latest[planned.name]
        seconds = max(seconds - self.start, SHORTEST)
        return self.power * log(planned.size / size) > log(times * self.limit / seconds)

    def learn(self, planned: Planned, seconds: float) -> bool:
        """Returns whether this shape now looks bound to pass the limit by the largest size."""
        self.start = min(self.start, seconds)
        size, before = self.latest.get(planned.name, (planned.size, seconds))
        self.latest[planned.name] = planned.size, seconds
        seconds, before = seconds - self.start, max(before - self.start, SHORTEST)
        if not planned.shape or not size < planned.size < self.largest:
            return False
        if seconds < max(NOTICEABLE, NOTICEABLE_SHARE * self.limit):
            return False
        self.power = log(seconds / before, planned.size / size)
        return self.is_beyond(replace(planned, size=self.largest), times=1)


def trials(
    referee: Referee, cases: Sequence[Planned], jobs: int, show: Callable[[Planned], None]
) -> Generator[tuple[Planned, Trial], None, None]:
    """Every case once. Close it to end the runs that are under way."""
    forecast = Forecast(referee.limits.seconds, max(planned.size for planned in cases))
    rest, suspect, spent = list(cases), None, 0.0
    with closing(in_order(referee, cases, jobs, show)) as results:
        for planned, trial in results:
            yield rest.pop(0), trial
            if suspect:
                spent += trial.run.seconds
            elif forecast.learn(planned, trial.run.seconds):
                suspect = planned
            if suspect and rest and (rest[0].size > suspect.size or spent > GRACE):
                break
    for rung in ladder(suspect, rest) if suspect else []:
        show(rung)
        # Alone, so that a TLE needs no second run. Far past the limit, other programs may go on.
        alone = referee.confirms and not forecast.is_beyond(rung, times=2)
        trial = referee.trial(rung.load(), alone)
        forecast.learn(rung, trial.run.seconds)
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
