"""The reference gives each input its answer, and is spared those that are too much for it."""

import re
from contextlib import suppress
from dataclasses import replace
from math import inf

from pickorder.judging.building import sanitizers
from pickorder.judging.diagnosis import crashes
from pickorder.judging.diagnosis.source_lines import Sources
from pickorder.judging.results.findings import Remark
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import RECURSION, JudgedRun
from pickorder.judging.stress.capacity import Capacity, only
from pickorder.judging.stress.generator import Generated, is_python
from pickorder.judging.stress.jury import SANITIZING, JuryFault, at_line, block, crash_details
from pickorder.judging.stress.sizes import ITEM
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import NamedFiles, Run, StopReason
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.cleaning import cleaned
from pickorder.judging.tasks.task import CaseData
from pickorder.judging.verdict import Verdict
from pickorder.wording import as_text, shortened

# These hold for a sample, and until the reference has given its first answer.
LIMITS = Limits(seconds=5, megabytes=2048, stack_megabytes=inf, output_megabytes=256)
SLOWER = 5  # It may always take this many times as long as its quickest run.
DEEP = 500  # bytes of an input that may well need a deep recursion
# A reference that is slow at these sizes tries all subsets. It gets no larger input, since from
# n = 31 on its bit mask would overflow, and it would give a wrong answer at once.
MASK_SIZES, MASK_SECONDS = range(20, 41), 0.1
# This matches a shifted 1 in a bound or an assignment, but not in `cout << 1 << x`.
MASK = r"(?:(?<!<)<|=|\.\.|until)[\s(]*1\s*(?:<<|shl)\s*[A-Za-z_(]"
MASK_BITS, LONG_SHIFTS = 31, ("Python", "Go")


class Reference:
    def __init__(self, name: str, runner: CaseRunner, seconds: float) -> None:
        self.name, self.runner, self.least_seconds = name, runner, seconds
        self.quickest: float | None = None
        self.capacity = Capacity()
        self.crash = ""  # how it has failed on an input that was larger than it is made for

    def with_files(self, files: NamedFiles | None) -> None:
        """Give the reference the task's named files, unless its source shows no sign of them."""
        program = self.runner.program
        stem = files and re.escape((files.input or files.output).rpartition(".")[0])
        if stem and (
            not program.built or re.search(rf"""["']{stem}[."']""", program.built.code.text)
        ):
            self.runner = replace(self.runner, program=program.with_files(files))

    @property
    def seconds(self) -> float:
        if self.quickest is None:
            return max(self.least_seconds, LIMITS.seconds)
        return max(self.least_seconds, SLOWER * self.quickest)

    def run(self, case: CaseData, seconds: float, batch: Batch) -> JudgedRun:
        """Run the reference. A run that only sleeps for too long gets TLE as well."""
        runner = replace(self.runner, batch=batch).within(seconds)
        judged = runner.judge(case, preempt_seconds=seconds)
        if judged.run.stop is StopReason.PREEMPTED:
            return replace(judged, verdict=Verdict.TLE)
        if judged.verdict.has_finished:
            self.quickest = min(self.quickest or inf, judged.run.seconds)
        return judged

    def check_on(self, sample: CaseData, name: str, batch: Batch) -> bool:
        """Raise JuryFault if the reference fails a test. Return False if it is too slow to tell."""
        judged = self.run(sample, self.seconds, batch)
        if judged.verdict.is_passing or judged.verdict.is_over_limit:
            return judged.verdict.is_passing
        cause = f"the reference {self.name} fails on {name}"
        if judged.verdict is not Verdict.WA:
            raise JuryFault(cause, crash_details(self.runner, judged, batch))
        shown = {"Input": sample.input, "Expected": sample.expected, "Got": judged.run.output}
        details = [line for title, part in shown.items() for line in block(title, as_text(part))]
        raise JuryFault(cause, [*details, *block("Reason", judged.reason)])

    def answer(self, made: Generated, batch: Batch, may_be_too_large: bool) -> bytes | None:
        """Return the answer, or None if the input is too much for the reference.

        Raise JuryFault if it crashes, unless the input may be larger than it was written for.
        """
        if self.capacity.is_too_much(made):
            return None
        judged = self.run(CaseData(made.text, None), self.seconds, batch)
        if judged.verdict is Verdict.AC and not self.may_try_all_subsets(made, judged):
            self.capacity.note_success(made)
        else:
            self.capacity.note_failure(made)
        if judged.verdict is Verdict.AC:
            return cleaned(judged.run.output)
        if judged.verdict.is_over_limit:
            return None
        is_too_deep = RECURSION in judged.reason or "RecursionError" in judged.reason
        if not (may_be_too_large or (is_too_deep and len(made.text) > DEEP)):
            cause = f"the reference {self.name} fails on a generated input"
            raise JuryFault(cause, crash_details(self.runner, judged, batch))
        self.crash = self.crash or shortened(judged.reason.replace("the program", "it"), 200)
        return None

    def may_try_all_subsets(self, made: Generated, judged: JudgedRun) -> bool:
        size = max(only(made.peaks, made.order["sizes"]).values(), default=0)
        is_slow = judged.run.seconds > MASK_SECONDS + 2 * (self.quickest or 0)
        has_short_integers = not is_python(self.runner.program.submission.language)
        return is_slow and size in MASK_SIZES and has_short_integers

    def build_with_sanitizers(self) -> None:
        """Put the build that `check_answer_to` needs into the cache."""
        with SANITIZING, suppress(sanitizers.Missing):
            sanitizers.sanitized(self.runner.program, for_small_cases=True)

    def check_answer_to(self, text: bytes, batch: Batch) -> None:
        """Raise JuryFault if the reference's answer to this input may be only chance.

        A brute force often has small arrays or integers, and runs past them without a crash.
        """
        sources = Sources(self.runner.program.submission, "")
        finding = self.by_sanitizers(text, sources, batch) or self.short_mask(text, sources)
        if finding and finding.place:
            reason = f"{finding.message}\n{at_line(finding.place)}"
            details = [*block("Input", as_text(text)), *block("Reason", reason)]
            cause = f"the reference {self.name} has a fault that may spoil its answer to this input"
            raise JuryFault(cause, details)

    def by_sanitizers(self, text: bytes, sources: Sources, batch: Batch) -> Remark | None:
        judged = JudgedRun(CaseData(text, None), Run(), Verdict.AC)
        with SANITIZING, suppress(sanitizers.Missing):
            return crashes.by_sanitizers(replace(self.runner, batch=batch), judged, sources)
        return None

    def short_mask(self, text: bytes, sources: Sources) -> Remark | None:
        """Return a finding if a 32-bit mask may be too short for the input.

        No sanitizer sees 1 << 31, and the other languages wrap any shift around without a word.
        """
        language = self.runner.program.submission.language
        if not language or language.name in LONG_SHIFTS:
            return None
        items = ITEM.findall(text)
        is_large = len(items) >= MASK_BITS or not {b"31", b"32"}.isdisjoint(items)
        place = sources.first(MASK) if is_large else None
        said = "1 << n overflows from n = 31 on; use a 64-bit 1, such as 1LL, or smaller inputs"
        return Remark("short_mask", said, place) if place else None
