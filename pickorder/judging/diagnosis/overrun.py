"""After a narrow TLE, more runs show how long the case takes and if a faster runtime passes it."""

from contextlib import suppress
from dataclasses import replace

from pickorder.errors import Refusal
from pickorder.judging.building import languages
from pickorder.judging.building.builds import CompileError
from pickorder.judging.building.program import prepare
from pickorder.judging.results.findings import Overrun, Remark, Slowness
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.running.parallel import MARGIN
from pickorder.judging.system import cache, scratch, shell
from pickorder.judging.system.runs import StopReason
from pickorder.judging.verdict import Verdict

LEAST, MOST = 1.5, 3  # the longer run's time, in multiples of the limit
# These cap the longer run, in seconds. LONGEST applies only if the time limit leaves no choice.
USUAL, LONGEST = 9, 15


def measure(runner: CaseRunner, failure: JudgedRun, slow: Slowness | None) -> Overrun | None:
    """Run the case again with more time.

    Return None if that would tell nothing or take too long.
    """
    limit, foreseen = runner.limits.seconds, slow.foreseen if slow else None
    if (
        failure.run.stop is StopReason.TIME_LIMIT
        and runner.task.scoring
        and failure.run.seconds > MARGIN * limit
    ):
        return Overrun(MARGIN * limit, has_ended=False)  # The failing run was a longer one already.
    seconds = max(LEAST * limit, min(MOST * limit, USUAL))
    if seconds > LONGEST or (foreseen or 0) > seconds:
        return None
    with suppress(Refusal):  # A validator's fault must not get into a report on the program.
        judged = runner.within(seconds).judge(failure.case)
        if judged.verdict.has_finished:
            mistake = judged.mistake if judged.verdict is Verdict.WA else None
            return Overrun(judged.run.seconds, has_ended=True, mistake=mistake)
        if judged.verdict is Verdict.TLE and judged.run.stop not in (
            StopReason.IDLE_LIMIT,
            StopReason.DEADLOCK,
        ):
            return Overrun(seconds, has_ended=False)
    return None


def on_faster_runtime(runner: CaseRunner, failure: JudgedRun) -> Remark | None:
    """Return a hint if the language has a faster runtime, installed here, that passes the case."""
    submission = runner.program.submission
    usual = submission.language
    if not (usual and runner.program.built and (faster := languages.installed(usual.faster))):
        return None
    with scratch.new_folder() as folder, cache.open_cache() as kept:
        try:
            program = prepare(replace(submission, language=faster), folder, kept, runner.batch)
            other = replace(runner, program=program).within(min(runner.limits.seconds, USUAL))
            judged = other.judge(failure.case)
        except (CompileError, Refusal):  # The faster runtime may lag behind the language.
            return None
    if judged.verdict is not Verdict.AC:
        return None
    said = f"{faster.name} passes this case, in {judged.run.seconds:.2f} s"
    words = shell.join(["--", faster.tools[0], runner.program.built.code.file])
    to_type = f"; here, end the command with {words} in place of the file"
    advice = f"choose {faster.name} if your judge offers it{to_type}"
    return Remark("faster_runtime", f"{said}: {advice}", to_type=to_type)
