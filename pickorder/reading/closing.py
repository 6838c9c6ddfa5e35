"""What may stand below the rows: totals and averages, and a pasted sample's answer."""

import re
from collections.abc import Sequence
from itertools import islice

from pickorder.errors import InputError
from pickorder.reading.cells import FILLER
from pickorder.reading.heading import BEFORE, Heading
from pickorder.reading.text import Lines
from pickorder.wording import quoted

AFTER = r"(\s*(example|for sample input|예시|예제|예))?( ?#?\d+)?\s*(copy|복사)?"
OUTPUT = re.compile(rf"{BEFORE}(output|answer|출력|정답){AFTER}(:[\d\s*]+|\W*)")
WORDS = "total|sum|mean|average|avg|median|합계|총계|총점|소계|평균"
LABEL = rf"((class|grand|overall|sub|[^\W\da-z]+)[ _]?)?({WORDS})s?( score| value| 점수|값)?s?"
SUMMARY = re.compile(rf"(?i)([\W\d]*)(?![\W\d])({LABEL})\b(?! [a-z])")  # a line's first words
EXTREME = re.compile(r"(?i)(\W*)(max|min|high|low|std|최고|최저)")  # only below another summary
SPELLINGS = {word.encode(code) for word in WORDS.split("|") for code in ("utf-8", "euc-kr")}


def above_answer(lines: Lines, notes: list[str]) -> Lines:
    for number, line in lines:
        if OUTPUT.fullmatch(line[:200]):
            # An answer has no more lines than its input, and just one that looks like a row.
            below = "\n".join(text[:200] for _, text in islice(lines, number + 100))
            if re.search(r"(?im)input|입력|^\d+[ \t,;]+\d.*\n\d+[ \t,;]+\d", below):
                notes.append(f"took one sample, and left out all below line {number}")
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
        """The fault of a summary is none, unless a row or a flood of summaries follows."""
        match = SUMMARY.match(line[:200]) or (self.excused and EXTREME.match(line[:200]))
        if match and not (key.isdigit() and len(re.findall(r"\d+", match[1])) > 1):  # or a remark
            self.labels[number], self.excused = quoted(match[2]), self.excused or fault
            if fault:
                fault.cause += f"; if {quoted(match[2])} is a summary, it must be below all rows"
        is_closing = number in self.labels and len(self.labels) < 100
        if not is_closing and (first := self.excused or fault):
            raise first

    def settle(self, lines: Sequence[int], columns: Sequence[Sequence[int]]) -> int:
        """How many rows stand above those that have a label and sum up the others."""

        def sums_up(row: int, above: int) -> bool:
            sums = ((sum(column[:above]), column[row]) for column in values)
            fit = (value == total or abs(value - total / above) < 1 for total, value in sums)
            return "median" in labels.get(lines[row], "").lower() or all(fit)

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
        if kept or (not count and is_varied and sums_up(rows - 1, rows - 1)):
            notes.append(f"took line {min(kept or [lines[rows - 1]])} as a row, not as a summary")
        return rows
