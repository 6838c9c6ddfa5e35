"""What a judging has come to, and the notes that go with it."""

from dataclasses import dataclass, field

from pickorder.judging.diagnosis.diagnose import Diagnosis
from pickorder.judging.diagnosis.slowness import Passed
from pickorder.judging.diagnosis.sources import Remark
from pickorder.judging.languages import Language
from pickorder.judging.limits import Limits
from pickorder.judging.program import Program
from pickorder.judging.supply import Planned
from pickorder.judging.verdicts import Trial
from pickorder.problems import Problem
from pickorder.problems.checking import layout_note
from pickorder.wording import printable


@dataclass
class Outcome:
    limits: Limits
    plain_limits: Limits  # without the language's allowance
    language: str | None
    verdict: str = "AC"
    cases: int = 0  # how many were run, the failing one included
    last: Planned | None = None
    slowest: Planned | None = None
    seconds: float = 0
    megabytes: float = 0
    failure: Trial | None = None
    shrunk: bool = False
    repeats: bool | None = None  # None if the failure was not run again
    compiler_messages: str = ""
    notes: list[str] = field(default_factory=list)
    passed: list[Passed] = field(default_factory=list)
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    layout_note: str = ""
    can_sanitize: bool = False
    is_sanitized: bool = False

    @property
    def reason(self) -> str:
        return self.diagnosis.reason or (self.failure.reason if self.failure else "")

    def says(self, finding: Remark) -> bool:
        """Whether the reason has its message already."""
        return printable(finding.message[:100]) in self.reason


def record(outcome: Outcome, planned: Planned, trial: Trial) -> None:
    case, run = trial.case, trial.run
    outcome.cases, outcome.last = outcome.cases + 1, planned
    outcome.megabytes = max(outcome.megabytes, run.megabytes)
    if run.seconds >= outcome.seconds:
        outcome.slowest, outcome.seconds = planned, run.seconds
    if trial.verdict != "AC":
        outcome.verdict, outcome.failure, outcome.shrunk = trial.verdict, trial, planned.is_shrunk
        return
    outcome.passed.append(Passed(planned, run.seconds))
    if not outcome.layout_note and run.stdout.rstrip() != case.expected.rstrip():
        outcome.layout_note = layout_note(case.problem, run.stdout)


def add_notes(
    outcome: Outcome, problem: Problem, program: Program, retry: Planned | None = None
) -> None:
    notes = [outcome.layout_note, *outcome.diagnosis.notes, *program.notes]
    notes += [memory_note(problem, program.language, outcome), retry_note(retry, outcome)]
    outcome.notes += filter(None, notes)


def memory_note(problem: Problem, language: Language | None, outcome: Outcome) -> str:
    allowed = problem.contest_megabytes
    if outcome.verdict != "AC" or outcome.is_sanitized:
        return ""
    if not allowed or outcome.megabytes <= allowed:
        return ""
    note = f"the peak of {outcome.megabytes:.1f} MB is above the contest's limit of {allowed} MB"
    if language and (wider := language.allowance.on(Limits(0, allowed)).megabytes) > allowed:
        note += f"; with the allowance for {language.name}, that limit is {wider:g} MB"
    return note


def retry_note(retry: Planned | None, outcome: Outcome) -> str:
    if not retry:
        return ""
    if outcome.last is retry:
        return "this case failed last time too, so it was tried first"
    return "the case that failed last time was tried first, and now passes"
