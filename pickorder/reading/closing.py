"""What may stand below the rows: totals and averages, and a pasted sample's answer."""

import re
from collections.abc import Sequence
from itertools import islice

from pickorder.errors import InputError
from pickorder.reading.cells import FILLER
from pickorder.reading.heading import INPUT, SAMPLE, Heading
from pickorder.reading.text import Lines
from pickorder.wording import quoted

OUTPUT = re.compile(SAMPLE + r"(output|answer|출력|정답)( ?#?\d+)?\s*(copy|복사)?(:[\d\s*]+|\W*)")
WORDS = "total|sum|mean|average|avg|median|합계|총계|총점|소계|평균"
LABEL = rf"(\w+[ _]|sub|[^\W\da-z]+)?({WORDS})s?( scores?| 점수)?"
SUMMARY = re.compile(rf"(?i)([\W\d]*)(?![\W\d])({LABEL})\b(?! [a-z])")  # a line's first words
EXTREME = re.compile(r"(?i)(\W*)(max|min|high|low|std|최고|최저)")  # only below another summary
SPELLINGS = {word.encode(code) for word in WORDS.split("|") for code in ("utf-8", "euc-kr")}


def above_answer(lines: Lines, notes: list[str]) -> Lines:
    for number, line in lines:
        if OUTPUT.fullmatch(line[:200]):
            # An answer has no more lines than its input, so a second sample would be near.
            if any(INPUT.match(text[:200]) for _, text in islice(lines, number + 100)):
                notes.append(f"took the first sample, and left out all below line {number}")
            return
        if not FILLER.fullmatch(line):
            yield number, line


def may_be_in(block: str) -> bool:
    letters = block.encode(errors="surrogateescape").translate(None, b"0123456789,;\t\n ").lower()
    return any(word in letters for word in SPELLINGS if word.isascii() or not block.isascii())


class Summaries:
    """A label alone does not make one: Sum is a surname, and Average may be a teacher's remark."""

    def __init__(self, heading: Heading) -> None:
        self.heading, self.labels = heading, dict[int, str]()
        self.excused: InputError | None = None  # the first fault that counts only if a row follows

    def see(self, number: int, line: str, key: str, fault: InputError | None) -> None:
        """A fault is none if no row follows, and the line starts with a label or has no key."""
        match = SUMMARY.match(line[:200]) or (self.excused and EXTREME.match(line[:200]))
        if fault and match and (len(re.findall(r"\d+", match[1])) < 2 or not key.isdigit()):
            fault.cause += f"; if {quoted(match[2])} is a summary, it must be below all rows"
            self.excused = self.excused or fault
        elif (fault or not match) and (first := self.excused or fault):
            raise first
        if match:
            self.labels[number] = quoted(match[2])

    def settle(self, lines: Sequence[int], columns: Sequence[Sequence[int]]) -> int:
        """How many rows stand above those that have a label and sum up the others."""

        def sums_up(row: int, above: int) -> bool:
            sums = ((sum(column[:above]), column[row]) for column in values)
            return all(value == total or abs(value - total / above) < 1 for total, value in sums)

        count, notes, labels, rows = self.heading.count, self.heading.notes, self.labels, len(lines)
        values = [column for at, column in enumerate(columns) if at != self.heading.layout.key]
        unlabelled = next((n for n in range(rows, 0, -1) if lines[n - 1] not in labels), 0)
        while not count and rows > unlabelled > 0 and sums_up(rows - 1, unlabelled):
            rows -= 1
        kept = labels.keys() & lines[:rows] if labels else set()
        if left := [f"line {at} ({label})" for at, label in labels.items() if at not in kept]:
            notes.append(f"took {rows} rows, and left out {' and '.join(left[:3])}")
        # Where values hardly differ, every row is near the mean.
        is_varied = len(set(values[0][max(rows - 9, 0) : rows])) > 2
        if not count and (kept or (is_varied and sums_up(rows - 1, rows - 1))):
            notes.append(f"took line {min(kept or [lines[rows - 1]])} as a row, not as a summary")
        return rows
