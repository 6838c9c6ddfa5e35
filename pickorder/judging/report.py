"""An outcome as styled lines."""

import os
import re
from collections.abc import Iterator

from pickorder.judging.diagnosis import summaries
from pickorder.judging.diagnosis.sources import Place, Remark
from pickorder.judging.outcome import Outcome
from pickorder.judging.supply import Planned
from pickorder.judging.verdicts import NAMES, Trial
from pickorder.wording import as_text, counted, shortened

Line = tuple[str, str]  # a text, which is safe to print, and its style

MOST_ROWS = 40
WIDEST = 240
WIDEST_HINT = 2000  # it may end in a command to copy
FOLDERS = re.compile(r"""(?<![^\s'"(])(?:/|[A-Z]:\\+)(?:[^\s/\\'"]+[/\\]+)+""")  # of a full path
FOUND_BY = {"trace": "Error", "sanitizer": "Found by the sanitizers", "stopped": "Where"}


def lines(outcome: Outcome, saved: list[str]) -> Iterator[Line]:
    verdict = f"{outcome.verdict}: {NAMES[outcome.verdict]}"
    if outcome.failure and outcome.last:
        file = f", {shortened(outcome.last.file, 1000)}" if outcome.last.file else ""
        yield f"{verdict} on case {outcome.cases}{file}", "bold red"
        yield from failure_lines(outcome, outcome.failure, outcome.last)
    elif outcome.slowest:
        cases = f"all {outcome.cases} cases" if outcome.cases > 1 else "1 case"
        slowest = shortened(outcome.slowest.origin, 1000)
        peak = f"{outcome.megabytes:.0f} MB" if outcome.megabytes >= 1 else "too brief to measure"
        yield f"{verdict} on {cases}", "bold green"
        yield f"Slowest: {outcome.seconds:.2f} s of CPU time, on {slowest}", ""
        yield f"Peak memory: {peak}", ""
        if outcome.can_sanitize and not outcome.is_sanitized:
            yield "An index past an array can pass by luck: --sanitize looks for that.", "dim"
    else:
        yield verdict, "bold red"
        yield from block("Compiler", outcome.compiler_messages, MOST_ROWS)
    for hint in outcome.diagnosis.hints:
        yield from remark_lines("Hint", [hint], "bold cyan", WIDEST_HINT)
    yield from remark_lines("Compiler's warnings", outcome.diagnosis.warnings, "yellow")
    yield limits_line(outcome), "dim"
    for note in outcome.notes:
        yield f"Note: {note}", "yellow"
    if saved:
        yield "Saved: " + ", ".join(shortened(path, 1000) for path in saved), ""


def for_page(outcome: Outcome, trial: Trial) -> tuple[str, list[str]]:
    """A failure's verdict, and the lines to go under it. The page itself tells of a wrong pick."""
    verdict, diagnosis = f"{outcome.verdict}: {NAMES[outcome.verdict]}", outcome.diagnosis
    said: list[str] = []
    if not trial.mistake:
        verdict += ". The steps below are the right answer, not the program's."
        said += in_brief(f"Reason: {outcome.reason}")
    for note in outcome.notes:
        said += in_brief(f"Note: {note}")
    if trial.verdict in ("TLE", "MLE") and outcome.passed:
        said.append(summaries.right_before(outcome.passed))
    if diagnosis.slow and outcome.last:
        slow = summaries.of_slowness(diagnosis.slow, outcome.last, trial, outcome.limits.seconds)
        # A page has less height to spare than a terminal, so the table of times runs on.
        timed = (re.sub(r"^ +(n = \d+) +(.*)", r"For \1, \2.", line) for line in slow)
        said += in_brief(" ".join(timed))
    if finding := diagnosis.finding:
        told = "" if outcome.says(finding) else f"{FOUND_BY[finding.kind]}: {finding.message}"
        said += in_brief(told, finding.place)
    for hint in diagnosis.hints:
        said += in_brief(f"Hint: {hint.message}", hint.place)
    return verdict, said


def in_brief(message: str, place: Place | None = None) -> Iterator[str]:
    """Without the author's folders, as a page gets passed on."""
    if message:
        yield shortened(FOLDERS.sub("", message[: 2 * WIDEST_HINT]), WIDEST_HINT)
    if place:
        source = f": {place.source}" if place.source else ""
        yield shortened(f"  at {os.path.basename(place.file)}, line {place.line}{source}", WIDEST)


