"""From a failure to all that can be said of it, with few builds and a few runs."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pickorder.judging.building import sanitizers
from pickorder.judging.building.program import Submission
from pickorder.judging.diagnosis import crashes, hints, memory, overrun, profile, slowness
from pickorder.judging.diagnosis.overrun import Overrun
from pickorder.judging.diagnosis.sources import Remark, Sources
from pickorder.judging.tasks.task import Origin
from pickorder.judging.trials.referee import Referee
from pickorder.judging.trials.verdicts import Trial
from pickorder.wording import as_text

MOST_WARNINGS = 5


@dataclass
class Diagnosis:
    """It is filled in step by step, so that Ctrl-C keeps what is known by then."""

    reason: str = ""  # in place of the trial's own, if more is known now
    stderr: str = ""  # the part that tells
    finding: Remark | None = None
    hints: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    slow: slowness.Slowness | None = None
    overrun: Overrun | None = None
    hot_lines: Sequence[profile.HotLine] = ()
    need: memory.Need | None = None
    notes: list[str] = field(default_factory=list)
    is_settled: bool = False  # by a hint that leaves nothing to look for


def of_compile_error(task_name: str, submission: Submission, messages: str) -> Diagnosis:
    diagnosis = Diagnosis(reason=submission.dialect.first_error(messages))
    sources = Sources(submission, "")
    add_hints(diagnosis, hints.Evidence(task_name, submission.given, sources, messages))
    return diagnosis


def add_hints(diagnosis: Diagnosis, evidence: hints.Evidence) -> None:
    decisive = hints.decisive(evidence)
    diagnosis.hints = [decisive, *hints.others(evidence)] if decisive else hints.others(evidence)
    diagnosis.is_settled = decisive is not None


def warnings_in(messages: str, sources: Sources) -> list[Remark]:
    remarks: list[Remark] = []
    for read in sources.dialect.warnings:
        for option, message, where in read(messages):
            for place in sources.named_in(where)[:1]:
                if (remark := Remark(option, message, place)) not in remarks:
                    remarks.append(remark)
            if len(remarks) == MOST_WARNINGS:
                return remarks
    return remarks


class Examiner:
    def __init__(self, referee: Referee, failure: Trial) -> None:
        """Reads what the failing run and the compiler have said."""
        self.referee, self.failure = referee, failure
        self.submission, self.stderr = referee.program.submission, as_text(failure.run.stderr)
        self.sources = Sources(self.submission, self.stderr)
        self.diagnosis = Diagnosis(
            stderr=crashes.telling_part(failure.run.stderr, referee.dialect),
            finding=crashes.in_trace(failure, self.sources),
            warnings=warnings_in(referee.program.warnings, self.sources),
        )

    def evidence(self) -> hints.Evidence:
        name, given = self.referee.task.name, self.submission.given
        return hints.Evidence(name, given, self.sources, self.stderr, self.referee, self.failure)

    def without_runs(self) -> Diagnosis:
        return replace(self.diagnosis, hints=hints.others(self.evidence()))

    def experiment(
        self, origin: Origin, passed: Sequence[slowness.Passed], can_sanitize: bool
    ) -> None:
        referee, failure, diagnosis = self.referee, self.failure, self.diagnosis
        add_hints(diagnosis, self.evidence())
        if diagnosis.is_settled or failure.verdict == "PE":
            return
        if failure.verdict == "TLE":
            diagnosis.slow = slow = slowness.measure(referee, origin, failure, passed)
            if not failure.run.idled:
                self.find_the_time(slow)
            if slow and not slow.looks_endless:
                return
        if failure.verdict == "MLE" and (need := memory.measure(referee, origin, failure)):
            diagnosis.need, diagnosis.reason = need, memory.reason(need, referee, failure)
            if need.megabytes is not None:
                return
            diagnosis.finding = diagnosis.finding or crashes.in_trace(need.trial, self.sources)
        if not (diagnosis.finding and diagnosis.finding.place):
            diagnosis.finding = self.look_closer(can_sanitize) or diagnosis.finding

    def find_the_time(self, slow: slowness.Slowness | None) -> None:
        """Where it goes, and how much is missing."""
        referee, failure, diagnosis = self.referee, self.failure, self.diagnosis
        seconds = crashes.BRIEF if slow and slow.is_stuck else profile.SECONDS
        diagnosis.overrun = longer = overrun.measure(referee, failure, slow)
        is_far_off = bool(slow and slow.needs_other_method and not (longer and longer.has_ended))
        diagnosis.hot_lines, cures = profile.measure(referee, failure.case, seconds, is_far_off)
        if not is_far_off:  # or these would not be enough
            diagnosis.hints += cures
            diagnosis.hints += filter(None, [overrun.on_faster_runtime(referee, failure)])

    def look_closer(self, can_sanitize: bool) -> Remark | None:
        if can_sanitize:
            try:
                if finding := crashes.by_sanitizers(self.referee, self.failure, self.sources):
                    return finding
            except sanitizers.Missing as cause:
                self.diagnosis.notes.append(f"{cause}, so they could not look for the line")
            self.diagnosis.notes += sanitizers.gap(self.referee.program)
        elif self.submission.language and self.failure.verdict in ("TLE", "MLE"):
            return crashes.where_stopped(self.referee, self.failure, self.sources)
        return None
