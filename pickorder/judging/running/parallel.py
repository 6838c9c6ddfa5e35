"""Test cases run side by side, but their judged runs come in order, as if each had run alone.

Measured time decides only which runs are repeated alone, and never the order.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import takewhile, tee
from math import inf

from pickorder import host
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.system import machine
from pickorder.judging.system.runs import KILLED, StopReason
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import TestCase
from pickorder.judging.verdict import Verdict

LOADERS = 2  # Each loader may be running a generator that takes nearly 100 MB.
SMALLEST_SHARE = 256  # MB
# A run is preempted after PREEMPT_SECONDS or SLOWER times the slowest so far, whichever is more.
PREEMPT_SECONDS, SLOWER = 3, 3
# Other runs cannot make a program this many times slower.
MARGIN = 2
OUT_OF_TIME = StopReason.TIME_LIMIT, StopReason.IDLE_LIMIT, StopReason.DEADLOCK


def judged_runs(
    runner: CaseRunner, tests: Iterator[TestCase], width: int, probes_alone: bool, margin: float = 1
) -> Generator[JudgedRun, None, None]:
    """Run `width` cases at once. Closing the generator ends the runs that are under way.

    With a margin, a slow run goes on to that multiple of the time limit. That spares the others a
    wait for its lone run, which is worth it where one program can have many TLEs.
    """

    def stands(judged: JudgedRun) -> bool:
        if margin > 1 and judged.verdict is Verdict.TLE and judged.run.stop in OUT_OF_TIME:
            return True
        # Without the margin, it might have been stopped before the interactor rejected it.
        is_late = margin > 1 and judged.run.seconds > runner.limits.seconds
        return is_sure(judged) and not (is_late and judged.verdict is Verdict.WA)

    slowest = 0.0
    while True:
        ahead, tests = tee(tests)  # Cases that were begun early may have to be run again.
        together = takewhile(lambda test: not (probes_alone and test.is_probe), ahead)
        preempt_seconds = max(PREEMPT_SECONDS, SLOWER * slowest) if margin == 1 else inf
        with closing(side_by_side(runner, together, width, preempt_seconds, margin)) as runs:
            for judged in takewhile(stands, runs):
                next(tests)
                slowest = max(slowest, judged.run.seconds)
                yield judged
        if not (test := next(tests, None)):
            return
        judged = runner.judge_test(test, alone=True)
        slowest = max(slowest, judged.run.seconds)
        yield judged


def is_sure(judged: JudgedRun) -> bool:
    """Return whether the verdict stands without running the case again alone.

    Cores share caches, so even CPU time grows beside another run, a build or a generator.
    """
    was_killed = judged.verdict is Verdict.RE and judged.run.exit_code == KILLED
    # Windows sets memory aside even for what is never touched, so runs can take it from each other.
    may_lack_memory = was_killed or (
        host.IS_WINDOWS and judged.verdict in (Verdict.RE, Verdict.MLE)
    )
    may_be_contention = judged.run.overlapped and (judged.verdict is Verdict.TLE or may_lack_memory)
    return not (judged.run.stop is StopReason.PREEMPTED or may_be_contention)


def side_by_side(
    runner: CaseRunner, tests: Iterator[TestCase], width: int, preempt_seconds: float, margin: float
) -> Generator[JudgedRun, None, None]:
    """Yield the judged runs of the tests, running `width` of them at once.

    A slow run is preempted early, so that a TLE spends the time limit only once.
    """
    # Preempting would gain nothing, or could spoil files in the user's folder.
    if width == 1 or not runner.program.has_new_folder:
        preempt_seconds = inf
    # Without shares, runs that each keep to the limit could together fill the memory.
    places = runner.batch.scheduler.places
    share = max(machine.free_megabytes() / places, SMALLEST_SHARE) if width > 1 else inf

    def judge_one(batch: Batch, test: TestCase) -> JudgedRun:
        return replace(runner, batch=batch).judge_test(
            test, preempt_seconds=preempt_seconds, preempt_megabytes=share, time_margin=margin
        )

    if not runner.task.is_slow_to_load:
        yield from runner.batch.in_order(judge_one, tests, width)
        return
    with closing(runner.batch.in_order(loaded, tests, LOADERS)) as ready:
        yield from runner.batch.in_order(judge_one, ready, width)


def loaded(batch: Batch, test: TestCase) -> TestCase:
    case = test.load(batch)
    return replace(test, load=lambda _: case)
