"""An outcome for a student: with no secret, no path of this machine, and nothing to type.

A program can put its input into anything that it prints, raises or returns. So of a secret test's
failure nothing is taken out: a new one is made, from words of ours and the student's own source.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from pickorder.judging.diagnosis import crash_kinds
from pickorder.judging.diagnosis.diagnose import Diagnosis
from pickorder.judging.diagnosis.sources import Place, Remark
from pickorder.judging.outcome import Failure, Outcome
from pickorder.judging.reports.paths import with_paths, without_folders
from pickorder.judging.system.runs import Run
from pickorder.judging.tasks.task import Case, Origin, Task
from pickorder.judging.trials.verdicts import Trial

RULES_OPTION = re.compile(r"with --rules (\w+)")
SECRET_TEST = Origin("a secret test", file="a secret test", is_secret=True)
REASONS = {
    "WA": "the output is wrong",
    "PE": "the output differs from the answer only in spacing, letter case or rounding",
    "TLE": "the program needed more CPU time than the limit",
    "MLE": "the program needed more memory than the limit",
    "OLE": "the program wrote more than the limit",
}
ASLEEP = "the program was asleep or waiting for too long"
# These kinds of hint quote nothing but the source.
SAFE_HINTS = """exit_code faster_runtime input_file macro named_files narrow_long python2 separators
    slow_printing slow_reading unread_input windows""".split()  # noqa: SIM905
IN_OTHER_WORDS = {
    "prompt": "print no prompt, label or debugging on standard output",
    "output_file": "the program wrote to a file and printed nothing: print the answer instead",
}
NOT_REPEATED = "the program did not repeat this failure in a second run"


def for_student(
    outcome: Outcome, task: Task, sources: Sequence[bytes], shows_tests: bool
) -> Outcome:
    if task.has_secret_tests and not shows_tests:
        outcome = without_secrets(outcome)

    def is_own(path: str) -> bool:
        """The student's, or the problem's."""
        case = outcome.failure and outcome.failure.trial.case
        contents = [*sources, case.input, case.expected] if case else sources
        return any(path.encode(errors="replace") in content for content in contents)

    for_coach = *task.notes, task.note_on_wa
    notes = [note for note in outcome.notes if note not in for_coach]
    hints = [replace(h, message=h.message.removesuffix(h.to_type)) for h in outcome.diagnosis.hints]
    plain = replace(
        outcome,
        failure=plain_failure(outcome.failure),
        other_fault=plain_failure(outcome.other_fault),
        slowest=outcome.slowest and plain_origin(outcome.slowest),
        diagnosis=replace(outcome.diagnosis, hints=hints),
        notes=[RULES_OPTION.sub(r"by the \1's rules", note) for note in notes],
        time_source="",
        can_sanitize=False,
        names_options=False,
    )
    return with_paths(plain, lambda text: without_folders(text, is_own))


def plain_origin(origin: Origin) -> Origin:
    return replace(origin, command=None, file=origin.file and origin.name)


def plain_failure(failure: Failure | None) -> Failure | None:
    if not failure:
        return None
    return replace(failure, planned=replace(failure.planned, origin=plain_origin(failure.origin)))


def without_secrets(outcome: Outcome) -> Outcome:
    failure, other, slowest = outcome.failure, outcome.other_fault, outcome.slowest
    notes = [*outcome.source_notes, *[NOT_REPEATED] * bool(failure and failure.repeats is False)]
    outcome = replace(outcome, notes=notes, lack="")
    if slowest and slowest.is_secret:
        outcome.slowest = SECRET_TEST
    if other and other.origin.is_secret:
        outcome.other_fault = withheld(other, None)
    if failure and failure.origin.is_secret:
        outcome.failure = withheld(failure, outcome.diagnosis.finding)
        outcome.diagnosis = safe_diagnosis(outcome.diagnosis, outcome.failure.trial)
    return outcome


def withheld(failure: Failure, finding: Remark | None) -> Failure:
    trial = failure.trial
    if trial.mistake:
        reason = trial.mistake.for_team or REASONS[trial.verdict]
    elif trial.verdict == "RE":
        reason = crash_kinds.of(trial, finding)
    else:
        reason = ASLEEP if trial.run.idled else REASONS[trial.verdict]
    blank = Trial(Case(b"", None), Run(), trial.verdict, reason)
    planned = replace(failure.planned, origin=SECRET_TEST)
    return Failure(planned, blank, is_shrunk=False, number=failure.number, is_withheld=True)


def safe_diagnosis(diagnosis: Diagnosis, blank: Trial) -> Diagnosis:
    finding = diagnosis.finding
    if not (finding and is_own_line(finding.place)):
        finding = None
    elif finding.kind != "stopped":
        kind = blank.reason if blank.verdict == "RE" else crash_kinds.of(blank, finding)
        finding = replace(finding, message=kind)
    hints = [
        replace(hint, message=IN_OTHER_WORDS.get(hint.kind, hint.message))
        for hint in diagnosis.hints
        if hint.kind in (*SAFE_HINTS, *IN_OTHER_WORDS)
    ]
    return Diagnosis(
        finding=finding,
        hints=[hint if is_own_line(hint.place) else replace(hint, place=None) for hint in hints],
        warnings=diagnosis.warnings,
        hot_lines=[line for line in diagnosis.hot_lines if is_own_line(line.place)],
    )


def is_own_line(place: Place | None) -> bool:
    """Any other place has its name from what the program printed."""
    return bool(place and place.source is not None)
