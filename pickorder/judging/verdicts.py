"""One run of a program on one case, and what it comes to."""

import re
import signal
import time
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pickorder.judging import scratch, traces
from pickorder.judging.limits import MEGABYTE, OUTPUT_LIMIT, Limits
from pickorder.judging.program import Program
from pickorder.judging.runner import FLOOD_KEPT, Launch, Run, Wanted, always, run
from pickorder.judging.stage import Stage
from pickorder.problems.cases import Case
from pickorder.problems.checking import Mistake, check
from pickorder.wording import as_text, shortened

NAMES = {
    "AC": "accepted",
    "WA": "wrong answer",
    "RE": "runtime error",
    "TLE": "time limit exceeded",
    "MLE": "memory limit exceeded",
    "OLE": "output limit exceeded",
    "CE": "compile error",
}
# How Python, C++, Java, Go, Node.js and Rust die of a request too large ever to become resident.
OUT_OF_MEMORY = re.compile(
    rb"MemoryError(?::|\s*$)|std::bad_alloc|out of memory\s*$|allocation of \d+ bytes failed",
    re.MULTILINE,
)
LONGEST_ERROR = 200
RECURSION = "look for a recursion that never ends"
WINDOWS_CRASHES = {  # NTSTATUS values, which Windows gives as the exit code
    0x80000003: "STATUS_BREAKPOINT: a check in a library failed",
    0xC0000005: "STATUS_ACCESS_VIOLATION: a bad index or pointer",
    0xC0000017: "STATUS_NO_MEMORY: an allocation failed",
    0xC000001D: "STATUS_ILLEGAL_INSTRUCTION: often a function that ends without its return",
    0xC0000094: "STATUS_INTEGER_DIVIDE_BY_ZERO: a division or a remainder by 0",
    0xC0000095: "STATUS_INTEGER_OVERFLOW: a quotient that does not fit",
    0xC00000FD: "STATUS_STACK_OVERFLOW: a deep recursion, or a large array inside a function",
    0xC0000135: "STATUS_DLL_NOT_FOUND: a library that it needs is not on the PATH",
    0xC0000139: "STATUS_ENTRYPOINT_NOT_FOUND: a library on the PATH is not its compiler's",
    0xC0000374: "STATUS_HEAP_CORRUPTION: a write outside a vector or an allocated block",
    0xC0000409: "STATUS_STACK_BUFFER_OVERRUN: a write past a local array, or a call of abort",
}


@dataclass(frozen=True)
class Trial:
    case: Case
    run: Run
    verdict: str
    reason: str = ""
    mistake: Mistake | None = None


@dataclass(frozen=True)
class Referee:
    program: Program
    limits: Limits
    stage: Stage | None = None  # if other programs are being judged too
    confirms: bool = True  # a TLE, by a run alone
    is_piped: bool = False
    last_signal: int = 0

    def trial(self, case: Case, alone: bool = False) -> Trial:
        return self.rule(case, self.run(case, always, alone))

    def within(self, seconds: float) -> "Referee":
        return replace(self, limits=replace(self.limits, seconds=seconds))

    def run(self, case: Case, wanted: Wanted = always, alone: bool = False) -> Run:
        program, asked = self.program, time.monotonic()
        has_folder = program.is_source or program.sandbox
        with scratch.new_folder() if has_folder else nullcontext() as folder:
            launch = Launch(
                program.command(self.limits),
                program.variables,
                folder,
                is_piped=self.is_piped,
                last_signal=self.last_signal,
                sandbox=program.sandbox,
            )
            with self.stage.place(alone) if self.stage else nullcontext():
                waited = time.monotonic() - asked
                if not wanted(0):
                    return Run(cancelled=True, waited=waited)
                result = run(launch, case.input, self.limits, wanted)
            result.waited = waited
            if folder and not result.stdout:
                with suppress(OSError):
                    files = filter(Path.is_file, folder.iterdir())
                    result.files = sorted(f.name for f in files if f.stat().st_size)
        return result

    def rule(self, case: Case, result: Run) -> Trial:
        fault, mistake = self.fault(result), None
        if not fault and not has_items_of(case.expected, result.stdout):
            _, mistake = check(case.story, result.stdout)
        if not (fault := ("WA", mistake.reason) if mistake else fault):
            return Trial(case, result, "AC")
        if built := self.program.built:
            result.stderr = built.with_own_name(result.stderr)
        return Trial(case, result, *fault, mistake)

    def is_mostly_stack(self, result: Run) -> bool:
        return result.stack_megabytes > (self.limits.stack_megabytes or self.limits.megabytes) / 2

    def fault(self, result: Run) -> tuple[str, str] | None:
        """The limits come first, because a program that is stopped also ends badly."""
        limits = self.limits
        if result.flooded and len(result.stdout) < FLOOD_KEPT:
            return "OLE", "the program filled its folder with files"
        if result.flooded:
            return "OLE", f"the program wrote more than {OUTPUT_LIMIT // MEGABYTE} MB"
        is_mostly_stack = self.is_mostly_stack(result)
        # An overflow comes within a hair of the memory limit, on either side of it.
        if is_mostly_stack and result.exit_code == -signal.SIGSEGV:
            return "RE", f"{ending(result)} with a very deep stack: {RECURSION}"
        if result.megabytes > limits.megabytes:
            reason = f"the program needs more than the limit, which is {limits.megabytes:g} MB"
            return (
                "MLE",
                f"{reason}; most of it is stack: {RECURSION}" if is_mostly_stack else reason,
            )
        if result.seconds > limits.seconds:
            return "TLE", f"the program needed more than {limits.seconds:g} s of CPU time"
        if result.idled:
            return "TLE", (
                f"the program was asleep or waiting for {limits.idle_seconds:g} s, "
                f"and used only {result.seconds:.2f} s of CPU time"
            )
        if result.exit_code and OUT_OF_MEMORY.search(result.stderr):
            return "MLE", "the program asked for more memory than it could get"
        if result.exit_code:
            return "RE", ending(result)
        return None


def has_items_of(expected: bytes, output: bytes) -> bool:
    """Spares a right output the making of a story."""
    if output.rstrip() == expected.rstrip():
        return True
    items = expected.split()
    return output.split(maxsplit=len(items)) == items


def ending(result: Run) -> str:
    code, trace = result.exit_code, traces.find(as_text(result.stderr))
    if trace and trace.is_a_check:
        return shortened(trace.error, LONGEST_ERROR)
    if code in WINDOWS_CRASHES:
        return f"the program crashed with code 0x{code:08X}, {WINDOWS_CRASHES[code]}"
    error = f": {shortened(trace.error, LONGEST_ERROR)}" if trace else ""
    if code > 0:
        return f"the program ended with exit code {code}{error}"
    name = next((known.name for known in signal.Signals if known == -code), str(-code))
    return f"the program was ended by signal {name} ({signal.strsignal(-code)}){error}"
