"""A page shows a result in sections, with the cause first, since a phone shows only the top.

The words are those of the text report.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from textwrap import dedent
from typing import NamedTuple

from pickorder.judging.blocks import Line, Verbatim, block
from pickorder.judging.reports import text, time_taken
from pickorder.judging.results.result import Failure, Result
from pickorder.wording import printable

TITLE, STRESSED = "bold", "bold cyan"  # the text report's styles


class Paragraph(NamedTuple):
    text: str
    is_verbatim: bool
    is_stressed: bool


@dataclass
class Section:
    title: str  # empty for sentences that stand by themselves
    has_columns: bool = False  # Its verbatim lines are an input or an output, and must not wrap.
    paragraphs: list[Paragraph] = field(default_factory=list)


def sections_of(result: Result, is_saved: bool) -> list[Section]:
    failure, diagnosis = result.failure, result.diagnosis
    sections = split(cause_lines(result))
    sections += split(text.hint_lines(result))
    if failure:
        sections += split(timing_table(result, failure))
        sections += split(text.shown_case_lines(result, failure, is_saved), has_columns=True)
        sections += split(text.stderr_lines(result))
    elif result.compiler_messages is not None:
        sections += split(block("Compiler", result.compiler_messages, text.MOST_ROWS))
    sections += split(text.remark_lines("Compiler's warnings", diagnosis.warnings, ""))
    sections += split(text.later_crash_lines(result))
    return sections + split(text.closing_lines(result))


def cause_lines(result: Result) -> Iterator[Line]:
    conclusions = time_taken.conclusions(result, result.failure) if result.failure else []
    if conclusions:
        yield " ".join(conclusions), STRESSED
    if result.reason:
        yield printable(result.reason), "" if conclusions else STRESSED
    yield from text.place_lines(result.diagnosis.compile_error_at)
    yield from text.source_lines(result)


def timing_table(result: Result, failure: Failure) -> Iterator[Line]:
    if lines := list(text.timing_lines(result, failure)):
        title, *times = lines
        yield title, TITLE
        yield from ((Verbatim(line), "") for line in times)


def split(lines: Iterable[Line], has_columns: bool = False) -> list[Section]:
    """Return a section for each title among the lines. Verbatim lines in a row become one block."""
    sections = [Section("")]
    for is_verbatim, run in groupby(lines, lambda line: isinstance(line[0], Verbatim)):
        if is_verbatim:
            content = dedent("\n".join(line for line, _ in run))
            sections[-1].paragraphs.append(Paragraph(content, True, False))
            continue
        for line, style in run:
            if style == TITLE:
                sections.append(Section(line.removesuffix(":"), has_columns))
            else:
                sections[-1].paragraphs.append(Paragraph(line.strip(), False, style == STRESSED))
    return [section for section in sections if section.paragraphs]
