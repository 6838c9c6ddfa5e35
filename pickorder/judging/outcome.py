"""What a judging has come to. Every report is made from these values."""

from dataclasses import dataclass, field

from pickorder.judging.diagnosis.diagnose import Diagnosis
from pickorder.judging.diagnosis.slowness import Passed
from pickorder.judging.diagnosis.sources import Remark
from pickorder.judging.system.limits import Limits
from pickorder.judging.tasks.task import Origin, Planned
from pickorder.judging.trials.verdicts import Trial


@dataclass
class Failure:
    """The first in the order of the cases."""

    planned: Planned
    trial: Trial  # on the smallest case that is known to show it
    is_shrunk: bool
    repeats: bool | None = None  # None if it was not run again

    @property
    def origin(self) -> Origin:
        return self.planned.origin


@dataclass
class Outcome:
    limits: Limits
    plain_limits: Limits  # without the language's allowance
    site: str  # the online judge whose ways the program got
    language: str | None
    groups: dict[str, str | None]  # each one's verdict, if it has one
    time_source: str = ""  # where the task's time limit is from
    compiler_messages: str | None = None  # if it does not compile
    passed: list[Passed] = field(default_factory=list)  # before the failure
    failure: Failure | None = None
    other_fault: Failure | None = None  # a WA or an RE, which a TLE or an MLE would hide
    slowest: Origin | None = None  # of all runs, like the two figures below
    seconds: float = 0
    megabytes: float = 0
    output_note: str = ""  # the task's first, on a right output
    notes: list[str] = field(default_factory=list)
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    can_sanitize: bool = False
    is_sanitized: bool = False

    @property
    def verdict(self) -> str:
        if self.compiler_messages is not None:
            return "CE"
        return self.failure.trial.verdict if self.failure else "AC"

    @property
    def cases(self) -> int:
        """How many were run up to the verdict."""
        return len(self.passed) + bool(self.failure)

    @property
    def reason(self) -> str:
        return self.diagnosis.reason or (self.failure.trial.reason if self.failure else "")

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
        if trial.verdict != "AC":
            self.groups[planned.group] = trial.verdict
            self.failure = self.failure or Failure(planned, trial, planned.origin.is_shrunk)
            self.note_other_fault(planned, trial)
        elif not self.failure:
            self.passed.append(Passed(planned.origin, run.seconds))
            self.output_note = self.output_note or trial.note

    def note_other_fault(self, planned: Planned, trial: Trial) -> None:
        if self.verdict in ("TLE", "MLE") and trial.verdict in ("WA", "RE"):
            self.other_fault = self.other_fault or Failure(planned, trial, is_shrunk=False)
