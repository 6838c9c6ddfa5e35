"""A wrong output is shown together with the answer, around the place where it goes wrong.

The marks are plain characters, so that they need no colour.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import count, islice, zip_longest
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
EMPTY_LINE = re.compile(rb"^[^\S\n]*\n", re.MULTILINE)


class LinePair(NamedTuple):
    number: int  # from 1
    expected: bytes | None  # None after the end
    got: bytes | None


@dataclass(frozen=True)
class Outputs:
    """These are an answer and an output, to be compared line by line."""

    expected: bytes
    got: bytes
    mistake: Mistake
    flags: Sequence[str]  # the checker's

    def without_empty_lines(self) -> "Outputs":
        expected, got = (EMPTY_LINE.sub(b"", content) for content in (self.expected, self.got))
        return replace(self, expected=expected, got=got)

    def pairs_from(self, start: int) -> Iterator[LinePair]:
        sides = (map(bytes.rstrip, BytesIO(one.rstrip())) for one in (self.expected, self.got))
        for number, pair in islice(enumerate(zip_longest(*sides), 1), start - 1, None):
            yield LinePair(number, *pair)

    def wrong_token(self, pair: LinePair) -> int | None:
        """Return where the checker finds fault with one line, or None if it takes the line."""
        if pair.got == pair.expected:
            return None
        if pair.got is None or pair.expected is None:
            return 0
        found = checker.compare(self.mistake.compared_by or "", self.flags, pair.got, pair.expected)
        # Beside a wrong answer, a difference in spacing or rounding would only distract.
        if not found or (found.accepted_by and not self.mistake.accepted_by):
            return None
        return found.position

    def first_wrong_line(self) -> int | None:
        """Return the number of the first wrong line, or None if the lines do not pair up there."""
        both = self.expected, self.got
        heights = set(map(count_of_lines, both))
        if max(heights) < 2:
            return None
        if self.mistake.accepted_by or have_same_tokens(*both):
            near = self.pairs_from(1)
        elif len(heights) > 1 and len(set(map(tokens.count_of, both))) == 1:
            return None
        else:
            low, high = sorted(tokens.line_of(content, self.mistake.position) for content in both)
            near = islice(self.pairs_from(max(1, low - 1)), 3)
            if high - low > 1 or (low > 1 and self.wrong_token(next(near)) is not None):
                return None
        return next((pair.number for pair in near if self.wrong_token(pair) is not None), None)


def lines(judged: JudgedRun, mistake: Mistake) -> Iterator[Line]:
    """Yield the two outputs, line by line if their lines pair up, and else token by token."""
    outputs = Outputs(judged.case.expected, judged.run.output, mistake, judged.case.flags)
    if first := outputs.first_wrong_line():
        yield from side_by_side(outputs, first, count(1))
    elif first := (filled := outputs.without_empty_lines()).first_wrong_line():
        yield from side_by_side(filled, first, numbers_of_filled_lines(outputs.got))
    else:
        yield from one_above_the_other(outputs)


def count_of_lines(content: bytes) -> int:
    return content.rstrip().count(b"\n") + 1 if content.strip() else 0


def have_same_tokens(one: bytes, other: bytes) -> bool:
    return all(a == b for a, b in zip_longest(tokens.tokens(one), tokens.tokens(other)))


def numbers_of_filled_lines(output: bytes) -> Iterator[int]:
    """Yield the number of each line that is not empty, and then those after the end."""
    yield from (number for number, line in enumerate(BytesIO(output), 1) if line.strip())
    yield from count(count_of_lines(output) + 1)


def title(outputs: Outputs, first: int, total: int) -> str:
    unlike = (pair for pair in outputs.pairs_from(first) if pair.got != pair.expected)
    wrong = sum(outputs.wrong_token(pair) is not None for pair in islice(unlike, MOST_COMPARED))
    at_least = "at least " if next(unlike, None) else ""
    verb = "differs" if wrong == 1 else "differ"
    return f"Output ({at_least}{wrong} of {counted(total, 'line')} {verb}, marked with >):"


def side_by_side(outputs: Outputs, first: int, numbers: Iterator[int]) -> Iterator[Line]:
    """Yield the table. `numbers` says where its lines stand in what the program has printed."""
    total = max(count_of_lines(outputs.expected), count_of_lines(outputs.got))
    start = 1 if total <= FEW_LINES else max(1, first - AROUND)
    end = total if total <= FEW_LINES else min(total, first + AROUND)
    table, styles = [["", "line", "expected", "got"]], ["dim"]
    for number, pair in zip(islice(numbers, start - 1, end), outputs.pairs_from(start)):
        position = outputs.wrong_token(pair)
        expected, got, pointer = cells(pair, position)
        is_wrong = position is not None
        table.append([">" * is_wrong, f"{number:>4}", expected, got])
        styles.append("red" * is_wrong)
        if pointer and pair.number == first:
            table.append(["", "", "", pointer])
            styles.append("red")
    yield title(outputs, first, total), "bold"
    for row, style in zip(aligned(table, figures=0), styles):
        yield Verbatim(f"  {row.rstrip()}"), style


def cells(pair: LinePair, position: int | None) -> tuple[str, str, str]:
    """Return what is shown of the two lines, and a pointer to the difference if that helps."""
    expected, got, column = parts_around(pair.expected or b"", pair.got or b"", position, CELL)
    is_long = position is not None and pair.got and pair.expected and len(got) > LEAD
    return named(pair.expected, expected), named(pair.got, got), f"{' ' * column}^" * bool(is_long)


def named(line: bytes | None, shown: str) -> str:
    return "(no line)" if line is None else shown or "(empty)"


def parts_around(
    expected: bytes, got: bytes, position: int | None, width: int
) -> tuple[str, str, int]:
    """Return the parts of two lines where they differ, and that place's column in the second."""
    both, starts = [expected, got], [0, 0]
    if position is not None:
        starts = [tokens.start_of(line, position) for line in both]
    heads = [as_text(line[:start]) for line, start in zip(both, starts)]
    tails = [as_text(line[start:]) for line, start in zip(both, starts)]
    same = tokens.common_length(*tails) if position is not None else 0
    (first, _), (second, column) = (
        part_around(head + tail, len(head) + same, width) for head, tail in zip(heads, tails)
    )
    return first, second, column


