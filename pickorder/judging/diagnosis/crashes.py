"""These functions find the user's line in a stack trace, and the useful part of standard error."""

import re
import signal
from dataclasses import replace
from itertools import groupby

from pickorder import host
from pickorder.judging.building import sanitizers
from pickorder.judging.building.languages.patterns import LanguagePatterns, last
from pickorder.judging.diagnosis.source_lines import Sources
from pickorder.judging.results.findings import Remark
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun, is_mostly_stack
from pickorder.judging.verdict import Verdict
from pickorder.wording import as_text, counted

MOST_LINES = 12
LARGEST_FOR_SLOW_CHECKS = 2001  # lines of input
SMALL_STACK = 16  # MB
LEAST_WAIT, LONGEST_WAIT = 5, 20  # seconds for a run with sanitizers
DEEP = 30  # calls from one line that count as a deep recursion
BRIEF = 1  # seconds for a program to reach its endless loop


def in_trace(judged: JudgedRun, sources: Sources) -> Remark | None:
    """Return the error and the user's line from the run's stack trace, if it has one.

    The trace is read for a WA too, since a crash in a thread leaves the exit code at 0.
    """
    text = as_text(judged.run.stderr)
    trace, has_crashed = sources.patterns.trace_in(text), judged.verdict is Verdict.RE
    if not trace:  # A runtime that is not known here may still name its lines.
        places = sources.named_in(text) if has_crashed and judged.run.exit_code > 0 else []
        return Remark("trace", judged.reason, places[-1]) if places else None
    if not (trace.is_sure or has_crashed):
        return None
    places = sources.named_in(text[trace.start : trace.end])
    place = places[-1 if trace.is_innermost_last else 0] if places else None
    return Remark("sanitizer" if trace.is_a_check else "trace", trace.error, place)


def by_sanitizers(runner: CaseRunner, judged: JudgedRun, sources: Sources) -> Remark | None:
    """Build with sanitizers, run the case once more, and return what they find.

    Raise sanitizers.Missing if they are not available.
    """
    program = sanitizers.sanitized(runner.program, judged.case.lines <= LARGEST_FOR_SLOW_CHECKS)
    seconds = min(LEAST_WAIT + 50 * judged.run.seconds, LONGEST_WAIT)
    limits = replace(sanitizers.widened(runner.limits), seconds=seconds)
    checked = replace(runner, program=program, limits=limits)
    if judged.verdict is Verdict.TLE:
        return where_stopped(checked, judged, sources)
    if is_mostly_stack(judged.run, runner.limits):
        checked = with_small_stack(checked)
    again = checked.judge(judged.case)
    sanitizers.check_start(program, again.run)
    finding = in_trace(again, sources)
    return finding if finding and finding.kind == "sanitizer" else None


def with_small_stack(runner: CaseRunner) -> CaseRunner:
    """Return a runner with a small stack.

    An endless recursion then overflows, with a trace, before it fills the memory.
    """
    return replace(runner, limits=replace(runner.limits, stack_megabytes=SMALL_STACK))


def where_stopped(runner: CaseRunner, judged: JudgedRun, sources: Sources) -> Remark | None:
    """Find where the program was when it got a TLE or an MLE.

    This takes one more run, in which a signal asks for a stack trace before the program is killed.
    """
    if judged.verdict is Verdict.TLE:
        runner = runner.within(min(BRIEF, runner.limits.seconds))
    else:
        runner = with_small_stack(runner)
    program, trace_signal, number = (
        runner.program,
        next(iter(runner.patterns.trace_signals), None),
        0,
    )
    if trace_signal and not host.IS_WINDOWS:
        number = signal.Signals[trace_signal.signal]
        program = replace(program, variables={**program.variables, **trace_signal.variables})
    again = replace(runner, program=program).judge(judged.case, last_signal=number)
    if again.verdict != judged.verdict:  # It crashed before it reached the limit.
        return in_trace(again, sources)
    # The trace may be on either stream.
    text = as_text(program.with_original_paths(again.run.stdout) + again.run.stderr)
    if not trace_signal or not (head := last(trace_signal.head, text)):
        return None
    if not (places := sources.named_in(text[head.start() :])):
        return None
    place = places[-1 if trace_signal.is_innermost_last else 0]
    where = "deep in a recursion here" if places.count(place) > DEEP else "here"
    return Remark("stopped", f"when it was stopped, the program was {where}", place)


def telling_part(stderr: bytes, patterns: LanguagePatterns) -> str:
    """Return the trace, shortened to the end with the error, or else the last lines of stderr."""
    text = as_text(stderr)
    trace = patterns.trace_in(text)
    if not (trace and trace.is_sure):
        return thinned(text.rstrip().split("\n"), keeps_end=True)
    text = text[trace.start : trace.end]
    for ending in patterns.endings:
        text = re.split(ending, text, maxsplit=1)[0]
    noise = re.compile("|".join([*patterns.noise, r"\s*$"]))
    kept = [line for line in text.split("\n") if not noise.match(line)]
    return thinned(kept, keeps_end=trace.is_innermost_last)


def thinned(lines: list[str], keeps_end: bool) -> str:
    kept = []
    for line, same in groupby(lines):
        count = len(list(same))
        kept += [line, f"({count - 1} more times)"] if count > 2 else [line] * count
    if (over := len(kept) - MOST_LINES) > 0 and keeps_end:
        kept[:over] = [f"({counted(over, 'earlier line')})"]
    elif over > 0:
        kept[-over:] = [f"({counted(over, 'more line')})"]
    return "\n".join(kept)
