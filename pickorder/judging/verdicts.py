"""One run of a program on one case, and what it comes to."""

import re
import signal
from collections.abc import Sequence
from dataclasses import dataclass

from pickorder.judging.runner import MEGABYTE, OUTPUT_LIMIT, Limits, Run, run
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
    command: Sequence[str]
    limits: Limits

    def trial(self, case: Case) -> Trial:
        result = run(self.command, case.input, self.limits)
        if fault := self.fault(result):
            return Trial(case, result, *fault)
        if result.stdout != case.expected:
            _, mistake = check(case.story, result.stdout)
            if mistake:
                return Trial(case, result, "WA", mistake.reason, mistake)
        return Trial(case, result, "AC")

    def fault(self, result: Run) -> tuple[str, str] | None:
        """The limits come first, because a program that is stopped also ends badly."""
        limits = self.limits
        if result.flooded:
            return "OLE", f"the program wrote more than {OUTPUT_LIMIT // MEGABYTE} MB"
        if result.megabytes > limits.megabytes:
            used = f"{result.megabytes:.0f} MB"
            return "MLE", f"the program reached {used}, and the limit is {limits.megabytes:g} MB"
        if result.seconds > limits.seconds:
            return "TLE", f"the program needed more than {limits.seconds:g} s of CPU time"
        if result.timed_out:
            return "TLE", (
                f"the program was still running after {limits.wall_seconds:g} s, with only "
                f"{result.seconds:.2f} s of CPU time: it may be asleep or waiting"
            )
        if result.exit_code and OUT_OF_MEMORY.search(result.stderr):
            return "MLE", "the program asked for more memory than it could get"
        if result.exit_code:
            return "RE", ending(result)
        return None


def ending(result: Run) -> str:
    if result.exit_code > 0:
        errors = ERROR_LINE.findall(as_text(result.stderr))
        error = f": {shortened(errors[-1].rstrip(), 120)}" if errors else ""
        return f"the program ended with exit code {result.exit_code}{error}"
    number = -result.exit_code
    name = next((known.name for known in signal.Signals if known == number), str(number))
    return f"the program was ended by signal {name} ({signal.strsignal(number)})"
