"""A testlib checker is called as `checker input output answer`, and exits with its verdict."""

import re

from pickorder.errors import InputError
from pickorder.judging.system.runs import Run
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.checkers.external import (
    CheckerProgram,
    Fault,
    accepted_with,
    on_one_line,
)
from pickorder.judging.tasks.cleaning import text_if_small
from pickorder.judging.tasks.jury_programs import JuryProgram
from pickorder.judging.tasks.scoring import CheckerScore, Worth
from pickorder.judging.tasks.task import CaseData, CheckResult, Mistake
from pickorder.wording import as_text

NOUN = "checker"
ACCEPT, REFUSALS, POINTS = 0, (1, 2, 4, 8), 7
FAULTS = {
    3: "found a fault in the test, in its answer or in itself",
    **dict.fromkeys([42, 43], "ended as only a validator in output_validators may, with 42 or 43,"),
}
# Testlib's quitp and _pc print these.
SCORE = re.compile(r"points (-?[0-9]{1,12}(?:\.[0-9]*)?(?:[eE][+-]?[0-9]{1,2})?)(?!\S)")
PARTLY_CORRECT = "partially correct ("
# Other judges' checkers print their verdict, and end with 0 whatever it is.
PRINTED_SCORE = re.compile(r"[01](?:\.\d*)?|no", re.IGNORECASE)
PRINTED_REFUSAL = re.compile(r"(?:wa|wrong|incorrect|false|rejected|failed)\b", re.IGNORECASE)
PRINTS = "printed a verdict or a score, where only its exit code can count,"
NONSENSE = b"?\n"  # an output that no checker should accept
DMOJ_MODULE = re.compile(r"^def check\(", re.MULTILINE)
NO_REASON = "the checker refuses this output, and gives no reason"


def check(
    checker: CheckerProgram, case: CaseData, output: bytes, batch: Batch, worth: Worth
) -> CheckResult:
    run = asked(checker, case, output, batch)
    message = on_one_line(run.stderr) or on_one_line(run.stdout)
    if score := score_in(run, message):
        return with_points(score, worth)
    if run.exit_code == ACCEPT:
        refuse_printed_verdict(checker, case, run, batch)
        return CheckResult()
    refuse_other_endings(checker, run, message)
    return CheckResult(mistake_in(checker, case, output, run, message, batch))


def with_points(score: CheckerScore, worth: Worth) -> CheckResult:
    """Return the result of quitp. With 0 it often means a wrong output, even on a sample."""
    result = accepted_with(score, worth)
    if result.mistake or score.value:
        return result
    reason = f"this earns 0 points{score.message and ': '}{score.message}"
    return CheckResult(Mistake(reason, is_partial=True), score=score)


def score_in(run: Run, message: str) -> CheckerScore | None:
    """Return the points that quitp has given. Some versions of testlib exit with 0 after it."""
    if message.startswith(PARTLY_CORRECT):
        raise Fault("gave points by _pc, which each judge reads in its own way,", message)
    found = SCORE.match(message)
    if not (found or run.exit_code == POINTS):
        return None
    if not found or run.exit_code not in (ACCEPT, POINTS) or found[1].startswith("-"):
        raise Fault("gave points, but not as `points 5` with exit code 7,", message)
    return CheckerScore(float(found[1]), message=message[found.end() :].strip())


def refuse_other_endings(checker: CheckerProgram, run: Run, message: str) -> None:
    """Raise Fault unless a run that has not accepted may be a rejection."""
    if run.exit_code not in REFUSALS:
        what = FAULTS.get(run.exit_code, f"ended with exit code {run.exit_code}")
        raise Fault(what, checker.last_message(run))
    if message.lower().startswith("usage"):
        raise Fault("does not take the input, the output and the answer as its arguments", message)


def mistake_in(
    checker: CheckerProgram, case: CaseData, output: bytes, run: Run, message: str, batch: Batch
) -> Mistake:
    """Return why that run has refused the output. Raise Fault if the checker is to blame."""
    if not has_crashed(checker, run):
        if output.strip() and output.strip() == case.expected.strip():
            raise Fault("refuses the answer file itself", message)
        return Mistake(message or NO_REASON)
    # A crash has the same exit code as a rejection. It counts as one only if the output caused it.
    if asked(checker, case, case.expected, batch).exit_code not in (ACCEPT, POINTS):
        raise Fault("crashed", checker.last_message(run))
    return Mistake(
        f"the checker accepts the answer, but stops at this: {checker.last_message(run)}"
    )


def refuse_printed_verdict(checker: CheckerProgram, case: CaseData, run: Run, batch: Batch) -> None:
    """Raise Fault if a checker that exited with 0 may have printed its real verdict instead."""
    printed, on_stderr = on_one_line(run.stdout), on_one_line(run.stderr)
    if PRINTED_SCORE.fullmatch(printed) or any(map(PRINTED_REFUSAL.match, [printed, on_stderr])):
        raise Fault(PRINTS, printed or on_stderr)
    if printed:  # Testlib's own checkers write only to standard error.
        other = asked(checker, case, NONSENSE, batch)
        if other.exit_code == ACCEPT and case.expected.strip() != NONSENSE.strip():
            raise Fault(PRINTS, printed)


def refuse_module(source: JuryProgram) -> None:
    """Refuse DMOJ's kind of checker, which only defines a function and so would accept anything."""
    text = text_if_small(source.path)
    if DMOJ_MODULE.search(text) and not re.search(r"argv|argparse", text):
        cause = "this only defines check(); a checker has to read three files from its arguments"
        raise InputError(cause, file=source.name)


def asked(checker: CheckerProgram, case: CaseData, output: bytes, batch: Batch) -> Run:
    with checker.paths_of(case.given, output, case.answer) as paths:
        return checker.run(paths, b"", batch)


def has_crashed(checker: CheckerProgram, run: Run) -> bool:
    trace = checker.program.submission.patterns.trace_in(as_text(run.stderr))
    return bool(trace and trace.is_sure)
