"""One run of a program on one case, and what it comes to."""

import re
import signal
from contextlib import nullcontext
from dataclasses import dataclass

from pickorder.judging import scratch
from pickorder.judging.limits import MEGABYTE, OUTPUT_LIMIT, Limits
from pickorder.judging.program import Program
from pickorder.judging.runner import Launch, Run, Wanted, always, run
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
RECURSION = "look for a recursion that never ends"
ERROR_LINE = re.compile(r"^[\w.]*(?:Error|Exception)\b.*", re.MULTILINE)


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

    def trial(self, case: Case) -> Trial:
        return self.rule(case, self.run(case))

    def run(self, case: Case, wanted: Wanted = always) -> Run:
        program = self.program
        with scratch.new_folder() if program.is_source else nullcontext() as folder:
            launch = Launch(program.command, program.variables, folder)
            result = run(launch, case.input, self.limits, wanted)
        result.stderr = program.with_own_name(result.stderr)
        return result

    def rule(self, case: Case, result: Run) -> Trial:
        if fault := self.fault(result):
            return Trial(case, result, *fault)
        if not has_items_of(case.expected, result.stdout):
            _, mistake = check(case.story, result.stdout)
            if mistake:
                return Trial(case, result, "WA", mistake.reason, mistake)
        return Trial(case, result, "AC")

    def fault(self, result: Run) -> tuple[str, str] | None:
        """The limits come first, because a program that is stopped also ends badly."""
        limits = self.limits
        if result.flooded:
            return "OLE", f"the program wrote more than {OUTPUT_LIMIT // MEGABYTE} MB"
        is_mostly_stack = result.stack_megabytes > limits.megabytes / 2
        # An overflow comes within a hair of the memory limit, on either side of it.
        if is_mostly_stack and result.exit_code == -signal.SIGSEGV:
            return "RE", f"{ending(result)} with a very deep stack: {RECURSION}"
        if result.megabytes > limits.megabytes:
            used = f"{result.megabytes:.0f} MB"
            reason = f"the program reached {used}, and the limit is {limits.megabytes:g} MB"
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
    if result.exit_code > 0:
        errors = ERROR_LINE.findall(as_text(result.stderr))
        error = f": {shortened(errors[-1].rstrip(), 120)}" if errors else ""
        return f"the program ended with exit code {result.exit_code}{error}"
    number = -result.exit_code
    name = next((known.name for known in signal.Signals if known == number), str(number))
    return f"the program was ended by signal {name} ({signal.strsignal(number)})"
