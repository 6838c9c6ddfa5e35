"""The heading and the first records decide the form of the whole table."""

import re

from pickorder.errors import InputError
from pickorder.reading import column_names
from pickorder.reading.cells import NUMBER, trimmed
from pickorder.reading.form import Form, bare_form
from pickorder.reading.heading import Heading
from pickorder.reading.labels import Labels
from pickorder.reading.layout import Layout
from pickorder.reading.records import SPACES, Record, has_odd_quote
from pickorder.reading.sample import Sample
from pickorder.reading.summaries import above_summaries


def separator_of_rows(heading: Heading, layout: Layout) -> str:
    row = heading.first_row.text if heading.first_row else ""
    known = heading.separator
    has_more_columns = heading.header and len(trimmed(heading.header.cells)) > layout.width
    if known == "\t" and not has_more_columns:  # Tabs may then just align the values.
        return guess_separator(row)
    # A row that goes on below may have its first separator there.
    goes_on_below = has_odd_quote(row)
    return known if known and (known in row or goes_on_below) else guess_separator(row)


def guess_separator(row: str) -> str:
    row = re.sub('"[^"]*"', "0", row[:1000]).rstrip(",; \t")
    if ";" in row:
        return ";"
    if row.count("|") > 2:
        return "|"
    words = row.split()
    has_decimal_commas = len(words) > 1 and all(NUMBER.fullmatch(w) for w in words if "," in w)
    return "," if "," in row and not has_decimal_commas else SPACES


def decide(heading: Heading, sample: Sample) -> tuple[Form, list[Record]]:
    """Return the form, and the sample's records that are rows, since the first may be a header."""
    records, header, notes = list(sample.records), heading.header, []
    if not header and not heading.stated_count and has_column_numbers(sample):
        header = header_of_column_numbers(sample)
        if header:
            del records[0]
        else:
            noun = sample.layout.noun
            notes = [f"took line {records[0].line} as a {noun}, not as pandas' column numbers"]
    if not records:
        return bare_form(sample.layout, sample.separator), []
    sample = sample._replace(records=above_summaries(records))
    form = form_with_header(sample, header) if header else form_without_header(sample)
    return form._replace(notes=(*notes, *form.notes)), records


def has_column_numbers(sample: Sample) -> bool:
    """Return whether the first record is `0 1 2 3`, as pandas calls columns that have no names."""
    numbers = [str(at) for at in range(sample.layout.width)]
    return len(sample.records) > 1 and list(filter(None, sample.records[0].cells)) == numbers


def header_of_column_numbers(sample: Sample) -> Record | None:
    """Return pandas' column numbers as a header, or None if they are a row.

    Raise InputError if they may be either.
    """
    layout, (first, second, *_) = sample.layout, sample.records
    if sum(map(bool, second.cells)) > layout.width:  # The row has a label, and the header has none.
        return first._replace(cells=[layout.header[int(at)] if at else "" for at in first.cells])
    is_typed = first.text.split() == first.cells and "\t" not in first.text
    if is_typed and 0 in layout.fields[0].allowed:
        return None
    cause = f"this could be a {layout.noun}, or pandas' header for unnamed columns"
    raise InputError(f"{cause}; name the columns or add the count", line=first.line)


def form_without_header(sample: Sample) -> Form:
    """Return the form of a table with no header, whose first columns may be empty."""
    form = bare_form(sample.layout, sample.separator)
    rows = [form.row_of(record) for record in sample.records]
    margin = len(rows[0]) - form.width
    if margin > 0 and not any(any(row[:margin]) for row in rows):
        return bare_form(sample.layout, sample.separator, margin)
    return form


def form_with_header(sample: Sample, header: Record) -> Form:
    form = sample.form_under(trimmed(header.cells))
    if is_a_comment(form, sample):
        form = sample.form_under(form.header[1:])
    else:
        form = Labels(sample, header, form).best_form()
    doubts = [note for choice in sample.choices(form) for note in choice.notes(header.line)]
    return form._replace(notes=(*form.notes, *doubts))


def is_a_comment(form: Form, sample: Sample) -> bool:
    """Return whether the header starts with NumPy's `#`, which makes it one wider than the rows."""
    if form.header[0] != "#" or column_names.missing(form.header[1:], form.layout):
        return False
    return len(form.row_of(sample.records[0])) == form.width - 1
