"""From a failure to all that can be said of it, with at most one more build and a few runs."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pickorder.judging import sanitizers
from pickorder.judging.diagnosis import crashes, hints, memory, slowness, warnings
from pickorder.judging.diagnosis.sources import Remark, Sources
from pickorder.judging.program import Given
from pickorder.judging.sandbox import Sandbox
from pickorder.judging.supply import Planned
from pickorder.judging.verdicts import Referee, Trial
from pickorder.wording import as_text


@dataclass
class Diagnosis:
    """It is filled in step by step, so that Ctrl-C keeps what is known by then."""

    reason: str = ""  # in place of the trial's own, if more is known now
    stderr: str = ""  # the part that tells
    finding: Remark | None = None
    hints: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    slow: slowness.Slowness | None = None
    need: memory.Need | None = None
    notes: list[str] = field(default_factory=list)
    is_settled: bool = False  # by a hint that leaves nothing to look for


def of_compile_error(
    problem: str, given: Given, messages: str, sandbox: Sandbox | None
) -> Diagnosis:
    diagnosis = Diagnosis()
    add_hints(diagnosis, hints.Evidence(problem, given, Sources(given, "", sandbox), messages))
    return diagnosis


def add_hints(diagnosis: Diagnosis, evidence: hints.Evidence) -> None:
    decisive = next(filter(None, (hint(evidence) for hint in hints.DECISIVE)), None)
    diagnosis.hints = list(filter(None, [decisive, *(hint(evidence) for hint in hints.OTHERS)]))
    diagnosis.is_settled = decisive is not None


class Examiner:
    def __init__(self, given: Given, referee: Referee, failure: Trial) -> None:
        """Reads what the failing run and the compiler have said."""
        self.given, self.referee, self.failure = given, referee, failure
        self.sources = sources = Sources(
            given, as_text(failure.run.stderr), referee.program.sandbox
        )
        self.diagnosis = Diagnosis(
            stderr=crashes.telling_part(failure.run.stderr),
            finding=crashes.in_trace(failure, sources),
            warnings=warnings.real_faults(referee.program.warnings, sources),
        )

    def experiment(
        self, planned: Planned, passed: Sequence[slowness.Passed], can_sanitize: bool
    ) -> None:
        referee, failure, diagnosis = self.referee, self.failure, self.diagnosis
        problem, stderr = failure.case.problem.name, as_text(failure.run.stderr)
        add_hints(
            diagnosis, hints.Evidence(problem, self.given, self.sources, stderr, referee, failure)
        )
        if diagnosis.is_settled:
            return
        if failure.verdict == "TLE":
            diagnosis.slow = slowness.measure(referee, planned, failure, passed)
            if not (diagnosis.slow.is_stuck or diagnosis.slow.is_sudden):
                return
        if failure.verdict == "MLE" and (need := memory.measure(referee, planned, failure)):
            diagnosis.need, diagnosis.reason = need, memory.reason(need, referee, failure)
            if need.megabytes is not None:
                return
            diagnosis.finding = diagnosis.finding or crashes.in_trace(need.trial, self.sources)
        if not (diagnosis.finding and diagnosis.finding.place):
            diagnosis.finding = self.look_closer(can_sanitize) or diagnosis.finding

    def look_closer(self, can_sanitize: bool) -> Remark | None:
        program = self.referee.program
        if not (language := program.language):
            return None
        if can_sanitize:
            try:
                return crashes.by_sanitizers(self.referee, self.failure, self.sources)
            except sanitizers.Missing as cause:
                self.diagnosis.notes.append(f"{cause}, so they could not look for the line")
        elif self.failure.verdict in ("TLE", "MLE"):
            name = language.where_signal
            return crashes.where_stopped(self.referee, self.failure, self.sources, name)
        return None
