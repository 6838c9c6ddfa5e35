"""The ICPC's protocol: `validator input answer feedback_dir/ [flags] < output`."""

import os
from pathlib import Path

from pickorder.judging.system import scratch
from pickorder.judging.system.runs import opened
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.checkers import program
from pickorder.judging.tasks.checkers.program import CheckerProgram, Fault, argument
from pickorder.judging.tasks.task import Case, Mistake

NOUN = "validator"
ACCEPT, REFUSE = 42, 43
NO_REASON = "the package's validator refuses this output, and gives no reason"


def mistake_in(checker: CheckerProgram, case: Case, output: bytes, batch: Batch) -> Mistake | None:
    with scratch.new_folder(checker.exchange) as feedback:
        words = [argument(case.given), argument(case.answer), f"{feedback}{os.sep}", *case.flags]
        run = checker.run(words, output, batch)
        for_team = message_in(feedback / "teammessage.txt")
        message = message_in(feedback / "judgemessage.txt") or for_team
    if run.exit_code == ACCEPT:
        return None
    if run.exit_code == REFUSE:
        return Mistake(message or checker.last_words(run) or NO_REASON, for_team=for_team)
    what = f"ended with exit code {run.exit_code}, and not {ACCEPT} or {REFUSE},"
    raise Fault(what, checker.last_words(run) or message)


def message_in(file: Path) -> str:
    if file.is_symlink() or not file.is_file():  # a link could lead out of the sandbox
        return ""
    with opened(file) as stream:
        return program.on_one_line(stream.read(8 * program.LONGEST_MESSAGE))
