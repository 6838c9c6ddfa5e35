"""This module writes a result as one JSON object."""

import json
from dataclasses import asdict
from math import inf
from typing import Any

from pickorder.judging.reports import summaries
from pickorder.judging.results.findings import HotLine, MemoryUse, Overrun, Remark, Slowness
from pickorder.judging.results.points import rounded
from pickorder.judging.results.result import Failure, Result
from pickorder.judging.results.scores import Score
from pickorder.judging.system.runs import StopReason
from pickorder.wording import as_text

Object = dict[str, Any]

LONGEST_FLOOD, LONGEST_STDERR = 4096, 8192  # bytes
DIGITS = 6  # of a score, as in problemtools


def as_json(result: Result, saved: list[str], run: str | None = None) -> str:
    """Return the result as a line of JSON. `run` is the command that repeats a failure."""
    facts: Object = {
        "verdict": result.verdict,
        "cases": result.cases_run if result.total else len(result.cases),
    }
    if result.failure:
        facts.update(of_failure(result, result.failure), saved=saved, run=run)
    elif result.slowest:
        facts.update(
            slowest=summaries.description(result.slowest.origin),
            cpu_seconds=round(result.seconds, 3),
            peak_megabytes=round(result.megabytes, 1),
        )
    else:
        facts.update(reason=result.judge_error or result.compiler_messages)
    facts.update(
        language=result.language,
        time_limit=result.limits.seconds,
        memory_limit=result.limits.megabytes,
        like=result.site.lower() or None,
        time_limit_source=result.time_source or None,
        sanitized=result.is_sanitized,
        hints=[of_remark(hint) for hint in result.diagnosis.hints],
        notes=summaries.notes(result),
        score=result.total and exact(result.total.points),
        max_score=result.total and exact(result.total.most),
        groups=result.total
        and [of_subtask(name, one.subtask) for name, one in result.groups.items() if one.subtask],
    )
    return json.dumps(facts) + "\n"


def exact(points: float) -> float | None:
    return rounded(points, DIGITS) if points < inf else None


def of_subtask(name: str, score: Score) -> Object:
    points = {"score": exact(score.points), "max_score": exact(score.most)}
    return {"name": name, "verdict": score.verdict, **points}


def of_failure(result: Result, failure: Failure) -> Object:
    case, run, diagnosis = failure.judged.case, failure.judged.run, result.diagnosis
    got = run.dialogue.of_program if run.dialogue else run.output
    return {
        "input": as_text(case.input),
        "expected": None if case.answer is None or run.interaction else as_text(case.expected),
        "got": as_text(got[:LONGEST_FLOOD] if run.stop is StopReason.OUTPUT_LIMIT else got),
        "dialogue": run.dialogue and as_text(run.dialogue.text),
        "reason": result.reason,
        "stderr": as_text(run.stderr[-LONGEST_STDERR:]),
        "exit_code": run.exit_code,
        "gen": failure.origin.command,
        "file": failure.origin.file,
        "shrunk": failure.is_shrunk,
        "repeats": failure.repeats,
        "right_before": len(result.accepted),
        "stderr_excerpt": diagnosis.stderr,
        "finding": diagnosis.finding and of_remark(diagnosis.finding),
        "warnings": [of_remark(warning) for warning in diagnosis.warnings],
        "timing": diagnosis.slow and of_slowness(diagnosis.slow),
        "overrun": diagnosis.overrun and of_overrun(diagnosis.overrun),
        "hot_lines": [of_hot_line(line) for line in diagnosis.hot_lines],
        "memory": diagnosis.memory and of_memory(diagnosis.memory),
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
        "largest_n": slow.largest_size,
    }


def of_overrun(overrun: Overrun) -> Object:
    return {"seconds": round(overrun.seconds, 3), "finished": overrun.has_ended}


def of_hot_line(line: HotLine) -> Object:
    return {**asdict(line.place), "share": round(line.share, 2)}


def of_memory(use: MemoryUse) -> Object:
    return {
        "megabytes": round(use.megabytes, 1),
        "finished": use.has_finished,
        "cap": use.cap,
        "megabytes_at_largest": use.megabytes_at_largest and round(use.megabytes_at_largest, 1),
    }