def part_around(text: str, at: int, width: int) -> tuple[str, int]:
    """Return the part of a line around one character, and the column of that character."""
    start = at - LEAD if len(text) > width and at > width - LEAD else 0
    lead = "..." * bool(start) + printable(text[start:at])
    end = start + width - len("...") * bool(start)
    return lead + printable(text[at:end]) + "..." * (len(text) > end), width_of(lead)


def one_above_the_other(outputs: Outputs) -> Iterator[Line]:
    both, position = [outputs.expected.rstrip(), outputs.got.rstrip()], outputs.mistake.position
    are_joined = [b"\n" in content for content in both]
    if any(are_joined) or max(map(len, both)) > WHOLE_LINE:
        both = [excerpt(content, position) for content in both]
        position = min(position, BEFORE + 1)  # The dots before an excerpt count as a token.
    is_missing = tokens.count_of(both[1]) <= position
    expected, got, column = parts_around(both[0], both[1], position, WHOLE_LINE)
    for name, shown, is_joined in zip(["Expected", "Got"], [expected, got], are_joined):
        yield from block(name + ", with its lines joined" * is_joined, shown, 1)
    if got and (" " in expected + got or len(got) > LEAD):
        yield Verbatim(f"  {' ' * (column + is_missing)}^"), "red"


def excerpt(output: bytes, position: int) -> bytes:
    """Return the tokens around one position of the output."""
    first, end = max(0, position - BEFORE), position + AFTER + 1
    words = output.split(maxsplit=end)
    return b" ".join([b"..."] * (first > 0) + words[first:end] + [b"..."] * (len(words) > end))
