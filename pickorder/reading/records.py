"""Lines are split into records. A record is one line, unless a quoted cell holds a line break."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from pickorder.errors import InputError
from pickorder.reading.cells import LONGEST_ROW
from pickorder.reading.lines import Line
from pickorder.reading.pasted import is_output_heading

SPACES = " "  # As a separator, this means any run of white space.
BARE_SEPARATORS = r'[\s,;"]*'
MARKDOWN_RULE = r"(?=.*(\||---))[\s|:+-]*"
MARKDOWN_FENCE = r"\s*[`~]{3,} {0,9}([A-Za-z][\w+-]*)?[\s,;]*"
FILLER = re.compile(f"{BARE_SEPARATORS}|{MARKDOWN_RULE}|{MARKDOWN_FENCE}")
STRAY_QUOTE = r'(?<!\S)"(?:[^\s"]*"")?(?!\S)'  # a ditto mark, or a height such as "5'9""
UNCLOSED = "a quoted cell begins here, but no quote ends it"


class Record(NamedTuple):
    line: int
    last_line: int
    text: str
    cells: list[str]  # unquoted, and without the spaces around them


def has_odd_quote(text: str) -> bool:
    return text.count('"') % 2 == 1


def is_filler(text: str, separator: str) -> bool:
    if not FILLER.fullmatch(text):
        return False
    opens_a_cell = separator != SPACES and text.count('"') == 1
    return not opens_a_cell


class Records:
    """This iterator yields the records that are not empty, up to a pasted answer.

    No line is read before it is needed.
    """

    def __init__(self, lines: Iterator[Line], separator: str) -> None:
        self.lines, self.separator = lines, separator
        self.reader = csv.reader(self.feed(), delimiter=separator, skipinitialspace=True)
        self.taken: list[Line] = []  # These are the lines of the record that is being read.
        self.why_cut = ""  # This says what is wrong with that record, if the input ends in it.
        self.answer_heading: Line | None = None

    def __iter__(self) -> "Records":
        return self

    def __next__(self) -> Record:
        while True:
            self.taken = []
            cells = next(self.reader)
            if self.why_cut:
                lines_in_open_cell = cells[-1].count("\n")
                raise InputError(self.why_cut, line=self.taken[-lines_in_open_cell].number)
            cells = [cell.strip() for cell in cells]
            if any(cells):
                text = "\n".join([line.text for line in self.taken])
                return Record(self.taken[0].number, self.taken[-1].number, text, cells)

    def feed(self) -> Iterator[str]:
        length = 0
        for line in self.lines:
            if self.taken:
                length += 1 + len(line.text)
                if length > LONGEST_ROW:
                    self.why_cut = f"{UNCLOSED} in the {LONGEST_ROW} characters that a row may have"
                    return
            elif is_output_heading(line.text):
                self.answer_heading = line
                return
            elif is_filler(line.text, self.separator):
                continue
            elif (length := len(line.text)) > LONGEST_ROW:
                cause = f"the line is over {LONGEST_ROW} characters long"
                raise InputError(cause, line=line.number)
            text = self.with_single_spaces(line.text) if self.separator == SPACES else line.text
            self.taken.append(line)
            yield text + "\n"
        self.why_cut = UNCLOSED

    def with_single_spaces(self, text: str) -> str:
        if not self.taken and has_odd_quote(text):
            # Between spaces, a stray quote opens no cell.
            text = re.sub(STRAY_QUOTE, "\N{DITTO MARK}", text)
        return " ".join(text.split()).rstrip(",; ")
