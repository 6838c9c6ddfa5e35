"""What may stand above the rows: a `sep=` line, titles, the count and a header."""

import re
from contextlib import suppress

from pickorder.errors import InputError
from pickorder.reading.cells import FILLER, LONGEST_LINE, NUMBER, SPACES, integers, split, trimmed
from pickorder.reading.layout import Layout
from pickorder.reading.names import is_known, missing, plain_name
from pickorder.reading.text import Line, Lines
from pickorder.wording import quoted

MOST_TITLES = 100
SEPARATOR_LINE = re.compile(r'(?i)\s*"?sep=([^\w"])"?[\s,;]*')
BEFORE = r"(?i)\W*((sample|example|expected|standard|예제|예상)[\W\d]*)?"  # "input" or "output"
INPUT = re.compile(BEFORE + "(input|입력)")
PROSE = {"and", "by", "for", "from", "in", "of", "on", "the", "to", "with"}


class Heading:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.separator, self.answer_follows = layout, "", False
        self.count, self.count_line = 0, 1
        self.header, self.header_line, self.notes = list[str](), (0, ""), list[str]()

    def read(self, lines: Lines) -> list[Line]:
        """Take lines up to the first row, and return that if there is one."""
        titles, first = list[Line](), list[Line]()
        for number, line in (line for line in lines if not FILLER.fullmatch(line[1])):
            # Below a header, `5,,,,` is a row with empty cells.
            padding = "" if self.header else ",;" + self.separator
            count = line.strip().rstrip(padding + '" \t').lstrip('"')
            if not self.separator and (declared := SEPARATOR_LINE.fullmatch(line)):
                self.separator = declared[1]
            elif not self.count and len(line) <= LONGEST_LINE and NUMBER.fullmatch(count):
                self.pass_over(titles)
                self.take_count(number, count)
                titles.clear()
            elif self.header or len(titles) > MOST_TITLES or looks_like_row(line, self.layout):
                first.append((number, line))
                break
            elif self.take_header(number, line):
                titles, self.notes[:] = [], []
            else:
                titles.append((number, line))
        self.pass_over(titles, comment="# ")
        # With no count or header below it, text may be a mistyped row, and so is never skipped.
        unclear = [(at, text) for at, text in titles if text[0] != "#" and not INPUT.match(text)]
        if not unclear:
            return first
        (number, line), last, width = unclear[0], words(unclear[-1][1]), self.layout.width
        if len(last) >= width - 1 and not any(word[0].isdigit() for word in last):
            raise self.header_error(*unclear[-1])
        if len(words(line)) == width:  # reading it finds the typo
            return unclear + first
        expected = "a row" if self.count else f"the {self.layout.count.name}, a header or a row"
        raise InputError(f"expected {expected}, but found {quoted(line.strip())}", line=number)

    def take_count(self, number: int, cell: str) -> None:
        self.count, self.count_line = integers([cell], [self.layout.count], number)[0], number

    def take_header(self, number: int, line: str) -> bool:
        """Whether some separator splits the line into a name for every field."""
        for separator in self.separator or "\t;,|" + SPACES:
            with suppress(InputError):
                header = split(number, line, separator)
                header = phrases(header, self.layout) if separator == SPACES else header
                if not missing(header, self.layout):
                    self.header, self.header_line = trimmed(header, 0), (number, line)
                    self.separator = separator
                    return True
        return False

    def pass_over(self, titles: list[Line], comment: str = "") -> None:
        """To skip a misspelt or foreign header as a title would put the columns out of order."""
        for number, line in titles:
            if looks_like_header(line[:1000].removeprefix(comment), self.layout):
                raise self.header_error(number, line)
            if INPUT.match(line) and "output" in line.lower():  # Kattis has them side by side
                self.answer_follows = True
            elif len(re.findall(r"[^\W\d][^\s,;|/、]*", line[:1000])) >= self.layout.width:
                order = " ".join(self.layout.header)
                self.notes[:] = [f'took {quoted(line)} as a title, and the columns as "{order}"']

    def header_error(self, number: int, line: str) -> InputError:
        absent = " or ".join(field.name for field in missing(words(line), self.layout))
        fault = f"has no column for {absent}" if absent else "does not part its columns clearly"
        cause = f'the header {fault}: expected "{" ".join(self.layout.header)}" in any order'
        return InputError(f"{cause}, but found {quoted(line.strip(), 80)}", line=number)


def words(line: str) -> list[str]:
    return re.findall(r'[^\s,;|"]+', line[:LONGEST_LINE])


def looks_like_row(line: str, layout: Layout) -> bool:
    """Only numbers, or a row's worth of them, or a row's worth with one typo."""
    found = words(line)
    numbers = sum(NUMBER.fullmatch(word) is not None for word in found)
    others = len(found) - numbers
    return not others or numbers >= layout.width or (others == 1 and numbers == layout.width - 1)


def looks_like_header(line: str, layout: Layout) -> bool:
    found, labels = words(line), re.findall(r"[^\W\d][^,;\t]*", line)
    if len(labels) >= layout.width or len(missing(found, layout)) <= 1:
        return True
    if len(found) != layout.width or any(NUMBER.fullmatch(w) or w in PROSE for w in found):
        return False
    from difflib import get_close_matches

    # One word for each field: a header if all are short, one is a name or two are nearly names.
    long = [plain_name(word) for word in found if len(word) > 1]
    near = [name for name in layout.header if get_close_matches(name, long, cutoff=0.65)]
    return max(map(len, found)) <= 3 or len(near) > 1 or any(is_known(w, layout) for w in long)


def phrases(header: list[str], layout: Layout) -> list[str]:
    """Spaces also part `red angle` and `student number`, which each name one column."""
    joined = header[:1]
    for word in header[1:]:
        is_one = joined[-1] != "#" and is_known(f"{joined[-1]} {word}", layout)
        joined.append(f"{joined.pop()} {word}" if is_one else word)
    return joined
