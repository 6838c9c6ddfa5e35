"""An ICPC validator is called as `validator input answer feedback_dir/ [flags] < output`."""

import os
from pathlib import Path

from pickorder.judging.system import scratch
from pickorder.judging.system.runs import open_bytes
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.checkers import external
from pickorder.judging.tasks.checkers.external import CheckerProgram, Fault
from pickorder.judging.tasks.task import CaseData, Mistake

NOUN = "validator"
ACCEPT, REFUSE = 42, 43
NO_REASON = "the package's validator refuses this output, and gives no reason"


def mistake_in(
    checker: CheckerProgram, case: CaseData, output: bytes, batch: Batch
) -> Mistake | None:
    with (
        scratch.new_folder(checker.exchange) as feedback,
        checker.paths_of(case.given, case.answer) as paths,
    ):
        run = checker.run([*paths, f"{feedback}{os.sep}", *case.flags], output, batch)
        for_team = message_in(feedback / "teammessage.txt")
        message = message_in(feedback / "judgemessage.txt") or for_team
    if run.exit_code == ACCEPT:
        return None
    if run.exit_code == REFUSE:
        return Mistake(message or checker.last_message(run) or NO_REASON, for_team=for_team)
    what = f"ended with exit code {run.exit_code}, and not {ACCEPT} or {REFUSE},"
    raise Fault(what, checker.last_message(run) or message)


def message_in(file: Path) -> str:
    """Read a feedback file. No link is followed, since it could lead out of the sandbox."""
    if file.is_symlink() or file.parent.is_symlink() or not file.is_file():
        return ""
    with open_bytes(file) as stream:
        return external.on_one_line(stream.read(8 * external.LONGEST_MESSAGE))
