"""An outcome as styled lines."""

from collections.abc import Iterator

from pickorder import host
from pickorder.judging.diagnosis.sources import Place, Remark
from pickorder.judging.outcome import Failure, Outcome
from pickorder.judging.reports import summaries, time_taken
from pickorder.wording import as_text, counted, printable, shortened

Line = tuple[str, str]  # a text, which is safe to print, and its style

MOST_ROWS = 40
FIRST_ROWS = 5  # of a long input that no command makes
WIDEST = 240
WIDEST_HINT = 2000  # it may end in a command to copy


def lines(outcome: Outcome, saved: list[str]) -> Iterator[Line]:
    yield from findings(outcome, is_saved=bool(saved))
    if saved:
        yield saved_line(saved), ""


def saved_line(saved: list[str]) -> str:
    return "Saved: " + ", ".join(shortened(path, 1000) for path in saved)


def findings(outcome: Outcome, is_saved: bool) -> Iterator[Line]:
    verdict = summaries.headline(outcome.verdict)
    if failure := outcome.failure:
        file = f", {shortened(failure.origin.file, 1000)}" if failure.origin.file else ""
        yield f"{verdict} on case {failure.number}{file}", "bold red"
        yield from failure_lines(outcome, failure, is_saved)
    elif outcome.slowest:
        cases = f"all {outcome.cases} cases" if outcome.cases > 1 else "1 case"
        slowest = shortened(summaries.description(outcome.slowest), 1000)
        peak = f"{outcome.megabytes:.0f} MB" if outcome.megabytes >= 1 else "too brief to measure"
        yield f"{verdict} on {cases}", "bold green"
        yield f"Slowest: {outcome.seconds:.2f} s of CPU time, on {slowest}", ""
        yield f"Peak memory: {peak}", ""
        if outcome.can_sanitize and not outcome.is_sanitized:
            array = "a C++ vector" if host.IS_WINDOWS else "an array"
            yield f"An index past {array} can pass by luck: --sanitize looks for that.", "dim"
    else:
        yield verdict, "bold red"
        yield from block("Compiler", outcome.compiler_messages or "", MOST_ROWS)
    for hint in outcome.diagnosis.hints:
        yield from remark_lines("Hint", [hint], "bold cyan", WIDEST_HINT)
    yield from remark_lines("Compiler's warnings", outcome.diagnosis.warnings, "yellow")
    yield limits_line(outcome) + summaries.as_on(outcome.site), "dim"
    if outcome.time_source:
        yield printable(f"The time limit is {outcome.time_source}."), "dim"
    for note in summaries.notes(outcome):
        yield f"Note: {note}", "yellow"


def limits_line(outcome: Outcome) -> str:
    limits, plain = outcome.limits, outcome.plain_limits
    line = f"Limits: {limits.seconds:g} s of CPU time and {limits.megabytes:g} MB"
    if outcome.is_sanitized:
        return f"{line}, raised for {outcome.language} with the checks of --sanitize"
    extra = ["time"] * (limits.seconds > plain.seconds)
    extra += ["memory"] * (limits.megabytes > plain.megabytes)
    if extra:
        return f"{line}, with extra {' and '.join(extra)} for {outcome.language}"
    return f"{line}, for {outcome.language}" if outcome.language else line


def case_lines(failure: Failure, is_saved: bool) -> Iterator[Line]:
    trial = failure.trial
    is_long, was_stopped = trial.case.lines > MOST_ROWS + 1, trial.verdict in ("TLE", "MLE")
    if trial.case.rows != failure.origin.rows:
        yield f"The case was cut down from {failure.origin.rows} rows to {trial.case.rows}.", "dim"
    if is_long and trial.case.rows:
        yield from block("Input", in_place_of_input(failure, is_saved), MOST_ROWS)
    else:
        yield from block(
            "Input", as_text(trial.case.input), FIRST_ROWS if is_long else MOST_ROWS + 1
        )
    outputs = [("Expected", trial.case.expected), ("Got", trial.run.output)]
    position = trial.mistake.position if trial.mistake else 0
    is_whole = fits(trial.case.expected) and not (
        trial.run.flooded or (is_long and trial.case.rows)
    )
    for title, output in [] if is_long and was_stopped else outputs:
        if not is_whole:
            yield from block(title, excerpt(output, position), 1)
        else:
            yield from block(title, as_text(output), MOST_ROWS)


def failure_lines(outcome: Outcome, failure: Failure, is_saved: bool) -> Iterator[Line]:
    diagnosis = outcome.diagnosis
    if failure.trial.verdict in ("TLE", "MLE") and outcome.passed:
        yield summaries.right_before(outcome.passed), ""
    if not failure.is_withheld:
        yield from case_lines(failure, is_saved)
    if diagnosis.stderr:
        yield from block("Standard error", diagnosis.stderr, MOST_ROWS)
    yield "Reason:", "bold"
    yield f"  {outcome.reason}", "bold cyan"
    yield from ((f"  {line}", "") for line in slowness_lines(outcome, failure))
    if diagnosis.hot_lines:
        yield time_taken.HOT_LINES, "bold"
    for place, share in diagnosis.hot_lines:
        yield from place_lines(place, f"{share:.0%} at")
    if (finding := outcome.finding_to_show) and not outcome.has_in_reason(finding):
        yield from remark_lines(summaries.FOUND_BY[finding.kind], [finding], "bold cyan")
    elif finding:
        yield from place_lines(finding.place)


def fits(output: bytes) -> bool:
    lines = output.split(b"\n", MOST_ROWS + 1)
    return len(lines) <= MOST_ROWS + 1 and max(map(len, lines)) <= WIDEST


def in_place_of_input(failure: Failure, is_saved: bool) -> str:
    case, origin = failure.trial.case, failure.origin
    length = f"{case.rows} rows"
    if failure.is_shrunk:
        instead = "they are saved" if is_saved else "--save DIR writes them"
        advice = f"{length} are too many to show, but {instead}."
        source = origin.file or origin.command
        return f"{advice}\nThey were cut down from:\n{source}" if source else advice
    if origin.command:
        return f"{length}, too many to show. This makes them:\n{origin.command}"
    return f"{length}, too many to show."


def slowness_lines(outcome: Outcome, failure: Failure) -> Iterator[str]:
    slow = outcome.diagnosis.slow
    if slow and (times := time_taken.times(slow, outcome.limits.seconds)):
        yield time_taken.title(failure.origin)
        yield from (f"  n = {size:<7} {time}" for size, time in times)
    yield from time_taken.conclusions(outcome, failure)


def remark_lines(
    title: str, remarks: list[Remark], style: str, widest: int = WIDEST
) -> Iterator[Line]:
    if remarks:
        yield f"{title}:", "bold"
    for remark in remarks:
        yield f"  {shortened(remark.message, widest)}", style
        yield from place_lines(remark.place)


def place_lines(place: Place | None, lead: str = "at") -> Iterator[Line]:
    if place:
        file = shortened(place.file, 1000)
        yield f"  {lead} {file}, line {place.line}{':' * bool(place.source)}", ""
        if place.source:
            yield f"    {shortened(place.source.expandtabs(4), WIDEST)}", ""


def excerpt(output: bytes, position: int) -> str:
    """The items around one position."""
    first, end = max(0, position - 3), position + 5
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
