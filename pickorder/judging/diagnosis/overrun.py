"""For a TLE that may be a near miss: how long the case takes, and whether a faster runtime does."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pickorder.errors import Refusal
from pickorder.judging.building import languages
from pickorder.judging.building.builds import CompileError
from pickorder.judging.building.program import prepare
from pickorder.judging.diagnosis.slowness import Slowness
from pickorder.judging.diagnosis.sources import Remark
from pickorder.judging.system import cache, scratch, shell
from pickorder.judging.tasks.task import Mistake
from pickorder.judging.trials.referee import Referee
from pickorder.judging.trials.verdicts import FINISHED, Trial

LEAST, MOST = 1.5, 3  # times the limit, for the longer run
USUAL, LONGEST = 9, 15  # seconds for it; the second only if the limit leaves no choice


class Overrun(NamedTuple):
    seconds: float
    has_ended: bool  # or else it was stopped again, after that time
    mistake: Mistake | None = None


def measure(referee: Referee, failure: Trial, slow: Slowness | None) -> Overrun | None:
    """One more run, with more time. None if that would tell nothing, or take too long."""
    limit, foreseen = referee.limits.seconds, slow.foreseen if slow else None
    seconds = max(LEAST * limit, min(MOST * limit, USUAL))
    if seconds > LONGEST or (foreseen or 0) > seconds:
        return None
    with suppress(Refusal):  # a validator's fault must not get into a report on the program
        trial = referee.within(seconds).trial(failure.case)
        if trial.verdict in FINISHED:
            mistake = trial.mistake if trial.verdict == "WA" else None
            return Overrun(trial.run.seconds, has_ended=True, mistake=mistake)
        if trial.verdict == "TLE" and not trial.run.idled:
            return Overrun(seconds, has_ended=False)
    return None


def on_faster_runtime(referee: Referee, failure: Trial) -> Remark | None:
    """One more run, if the language has another runtime and that is installed."""
    submission = referee.program.submission
    usual = submission.language
    if not (usual and referee.program.built and (faster := languages.installed(usual.faster))):
        return None
    with scratch.new_folder() as folder, cache.opened() as kept:
        try:
            program = prepare(replace(submission, language=faster), folder, kept, referee.batch)
            other = replace(referee, program=program).within(min(referee.limits.seconds, USUAL))
            trial = other.trial(failure.case)
        except (CompileError, Refusal):  # it may lag behind the language
            return None
    if trial.verdict != "AC":
        return None
    said = f"{faster.name} passes this case, in {trial.run.seconds:.2f} s"
    words = shell.join(["--", faster.tools[0], referee.program.built.code.file])
    to_type = f"; here, end the command with {words} in place of the file"
    advice = f"choose {faster.name} if your judge offers it{to_type}"
    return Remark("faster_runtime", f"{said}: {advice}", to_type=to_type)
