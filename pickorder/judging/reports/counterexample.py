"""A failing case is saved as files: its input, its answer, and any page or dialogue."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pickorder.file_names import for_windows
from pickorder.judging.reports import summaries, time_taken
from pickorder.judging.reports.paths import without_folders
from pickorder.judging.results.findings import Place
from pickorder.judging.results.result import Failure, Result
from pickorder.judging.system.dialogue import Dialogue
from pickorder.judging.tasks.task import CaseData, FailureSummary, Task
from pickorder.saving import AlreadyExists, save_new
from pickorder.wording import shortened

INPUT, ANSWER, PAGE, DIALOGUE = ENDS = ".in", ".ans", ".html", ".interaction"
# As an .in file, an input with no answer would make `judge` refuse the whole folder.
NO_TEST = ".unanswered.log"
WIDEST, WIDEST_SOURCE = 2000, 240


class Counterexample(NamedTuple):
    case: CaseData
    summary: FailureSummary
    dialogue: Dialogue | None


def counterexample_in(result: Result) -> Counterexample | None:
    if not (failure := result.failure):
        return None
    judged = failure.judged
    return Counterexample(judged.case, summary_of(result, failure), judged.run.dialogue)


def save_failure(task: Task, example: Counterexample | None, folder: Path) -> list[str]:
    """Save the counterexample under the first free number, and return the paths."""
    if not example:
        return []
    case = example.case
    contents = {NO_TEST if case.answer is None else INPUT: case.input}
    if case.answer is not None and (case.expected or not task.interactor_on):
        contents[ANSWER] = case.expected
    if example.dialogue:
        contents[DIALOGUE] = example.dialogue.text
    ends = [*contents, PAGE] if task.page and ANSWER in contents else list(contents)
    for number in count(1):
        paths = [folder / for_windows(f"{task.stem}-{number}{end}") for end in ends]
        if any(map(os.path.lexists, paths)):
            continue
        pages = [task.page(case, paths[0].name, example.summary)] if task.page else []
        with suppress(AlreadyExists):  # Another judge may have just taken this number.
            save_new(folder, zip(paths, [*contents.values(), *pages]))
            break
    return [str(path) for path in paths]


def summary_of(result: Result, failure: Failure) -> FailureSummary:
    verdict, judged, diagnosis = (
        summaries.headline(result.verdict),
        failure.judged,
        result.diagnosis,
    )
    said: list[str] = []
    if not judged.mistake:
        verdict += ". The steps below are the right answer, not the program's."
        said += in_brief(f"Reason: {result.reason}")
    for note in summaries.notes(result):
        said += in_brief(f"Note: {note}")
    if judged.verdict.is_over_limit and result.accepted:
        said.append(summaries.right_before(result.accepted))
    if diagnosis.hot_lines:
        said.append(time_taken.HOT_LINES)
    for place, share in diagnosis.hot_lines:
        said += in_brief("", place, f"{share:.0%} at")
    said += filter(None, [paragraph(result, failure)])
    if finding := result.finding_to_show:
        told = f"{summaries.FOUND_BY[finding.kind]}: {finding.message}"
        said += in_brief("" if result.has_in_reason(finding) else told, finding.place)
    for hint in diagnosis.hints:
        said += in_brief(f"Hint: {hint.message}", hint.place)
    return FailureSummary(verdict, said, judged.run.output if judged.mistake else None)


def paragraph(result: Result, failure: Failure) -> str:
    """Return the timings as one paragraph, since a page has less height than a terminal."""
    slow = result.diagnosis.slow
    rows = time_taken.times(slow, result.limits.seconds) if slow else []
    times = [f"For n = {size}, {time}." for size, time in rows]
    title = [time_taken.title(failure)] if times else []
    return " ".join([*title, *times, *time_taken.conclusions(result, failure)])


def in_brief(message: str, place: Place | None = None, lead: str = "at") -> Iterator[str]:
    """Yield a message and its place without the author's folders, since a page gets passed on."""
    if message:
        yield shortened(without_folders(message[: 2 * WIDEST]), WIDEST)
    if place:
        source = f": {place.source}" if place.source else ""
        file = os.path.basename(place.file)
        yield shortened(f"  {lead} {file}, line {place.line}{source}", WIDEST_SOURCE)
