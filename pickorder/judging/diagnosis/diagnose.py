"""The diagnoser finds out all it can about a failure, with only a few more builds and runs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from pickorder.judging.building import sanitizers
from pickorder.judging.building.languages.patterns import first_compile_error
from pickorder.judging.building.program import Submission
from pickorder.judging.diagnosis import crashes, hints, memory, overrun, profile, slowness
from pickorder.judging.diagnosis.source_lines import Sources
from pickorder.judging.results.findings import Diagnosis, Place, Remark, Slowness
from pickorder.judging.results.result import CaseResult
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.system.runs import StopReason
from pickorder.judging.tasks.task import Origin
from pickorder.judging.verdict import Verdict
from pickorder.wording import as_text

MOST_WARNINGS = 5


def of_compile_error(task_name: str, submission: Submission, messages: str) -> Diagnosis:
    diagnosis = Diagnosis(reason=submission.patterns.first_error(messages))
    sources = Sources(submission, "")
    if place := place_of_first_error(messages, sources):
        diagnosis.compile_error_at = place
        # An error inside a library's template has the number of a line in that library.
        diagnosis.reason = re.sub(r"^line \d+", f"line {place.line}", diagnosis.reason)
    add_hints(diagnosis, hints.Evidence(task_name, submission.given, sources, messages))
    return diagnosis


def place_of_first_error(messages: str, sources: Sources) -> Place | None:
    """Return the line of the user's source that the first compile error is about.

    Most compilers name it in the error's own line, and Rust in the next. Python names it above, and
    so does GCC for an error inside a template. A warning further up is about something else.
    """
    if not (error := first_compile_error(messages)):
        return next(iter(sources.named_in(messages)), None)
    above = messages[: error.start()].splitlines()
    since_a_warning = takewhile(lambda line: ": warning: " not in line, reversed(above))
    return next(iter(sources.named_in("\n".join([error[0], *since_a_warning]))), None)


def add_hints(diagnosis: Diagnosis, evidence: hints.Evidence) -> None:
    decisive = hints.decisive(evidence)
    diagnosis.hints = [decisive, *hints.others(evidence)] if decisive else hints.others(evidence)
    diagnosis.is_settled = decisive is not None


def warnings_in(messages: str, sources: Sources) -> list[Remark]:
    remarks: list[Remark] = []
    for read in sources.patterns.warnings:
        for option, message, where in read(messages):
            for place in sources.named_in(where)[:1]:
                if (remark := Remark(option, message, place)) not in remarks:
                    remarks.append(remark)
            if len(remarks) == MOST_WARNINGS:
                return remarks
    return remarks


class Diagnoser:
    def __init__(self, runner: CaseRunner, failure: JudgedRun) -> None:
        """Start a diagnosis from what the failing run and the compiler have printed."""
        self.runner, self.failure = runner, failure
        self.submission, self.stderr = runner.program.submission, as_text(failure.run.stderr)
        self.sources = Sources(self.submission, self.stderr)
        self.diagnosis = Diagnosis(
            stderr=crashes.telling_part(failure.run.stderr, runner.patterns),
            finding=crashes.in_trace(failure, self.sources),
            warnings=warnings_in(runner.program.warnings, self.sources),
        )

    def evidence(self) -> hints.Evidence:
        name, given = self.runner.task.name, self.submission.given
        return hints.Evidence(name, given, self.sources, self.stderr, self.runner, self.failure)

    def without_runs(self) -> Diagnosis:
        return replace(self.diagnosis, hints=hints.others(self.evidence()))

    def experiment(self, origin: Origin, passed: Sequence[CaseResult], can_sanitize: bool) -> None:
        runner, failure, diagnosis = self.runner, self.failure, self.diagnosis
        add_hints(diagnosis, self.evidence())
        is_deadlock = failure.run.stop is StopReason.DEADLOCK
        if diagnosis.is_settled or failure.verdict.is_passing or is_deadlock:
            return
        if failure.verdict is Verdict.TLE:
            diagnosis.slow = slow = slowness.measure(runner, origin, failure, passed)
            if failure.run.stop is not StopReason.IDLE_LIMIT:
                self.find_the_time(slow)
            # A program that solves some of a problem's subtasks is mostly just slow on the others.
            is_just_slow = runner.task.scoring and passed and diagnosis.hot_lines
            if is_just_slow or (slow and not slow.looks_endless):
                return
        if failure.verdict is Verdict.MLE and (rerun := memory.measure(runner, origin, failure)):
            diagnosis.memory = rerun.use()
            diagnosis.reason = memory.reason(rerun, runner, failure)
            if rerun.megabytes is not None:
                return
            diagnosis.finding = diagnosis.finding or crashes.in_trace(rerun.judged, self.sources)
        if not (diagnosis.finding and diagnosis.finding.place):
            diagnosis.finding = self.look_closer(can_sanitize) or diagnosis.finding

    def find_the_time(self, slow: Slowness | None) -> None:
        """Find where the time goes, and how far over the limit the program is."""
        runner, failure, diagnosis = self.runner, self.failure, self.diagnosis
        seconds: float = crashes.BRIEF if slow and slow.is_stuck else profile.SECONDS
        if runner.task.scoring:  # There a TLE is common, and often known beforehand.
            seconds = min(seconds, max(crashes.BRIEF, runner.limits.seconds))
        diagnosis.overrun = longer = overrun.measure(runner, failure, slow)
        is_far_off = bool(slow and slow.needs_other_method and not (longer and longer.has_ended))
        diagnosis.hot_lines, slow_io = profile.measure(runner, failure.case, seconds, is_far_off)
        if not is_far_off:  # Otherwise these remedies would not be enough.
            diagnosis.hints += slow_io
            diagnosis.hints += filter(None, [overrun.on_faster_runtime(runner, failure)])

    def look_closer(self, can_sanitize: bool) -> Remark | None:
        if can_sanitize:
            try:
                if finding := crashes.by_sanitizers(self.runner, self.failure, self.sources):
                    return finding
            except sanitizers.Missing as cause:
                self.diagnosis.notes.append(f"{cause}, so they could not look for the line")
            self.diagnosis.notes += sanitizers.gap(self.runner.program)
        elif self.submission.language and self.failure.verdict.is_over_limit:
            return crashes.where_stopped(self.runner, self.failure, self.sources)
        return None


def environment_hint(diagnosis: Diagnosis) -> str:
    """Return the hint that says why a failure may not happen on another machine, if any does."""
    for hint in diagnosis.hints:
        # A hint on the exit code has a line only where the source leaves that code to chance.
        if hint.kind in ("windows", "narrow_long") or (hint.kind == "exit_code" and hint.place):
            return hint.message
    return ""
