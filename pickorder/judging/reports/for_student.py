"""A student's copy of a result has no secret, no path of this machine and no command to type.

A program can put its input into anything that it prints, raises or returns. A failure on a secret
test is therefore not censored but built anew, from fixed words and the student's own source.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from pickorder.judging.diagnosis import crash_kinds
from pickorder.judging.reports.paths import with_paths, without_folders
from pickorder.judging.results.findings import Diagnosis, Place, Remark
from pickorder.judging.results.result import Failure, Result
from pickorder.judging.running.judged_run import DEADLOCK, JudgedRun
from pickorder.judging.system.runs import Run, StopReason
from pickorder.judging.tasks.task import CaseData, Origin, Task
from pickorder.judging.verdict import Verdict

RULES_OPTION = re.compile(r"with --rules (\w+)")
SECRET_TEST = Origin("a secret test", file="a secret test", is_secret=True)
REASONS = {
    Verdict.WA: "the output is wrong",
    Verdict.PE: "the output differs from the answer only in spacing, letter case or rounding",
    Verdict.PAC: "the output earns only a part of the test's points",
    Verdict.TLE: "the program needed more CPU time than the limit",
    Verdict.MLE: "the program needed more memory than the limit",
    Verdict.OLE: "the program wrote more than the limit",
}
REJECTED = "the interactor has not accepted what the program said"
WHILE_IDLE: dict[StopReason | None, str] = {
    StopReason.IDLE_LIMIT: "the program was asleep or waiting for too long",
    StopReason.DEADLOCK: DEADLOCK,
}
# These kinds of hint quote nothing but the source.
SAFE_HINTS = """exit_code faster_runtime flush input_file macro named_files narrow_long python2
    separators slow_printing slow_reading unread_input windows""".split()  # noqa: SIM905
IN_OTHER_WORDS = {
    "prompt": "print no prompt, label or debugging on standard output",
    "output_file": "the program wrote to a file and printed nothing: print the answer instead",
}
NOT_REPEATED = "the program did not repeat this failure in a second run"


def for_student(result: Result, task: Task, sources: Sequence[bytes], shows_tests: bool) -> Result:
    """Return the copy of a result that may be handed to the student who sent `sources`."""
    if task.has_secret_tests and not shows_tests:
        result = without_secrets(result)

    def is_own(path: str) -> bool:
        """Return whether the path comes from the student's source or from the test case."""
        case = result.failure and result.failure.judged.case
        contents = [*sources, case.input, case.expected] if case else sources
        return any(path.encode(errors="replace") in content for content in contents)

    for_coach = *task.notes, task.note_on_wa
    notes = [note for note in result.notes if note not in for_coach]
    hints = [replace(h, message=h.message.removesuffix(h.to_type)) for h in result.diagnosis.hints]
    plain = replace(
        result.with_origins(plain_origin),
        diagnosis=replace(result.diagnosis, hints=hints),
        notes=[RULES_OPTION.sub(r"by the \1's rules", note) for note in notes],
        time_source="",
        can_sanitize=False,
        names_options=False,
    )
    return with_paths(plain, lambda text: without_folders(text, is_own))


def plain_origin(origin: Origin) -> Origin:
    return replace(origin, command=None, file=origin.file and origin.name)


def without_secrets(result: Result) -> Result:
    failure, diagnosis = result.failure, result.diagnosis

    def hidden(one: Failure) -> Failure:
        finding = diagnosis.finding if one is failure else one.finding
        return (
            withheld(one, finding) if one.origin.is_secret and not one.shows_generated_case else one
        )

    result = result.with_failures(hidden)
    result = result.with_origins(lambda origin: SECRET_TEST if origin.is_secret else origin)
    if result.failure and result.failure.is_withheld:
        diagnosis = safe_diagnosis(diagnosis, result.failure.judged)
    notes = [*result.source_notes, *[NOT_REPEATED] * bool(failure and failure.repeats is False)]
    return replace(result, notes=notes, environment_cause="", diagnosis=diagnosis)


def withheld(failure: Failure, finding: Remark | None) -> Failure:
    judged = failure.judged
    if judged.mistake:
        is_rejected = judged.run.interaction and judged.verdict is Verdict.WA
        reason = judged.mistake.for_team or (REJECTED if is_rejected else REASONS[judged.verdict])
    elif judged.verdict is Verdict.RE:
        reason = crash_kinds.of(judged, finding)
    else:
        reason = WHILE_IDLE.get(judged.run.stop, REASONS[judged.verdict])
    blank = JudgedRun(CaseData(b"", None), Run(), judged.verdict, reason)
    line = safe_diagnosis(Diagnosis(finding=failure.finding), blank).finding
    return Failure(
        failure.group,
        SECRET_TEST,
        None,
        blank,
        number=failure.number,
        is_withheld=True,
        finding=line,
    )


def safe_diagnosis(diagnosis: Diagnosis, blank: JudgedRun) -> Diagnosis:
    finding = diagnosis.finding
    if not (finding and is_own_line(finding.place)):
        finding = None
    elif finding.kind != "stopped":
        kind = blank.reason if blank.verdict is Verdict.RE else crash_kinds.of(blank, finding)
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
    """Return whether the place is in the student's source.

    Any other place takes its name from what the program printed.
    """
    return bool(place and place.source is not None)
