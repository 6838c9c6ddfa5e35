"""The outcome of a single run, whose output the user has just seen."""

from collections.abc import Iterator

from pickorder.judging.outcome import Outcome
from pickorder.judging.reports import summaries, text
from pickorder.judging.tasks.task import Origin, Task
from pickorder.wording import shortened


def lines(outcome: Outcome, task: Task, origin: Origin, has_answer: bool) -> Iterator[text.Line]:
    if outcome.verdict == "CE":
        yield from text.findings(outcome, is_saved=False)
        return
    case = shortened(origin.file, 1000) if origin.file else "the last failing case"
    memory = f"{outcome.megabytes:.0f} MB" if outcome.megabytes >= 1 else "too little to measure"
    figures = f"CPU time: {outcome.seconds:.2f} s, memory: {memory}"
    notes = [note for note in outcome.notes if note not in task.notes]  # `judge` gives those
    headline = f"{summaries.headline(outcome.verdict)} on {case} ({figures})"
    if failure := outcome.failure:
        yield headline, "bold red"
        yield f"Reason: {outcome.reason}", "bold cyan"
        yield from causes(outcome)
        notes += filter(None, [failure.trial.note])
    elif has_answer:
        yield headline, "bold green"
    else:
        yield f"The program ended on {case} ({figures})", "bold"
        yield "This input has no answer, so the output was not checked.", ""
    for note in notes:
        yield f"Note: {note}", "yellow"


def causes(outcome: Outcome) -> Iterator[text.Line]:
    """What is known without another run."""
    if finding := outcome.diagnosis.finding:
        yield from text.place_lines(finding.place)
    elif outcome.verdict == "RE" and outcome.can_sanitize and not outcome.is_sanitized:
        yield "To find the line, add --sanitize.", "dim"
    for hint in outcome.diagnosis.hints:
        yield f"Hint: {shortened(hint.message, text.WIDEST_HINT)}", "cyan"
