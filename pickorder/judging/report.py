"""An outcome as styled lines, or as one JSON object."""

import json
from collections.abc import Iterator
from typing import Any

from pickorder.judging.outcome import Outcome
from pickorder.judging.supply import Planned
from pickorder.judging.verdicts import NAMES, Trial
from pickorder.wording import as_text, counted, shortened

Line = tuple[str, str]  # a text, which is safe to print, and its style

MOST_ROWS = 40
MOST_MESSAGE_LINES = 12
WIDEST = 240
LONGEST_FLOOD_KEPT = 4096  # bytes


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
    else:
        yield verdict, "bold red"
        yield from block("Compiler", outcome.compiler_messages, MOST_ROWS)
    yield limits_line(outcome), "dim"
    for note in outcome.notes:
        yield f"Note: {note}", "yellow"
    if saved:
        yield "Saved: " + ", ".join(shortened(path, 1000) for path in saved), ""


def limits_line(outcome: Outcome) -> str:
    limits, plain = outcome.limits, outcome.plain_limits
    line = f"Limits: {limits.seconds:g} s of CPU time and {limits.megabytes:g} MB"
    extra = ["time"] * (limits.seconds > plain.seconds)
    extra += ["memory"] * (limits.megabytes > plain.megabytes)
    if extra:
        return f"{line}, with extra {' and '.join(extra)} for {outcome.language}"
    return f"{line}, for {outcome.language}" if outcome.language else line


def failure_lines(outcome: Outcome, trial: Trial, case: Planned) -> Iterator[Line]:
    rows = trial.case.size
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
    for title, output in ("Expected", trial.case.expected), ("Got", trial.run.stdout):
        if rows > MOST_ROWS or trial.run.flooded:
            yield from block(title, excerpt(output, trial.mistake.turn if trial.mistake else 0), 1)
        else:
            yield from block(title, as_text(output), MOST_ROWS)
    if trial.verdict in ("RE", "MLE") and trial.run.stderr.strip():
        end = as_text(trial.run.stderr).rstrip().split("\n")[-MOST_MESSAGE_LINES:]
        yield from block("End of standard error", "\n".join(end), MOST_MESSAGE_LINES)
    yield "Reason:", "bold"
    yield f"  {trial.reason}", "bold cyan"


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


def as_json(outcome: Outcome, saved: list[str]) -> str:
    result: dict[str, Any] = {"verdict": outcome.verdict, "cases": outcome.cases}
    if trial := outcome.failure:
        run = trial.run
        result.update(
            input=as_text(trial.case.input),
            expected=as_text(trial.case.expected),
            got=as_text(run.stdout[:LONGEST_FLOOD_KEPT] if run.flooded else run.stdout),
            reason=trial.reason,
            stderr=as_text(run.stderr),
            exit_code=run.exit_code,
            gen=outcome.last and outcome.last.command,
            file=outcome.last and outcome.last.file,
            shrunk=outcome.shrunk,
            repeats=outcome.repeats,
            saved=saved,
        )
    elif outcome.slowest:
        result.update(
            slowest=outcome.slowest.origin,
            cpu_seconds=round(outcome.seconds, 3),
            peak_megabytes=round(outcome.megabytes, 1),
        )
    else:
        result.update(reason=outcome.compiler_messages)
    result.update(
        language=outcome.language,
        time_limit=outcome.limits.seconds,
        memory_limit=outcome.limits.megabytes,
        notes=outcome.notes,
    )
    return json.dumps(result) + "\n"
