"""This module reads what Competitive Companion sends: one JSON object for each problem.

The keys are those of the extension's src/models/Task.ts.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pickorder.judging.system.runs import NamedFiles
from pickorder.judging.tasks.formats.description import is_file_name
from pickorder.judging.tasks.formats.problem_yaml.documents import LEAST, MOST
from pickorder.wording import quoted

KINDS = {str: "a text", list: "a list", dict: "an object", int: "a number", bool: "true or false"}


class NotAProblem(Exception):
    """A request holds no usable problem, and the message says why."""


class Sample(NamedTuple):
    input: str
    output: str


@dataclass(frozen=True)
class SentProblem:
    name: str
    url: str
    seconds: float | None  # None if the extension found no limit on the page
    megabytes: float | None
    samples: Sequence[Sample]
    is_interactive: bool
    files: NamedFiles
    batch_id: str
    batch_size: int


def read(body: bytes) -> SentProblem:
    try:
        sent = json.loads(body)
    except (ValueError, RecursionError):
        raise NotAProblem("it is not JSON") from None
    batch = value(sent, "batch", dict, {})
    return SentProblem(
        name=value(sent, "name", str),
        url=value(sent, "url", str, ""),
        seconds=limit(sent.get("timeLimit"), unit=1000),
        megabytes=limit(sent.get("memoryLimit"), unit=1),
        samples=[
            Sample(value(test, "input", str), value(test, "output", str))
            for test in value(sent, "tests", list)
        ],
        is_interactive=value(sent, "interactive", bool, False),
        files=files_of(value(sent, "input", dict, {}), value(sent, "output", dict, {})),
        batch_id=value(batch, "id", str, ""),
        batch_size=value(batch, "size", int, 1),
    )


def value(holder: object, key: str, kind: type, default: object = None) -> Any:
    """Return the value of a key, which has to be there unless it has a default."""
    if not isinstance(holder, dict):
        raise NotAProblem(f"it has no object with the key {key}")
    found = default if holder.get(key) is None else holder[key]
    if not isinstance(found, kind):
        raise NotAProblem(f"its {key} is not {KINDS[kind]}")
    if isinstance(found, str) and found.encode(errors="replace").decode() != found:
        raise NotAProblem(f"its {key} has half of a character")
    return found


def limit(amount: object, unit: int) -> float | None:
    if isinstance(amount, int | float) and LEAST * unit <= amount <= MOST * unit:
        return amount // unit if amount % unit == 0 else amount / unit
    return None


def files_of(source: dict[str, object], sink: dict[str, object]) -> NamedFiles:
    # With a pattern, a contestant runs the program on a download, in whatever way they like.
    if source.get("type") == "regex":
        return NamedFiles("", "")
    files = NamedFiles(file_name(source), file_name(sink))
    if files.input and files.input == files.output:
        raise NotAProblem("its input and its output are the same file")
    return files


def file_name(stream: dict[str, object]) -> str:
    if stream.get("type") != "file":
        return ""
    name: str = value(stream, "fileName", str).strip()
    if not is_file_name(name):
        raise NotAProblem(f"its fileName {quoted(name)} is not the plain name of a file")
    return name
