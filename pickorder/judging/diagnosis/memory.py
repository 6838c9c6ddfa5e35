"""For an MLE: how much memory the program takes when it has room."""

from dataclasses import dataclass, replace

from pickorder.judging.system import machine
from pickorder.judging.tasks.task import Origin
from pickorder.judging.trials.referee import Referee
from pickorder.judging.trials.verdicts import FINISHED, RECURSION, Trial, is_mostly_stack

LEAST_CAP = 2048  # MB, or twice the limit; but never over half of what is free


@dataclass(frozen=True)
class Need:
    megabytes: float | None  # None if it did not come to its end
    cap: float
    trial: Trial
    at_largest: Trial | None = None  # of the same shape


def measure(referee: Referee, origin: Origin, failure: Trial) -> Need | None:
    """None if there is no room to try."""
    limit, case = referee.limits.megabytes, failure.case
    cap = int(min(max(2 * limit, LEAST_CAP), machine.free_megabytes() / 2))
    if cap < 1.2 * limit:
        return None
    roomy = replace(referee, limits=replace(referee.limits, megabytes=cap))
    trial = roomy.trial(case, alone=True)
    if trial.verdict not in FINISHED:
        return Need(None, cap, trial)
    # The first case to fail is often only just over the limit.
    scale = referee.task.scale
    if scale and origin.shape and case.rows != scale.sizes[-1]:
        at_largest = roomy.trial(scale.resized(origin, case, scale.sizes[-1]), alone=True)
        return Need(trial.run.megabytes, cap, trial, at_largest)
    return Need(trial.run.megabytes, cap, trial)


def reason(need: Need, referee: Referee, failure: Trial) -> str:
    said, largest = on_the_case(need, referee, failure), need.at_largest
    if not largest or largest.run.megabytes < 1.1 * need.trial.run.megabytes:
        return said
    amount = f"{'' if largest.verdict in FINISHED else 'more than '}{largest.run.megabytes:.0f} MB"
    return f"{said}; at n = {largest.case.rows} it needs {amount}"


def on_the_case(need: Need, referee: Referee, failure: Trial) -> str:
    limit, trial = referee.limits.megabytes, need.trial
    peak, beside = trial.run.megabytes, f"and the limit is {limit:g} MB"
    if need.megabytes is not None:
        answer = {"AC": "right", "PE": "nearly right", "WA": "wrong"}[trial.verdict]
        stack = "most of it is stack, and " if trial.run.stack_megabytes > peak / 2 else ""
        if peak <= limit:  # a runtime's heap is smaller than the limit, and has to have slack
            return f"{failure.reason}; given more room it takes {peak:.0f} MB, {beside}"
        return (
            f"the program needs {peak:.0f} MB, {beside}; {stack}given that, its answer is {answer}"
        )
    if peak <= limit:
        return f"{failure.reason}, even with {need.cap:g} MB to spare"
    said = f"the program needs more than {min(peak, need.cap):.0f} MB, {beside}"
    if is_mostly_stack(trial.run, referee.limits):
        return f"{said}; most of it is stack: {RECURSION}"
    return said
