"""A wrong output is shown together with the answer, around the place where it goes wrong.

The marks are plain characters, so that they need no colour.
"""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice, zip_longest
from typing import NamedTuple

from pickorder.judging.blocks import Line, Verbatim, aligned, block, width_of
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.tasks.checkers import checker, tokens
from pickorder.judging.tasks.task import Mistake
from pickorder.wording import as_text, counted, printable

AROUND = 3  # lines on each side of the first difference
FEW_LINES = 12  # Outputs of up to this many lines are shown whole.
MOST_COMPARED = 10_000  # The count stops after this many lines that are not the same bytes.
CELL, WHOLE_LINE = 30, 72  # characters of a line, beside another and by itself
LEAD = 10  # characters that are shown before a difference
BEFORE, AFTER = 3, 4  # tokens that are shown around a difference


class LinePair(NamedTuple):
    number: int  # from 1
    expected: bytes | None  # None after the end
    got: bytes | None


def lines(judged: JudgedRun, mistake: Mistake) -> Iterator[Line]:
    """Yield the two outputs, line by line if their lines pair up, and else token by token."""
    first = first_wrong_line(judged, mistake)
    if first:
        yield from side_by_side(judged, mistake, first)
    else:
        yield from one_above_the_other(judged, mistake.position)


def count_of_lines(content: bytes) -> int:
    return content.rstrip().count(b"\n") + 1 if content.strip() else 0


def pairs_from(judged: JudgedRun, start: int) -> Iterator[LinePair]:
    both = judged.case.expected, judged.run.output
    sides = (map(bytes.rstrip, BytesIO(content.rstrip())) for content in both)
    for number, pair in islice(enumerate(zip_longest(*sides), 1), start - 1, None):
        yield LinePair(number, *pair)


def wrong_token(pair: LinePair, judged: JudgedRun, mistake: Mistake) -> int | None:
    """Return where the checker finds fault with one line, or None if it takes the line."""
    if pair.got == pair.expected:
        return None
    if pair.got is None or pair.expected is None:
        return 0
    found = checker.compare(mistake.compared_by or "", judged.case.flags, pair.got, pair.expected)
    # Beside a wrong answer, a difference in spacing or rounding would only distract.
    if not found or (found.accepted_by and not mistake.accepted_by):
        return None
    return found.position


def first_wrong_line(judged: JudgedRun, mistake: Mistake) -> int | None:
    """Return the number of the first wrong line, or None if the lines do not pair up there."""
    both = judged.case.expected, judged.run.output
    heights = set(map(count_of_lines, both))
    if max(heights) < 2:
        return None
    if mistake.accepted_by:
        near = pairs_from(judged, 1)
    elif len(heights) > 1 and len(set(map(tokens.count_of, both))) == 1:
        return None
    else:
        low, high = sorted(tokens.line_of(content, mistake.position) for content in both)
        near = islice(pairs_from(judged, max(1, low - 1)), 3)
        if high - low > 1 or (low > 1 and wrong_token(next(near), judged, mistake) is not None):
            return None
    wrong = (pair.number for pair in near if wrong_token(pair, judged, mistake) is not None)
    return next(wrong, None)


def title(judged: JudgedRun, mistake: Mistake, first: int, total: int) -> str:
    unlike = (pair for pair in pairs_from(judged, first) if pair.got != pair.expected)
    compared = islice(unlike, MOST_COMPARED)
    count = sum(wrong_token(pair, judged, mistake) is not None for pair in compared)
    at_least = "at least " if next(unlike, None) else ""
    verb = "differs" if count == 1 else "differ"
    return f"Output ({at_least}{count} of {counted(total, 'line')} {verb}, marked with >):"


def side_by_side(judged: JudgedRun, mistake: Mistake, first: int) -> Iterator[Line]:
    total = max(count_of_lines(judged.case.expected), count_of_lines(judged.run.output))
    start = 1 if total <= FEW_LINES else max(1, first - AROUND)
    end = total if total <= FEW_LINES else min(total, first + AROUND)
    table, styles = [["", "line", "expected", "got"]], ["dim"]
    for pair in islice(pairs_from(judged, start), end - start + 1):
        position = wrong_token(pair, judged, mistake)
        expected, got, pointer = cells(pair, position)
        is_wrong = position is not None
        table.append([">" * is_wrong, f"{pair.number:>4}", expected, got])
        styles.append("red" * is_wrong)
        if pointer and pair.number == first:
            table.append(["", "", "", pointer])
            styles.append("red")
    yield title(judged, mistake, first, total), "bold"
    for row, style in zip(aligned(table, figures=0), styles):
        yield Verbatim(f"  {row.rstrip()}"), style


def cells(pair: LinePair, position: int | None) -> tuple[str, str, str]:
    """Return what is shown of the two lines, and a pointer to the difference if that helps."""
    both = [pair.expected or b"", pair.got or b""]
    starts = [0, 0]
    if position is not None:
        starts = [tokens.start_of(line, position) for line in both]
    heads = [as_text(line[:start]) for line, start in zip(both, starts)]
    tails = [as_text(line[start:]) for line, start in zip(both, starts)]
    same = tokens.common_length(*tails) if position is not None else 0
    (expected, _), (got, column) = (
        part_around(head + tail, len(head) + same) for head, tail in zip(heads, tails)
    )
    is_long = position is not None and pair.got and pair.expected and len(got) > LEAD
    return named(pair.expected, expected), named(pair.got, got), f"{' ' * column}^" * bool(is_long)


def named(line: bytes | None, shown: str) -> str:
    return "(no line)" if line is None else shown or "(empty)"


def part_around(text: str, at: int) -> tuple[str, int]:
    """Return the part of a line around one character, and the column of that character."""
    start = at - LEAD if len(text) > CELL and at > CELL - LEAD else 0
    lead = "..." * bool(start) + printable(text[start:at])
    end = start + CELL - len("...") * bool(start)
    return lead + printable(text[at:end]) + "..." * (len(text) > end), width_of(lead)


def one_above_the_other(judged: JudgedRun, position: int) -> Iterator[Line]:
    answer, output = judged.case.expected.rstrip(), judged.run.output.rstrip()
    if all(len(one) <= WHOLE_LINE and b"\n" not in one for one in (answer, output)):
        expected, got = as_text(answer), as_text(output)
        before = as_text(output[: tokens.start_of(output, position)])
    else:
        expected, got = excerpt(answer, position), excerpt(output, position)
        before = excerpt(output, position, after=0).removesuffix("...")
    yield from block("Expected", expected, 1)
    yield from block("Got", got, 1)
    column = width_of(printable(before.expandtabs(4))) + (before == got)
    if " " in expected + got and got and column <= WHOLE_LINE:
        yield Verbatim(f"  {' ' * column}^"), "red"


def excerpt(output: bytes, position: int, after: int = AFTER + 1) -> str:
    """Return the tokens around one position of the output."""
    first, end = max(0, position - BEFORE), position + after
    words = output.split(maxsplit=end)
    shown = [b"..."] * (first > 0) + words[first:end] + [b"..."] * (len(words) > end)
    return as_text(b" ".join(shown))
