"""A report that is passed on to others must not show this machine's folders."""

import os
import re
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace

from pickorder.judging.results.findings import Place, Remark
from pickorder.judging.results.result import Failure, Result

STEP = r"""[^\s/\\'"]+[/\\]+"""  # a folder's name, and the slash after it


def without_folders(text: str, stays: Callable[[str], bool] = lambda _: False) -> str:
    """Cut each absolute path in the text down to its file name, unless `stays` accepts it."""
    if "/" not in text and "\\" not in text:
        return text
    # A space ends any other path, but these folders are known in full and may contain one.
    known = [os.path.expanduser("~"), tempfile.gettempdir(), sys.prefix, sys.base_prefix]
    starts = [re.escape(folder + os.sep) for folder in sorted(known, key=len, reverse=True)]
    start = "|".join([*starts, rf"(?:/|[A-Z]:\\+){STEP}"])
    folders = rf"(?<![\w./\\)\]>*])(?:file://)?(?:{start})(?:{STEP})*"
    return re.sub(folders, lambda found: found[0] if stays(found[0]) else "", text)


def with_paths(result: Result, change: Callable[[str], str]) -> Result:
    """Return a copy of the result with `change` applied to each value that may name a file."""

    def place(old: Place) -> Place:
        return replace(old, file=change(old.file))

    def remark(old: Remark) -> Remark:
        message, to_type = change(old.message), change(old.to_type)
        return Remark(old.kind, message, old.place and place(old.place), to_type)

    def failure(old: Failure) -> Failure:
        judged = replace(
            old.judged, reason=change(old.judged.reason), error=change(old.judged.error)
        )
        return replace(old, judged=judged, finding=old.finding and remark(old.finding))

    found, messages = result.diagnosis, result.compiler_messages
    diagnosis = replace(
        found,
        reason=change(found.reason),
        stderr=change(found.stderr),
        finding=found.finding and remark(found.finding),
        compile_error_at=found.compile_error_at and place(found.compile_error_at),
        hints=list(map(remark, found.hints)),
        warnings=list(map(remark, found.warnings)),
        hot_lines=[line._replace(place=place(line.place)) for line in found.hot_lines],
    )
    return replace(
        result.with_failures(failure),
        compiler_messages=messages and change(messages),
        judge_error=change(result.judge_error),
        notes=list(map(change, result.notes)),
        diagnosis=diagnosis,
        environment_cause=change(result.environment_cause),
    )
