"""Totals, averages and extremes may stand below the rows, and are known by their labels."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pickorder.reading.cells import numbers_in
from pickorder.reading.records import Record

SUMS = "total|sum|mean|average|avg|median|합계|총계|총점|소계|평균"
MAXIMA = "maximum|max|highest|high|largest|최고|최대|최댓"
MINIMA = "minimum|min|lowest|low|smallest|최저|최소|최솟"
ANY_WORD = f"{SUMS}|(?:{MAXIMA}|{MINIMA})(?!-[a-z])"  # The name Min-jun must not match.
SOME_WORD = re.compile(ANY_WORD)
BEFORE = r"(?:(?:class|grand|overall|sub|[^\W\da-z]+)[ _]?)?"
AFTER = r"s?(?: score| value| mark| ?점수|점|값)?s?"
# A label has to be the first words of its line.
LABEL = rf"(?i)([\W\d]*)(?![\W\d])({BEFORE}({ANY_WORD}){AFTER})\b(?! [a-z])"
LOOSE_LABEL = r"(?i)\W*(max|min|high|low|std|최고|최저)"
SPELLINGS = {word.encode(code) for word in SUMS.split("|") for code in ("utf-8", "euc-kr")}
MOST_SUMMARIES = 30
ENOUGH_ROWS = 3


class Label(NamedTuple):
    text: str
    word: str = ""  # the word that names the kind of summary, in lower case
    numbers_before: int = 0

    def is_a_sum(self) -> bool:
        """Return whether this is a sum, mean or median.

        Unlike Max and Min, those are rare names.
        """
        return self.word in SUMS.split("|")

    def extreme(self) -> Callable[[Sequence[int]], int] | None:
        if self.word in MAXIMA.split("|"):
            return max
        return min if self.word in MINIMA.split("|") else None


def label_in(text: str) -> Label | None:
    start = text[:200]
    if not SOME_WORD.search(start.lower()) or not (match := re.match(LABEL, start)):
        return None
    return Label(match[2], match[3].lower(), len(re.findall(r"\d+", match[1])))


def loose_label_in(text: str) -> Label | None:
    """Return a loosely matched label, which counts only below another summary."""
    match = re.match(LOOSE_LABEL, text[:200])
    return Label(match[1]) if match else None


def may_have_a_sum(block: str) -> bool:
    """Return whether a block may have the label of a sum, quickly and without decoding it fully."""
    letters = block.encode(errors="surrogateescape").translate(None, b"0123456789,;\t\n ").lower()
    return any(word in letters for word in SPELLINGS if word.isascii() or not block.isascii())


def above_summaries(records: list[Record]) -> list[Record]:
    """Return the records without the last ones that look like summaries before a form is known."""
    start = len(records)
    while start > 1 and any(find(records[start - 1].text) for find in (label_in, loose_label_in)):
        start -= 1
    numbers_in_a_row = len(numbers_in(records[0].cells))
    for at, record in enumerate(records[start:], start):
        label = label_in(record.text)
        lacks_a_number = len(numbers_in(record.cells)) < numbers_in_a_row
        # It may be a student named Max, and a tiny sample cannot spare one.
        if label and (label.is_a_sum() or lacks_a_number or at >= ENOUGH_ROWS):
            return records[:at]
    return records
