"""These tests tell whether a line above the rows is a row, a date, a faulty header or a title."""

import re

from pickorder.errors import InputError
from pickorder.reading import column_names
from pickorder.reading.cells import NUMBER, numbers_in, words
from pickorder.reading.layout import Layout
from pickorder.reading.lines import Line
from pickorder.reading.records import UNCLOSED, has_odd_quote
from pickorder.wording import quoted

PROSE = {"and", "by", "for", "from", "in", "of", "on", "the", "to", "with"}
PART_OF_A_DATE = r"(?<!\d)(19|20)\d\d(?!\d)|\d\. ?\d\d?\."  # a year, or a day and a month
YEARS, SPREADSHEET_DAYS = range(2000, 2100), range(40_000, 60_000)


def looks_like_row(text: str, layout: Layout) -> bool:
    """Return whether a line has only numbers, or a row's worth of them with at most one typo."""
    found = words(text)
    numbers = len(numbers_in(found))
    if numbers == len(found) or numbers >= layout.width:
        return True
    return len(found) == layout.width == numbers + 1


def is_whole_row(text: str, layout: Layout) -> bool:
    return len(numbers_in(words(text))) >= layout.width


def may_be_date(text: str, layout: Layout) -> bool:
    return not is_whole_row(text, layout) and bool(re.search(PART_OF_A_DATE, text[:200]))


def is_year_or_day(number: int) -> bool:
    return number in YEARS or number in SPREADSHEET_DAYS


def looks_like_header(text: str, layout: Layout) -> bool:
    """Return whether a line looks like a header, although it does not name every column."""
    found = words(text)
    cells_of_text = re.findall(r"[^\W\d][^,;\t]*", text)
    if len(cells_of_text) >= layout.width or len(column_names.missing(found, layout)) <= 1:
        return True
    if len(found) != layout.width or any(NUMBER.fullmatch(w) or w in PROSE for w in found):
        return False
    from difflib import get_close_matches

    longer = [column_names.plain_name(word) for word in found if len(word) > 1]
    are_abbreviations = max(map(len, found)) <= 3
    has_a_name = any(column_names.is_known(word, layout) for word in longer)
    nearly_named = [name for name in layout.header if get_close_matches(name, longer, cutoff=0.65)]
    return are_abbreviations or has_a_name or len(nearly_named) > 1


def has_a_word_for_each_column(text: str, layout: Layout) -> bool:
    return len(re.findall(r"[^\W\d][^\s,;|/、]*", text[:1000])) >= layout.width


def header_error(line: Line, layout: Layout) -> InputError:
    absent = " or ".join(field.name for field in column_names.missing(words(line.text), layout))
    if not absent and has_odd_quote(line.text):
        return InputError(UNCLOSED, line=line.number)
    fault = f"has no column for {absent}" if absent else "does not part its columns clearly"
    cause = f'the header {fault}: expected "{" ".join(layout.header)}" in any order'
    return InputError(f"{cause}, but found {quoted(line.text.strip(), 80)}", line=line.number)
