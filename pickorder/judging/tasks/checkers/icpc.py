"""An ICPC validator is called as `validator input answer feedback_dir/ [flags] < output`."""

import os
from pathlib import Path

from pickorder.judging.system import scratch
from pickorder.judging.system.runs import Run, open_bytes
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.checkers import external, tokens
from pickorder.judging.tasks.checkers.external import CheckerProgram, Fault
from pickorder.judging.tasks.scoring import CheckerScore, ScorePolicy, Worth
from pickorder.judging.tasks.task import CaseData, CheckResult, Mistake
from pickorder.wording import quoted

NOUN = "validator"
ACCEPT, REFUSE = 42, 43
SCORE, MULTIPLIER = "score.txt", "score_multiplier.txt"
NO_REASON = "the package's validator refuses this output, and gives no reason"


def check(
    checker: CheckerProgram, case: CaseData, output: bytes, batch: Batch, worth: Worth
) -> CheckResult:
    with (
        scratch.new_folder(checker.exchange) as feedback,
        checker.paths_of(case.given, case.answer) as paths,
    ):
        run = checker.run([*paths, f"{feedback}{os.sep}", *case.flags], output, batch)
        return result_of(checker, run, feedback, worth)


def result_of(checker: CheckerProgram, run: Run, feedback: Path, worth: Worth) -> CheckResult:
    for_team = message_in(feedback / "teammessage.txt")
    message = message_in(feedback / "judgemessage.txt") or for_team
    if run.exit_code not in (ACCEPT, REFUSE):
        what = f"ended with exit code {run.exit_code}, and not {ACCEPT} or {REFUSE},"
        raise Fault(what, checker.last_message(run) or message)
    # In a problem without points, a validator may write what it likes.
    score = None if worth.scores is ScorePolicy.NO_POINTS else score_in(feedback, message)
    if run.exit_code == ACCEPT:
        return external.accepted_with(score, worth)
    if score and score.value:
        raise Fault("gave a score to an output that it refuses", message)
    return CheckResult(
        Mistake(message or checker.last_message(run) or NO_REASON, for_team=for_team)
    )


def score_in(feedback: Path, message: str) -> CheckerScore | None:
    names = [name for name in (SCORE, MULTIPLIER) if os.path.lexists(feedback / name)]
    if not names:
        return None
    if len(names) > 1:
        raise Fault(f"wrote both {SCORE} and {MULTIPLIER}")
    text = message_in(feedback / names[0])
    if (value := tokens.number_in(text.encode())) is None or value < 0:
        raise Fault(f"wrote {quoted(text)} into {names[0]}, which is no number from 0,")
    return CheckerScore(value, names[0] == MULTIPLIER, message)


def message_in(file: Path) -> str:
    """Read a feedback file. No link is followed, since it could lead out of the sandbox."""
    if file.is_symlink() or file.parent.is_symlink() or not file.is_file():
        return ""
    with open_bytes(file) as stream:
        return external.on_one_line(stream.read(8 * external.LONGEST_MESSAGE))
