"""A sample that is copied from a problem's page brings headings along, which are found here."""

import re
from collections.abc import Iterator
from itertools import islice

from pickorder.reading.lines import Line

BEFORE = r"(?i)\W*((sample|example|expected|standard|예제|예상)[\W\d]*)?"
AFTER = r"(\s*(example|for sample input|예시|예제|예))?( ?#?\d+)?\s*(copy|복사)?"
INPUT = BEFORE + "(input|입력)"
OUTPUT_WORD = re.compile("output|answer|출력|정답")
OUTPUT = rf"{BEFORE}({OUTPUT_WORD.pattern}){AFTER}(:[\d\s*]+|\W*)"
# An answer has just one line that looks like a row.
TWO_ROWS = r"^\d+[ \t,;]+\d.*\n\d+[ \t,;]+\d"


def is_input_heading(text: str) -> bool:
    return bool(re.match(INPUT, text))


def is_output_heading(text: str) -> bool:
    start = text[:200]
    return bool(OUTPUT_WORD.search(start.lower()) and re.fullmatch(OUTPUT, start))


def has_both_headings(text: str) -> bool:
    """Return whether a line has both headings, as on Kattis, so that nothing marks the answer."""
    return is_input_heading(text) and "output" in text.lower()


def notes_on_the_rest(heading: Line, below: Iterator[Line]) -> list[str]:
    """Return a note if more than an answer stands below this heading."""
    most = heading.number + 100  # An answer has no more lines than its input.
    rest = "\n".join(line.text[:200] for line in islice(below, most))
    if re.search(f"(?im)input|입력|{TWO_ROWS}", rest):
        return [f"took one sample, and left out all below line {heading.number}"]
    return []
