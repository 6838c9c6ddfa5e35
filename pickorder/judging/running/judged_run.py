"""These functions give one finished run its verdict, from the test case and the run alone."""

import signal
from collections.abc import Callable
from dataclasses import dataclass

from pickorder.judging.building.languages.patterns import LanguagePatterns, Trace
from pickorder.judging.system.limits import MOST_TASKS, Limits
from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.runs import STACK_OVERFLOW, Run, StopReason
from pickorder.judging.tasks.scoring import CheckerScore
from pickorder.judging.tasks.task import AcceptingChecker, CaseData, CheckResult, Mistake
from pickorder.judging.verdict import Verdict
from pickorder.wording import as_text, shortened

LONGEST_ERROR = 200
STDERR_TAIL = 8192  # characters of standard error
RECURSION = "look for a recursion that never ends"
DEADLOCK = "the program and the interactor each wait for the other"
# This is the text of EFBIG, seen in a runtime that ignores the signal for the file size limit.
TOO_LARGE = b"file too large"
WINDOWS_CRASHES = {  # NTSTATUS values, which Windows gives as the exit code
    0x80000003: "STATUS_BREAKPOINT: a check in a library failed",
    0xC0000005: "STATUS_ACCESS_VIOLATION: a bad index or pointer",
    0xC0000017: "STATUS_NO_MEMORY: an allocation failed",
    0xC000001D: "STATUS_ILLEGAL_INSTRUCTION: often a function that ends without its return",
    0xC0000094: "STATUS_INTEGER_DIVIDE_BY_ZERO: a division or a remainder by 0",
    0xC0000095: "STATUS_INTEGER_OVERFLOW: a quotient that does not fit",
    STACK_OVERFLOW: "STATUS_STACK_OVERFLOW: a deep recursion, or a large array inside a function",
    0xC0000135: "STATUS_DLL_NOT_FOUND: a library that it needs is not on the PATH",
    0xC0000139: "STATUS_ENTRYPOINT_NOT_FOUND: a library on the PATH is not its compiler's",
    0xC0000374: "STATUS_HEAP_CORRUPTION: a write outside a vector or an allocated block",
    0xC0000409: "STATUS_STACK_BUFFER_OVERRUN: a write past a local array, or a call of abort",
}
NTSTATUS_ERRORS = range(0xC0000000, 0xF0000000)  # The code that `return -1` gives lies above them.

Check = Callable[[CaseData, bytes], CheckResult]  # the task's check of an output


@dataclass(frozen=True)
class JudgedRun:
    case: CaseData
    run: Run
    verdict: Verdict
    reason: str = ""
    mistake: Mistake | None = None
    note: str = ""  # the task's note on the output
    error: str = ""  # the error in the stack trace, if the reason quotes it
    environment_cause: str = ""  # why it may not crash on another machine
    score: CheckerScore | None = None

    @property
    def accepted_by(self) -> AcceptingChecker | None:
        return self.mistake.accepted_by if self.mistake else None


def judge_run(
    check: Check, case: CaseData, run: Run, limits: Limits, patterns: LanguagePatterns
) -> JudgedRun:
    """Give a run its verdict. Limits are checked first, as a stopped program also ends badly."""
    if broken := broken_limit(run, limits, patterns):
        return JudgedRun(case, run, *broken)
    if run.exit_code and patterns.ran_out_of_memory(run.stderr):
        return JudgedRun(
            case, run, Verdict.MLE, "the program asked for more memory than it could get"
        )
    if run.exit_code:
        trace = patterns.trace_in(text := as_text(run.stderr))
        error, environment_cause = (
            (trace.error, patterns.environment_cause_in(text[-STDERR_TAIL:])) if trace else ("", "")
        )
        return JudgedRun(
            case,
            run,
            Verdict.RE,
            ending(run, trace),
            error=error,
            environment_cause=environment_cause,
        )
    return as_checked(case, run, check(case, run.output))


def as_checked(case: CaseData, run: Run, checked: CheckResult) -> JudgedRun:
    if not (mistake := checked.mistake):
        return JudgedRun(case, run, Verdict.AC, note=checked.note, score=checked.score)
    verdict = Verdict.PAC if mistake.is_partial else Verdict.WA
    verdict = Verdict.PE if mistake.accepted_by else verdict
    return JudgedRun(case, run, verdict, mistake.reason, mistake, checked.note, score=checked.score)


