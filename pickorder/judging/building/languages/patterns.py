"""How a language's compiler and runtime tell of a fault."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from pickorder.judging.verdict import Verdict
from pickorder.wording import shortened

NO_LIBRARY = r"it needs \1, which is neither on this machine nor among the files that were read"
TOO_OLD = r"it uses \1, which this machine's version of the language may be too old for"
UTF_16 = r"\A.* is not UTF-8 text\Z", "it is saved as UTF-16"


@dataclass(frozen=True)
class Trace:
    """An error in what a program has printed."""

    error: str
    start: int  # of its text
    end: int | None = None
    is_innermost_last: bool = False  # as in Python; the others start with the innermost call
    is_a_check: bool = False  # by a sanitizer or the library; the exit code then tells nothing
    is_sure: bool = True  # or else it may be a line of the program's own debugging


class Warned(NamedTuple):
    option: str
    message: str
    where: str  # FILE:LINE


@dataclass(frozen=True)
class TraceSignal:
    """The way to make a running program say where it is."""

    signal: str
    head: str  # a pattern for the start of its answer
    is_innermost_last: bool = False
    variables: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Clues:
    """What there is to go by, for a mistake that only this language invites."""

    messages: str  # the compiler's, or standard error
    verdict: Verdict
    file: str | None
    judge_call: Callable[..., str]  # the command that judges the given words

    @property
    def is_compile_error(self) -> bool:
        return self.verdict is Verdict.CE


class Advice(NamedTuple):
    kind: str
    message: str
    pattern: str = ""  # for the line at fault
    to_type: str = ""  # goes on from the message, for someone who has pickorder at hand
    needs_line: bool = False  # which is then its only evidence


@dataclass(frozen=True)
class LanguagePatterns:
    """Every field is a tuple, so that dialects can be merged. The texts are patterns."""

    readers: tuple[Callable[[str], Trace | None], ...]
    out_of_memory: tuple[bytes, ...]  # last words at a request too large ever to become resident
    overflows: tuple[bytes, ...] = ()  # those of a runtime that catches the fault of a full stack
    noise: tuple[str, ...] = ()  # lines of a trace that tell a student nothing
    endings: tuple[str, ...] = ()  # from where on a trace tells nothing
    own_calls: tuple[str, ...] = ()  # the file and the line of a call that is not the library's
    trace_signals: tuple[TraceSignal, ...] = ()
    neighbours: tuple[Callable[[str], Iterable[str]], ...] = ()  # as in `named_by`
    missing_neighbours: tuple[tuple[str, str], ...] = ()  # a name in an error, and its suffix
    searched: tuple[Callable[[str], Iterable[str]], ...] = ()  # names to look up on a search path
    environment_errors: tuple[tuple[str, str], ...] = ()  # as in `lack_in`, each with its sentence
    plain_errors: tuple[str, ...] = ()  # a compile error that is not marked as one
    warnings: tuple[Callable[[str], Iterable[Warned]], ...] = ()  # those that mean a fault
    advisers: tuple[Callable[[Clues], Advice | None], ...] = ()
    differences: tuple[str, ...] = ()  # lines that do something else on Windows than on Linux
    chance_exits: tuple[Advice, ...] = ()  # for a source that leaves its exit code to chance

    def trace_in(self, text: str) -> Trace | None:
        readers = [*self.readers, any_error] if text else []
        return next(filter(None, (read(text) for read in readers)), None)

    def named_by(self, source: str) -> list[str]:
        """What it may bring in, from its own folder. A name that ends in / is a folder."""
        return [name for find in self.neighbours for name in find(source)]

    def searched_by(self, source: str) -> list[str]:
        return [name for find in self.searched for name in find(source)]

    def environment_cause_in(self, messages: str) -> str:
        """Say why a failure speaks of this machine or the author's, and may not happen there."""
        for pattern, sentence in UTF_16, *self.environment_errors:
            if found := re.search(pattern, messages, re.MULTILINE):
                return shortened(found.expand(sentence), 300)
        return ""

    def ran_out_of_memory(self, stderr: bytes) -> bool:
        return any(re.search(pattern, stderr, re.MULTILINE) for pattern in self.out_of_memory)

    def overflowed(self, stderr: bytes) -> bool:
        return any(re.search(pattern, stderr) for pattern in self.overflows)

    def first_error(self, messages: str) -> str:
        """Of a compiler, in one line."""
        for pattern in self.plain_errors:
            if error := re.search(pattern, messages):
                return " ".join(error[0].split())
        lines = [line.strip() for line in messages.strip().splitlines()] or [""]
        line = next((line for line in lines if re.search(r"[Ee]rror\b", line)), lines[0])
        return re.sub(r"^.*?:(\d+)(?::\d+)?: (?:fatal )?error", r"line \1", line)


def merged(all_patterns: Sequence[LanguagePatterns]) -> LanguagePatterns:
    distinct = [
        patterns for at, patterns in enumerate(all_patterns) if patterns not in all_patterns[:at]
    ]
    names = [one.name for one in fields(LanguagePatterns)]
    return LanguagePatterns(
        *(sum((getattr(patterns, name) for patterns in distinct), ()) for name in names)
    )


def files_named(patterns: Iterable[tuple[str, str]], text: str) -> Iterator[str]:
    for pattern, suffix in patterns:
        yield from (name + suffix for name in re.findall(pattern, text, re.MULTILINE))


def any_error(text: str) -> Trace | None:
    error = last(r"^[\w.]*(?:Error|Exception)\b.*|^.*\(\w*Error\)$", text)  # the second is Ruby's
    return Trace(error[0].rstrip(), 0, is_sure=False) if error else None


def first(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.MULTILINE)


def last(pattern: str, text: str) -> re.Match[str] | None:
    matches = list(re.finditer(pattern, text, re.MULTILINE))
    return matches[-1] if matches else None
