"""After a TLE, runs at other sizes show whether the program is stuck, or how its time grows."""

from collections.abc import Sequence
from dataclasses import replace

from pickorder.judging.diagnosis.growth import growth
from pickorder.judging.diagnosis.size_search import CLOSE, TINY, SizeSearch
from pickorder.judging.results.findings import Slowness, Timing
from pickorder.judging.results.result import CaseResult
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.system.runs import StopReason
from pickorder.judging.tasks.task import Origin

MOST_SHOWN = 6  # timings in a report


def measure(
    runner: CaseRunner, origin: Origin, failure: JudgedRun, passed: Sequence[CaseResult]
) -> Slowness | None:
    """Time the program at other sizes. Return None if the task has none to try."""
    if (rows := failure.case.rows) is None or not (scale := runner.task.scale):
        return None
    bounds = scale.sizes[-1], scale.highest_power
    at_limit = Timing(rows, runner.limits.seconds)
    if failure.run.stop is StopReason.IDLE_LIMIT:
        return Slowness(*bounds, rows, at_limit, is_stuck=True, source=scale.source)

    def run_at_size(size: int, seconds: float) -> JudgedRun:
        return runner.within(seconds).judge(scale.resized(origin, failure.case, size))

    search = SizeSearch(run_at_size, scale.sizes[0], at_limit)
    alike = [case for case in passed if case.origin.name == origin.name]
    known = [Timing(case.origin.rows or 0, case.seconds) for case in alike]
    search.run(min((case.seconds for case in passed), default=None), known)
    rate = growth(search.timings, [search.stall, at_limit], scale.sizes[-1])
    timings = to_show(search.timings)
    slow = Slowness(*bounds, rows, search.stall, timings=timings, growth=rate, source=scale.source)
    if search.stall.size <= TINY:
        return replace(slow, is_stuck=search.is_stuck())
    return replace(slow, is_sudden=search.is_sudden())


def to_show(timings: Sequence[Timing]) -> list[Timing]:
    """Choose the timings to show: the largest sizes, but only one of any two that are close.

    Between close sizes, the noise would hide which takes longer.
    """
    shown: list[Timing] = []
    for timing in reversed(timings):
        if not shown or timing.size <= TINY or CLOSE * timing.size < shown[-1].size:
            shown.append(timing)
    return shown[:MOST_SHOWN][::-1]
