"""What may stand above the rows: a `sep=` line, titles, the count and a header."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from pickorder.errors import InputError
from pickorder.reading import cells
from pickorder.reading.cells import NUMBER, SPACES
from pickorder.reading.decoding import Line
from pickorder.reading.layout import Field, Layout
from pickorder.wording import quoted

MOST_TITLES = 100
SEPARATOR_LINE = re.compile(r'\s*"?sep=([^\w"])"?[\s,;]*', re.IGNORECASE)
UNITS = re.compile(r"\(.*?\)|\[.*?\]|scores?|marks?|points?|angle|degrees?|deg\b|점수|[^\w#]|_")


@dataclass
class Heading:
    count: int | None = None
    count_line: int | None = None
    separator: str | None = None
    header: list[str] | None = None  # its cells
    header_line: int | None = None
    first_row: Line | None = None


def read(lines: Iterator[Line], layout: Layout) -> Heading:
    """Take lines up to and including the first row.

    Text counts as a title only once a count or a header follows it. So a mistyped first row,
    which has neither below it, is never skipped.
    """
    heading = Heading()
    titles: list[Line] = []
    for number, line in lines:
        if cells.is_filler(line):
            continue
        try:
            if not heading.separator and (declared := SEPARATOR_LINE.fullmatch(line)):
                heading.separator = declared[1]
            elif heading.count is None and (count := as_count(line, heading)):
                refuse_partial_header(titles, layout)
                heading.count, heading.count_line = read_count(count, layout), number
                titles.clear()
            elif heading.header or looks_like_row(line, layout):
                heading.first_row = number, line
                break
            elif take_header(line, layout, heading):
                heading.header_line = number
                titles.clear()
            else:
                titles.append((number, line))
                if len(titles) > MOST_TITLES:
                    break
        except InputError as error:
            error.line = error.line or number
            raise
    if titles:
        refuse_partial_header(titles, layout)
        heading.first_row = mistyped_row(titles, layout, heading)
    return heading


def as_count(line: str, heading: Heading) -> str | None:
    # Below a header, `5,,,,` is a row with empty cells.
    padding = "" if heading.header else ",;" + (heading.separator or "")
    text = line[: cells.LONGEST_LINE].strip().rstrip(padding + '" \t').lstrip('"')
    return text if len(line) <= cells.LONGEST_LINE and NUMBER.fullmatch(text) else None


def read_count(text: str, layout: Layout) -> int:
    count = cells.integer(text, layout.count)
    if isinstance(count, str) or count not in layout.count.allowed:
        raise layout.count.out_of_range(count)
    return count


def words(line: str) -> list[str]:
    return re.findall(r'[^\s,;|"]+', line[: cells.LONGEST_LINE])


def looks_like_row(line: str, layout: Layout) -> bool:
    """Only numbers, or a row's worth of them, or a row's worth with one typo."""
    found = words(line)
    numbers = sum(NUMBER.fullmatch(word) is not None for word in found)
    others = len(found) - numbers
    return not others or numbers >= layout.width or (others == 1 and numbers == layout.width - 1)


def plain_name(cell: str) -> str:
    """`Korean Score (%)` and `korean_score` are both `korean`."""
    return UNITS.sub("", unicodedata.normalize("NFKC", cell[:100]).casefold())


def columns_named(field: Field, names: list[str]) -> list[int]:
    """The positions of the surest names for this field."""
    for synonyms in field.headers:
        if found := [i for i, name in enumerate(names) if name in synonyms.split()]:
            return found
    return []


def take_header(line: str, layout: Layout, heading: Heading) -> bool:
    """If some separator splits the line into a name for every field, note it in the heading."""
    for separator in [heading.separator] if heading.separator else ["\t", ";", ",", SPACES]:
        try:
            header = cells.split(line, separator)
        except InputError:
            continue
        if separator == SPACES:
            header = join_phrases(header, layout)
        names = [plain_name(cell) for cell in header]
        if not all(columns_named(field, names) for field in layout.fields):
            continue
        while not header[-1]:
            header.pop()
        heading.separator, heading.header = separator, header
        return True
    return False


def positions(heading: Heading, first_row: list[str], layout: Layout) -> list[int]:
    """Which cell is each field. Of `No.` and `Student`, only one may hold numbers."""
    header, chosen = heading.header or [], []
    for field in layout.fields:
        named = columns_named(field, [plain_name(cell) for cell in header])
        first, *others = [at for at in named if NUMBER.fullmatch(first_row[at])] or named
        if others:
            both = f"{quoted(header[first])} and {quoted(header[others[0]])}"
            cause = f"columns {both} could both be the {field.name}"
            raise InputError(cause, line=heading.header_line, field=field.name)
        chosen.append(first)
    return chosen


def join_phrases(header: list[str], layout: Layout) -> list[str]:
    """Spaces also part `red angle` and `student number`, which each name one column."""
    joined = header[:1]
    for word in header[1:]:
        phrase = f"{joined[-1]} {word}"
        if any(columns_named(field, [plain_name(phrase)]) for field in layout.fields):
            joined[-1] = phrase
        else:
            joined.append(word)
    return joined


def missing_columns(line: str, layout: Layout) -> list[Field]:
    names = [plain_name(word) for word in words(line)]
    return [field for field in layout.fields if not columns_named(field, names)]


def header_error(title: Line, layout: Layout) -> InputError:
    number, line = title
    missing = missing_columns(line, layout)
    expected = " ".join(field.headers[0].split()[0] for field in layout.fields)
    fault = "has no column for " + " or ".join(field.name for field in missing)
    return InputError(
        f"the header {fault if missing else 'does not part its columns clearly'}: "
        f'expected "{expected}" in any order, but found {quoted(line.strip(), 80)}',
        line=number,
        field=missing[0].name if missing else None,
    )


def refuse_partial_header(titles: list[Line], layout: Layout) -> None:
    """Skipping a misspelt or foreign header as a title would read the columns in a wrong order."""
    for title in titles:
        if looks_like_header(title[1][:1000], layout):
            raise header_error(title, layout)


def looks_like_header(line: str, layout: Layout) -> bool:
    found = words(line)
    if len(re.findall(r"[^\W\d][^,;\t]*", line)) >= layout.width:  # a label in that many cells
        return True
    if len(missing_columns(line, layout)) <= 1:
        return True
    if len(found) != layout.width or any(NUMBER.fullmatch(word) for word in found):
        return False
    # One word for each field: a header if they are abbreviations, or one is a column's name.
    long_words = " ".join(word for word in found if len(word) > 1)
    return max(map(len, found)) <= 3 or len(missing_columns(long_words, layout)) < layout.width


def mistyped_row(titles: list[Line], layout: Layout, heading: Heading) -> Line:
    """Text with no count or header below it. If it may be a row, reading it finds the typo."""
    last = words(titles[-1][1])
    if len(last) >= layout.width - 1 and not any(word[0].isdigit() for word in last):
        raise header_error(titles[-1], layout)
    number, line = titles[0]
    if heading.count is not None or len(words(line)) == layout.width:
        return number, line
    cause = f"expected the {layout.count.name}, a header or a row, but found {quoted(line.strip())}"
    raise InputError(cause, line=number)
