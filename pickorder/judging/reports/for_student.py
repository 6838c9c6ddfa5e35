"""An outcome for someone who has neither pickorder nor this machine: no path, nothing to type."""

import re
from dataclasses import replace

from pickorder.judging.diagnosis.diagnose import Diagnosis
from pickorder.judging.outcome import Failure, Outcome
from pickorder.judging.tasks.task import Origin, Task

RULES_OPTION = re.compile(r"with --rules (\w+)")


def for_student(outcome: Outcome, task: Task) -> Outcome:
    """Paths in what a compiler or the program has said are left to `without_folders`."""
    for_coach = *task.notes, task.note_on_wa
    notes = [note for note in outcome.notes if note not in for_coach]
    return replace(
        outcome,
        failure=plain_failure(outcome.failure),
        other_fault=plain_failure(outcome.other_fault),
        slowest=outcome.slowest and plain_origin(outcome.slowest),
        diagnosis=plain_diagnosis(outcome.diagnosis),
        notes=[RULES_OPTION.sub(r"by the \1's rules", note) for note in notes],
        time_source="",
        can_sanitize=False,
        names_options=False,
    )


def plain_origin(origin: Origin) -> Origin:
    return replace(origin, command=None, file=origin.file and origin.name)


def plain_failure(failure: Failure | None) -> Failure | None:
    if not failure:
        return None
    return replace(failure, planned=replace(failure.planned, origin=plain_origin(failure.origin)))


def plain_diagnosis(diagnosis: Diagnosis) -> Diagnosis:
    hints = [replace(h, message=h.message.removesuffix(h.to_type)) for h in diagnosis.hints]
    return replace(diagnosis, hints=hints)
