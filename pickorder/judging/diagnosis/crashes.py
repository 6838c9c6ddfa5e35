"""The user's line in a trace, and the part of standard error that is worth reading."""

import re
import signal
from dataclasses import replace
from itertools import groupby

from pickorder import host
from pickorder.judging.building import sanitizers
from pickorder.judging.building.languages.dialect import Dialect, last
from pickorder.judging.diagnosis.sources import Remark, Sources
from pickorder.judging.trials.referee import Referee
from pickorder.judging.trials.verdicts import Trial, is_mostly_stack
from pickorder.wording import as_text, counted

MOST_LINES = 12
LARGEST_FOR_SLOW_CHECKS = 2001  # lines
SMALL_STACK = 16  # MB
LEAST_WAIT, LONGEST_WAIT = 5, 20  # seconds for a run with sanitizers
DEEP = 30  # calls from one line
BRIEF = 1  # seconds for a loop to be reached


def in_trace(trial: Trial, sources: Sources) -> Remark | None:
    text = as_text(trial.run.stderr)
    trace, has_crashed = sources.dialect.trace_in(text), trial.verdict == "RE"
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
    program = sanitizers.sanitized(referee.program, trial.case.lines <= LARGEST_FOR_SLOW_CHECKS)
    seconds = min(LEAST_WAIT + 50 * trial.run.seconds, LONGEST_WAIT)
    limits = replace(sanitizers.widened(referee.limits), seconds=seconds)
    checked = replace(referee, program=program, limits=limits)
    if trial.verdict == "TLE":
        return where_stopped(checked, trial, sources)
    if is_mostly_stack(trial.run, referee.limits):
        checked = with_small_stack(checked)
    again = checked.trial(trial.case)
    sanitizers.check_start(program, again.run)
    finding = in_trace(again, sources)
    return finding if finding and finding.kind == "sanitizer" else None


def with_small_stack(referee: Referee) -> Referee:
    """A recursion that never ends then overflows, with a trace, before it fills the memory."""
    return replace(referee, limits=replace(referee.limits, stack_megabytes=SMALL_STACK))


def where_stopped(referee: Referee, trial: Trial, sources: Sources) -> Remark | None:
    """For a TLE or an MLE: one more run, which a signal asks for a trace before it is killed."""
    if trial.verdict == "TLE":
        referee = referee.within(min(BRIEF, referee.limits.seconds))
    else:
        referee = with_small_stack(referee)
    program, asking, number = referee.program, next(iter(referee.dialect.askings), None), 0
    if asking and not host.IS_WINDOWS:
        number = signal.Signals[asking.signal]
        program = replace(program, variables={**program.variables, **asking.variables})
    again = replace(referee, program=program).trial(trial.case, last_signal=number)
    if again.verdict != trial.verdict:  # it has crashed on the way there
        return in_trace(again, sources)
    text = as_text(program.with_own_name(again.run.stdout) + again.run.stderr)  # either may have it
    if not asking or not (head := last(asking.head, text)):
        return None
    if not (places := sources.named_in(text[head.start() :])):
        return None
    place = places[-1 if asking.is_innermost_last else 0]
    where = "deep in a recursion here" if places.count(place) > DEEP else "here"
    return Remark("stopped", f"when it was stopped, the program was {where}", place)


def telling_part(stderr: bytes, dialect: Dialect) -> str:
    """The trace, from the end that has the error. If there is none, the last lines."""
    text = as_text(stderr)
    trace = dialect.trace_in(text)
    if not (trace and trace.is_sure):
        return thinned(text.rstrip().split("\n"), keeps_end=True)
    text = text[trace.start : trace.end]
    for ending in dialect.endings:
        text = re.split(ending, text, maxsplit=1)[0]
    noise = re.compile("|".join([*dialect.noise, r"\s*$"]))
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