def limits_line(outcome: Outcome) -> str:
    limits, plain = outcome.limits, outcome.plain_limits
    line = f"Limits: {limits.seconds:g} s of CPU time and {limits.megabytes:g} MB"
    if outcome.is_sanitized:
        return f"{line}, widened for {outcome.language} with sanitizers"
    extra = ["time"] * (limits.seconds > plain.seconds)
    extra += ["memory"] * (limits.megabytes > plain.megabytes)
    if extra:
        return f"{line}, with extra {' and '.join(extra)} for {outcome.language}"
    return f"{line}, for {outcome.language}" if outcome.language else line


def failure_lines(outcome: Outcome, trial: Trial, case: Planned) -> Iterator[Line]:
    rows, diagnosis = trial.case.size, outcome.diagnosis
    if trial.verdict in ("TLE", "MLE") and outcome.passed:
        yield summaries.right_before(outcome.passed), ""
    if rows < case.size:
        yield f"Shrunk from {case.size} rows to {rows}.", "dim"
    if rows <= MOST_ROWS:
        yield from block("Input", as_text(trial.case.input), MOST_ROWS + 1)
    elif outcome.shrunk:
        advice = f"{rows} rows are too many to show, but --save DIR writes them.\n"
        yield from block("Input", f"{advice}They were shrunk from:\n{case.file or case.command}", 3)
    elif case.file:
        yield from block("Input", f"{rows} rows, too many to show.", 1)
    else:
        yield from block(
            "Input", f"{rows} rows, too many to show. This makes them:\n{case.command}", 2
        )
    outputs = [("Expected", trial.case.expected), ("Got", trial.run.stdout)]
    is_cut_short = trial.verdict in ("TLE", "MLE") and rows > MOST_ROWS
    for title, output in [] if is_cut_short else outputs:
        if rows > MOST_ROWS or trial.run.flooded:
            yield from block(title, excerpt(output, trial.mistake.turn if trial.mistake else 0), 1)
        else:
            yield from block(title, as_text(output), MOST_ROWS)
    if diagnosis.stderr:
        yield from block("Standard error", diagnosis.stderr, MOST_ROWS)
    yield "Reason:", "bold"
    yield f"  {outcome.reason}", "bold cyan"
    if diagnosis.slow:
        for line in summaries.of_slowness(diagnosis.slow, case, trial, outcome.limits.seconds):
            yield f"  {line}", ""
    if (finding := diagnosis.finding) and not outcome.says(finding):
        yield from remark_lines(FOUND_BY[finding.kind], [finding], "bold cyan")
    elif finding:
        yield from place_lines(finding)


def remark_lines(
    title: str, remarks: list[Remark], style: str, widest: int = WIDEST
) -> Iterator[Line]:
    if remarks:
        yield f"{title}:", "bold"
    for remark in remarks:
        yield f"  {shortened(remark.message, widest)}", style
        yield from place_lines(remark)


def place_lines(remark: Remark) -> Iterator[Line]:
    if place := remark.place:
        yield f"  at {shortened(place.file, 1000)}, line {place.line}{':' * bool(place.source)}", ""
        if place.source:
            yield f"    {shortened(place.source.expandtabs(4), WIDEST)}", ""


def excerpt(output: bytes, turn: int) -> str:
    """The items around one turn."""
    first, end = max(0, turn - 3), turn + 5
    words = output.split(maxsplit=end)
    shown = [b"..."] * (first > 0) + words[first:end] + [b"..."] * (len(words) > end)
    return as_text(b" ".join(shown))


def block(title: str, content: str, most: int) -> Iterator[Line]:
    yield f"{title}:", "bold"
    content = content.rstrip("\r\n")
    if not content:
        yield "  (nothing)", "dim"
        return
    for line in content.split("\n", most)[:most]:
        yield "  " + shortened(line.rstrip("\r")[: WIDEST + 1].expandtabs(4), WIDEST), ""
    if (more := content.count("\n") + 1 - most) > 0:
        yield f"  ({counted(more, 'more line')})", "dim"