def judge_interaction(
    checked: CheckResult, case: CaseData, run: Run, limits: Limits, patterns: LanguagePatterns
) -> JudgedRun:
    """Give an interaction its verdict. If the interactor rejects first, the rest does not count."""
    if run.interaction and run.interaction.is_rejected:
        return as_checked(case, run, checked)
    return judge_run(lambda *_: checked, case, run, limits, patterns)


def broken_limit(
    run: Run, limits: Limits, patterns: LanguagePatterns
) -> tuple[Verdict, str] | None:
    if run.stop is StopReason.TOO_MANY_PROCESSES:
        return Verdict.RE, f"the program had more than {MOST_TASKS} processes and threads at once"
    if run.stop is StopReason.OUTPUT_LIMIT:
        return Verdict.OLE, f"the program wrote more than {limits.output_megabytes:g} MB"
    if run.stop is StopReason.FILE_LIMIT or (run.exit_code and TOO_LARGE in run.stderr.lower()):
        return (
            Verdict.OLE,
            f"the program wrote more than {limits.file_bytes // MEGABYTE} MB to files",
        )
    if has_overflowed(run, limits, patterns):
        when = "with a very deep stack" if is_mostly_stack(run, limits) else "at the memory limit"
        return Verdict.RE, f"{ending(run)} {when}: {RECURSION}"
    if run.megabytes > limits.most_megabytes:
        if limits.has_unlimited_stack and run.exit_code and is_mostly_stack(run, limits):
            return (
                Verdict.RE,
                f"the stack filled all {limits.megabytes:g} MB of memory: {RECURSION}",
            )
        reason = f"the program needs more than the limit, which is {limits.megabytes:g} MB"
        if is_mostly_stack(run, limits):
            reason += f"; most of it is stack: {RECURSION}"
        return Verdict.MLE, reason
    if run.seconds > limits.seconds:
        return Verdict.TLE, f"the program needed more than {limits.seconds:g} s of CPU time"
    if run.stop is StopReason.DEADLOCK:
        return Verdict.TLE, DEADLOCK
    if run.stop is StopReason.IDLE_LIMIT:
        return Verdict.TLE, (
            f"the program was asleep or waiting for {limits.idle_seconds:g} s, "
            f"and used only {run.seconds:.2f} s of CPU time"
        )
    return None


def has_overflowed(run: Run, limits: Limits, patterns: LanguagePatterns) -> bool:
    """Return whether the run ended in a stack overflow.

    A small stack is full before any sample sees it, so over the memory limit only the peak decides.
    """
    if not run.exit_code or run.megabytes > limits.ceiling_megabytes:
        return False
    is_bad_access = run.exit_code in (-signal.SIGSEGV, STACK_OVERFLOW)
    if not (is_bad_access or patterns.overflowed(run.stderr)):
        return False
    return run.megabytes > limits.most_megabytes or is_mostly_stack(run, limits)


def is_mostly_stack(run: Run, limits: Limits) -> bool:
    return run.stack_megabytes > min(limits.stack_bytes / MEGABYTE, limits.ceiling_megabytes) / 2


def ending(run: Run, trace: Trace | None = None) -> str:
    code = run.exit_code
    if trace and trace.is_a_check:
        return shortened(trace.error, LONGEST_ERROR)
    error = f": {shortened(trace.error, LONGEST_ERROR)}" if trace else ""
    if code in WINDOWS_CRASHES:
        return f"the program crashed with code 0x{code:08X}, {WINDOWS_CRASHES[code]}{error}"
    if code in NTSTATUS_ERRORS:
        return f"the program crashed with code 0x{code:08X}{error}"
    if code > 0:
        as_written = code - 2**32 if code >= 2**31 else code
        return f"the program ended with exit code {as_written}{error}"
    name = next((known.name for known in signal.Signals if known == -code), str(-code))
    return f"the program was ended by signal {name} ({signal.strsignal(-code)}){error}"
