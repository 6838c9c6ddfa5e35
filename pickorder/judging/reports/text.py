"""The text report presents a result as lines, each with its style."""

from collections.abc import Iterator

from pickorder.judging.blocks import WIDEST, Line, Verbatim, block
from pickorder.judging.reports import comparison, subtask_table, summaries, time_taken
from pickorder.judging.reports.limits import limits_line, limits_matter
from pickorder.judging.results.findings import Place, Remark
from pickorder.judging.results.result import CaseResult, Failure, Result
from pickorder.judging.system.dialogue import Dialogue, with_names
from pickorder.judging.system.runs import StopReason
from pickorder.judging.tasks.task import Origin, Task
from pickorder.judging.verdict import Verdict
from pickorder.wording import as_text, shortened

MOST_ROWS = 40
FIRST_ROWS = 5  # rows shown of a long input that no command makes
LONG_BYTES = 4000
LAST_SAID = 12  # lines of a dialogue
WIDEST_HINT = 2000  # A hint may end in a command to copy.


def lines(result: Result, saved: list[str]) -> Iterator[Line]:
    yield from subtask_table.lines(result)
    yield from report_lines(result, is_saved=bool(saved))
    if saved:
        yield saved_line(saved), ""


def saved_line(saved: list[str]) -> str:
    return "Saved: " + ", ".join(shortened(path, 1000) for path in saved)


def report_lines(result: Result, is_saved: bool) -> Iterator[Line]:
    yield headline(result)
    if failure := result.failure:
        yield from failure_lines(result, failure, is_saved)
    elif result.slowest:
        yield from block("Reason", result.reason, 1) if result.reason else []
    elif result.judge_error:
        yield from block("Reason", result.judge_error, MOST_ROWS)
    else:
        yield from block("Compiler", result.compiler_messages or "", MOST_ROWS)
    yield from hint_lines(result)
    yield from remark_lines("Compiler's warnings", result.diagnosis.warnings, "yellow")
    yield from later_crash_lines(result)
    yield from closing_lines(result)


def headline(result: Result) -> Line:
    verdict = summaries.headline(result.verdict)
    if failure := result.failure:
        file = f", {shortened(failure.origin.file, 1000)}" if failure.origin.file else ""
        return f"{verdict} on case {failure.number}{file}", "bold red"
    if result.slowest:
        style = "bold green" if result.verdict is Verdict.AC else "bold yellow"
        return passing_headline(result, result.slowest), style
    return verdict, "bold red"


def hint_lines(result: Result) -> Iterator[Line]:
    for hint in result.diagnosis.hints:
        yield from remark_lines("Hint", [hint], "bold cyan", WIDEST_HINT)


def later_crash_lines(result: Result) -> Iterator[Line]:
    for crash in result.later_crashes:
        remark = crash.finding or Remark("trace", crash.judged.reason)
        yield from remark_lines(f"It also crashes in {shortened(crash.group, 200)}", [remark], "")


def closing_lines(result: Result) -> Iterator[Line]:
    if limits_matter(result):
        yield limits_line(result), "dim"
    for note in summaries.notes(result):
        yield f"Note: {note}", "yellow"


def passing_headline(result: Result, slowest: CaseResult) -> str:
    said, count = summaries.headline(result.verdict), len(result.cases)
    if len(result.accepted) == count and result.verdict is Verdict.AC:
        said += f" on all {count} cases" if count > 1 else " on 1 case"
    figures = f"at most {max(result.seconds, 0.01):.2f} s"
    figures += f" and {result.megabytes:.0f} MB" if result.megabytes >= 1 else ""
    if limits_matter(result):
        figures += f"; slowest on {shortened(summaries.description(slowest.origin), 1000)}"
    return f"{said} ({figures})"


def case_lines(failure: Failure, is_saved: bool) -> Iterator[Line]:
    judged, case = failure.judged, failure.judged.case
    is_long = case.lines > MOST_ROWS + 1 or bool(case.generator and case.size > LONG_BYTES)
    if judged.run.interaction:
        yield from block("The interactor's input", as_text(case.input), FIRST_ROWS)
        yield from dialogue_lines(judged.run.dialogue) if judged.run.dialogue else []
        return
    if source := source_of_case(failure):
        yield source, "dim"
    if is_long and case.rows and not case.generator:
        yield from block("Input", in_place_of_input(failure, is_saved), MOST_ROWS)
    else:
        yield from block("Input", as_text(case.input), FIRST_ROWS if is_long else MOST_ROWS + 1)
    if judged.mistake and judged.mistake.compared_by is not None:
        yield from comparison.lines(judged, judged.mistake)
        return
    outputs = [("Expected", case.expected)] * (case.answer is not None)
    outputs.append(("Got", judged.run.output))
    is_whole = fits(case.expected) and not (
        judged.run.stop is StopReason.OUTPUT_LIMIT or (is_long and case.rows)
    )
    for title, output in [] if is_long and judged.verdict.is_over_limit else outputs:
        if not is_whole:
            yield from block(title, as_text(comparison.excerpt(output, 0)), 1)
        else:
            yield from block(title, as_text(output), MOST_ROWS)


