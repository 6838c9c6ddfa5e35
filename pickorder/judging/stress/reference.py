"""The reference gives each input its answer, and is spared those that are too much for it."""

import re
import threading
from collections.abc import Mapping
from dataclasses import replace
from math import inf, isqrt

from pickorder.judging.building import sanitizers
from pickorder.judging.diagnosis import crashes
from pickorder.judging.diagnosis.source_lines import Sources
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import RECURSION, JudgedRun
from pickorder.judging.stress.generator import Generated
from pickorder.judging.stress.jury import SANITIZING, JuryFault, block, crash_details
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import NamedFiles, StopReason
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.cleaning import cleaned
from pickorder.judging.tasks.task import CaseData
from pickorder.judging.verdict import Verdict
from pickorder.wording import as_text, shortened

# These hold for a sample, and until the reference has given its first answer.
LIMITS = Limits(seconds=10, megabytes=2048, stack_megabytes=inf, output_megabytes=256)
SLOWER = 5  # It may always take this many times as long as its quickest run.
WORDS, LONGEST_WORD = 0, 1  # These measure an input whose draws are not known.
PLAIN_TO_SEE = 60  # bytes of an input on which the user can check the reference by hand

Measures = Mapping[int, int]


class Reference:
    def __init__(self, name: str, runner: CaseRunner, seconds: float) -> None:
        self.name, self.runner, self.least_seconds = name, runner, seconds
        self.quickest: float | None = None
        self.managed: dict[int, int] = {}  # the greatest of each measure that it has answered
        # It is spared any input that reaches all the measures in one of these.
        self.too_much: list[Measures] = []
        self.lock = threading.Lock()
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
        measures = measures_of(made)
        if self.is_too_much(measures):
            return None
        judged = self.run(CaseData(made.text, None), self.seconds, batch)
        if judged.verdict is Verdict.AC:
            self.learn_of_success(measures)
            return cleaned(judged.run.output)
        is_too_deep = RECURSION in judged.reason or "RecursionError" in judged.reason
        is_excused = may_be_too_large or (is_too_deep and len(made.text) > 10 * PLAIN_TO_SEE)
        if not judged.verdict.is_over_limit:
            if not is_excused:
                cause = f"the reference {self.name} fails on a generated input"
                raise JuryFault(cause, crash_details(self.runner, judged, batch))
            self.crash = self.crash or shortened(judged.reason.replace("the program", "it"), 200)
        self.learn_of_failure(measures)
        return None

    def is_too_much(self, measures: Measures) -> bool:
        with self.lock:
            return any(reaches(measures, bounds) for bounds in self.too_much)

    def learn_of_success(self, measures: Measures) -> None:
        with self.lock:
            for key, value in measures.items():
                self.managed[key] = max(value, self.managed.get(key, 0))

    def learn_of_failure(self, measures: Measures) -> None:
        """Blame the measures that are beyond all that the reference has managed.

        Each bound is set between the two, since every further failure costs the whole time limit.
        """
        with self.lock:
            bounds = {
                key: isqrt(value * self.managed[key]) + 1
                for key, value in measures.items()
                if value > self.managed.get(key, inf)
            }
            if bounds:
                self.too_much.append(bounds)

    def check_answer_to(self, case: CaseData, batch: Batch) -> None:
        """Raise JuryFault if sanitizers show that the reference's answer is only chance.

        A brute force often has small arrays, or bit masks, and runs past them without a crash.
        """
        language = self.runner.program.submission.language
        if len(case.input) <= PLAIN_TO_SEE or not (language and language.sanitizers):
            return
        runner = replace(self.runner, batch=batch)
        judged = runner.judge(replace(case, answer=None))
        sources = Sources(runner.program.submission, "")
        try:
            with SANITIZING:
                finding = crashes.by_sanitizers(runner, judged, sources)
        except sanitizers.Missing:
            return
        if finding and (place := finding.place):
            reason = f"{finding.message}\nat {place.file}, line {place.line}:\n  {place.source}"
            details = [*block("Input", as_text(case.input)), *block("Reason", reason)]
            cause = f"the reference {self.name} has a fault that may spoil its answer to this input"
            raise JuryFault(cause, details)


def measures_of(made: Generated) -> Measures:
    if made.peaks:
        return made.peaks
    words = made.text.split()
    return {WORDS: len(words), LONGEST_WORD: max(map(len, words), default=0)}


def reaches(measures: Measures, bounds: Measures) -> bool:
    return all(measures.get(key, 0) >= bound for key, bound in bounds.items())
