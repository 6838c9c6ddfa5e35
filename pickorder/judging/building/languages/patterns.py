"""Language patterns recognise how a language's compiler and runtime report errors."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from pickorder.judging.verdict import Verdict
from pickorder.wording import shortened

NO_LIBRARY = r"it needs \1, which is neither on this machine nor among the files that were read"
TOO_OLD = r"it uses \1, which this machine's version of the language may be too old for"
# A compiler also quotes the source, which may have the word "error". So the exact forms come first.
COMPILE_ERRORS = (
    r"^\S.*?:\d+(?::\d+)?: (?:fatal )?error\b.*",  # C, C++, Java and Kotlin
    r"^error(?:\[\w+\])?: .*(?:\n *--> .*)?",  # Rust
    r"^\S.*?\.go:\d+:\d+: .*",
    r"^(?:Sorry: )?\w*Error: .*",  # Python and JavaScript
    r"^.*[Ee]rror\b.*",
)
UTF_16 = r"\A.* is not UTF-8 text\Z", "it is saved as UTF-16"


@dataclass(frozen=True)
class Trace:
    """A trace locates an error report in what a program has printed."""

    error: str
    start: int  # the offset of the report in the text
    end: int | None = None
    is_innermost_last: bool = False  # Python lists it last, and the others list it first.
    # A check by a sanitizer or the standard library failed, so the exit code tells nothing.
    is_a_check: bool = False
    is_sure: bool = True  # Otherwise it may be a line of the program's own debugging.


class Warned(NamedTuple):
    option: str
    message: str
    where: str  # FILE:LINE


@dataclass(frozen=True)
class TraceSignal:
    """A trace signal makes a running program print where it is."""

    signal: str
    head: str  # a pattern for the start of its answer
    is_innermost_last: bool = False
    variables: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Clues:
    """An adviser uses these clues to recognise a mistake that is peculiar to its language."""

    messages: str  # the compiler's messages, or standard error
    verdict: Verdict
    file: str | None
    judge_call: Callable[..., str]  # It returns the command that judges the given words.

    @property
    def is_compile_error(self) -> bool:
        return self.verdict is Verdict.CE


class Advice(NamedTuple):
    kind: str
    message: str
    pattern: str = ""  # a pattern for the line at fault
    to_type: str = ""  # This continues the message, for a reader who has pickorder at hand.
    needs_line: bool = False  # whether the advice applies only if a line matches the pattern


@dataclass(frozen=True)
class LanguagePatterns:
    """These regular expressions and functions interpret one language's sources and errors.

    Every field is a tuple, so that the patterns of several languages can be merged.
    """

    readers: tuple[Callable[[str], Trace | None], ...]
    # These match a crash after a request for memory that is too large ever to become resident.
    out_of_memory: tuple[bytes, ...]
    overflows: tuple[bytes, ...] = ()  # what a runtime prints when it catches a stack overflow
    noise: tuple[str, ...] = ()  # lines of a trace that tell a student nothing
    endings: tuple[str, ...] = ()  # the points after which a trace tells nothing
    own_calls: tuple[str, ...] = ()  # the file and the line of a call that is not the library's
    trace_signals: tuple[TraceSignal, ...] = ()
    # These find the names that `named_by` returns.
    neighbours: tuple[Callable[[str], Iterable[str]], ...] = ()
    # Each pair is a pattern for a missing file's name in an error, and the suffix to add.
    missing_neighbours: tuple[tuple[str, str], ...] = ()
    # These find the names that a source looks up on a search path.
    searched: tuple[Callable[[str], Iterable[str]], ...] = ()
    # Each pair is a pattern, and the sentence that `environment_cause_in` returns for it.
    environment_errors: tuple[tuple[str, str], ...] = ()
    plain_errors: tuple[str, ...] = ()  # compile errors that are not marked as errors
    # These pick out the compiler warnings that point to a bug.
    warnings: tuple[Callable[[str], Iterable[Warned]], ...] = ()
    advisers: tuple[Callable[[Clues], Advice | None], ...] = ()
    differences: tuple[str, ...] = ()  # lines that do something else on Windows than on Linux
    chance_exits: tuple[Advice, ...] = ()  # advice for a source whose exit code is left to chance

    def trace_in(self, text: str) -> Trace | None:
        readers = [*self.readers, any_error] if text else []
        return next(filter(None, (read(text) for read in readers)), None)

    def named_by(self, source: str) -> list[str]:
        """Return what a source may import from its own folder. A name ending in / is a folder."""
        return [name for find in self.neighbours for name in find(source)]

    def searched_by(self, source: str) -> list[str]:
        return [name for find in self.searched for name in find(source)]

    def environment_cause_in(self, messages: str) -> str:
        """Return the cause if a failure comes from this machine's or the author's setup, or "".

        Such a failure may not happen on the author's machine.
        """
        for pattern, sentence in UTF_16, *self.environment_errors:
            if found := re.search(pattern, messages, re.MULTILINE):
                return shortened(found.expand(sentence), 300)
        return ""

    def ran_out_of_memory(self, stderr: bytes) -> bool:
        return any(re.search(pattern, stderr, re.MULTILINE) for pattern in self.out_of_memory)

    def overflowed(self, stderr: bytes) -> bool:
        return any(re.search(pattern, stderr) for pattern in self.overflows)

    def first_error(self, messages: str) -> str:
        """Return the first error in a compiler's messages, as one line."""
        for pattern in self.plain_errors:
            if error := re.search(pattern, messages):
                return " ".join(error[0].split())
        found = first_compile_error(messages)
        line = (found[0] if found else messages).strip().partition("\n")[0].removeprefix("Sorry: ")
        return re.sub(r"^.*?:(\d+)(?::\d+)?: (?:fatal )?error", r"line \1", line)


def first_compile_error(messages: str) -> re.Match[str] | None:
    return next(filter(None, (first(pattern, messages) for pattern in COMPILE_ERRORS)), None)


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
    # The second alternative matches Ruby's form.
    error = last(r"^[\w.]*(?:Error|Exception)\b.*|^.*\(\w*Error\)$", text)
    return Trace(error[0].rstrip(), 0, is_sure=False) if error else None


def first(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.MULTILINE)


def last(pattern: str, text: str) -> re.Match[str] | None:
    matches = list(re.finditer(pattern, text, re.MULTILINE))
    return matches[-1] if matches else None
