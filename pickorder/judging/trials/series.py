"""Run cases side by side, and give their trials in order, as if each had run alone.

Measured time decides only which runs are repeated alone, and never the order.
"""

from collections import deque
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import takewhile
from math import inf

from pickorder import host
from pickorder.judging.system import machine
from pickorder.judging.system.runs import KILLED
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import Case, Planned
from pickorder.judging.trials.referee import Referee
from pickorder.judging.trials.verdicts import Trial

LOADERS = 2  # each may have a maker of nearly 100 MB at work
SMALLEST_SHARE = 256  # MB
PATIENCE, SLOWER = 3, 3  # seconds, or so many times the slowest run before, whichever is more


def trials(
    referee: Referee, cases: Sequence[Planned], width: int, probes_alone: bool
) -> Generator[Trial, None, None]:
    """`width` runs at once. Close it to end those that are under way."""
    pending, slowest = deque(cases), 0.0
    while pending:
        together = list(takewhile(lambda planned: not (probes_alone and planned.is_probe), pending))
        patience = max(PATIENCE, SLOWER * slowest)
        with closing(side_by_side(referee, together, width, patience)) as results:
            for trial in takewhile(is_sure, results):
                pending.popleft()
                slowest = max(slowest, trial.run.seconds)
                yield trial
        if pending:
            trial = referee.trial(pending.popleft().load(referee.batch), alone=True)
            slowest = max(slowest, trial.run.seconds)
            yield trial


def is_sure(trial: Trial) -> bool:
    """Cores share caches, so even CPU time grows beside another run, a build or a maker."""
    was_killed = trial.verdict == "RE" and trial.run.exit_code == KILLED
    # Windows sets memory aside even for what is never touched, so runs can take it from each other.
    may_lack_memory = was_killed or (host.IS_WINDOWS and trial.verdict in ("RE", "MLE"))
    may_be_the_crowd = trial.run.had_company and (trial.verdict == "TLE" or may_lack_memory)
    return not (trial.run.gave_way or may_be_the_crowd)


def side_by_side(
    referee: Referee, cases: Sequence[Planned], width: int, patience: float
) -> Generator[Trial, None, None]:
    """A run that is slow gives way early, so that a TLE spends the time limit only once."""
    if width == 1 or not referee.program.has_new_folder:  # nothing to gain, or files to spoil
        patience = inf
    # Without shares, runs that each keep to the limit could together fill the memory.
    places = referee.batch.scheduler.places
    share = max(machine.free_megabytes() / places, SMALLEST_SHARE) if width > 1 else inf

    def attempt(batch: Batch, case: Case) -> Trial:
        return replace(referee, batch=batch).trial(case, patience=patience, share_megabytes=share)

    loaded = referee.batch.in_order(lambda batch, planned: planned.load(batch), cases, LOADERS)
    with closing(loaded):
        yield from referee.batch.in_order(attempt, loaded, width)
