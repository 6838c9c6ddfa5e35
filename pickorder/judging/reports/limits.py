"""A report names the limits and their source only where they may decide the verdict."""

from pickorder.judging.reports.summaries import as_on
from pickorder.judging.results.result import Result
from pickorder.judging.verdict import Verdict
from pickorder.wording import printable

NEAR = 0.5  # Above this share of a limit, a program may exceed it on another machine.
STRICT_SECONDS = 1  # A contest's time limit is often this low.


def limits_matter(result: Result) -> bool:
    verdicts = {result.verdict, *result.group_verdicts.values()}
    if verdicts & {Verdict.TLE, Verdict.MLE}:
        return True
    seconds = result.limits.seconds
    if not result.has_stated_time:
        seconds = min(seconds, STRICT_SECONDS)
    return result.seconds > NEAR * seconds or result.megabytes > NEAR * result.limits.megabytes


def limits_line(result: Result) -> str:
    source = f". The time limit is {result.time_source}." if result.time_source else ""
    return printable(f"Limits: {amounts(result)}{as_on(result.site)}{source}")


def amounts(result: Result) -> str:
    limits, plain = result.limits, result.plain_limits
    said = f"{limits.seconds:g} s of CPU time and {limits.megabytes:g} MB"
    if result.is_sanitized:
        return f"{said}, raised for {result.language} with the checks of --sanitize"
    extra = ["time"] * (limits.seconds > plain.seconds)
    extra += ["memory"] * (limits.megabytes > plain.megabytes)
    if extra:
        return f"{said}, with extra {' and '.join(extra)} for {result.language}"
    return f"{said}, for {result.language}" if result.language else said
