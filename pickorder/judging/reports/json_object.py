"""An outcome as one JSON object."""

import json
from dataclasses import asdict
from typing import Any

from pickorder.judging.diagnosis.memory import Need
from pickorder.judging.diagnosis.overrun import Overrun
from pickorder.judging.diagnosis.profile import HotLine
from pickorder.judging.diagnosis.slowness import Slowness
from pickorder.judging.diagnosis.sources import Remark
from pickorder.judging.outcome import Failure, Outcome
from pickorder.judging.reports import summaries
from pickorder.wording import as_text

Object = dict[str, Any]

LONGEST_FLOOD, LONGEST_STDERR = 4096, 8192  # bytes


def as_json(outcome: Outcome, saved: list[str], run: str | None = None) -> str:
    """`run` is the command that repeats a failure."""
    result: Object = {"verdict": outcome.verdict, "cases": outcome.cases}
    if outcome.failure:
        result.update(of_failure(outcome, outcome.failure), saved=saved, run=run)
    elif outcome.slowest:
        result.update(
            slowest=summaries.description(outcome.slowest),
            cpu_seconds=round(outcome.seconds, 3),
            peak_megabytes=round(outcome.megabytes, 1),
        )
    else:
        result.update(reason=outcome.compiler_messages)
    result.update(
        language=outcome.language,
        time_limit=outcome.limits.seconds,
        memory_limit=outcome.limits.megabytes,
        like=outcome.site.lower() or None,
        time_limit_source=outcome.time_source or None,
        sanitized=outcome.is_sanitized,
        hints=[of_remark(hint) for hint in outcome.diagnosis.hints],
        notes=summaries.notes(outcome),
    )
    return json.dumps(result) + "\n"


def of_failure(outcome: Outcome, failure: Failure) -> Object:
    case, run, diagnosis = failure.trial.case, failure.trial.run, outcome.diagnosis
    return {
        "input": as_text(case.input),
        "expected": as_text(case.expected),
        "got": as_text(run.output[:LONGEST_FLOOD] if run.flooded else run.output),
        "reason": outcome.reason,
        "stderr": as_text(run.stderr[-LONGEST_STDERR:]),
        "exit_code": run.exit_code,
        "gen": failure.origin.command,
        "file": failure.origin.file,
        "shrunk": failure.is_shrunk,
        "repeats": failure.repeats,
        "right_before": len(outcome.passed),
        "stderr_excerpt": diagnosis.stderr,
        "finding": diagnosis.finding and of_remark(diagnosis.finding),
        "warnings": [of_remark(warning) for warning in diagnosis.warnings],
        "timing": diagnosis.slow and of_slowness(diagnosis.slow),
        "overrun": diagnosis.overrun and of_overrun(diagnosis.overrun),
        "hot_lines": [of_hot_line(line) for line in diagnosis.hot_lines],
        "memory": diagnosis.need and of_need(diagnosis.need),
    }


def of_remark(remark: Remark) -> Object:
    place = remark.place
    return {
        "kind": remark.kind,
        "message": remark.message,
        "file": place and place.file,
        "line": place and place.line,
        "source": place and place.source,
    }


def of_slowness(slow: Slowness) -> Object:
    power = slow.growth and slow.growth.power
    return {
        "stuck": slow.is_stuck,
        "times": [{"n": size, "seconds": round(seconds, 3)} for size, seconds in slow.timings],
        "power": power if isinstance(power, int) else None,
        "seconds_at_largest": slow.growth and float(f"{slow.growth.seconds_at_largest:.2g}"),
        "right_growth": slow.growth and slow.has_right_growth,
        "largest_n": slow.scale.sizes[-1],
        "method": slow.scale.method_page,
    }


def of_overrun(overrun: Overrun) -> Object:
    return {"seconds": round(overrun.seconds, 3), "finished": overrun.has_ended}


def of_hot_line(line: HotLine) -> Object:
    return {**asdict(line.place), "share": round(line.share, 2)}


def of_need(need: Need) -> Object:
    return {
        "megabytes": round(need.trial.run.megabytes, 1),
        "finished": need.megabytes is not None,
        "cap": need.cap,
        "megabytes_at_largest": need.at_largest and round(need.at_largest.run.megabytes, 1),
    }
