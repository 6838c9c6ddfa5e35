"""A failure on the card of a page. The page itself tells of a wrong output."""

import os
from collections.abc import Iterator

from pickorder.judging.diagnosis.sources import Place
from pickorder.judging.outcome import Failure, Outcome
from pickorder.judging.reports import summaries, time_taken
from pickorder.judging.reports.paths import without_folders
from pickorder.judging.tasks.task import Card
from pickorder.wording import shortened

WIDEST, WIDEST_SOURCE = 2000, 240


def card(outcome: Outcome, failure: Failure) -> Card:
    verdict, trial, diagnosis = (
        summaries.headline(outcome.verdict),
        failure.trial,
        outcome.diagnosis,
    )
    said: list[str] = []
    if not trial.mistake:
        verdict += ". The steps below are the right answer, not the program's."
        said += in_brief(f"Reason: {outcome.reason}")
    for note in summaries.notes(outcome):
        said += in_brief(f"Note: {note}")
    if trial.verdict in ("TLE", "MLE") and outcome.passed:
        said.append(summaries.right_before(outcome.passed))
    if diagnosis.hot_lines:
        said.append(time_taken.HOT_LINES)
    for place, share in diagnosis.hot_lines:
        said += in_brief("", place, f"{share:.0%} at")
    said += filter(None, [paragraph(outcome, failure)])
    if finding := outcome.finding_to_show:
        told = f"{summaries.FOUND_BY[finding.kind]}: {finding.message}"
        said += in_brief("" if outcome.has_in_reason(finding) else told, finding.place)
    for hint in diagnosis.hints:
        said += in_brief(f"Hint: {hint.message}", hint.place)
    return Card(verdict, said, trial.run.output if trial.mistake else None)


def paragraph(outcome: Outcome, failure: Failure) -> str:
    """A page has less height to spare than a terminal, so the times run on."""
    slow = outcome.diagnosis.slow
    rows = time_taken.times(slow, outcome.limits.seconds) if slow else []
    times = [f"For n = {size}, {time}." for size, time in rows]
    title = [time_taken.title(failure.origin)] if times else []
    return " ".join([*title, *times, *time_taken.conclusions(outcome, failure)])


def in_brief(message: str, place: Place | None = None, lead: str = "at") -> Iterator[str]:
    """Without the author's folders, as a page gets passed on."""
    if message:
        yield shortened(without_folders(message[: 2 * WIDEST]), WIDEST)
    if place:
        source = f": {place.source}" if place.source else ""
        file = os.path.basename(place.file)
        yield shortened(f"  {lead} {file}, line {place.line}{source}", WIDEST_SOURCE)
