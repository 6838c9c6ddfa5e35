"""After an MLE, runs with a higher limit measure how much memory the program needs."""

from dataclasses import dataclass, replace

from pickorder.judging.results.findings import MemoryUse
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import RECURSION, JudgedRun, is_mostly_stack
from pickorder.judging.system import machine
from pickorder.judging.tasks.task import Origin
from pickorder.judging.verdict import Verdict

# The higher limit is this many MB or twice the usual one, but never over half of the free memory.
LEAST_CAP = 2048
ANSWERS = {
    Verdict.AC: "right",
    Verdict.PE: "nearly right",
    Verdict.PAC: "partly right",
    Verdict.WA: "wrong",
}


@dataclass(frozen=True)
class RunsWithMoreMemory:
    """These are the runs that were made with more memory than the limit allows."""

    megabytes: float | None  # None if the program did not finish
    cap: float
    judged: JudgedRun
    at_largest: JudgedRun | None = None  # a run on the largest case of the same shape

    def use(self) -> MemoryUse:
        at_largest = self.at_largest.run.megabytes if self.at_largest else None
        has_finished = self.megabytes is not None
        return MemoryUse(self.judged.run.megabytes, has_finished, self.cap, at_largest)


def measure(runner: CaseRunner, origin: Origin, failure: JudgedRun) -> RunsWithMoreMemory | None:
    """Run the failing case with more memory. Return None if too little is free to try."""
    limit, case = runner.limits.megabytes, failure.case
    cap = int(min(max(2 * limit, LEAST_CAP), machine.free_megabytes() / 2))
    if cap < 1.2 * limit:
        return None
    higher = replace(runner, limits=replace(runner.limits, megabytes=cap))
    judged = higher.judge(case, alone=True)
    if not judged.verdict.has_finished:
        return RunsWithMoreMemory(None, cap, judged)
    # The first case to fail is often only just over the limit.
    if origin.shape and (scale := runner.task.scale) and case.rows != scale.sizes[-1]:
        at_largest = higher.judge(scale.resized(origin, case, scale.sizes[-1]), alone=True)
        return RunsWithMoreMemory(judged.run.megabytes, cap, judged, at_largest)
    return RunsWithMoreMemory(judged.run.megabytes, cap, judged)


def reason(rerun: RunsWithMoreMemory, runner: CaseRunner, failure: JudgedRun) -> str:
    said, largest = on_the_case(rerun, runner, failure), rerun.at_largest
    if not largest or largest.run.megabytes < 1.1 * rerun.judged.run.megabytes:
        return said
    amount = f"{'' if largest.verdict.has_finished else 'more than '}{largest.run.megabytes:.0f} MB"
    return f"{said}; at n = {largest.case.rows} it needs {amount}"


def on_the_case(rerun: RunsWithMoreMemory, runner: CaseRunner, failure: JudgedRun) -> str:
    limit, judged = runner.limits.megabytes, rerun.judged
    peak, beside = judged.run.megabytes, f"and the limit is {limit:g} MB"
    if rerun.megabytes is not None:
        answer = ANSWERS[judged.verdict]
        stack = "most of it is stack, and " if judged.run.stack_megabytes > peak / 2 else ""
        if peak <= limit:  # A runtime's heap is smaller than the limit, and needs some slack.
            return f"{failure.reason}; given more room it takes {peak:.0f} MB, {beside}"
        return (
            f"the program needs {peak:.0f} MB, {beside}; {stack}given that, its answer is {answer}"
        )
    if peak <= limit:
        return f"{failure.reason}, even with {rerun.cap:g} MB to spare"
    said = f"the program needs more than {min(peak, rerun.cap):.0f} MB, {beside}"
    if is_mostly_stack(judged.run, runner.limits):
        return f"{said}; most of it is stack: {RECURSION}"
    return said