def dialogue_lines(dialogue: Dialogue) -> Iterator[Line]:
    parts = dialogue.text.rsplit(b"\n", LAST_SAID + 1)[:-1]
    title = "The end of the dialogue" if len(parts) > LAST_SAID else "Dialogue"
    yield from block(title, as_text(with_names(b"\n".join(parts[-LAST_SAID:]))), LAST_SAID)


def source_of_case(failure: Failure) -> str:
    """Say how the case that is shown came about, unless the headline has said it."""
    case, origin = failure.judged.case, failure.origin
    if failure.shows_generated_case:
        return (
            f"In its place, here is a small generated case that gets {failure.judged.verdict} too."
        )
    if case.generator and origin.shape and not failure.is_shrunk:
        return f"This is {origin.name}{f', and n = {case.rows}' if case.rows else ''}."
    if not case.generator and case.rows != origin.rows:
        return f"The case was cut down from {origin.rows} rows to {case.rows}."
    return ""


def failure_lines(result: Result, failure: Failure, is_saved: bool) -> Iterator[Line]:
    yield from shown_case_lines(result, failure, is_saved)
    yield from stderr_lines(result)
    yield "Reason:", "bold"
    yield f"  {result.reason}", "bold cyan"
    slowness = [*timing_lines(result, failure), *time_taken.conclusions(result, failure)]
    yield from ((f"  {line}", "") for line in slowness)
    yield from source_lines(result)


def shown_case_lines(result: Result, failure: Failure, is_saved: bool) -> Iterator[Line]:
    if failure.judged.verdict.is_over_limit and result.accepted:
        yield summaries.right_before(result.accepted), ""
    if not failure.is_withheld:
        yield from case_lines(failure, is_saved)


def stderr_lines(result: Result) -> Iterator[Line]:
    if result.diagnosis.stderr:
        yield from block("Standard error", result.diagnosis.stderr, MOST_ROWS)


def source_lines(result: Result) -> Iterator[Line]:
    """Yield the lines of the source where the time goes, or where the program fails."""
    diagnosis = result.diagnosis
    if diagnosis.hot_lines:
        yield time_taken.HOT_LINES, "bold"
    for place, share in diagnosis.hot_lines:
        yield from place_lines(place, f"{share:.0%} at")
    if (finding := result.finding_to_show) and not result.has_in_reason(finding):
        yield from remark_lines(summaries.FOUND_BY[finding.kind], [finding], "bold cyan")
    elif finding:
        yield from place_lines(finding.place)


def fits(output: bytes) -> bool:
    lines = output.split(b"\n", MOST_ROWS + 1)
    return len(lines) <= MOST_ROWS + 1 and max(map(len, lines)) <= WIDEST


def in_place_of_input(failure: Failure, is_saved: bool) -> str:
    case, origin = failure.judged.case, failure.origin
    length = f"{case.rows} rows"
    if failure.is_shrunk:
        instead = "they are saved" if is_saved else "--save DIR writes them"
        advice = f"{length} are too many to show, but {instead}."
        source = origin.file or origin.command
        return f"{advice}\nThey were cut down from:\n{source}" if source else advice
    if origin.command:
        return f"{length}, too many to show. This makes them:\n{origin.command}"
    return f"{length}, too many to show."


def timing_lines(result: Result, failure: Failure) -> Iterator[str]:
    slow = result.diagnosis.slow
    if slow and (times := time_taken.times(slow, result.limits.seconds)):
        yield time_taken.title(failure)
        width = max(7, len(str(slow.rows)))
        yield from (f"  n = {size:<{width}} {time}" for size, time in times)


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
            yield Verbatim(f"    {shortened(place.source.expandtabs(4), WIDEST)}"), ""


def lines_of_one_run(
    result: Result, task: Task, origin: Origin, has_answer: bool
) -> Iterator[Line]:
    if result.verdict is Verdict.CE:
        yield from report_lines(result, is_saved=False)
        return
    is_of_file = origin.file and not origin.is_shrunk
    case = shortened(origin.file or "", 1000) if is_of_file else "the last failing case"
    memory = f"{result.megabytes:.0f} MB" if result.megabytes >= 1 else "too little to measure"
    figures = f"CPU time: {result.seconds:.2f} s, memory: {memory}"
    # The task's notes are left to `judge`.
    notes = [note for note in result.notes if note not in task.notes]
    title = f"{summaries.headline(result.verdict)} on {case} ({figures})"
    if failure := result.failure:
        yield title, "bold red"
        yield f"Reason: {result.reason}", "bold cyan"
        yield from causes_of_one_run(result)
        notes += filter(None, [failure.judged.note])
    elif has_answer:
        yield title, "bold green"
    else:
        yield f"The program ended on {case} ({figures})", "bold"
        yield "This input has no answer, so the output was not checked.", ""
    for note in notes:
        yield f"Note: {note}", "yellow"


def causes_of_one_run(result: Result) -> Iterator[Line]:
    """Yield what is known of the cause without another run."""
    if finding := result.diagnosis.finding:
        yield from place_lines(finding.place)
    elif result.verdict is Verdict.RE and result.can_sanitize and not result.is_sanitized:
        yield "To find the line, add --sanitize.", "dim"
    for hint in result.diagnosis.hints:
        yield f"Hint: {shortened(hint.message, WIDEST_HINT)}", "cyan"
