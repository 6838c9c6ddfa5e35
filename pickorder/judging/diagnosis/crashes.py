"""The user's line in a trace, and the part of standard error that is worth reading."""

import os
import re
import signal
from dataclasses import replace
from itertools import groupby

from pickorder.judging import sanitizers, traces
from pickorder.judging.diagnosis.sources import Remark, Sources
from pickorder.judging.verdicts import Referee, Trial
from pickorder.wording import as_text, counted

MOST_LINES = 12
# Calls inside a runtime, and a sanitizer's map of the memory.
NOISE = re.compile(
    r"\s+at .*\bnode:|Node\.js v|note: run with `RUST_|\s*#\d+ 0x\w+ in (?:_start|__libc_start)"
    r"|={20}|AddressSanitizer:DEADLYSIGNAL|\s*$"
)
MEMORY_MAP = "Shadow bytes around"
LARGEST_FOR_SLOW_CHECKS = 2000  # rows
SMALL_STACK = 16  # MB
LEAST_WAIT, LONGEST_WAIT = 5, 20  # seconds for a run with sanitizers
DEEP = 30  # calls from one line
BRIEF = 1  # seconds for a loop to be reached


def in_trace(trial: Trial, sources: Sources) -> Remark | None:
    text = as_text(trial.run.stderr)
    trace, has_crashed = traces.find(text), trial.verdict == "RE"
    if not trace:  # of a runtime that is not known here, but names its lines
        places = sources.named_in(text) if has_crashed and trial.run.exit_code > 0 else []
        return Remark("trace", trial.reason, places[-1]) if places else None
    if not (trace.is_sure or has_crashed):
        return None
    places = sources.named_in(text[trace.start : trace.end])
    place = places[-1 if trace.is_innermost_last else 0] if places else None
    return Remark("sanitizer" if trace.is_a_check else "trace", trace.error, place)


def by_sanitizers(referee: Referee, trial: Trial, sources: Sources) -> Remark | None:
    """One more build and one more run. Raises sanitizers.Missing."""
    program = sanitizers.sanitized(referee.program, trial.case.size <= LARGEST_FOR_SLOW_CHECKS)
    seconds = min(LEAST_WAIT + 50 * trial.run.seconds, LONGEST_WAIT)
    limits = replace(sanitizers.widened(referee.limits), seconds=seconds)
    checked = replace(referee, program=program, limits=limits)
    if trial.verdict == "TLE":
        return where_stopped(checked, trial, sources, "SIGABRT")
    if referee.is_mostly_stack(trial.run):
        checked = with_small_stack(checked)
    again = checked.trial(trial.case)
    sanitizers.check_start(again.run)
    finding = in_trace(again, sources)
    return finding if finding and finding.kind == "sanitizer" else None


def with_small_stack(referee: Referee) -> Referee:
    """A recursion that never ends then overflows, with a trace, before it fills the memory."""
    return replace(referee, limits=replace(referee.limits, stack_megabytes=SMALL_STACK))


def where_stopped(referee: Referee, trial: Trial, sources: Sources, name: str) -> Remark | None:
    """For a TLE or an MLE: one more run, which a signal asks for a trace before it is killed."""
    variables = {**referee.program.variables, "PYTHONFAULTHANDLER": "1"}
    program = replace(referee.program, variables=variables)
    number = getattr(signal, name, 0) if os.name == "posix" else 0
    asking = replace(referee, program=program, last_signal=number)
    if trial.verdict == "TLE":
        again = asking.within(min(BRIEF, referee.limits.seconds)).trial(trial.case)
    else:
        again = with_small_stack(asking).trial(trial.case)
    if again.verdict != trial.verdict:  # it has crashed on the way there
        return in_trace(again, sources)
    printed = again.run.stdout + again.run.stderr  # the JVM answers on standard output
    text = as_text(program.built.with_own_name(printed) if program.built else printed)
    head = traces.last(r"^Fatal Python|^Traceback|^Full thread dump|^SIGQUIT|==ERROR", text)
    if not head or not (places := sources.named_in(text[head.start() :])):
        return None
    place = places[-1 if head[0] == "Traceback" else 0]
    where = "deep in a recursion here" if places.count(place) > DEEP else "here"
    return Remark("stopped", f"when it was stopped, the program was {where}", place)


def telling_part(stderr: bytes) -> str:
    """The trace, from the end that has the error. If there is none, the last lines."""
    text = as_text(stderr)
    trace = traces.find(text)
    if not (trace and trace.is_sure):
        return thinned(text.rstrip().split("\n"), keeps_end=True)
    lines = text[trace.start : trace.end].partition(MEMORY_MAP)[0].split("\n")
    kept = [line for line in lines if not NOISE.match(line)]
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
