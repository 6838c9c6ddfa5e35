"""What a judging has come to. Every report is made from these values."""

from dataclasses import dataclass, field

from pickorder.judging.diagnosis.diagnose import Diagnosis
from pickorder.judging.diagnosis.slowness import Passed
from pickorder.judging.diagnosis.sources import Remark
from pickorder.judging.system.limits import Limits
from pickorder.judging.tasks.task import Doubt, Origin, Planned
from pickorder.judging.trials.verdicts import Trial


@dataclass(eq=False)
class Failure:
    """The first in the order of the cases."""

    planned: Planned
    trial: Trial  # on the smallest case that is known to show it
    is_shrunk: bool
    number: int = 1  # of its case, among those that were run
    repeats: bool | None = None  # None if it was not run again
    is_withheld: bool = False  # from this reader: then its trial has no case and no output

    @property
    def origin(self) -> Origin:
        return self.planned.origin


@dataclass
class Outcome:
    limits: Limits
    plain_limits: Limits  # without the language's allowance
    site: str  # the online judge whose ways the program got, if any
    language: str | None
    groups: dict[str, str | None]  # each one's verdict, if it has one
    time_source: str = ""  # where the task's time limit is from
    compiler_messages: str | None = None  # if it does not compile
    passed: list[Passed] = field(default_factory=list)  # before the failure
    failure: Failure | None = None
    failed_cases: list[Planned] = field(default_factory=list)  # at most one in each group
    presentation_error: Failure | None = None  # the one that needs the most lenient checker
    presentation_errors: int = 0  # before any failure
    other_fault: Failure | None = None  # a WA or an RE, which a TLE or an MLE would hide
    slowest: Origin | None = None  # of all runs, like the two figures below
    seconds: float = 0
    megabytes: float = 0
    output_note: str = ""  # the task's first, on a right output
    notes: list[str] = field(default_factory=list)
    source_notes: list[str] = field(default_factory=list)  # those of them that no run has shaped
    lack: str = ""  # why a failure may not happen on another machine
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    can_sanitize: bool = False
    is_sanitized: bool = False
    names_options: bool = True  # as it does for a reader who has pickorder at hand

    @property
    def verdict(self) -> str:
        if self.compiler_messages is not None:
            return "CE"
        return self.failure.trial.verdict if self.failure else "AC"

    @property
    def cases(self) -> int:
        """How many were run up to the verdict."""
        has_real_failure = self.verdict not in ("AC", "PE", "CE")
        return len(self.passed) + self.presentation_errors + has_real_failure

    @property
    def reason(self) -> str:
        reason = self.diagnosis.reason or (self.failure.trial.reason if self.failure else "")
        doubt = self.failure and self.failure.trial.doubt
        return f"{reason}; {doubt.advice}" if doubt and self.names_options else reason

    @property
    def finding_to_show(self) -> Remark | None:
        """The place where a program was stopped says less than its hot lines."""
        finding = self.diagnosis.finding
        return (
            None if finding and finding.kind == "stopped" and self.diagnosis.hot_lines else finding
        )

    def has_in_reason(self, finding: Remark) -> bool:
        trial = self.failure and self.failure.trial
        return bool(trial and finding.message in (trial.reason, trial.error))

    def record(self, planned: Planned, trial: Trial) -> None:
        run = trial.run
        self.megabytes = max(self.megabytes, run.megabytes)
        if run.seconds >= self.seconds:
            self.slowest, self.seconds = planned.origin, run.seconds
        if trial.verdict == "AC":
            if not self.failure:
                self.passed.append(Passed(planned.origin, run.seconds))
                self.output_note = self.output_note or trial.note
            return
        self.groups[planned.group] = trial.verdict
        failure = Failure(planned, trial, planned.origin.is_shrunk, self.cases + 1)
        if trial.doubt:
            self.presentation_errors += not self.failure
            if not self.doubt or trial.doubt > self.doubt:
                self.presentation_error = failure
        else:
            self.failure = self.failure or failure
            self.failed_cases.append(planned)
            self.lack = self.lack or trial.lack
            self.note_other_fault(planned, trial)

    @property
    def doubt(self) -> Doubt | None:
        return self.presentation_error.trial.doubt if self.presentation_error else None

    def note_other_fault(self, planned: Planned, trial: Trial) -> None:
        if self.verdict in ("TLE", "MLE") and trial.verdict in ("WA", "RE"):
            self.other_fault = self.other_fault or Failure(planned, trial, is_shrunk=False)
