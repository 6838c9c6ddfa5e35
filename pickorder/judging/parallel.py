"""Run cases side by side, and give their trials in order, as if each had run alone."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from math import ceil, inf
from pathlib import Path

import psutil

from pickorder.judging.limits import MEGABYTE
from pickorder.judging.runner import Run
from pickorder.judging.supply import Planned
from pickorder.judging.verdicts import Referee, Trial
from pickorder.problems.cases import Case

MOST_JOBS = 64  # each holds three open files
LOADERS = 2  # each may have a maker of nearly 100 MB at work
SMALLEST_SHARE = 256  # MB
SMALL, PATIENCE = 100, 3  # rows, and seconds
KILLED = -9  # as by a system that has run out of memory


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # a container sees all of its host's, and may get fewer
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(count or 1, ceil(quota / period))
    return count or 1


def free_megabytes() -> float:
    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # as with the cores
        allowed = int(Path("/sys/fs/cgroup/memory.max").read_text())
        words = Path("/sys/fs/cgroup/memory.stat").read_text().split()
        free = min(free, allowed - int(words[words.index("anon") + 1]))
    return free / MEGABYTE


def trials(referee: Referee, cases: Sequence[Planned], jobs: int) -> Generator[Trial, None, None]:
    """Close it to end the runs that are under way."""
    done, jobs = 0, min(jobs, MOST_JOBS, len(cases))
    while done < len(cases):
        with closing(runs(referee, cases[done:], jobs)) as results:
            for case, run in results:
                trial = referee.rule(case, run)
                is_crowded = jobs > 1 or (len(cases) > 1 and case.size > SMALL)
                if run.cancelled or (is_crowded and may_be_the_crowd(referee, trial)):
                    break
                done += 1
                yield trial
            else:
                return
        done += 1
        # All else of this program has stopped. Others need not, for one that hangs on a few rows.
        is_hanging = run.cancelled and case.size <= SMALL and run.megabytes <= SMALLEST_SHARE
        yield referee.trial(case, alone=not is_hanging)


def may_be_the_crowd(referee: Referee, trial: Trial) -> bool:
    """Cores share caches, so even CPU time grows beside another run or the making of a case."""
    if trial.verdict == "TLE":
        return referee.confirms
    return trial.verdict == "RE" and trial.run.exit_code == KILLED


def runs(
    referee: Referee, cases: Sequence[Planned], jobs: int
) -> Generator[tuple[Case, Run], None, None]:
    stop = threading.Event()
    # A run that outgrows its share waits for a turn alone, or together they could fill memory.
    places = referee.stage.places if referee.stage else jobs
    share = max(free_megabytes() / places, SMALLEST_SHARE)

    def run(loading: Future[Case]) -> tuple[Case, Run]:
        case = loading.result()
        # A run that hangs on a small case goes alone at once, and spends its time limit only once.
        may_restart = case.size <= SMALL and referee.program.is_source and referee.confirms
        deadline = inf

        def wanted(megabytes: float) -> bool:
            nonlocal deadline
            if may_restart:  # from the first call, which comes as the run starts
                deadline = min(deadline, time.monotonic() + PATIENCE)
            is_modest = megabytes <= share and time.monotonic() < deadline
            return places == 1 or (is_modest and not stop.is_set())

        return case, referee.run(case, wanted)

    loaders, runners = ThreadPoolExecutor(LOADERS), ThreadPoolExecutor(jobs)
    ahead: deque[Callable[[], tuple[Case, Run]]] = deque()
    try:
        for planned in cases:
            task = partial(run, loaders.submit(planned.load))
            # With one job nothing runs ahead, so no run in the user's folder is cut short.
            ahead.append(task if jobs == 1 else runners.submit(task).result)
            if len(ahead) > 2 * jobs + LOADERS:
                yield ahead.popleft()()
        while ahead:
            yield ahead.popleft()()
    finally:
        stop.set()
        loaders.shutdown(cancel_futures=True)
        runners.shutdown(cancel_futures=True)
