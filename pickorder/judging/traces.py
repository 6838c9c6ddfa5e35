"""The error in what a program printed on standard error, in each runtime's own form."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from pickorder.judging import findings


@dataclass(frozen=True)
class Trace:
    error: str
    start: int  # of its text, within standard error
    end: int | None = None
    is_innermost_last: bool = False  # as in Python; the others start with the innermost call
    is_a_check: bool = False  # by a sanitizer or the library; the exit code then tells nothing
    is_sure: bool = True  # or else it may be a line of the program's own debugging


def last(pattern: str, text: str) -> re.Match[str] | None:
    matches = list(re.finditer(pattern, text, re.MULTILINE))
    return matches[-1] if matches else None


def first(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.MULTILINE)


def sanitizer(text: str) -> Trace | None:
    found = findings.read(text)
    return Trace(*found, is_a_check=True) if found else None


def python(text: str) -> Trace | None:
    """Of a chain of exceptions, the last is the one that ended the program."""
    head = last(r"Traceback \(most recent call last\):\r?\n", text)
    if error := head and re.compile(r"^\S.*", re.MULTILINE).search(text, head.end()):
        assert head
        return Trace(error[0].rstrip(), head.start(), error.end(), is_innermost_last=True)
    return None


def jvm(text: str) -> Trace | None:
    """Of a chain of exceptions, the last cause is the one that began it."""
    name = r"(?=[\w$.]*(?:Exception|Error)\b)(.+)"  # a lookahead is tried once for a line
    head = first(r'Exception in thread "[^"\n]{0,99}" (.+)', text)
    if not (head := head or first(rf"^{name}\n\tat ", text)):
        return None
    cause = last(r"^Caused by: (.+)", text) or head
    return Trace(re.sub(r"^java\.\w+\.", "", cause[1].rstrip()), cause.start())


def node(text: str) -> Trace | None:
    if not (error := last(r"^(\w*Error\b.*)\n(?:(?!\w*Error).+\n){0,9}? {4}at ", text)):
        return None
    # Above the error stands the line that threw it, which may be in Node's own code.
    return Trace(error[1].rstrip(), error.start())


def rust(text: str) -> Trace | None:
    thread = r"thread '[^'\n]{0,99}'(?: \(\d+\))?"
    if panic := first(
        rf"{thread} panicked at (?:'(.{{0,999}})', .*|.{{0,999}}:\r?\n(.*))", text
    ):  # old, or new
        return Trace(f"panic: {panic[1] or panic[2]}".rstrip(), panic.start())
    overflow = first(rf"{thread} has overflowed its stack", text)
    return Trace("stack overflow", overflow.start()) if overflow else None


def go(text: str) -> Trace | None:
    panic = first(r"^(?:panic|fatal error): .*", text)
    return Trace(panic[0].rstrip(), panic.start()) if panic and "\ngoroutine " in text else None


def c_library(text: str) -> Trace | None:
    found = findings.aborted(text)
    return Trace(*found) if found else None


def any_error(text: str) -> Trace | None:
    error = last(r"^[\w.]*(?:Error|Exception)\b.*|^.*\(\w*Error\)$", text)  # the second is Ruby's
    return Trace(error[0].rstrip(), 0, is_sure=False) if error else None


READERS: list[Callable[[str], Trace | None]]
READERS = [sanitizer, python, jvm, node, rust, go, c_library, any_error]


def find(text: str) -> Trace | None:
    return next(filter(None, (read(text) for read in READERS)), None) if text else None
