"""A form says how a file's rows are laid out. It is decided once, and then never changes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pickorder.errors import InputError
from pickorder.reading.cells import trimmed, words
from pickorder.reading.layout import Layout
from pickorder.reading.records import SPACES, Record
from pickorder.wording import counted

PHRASE = r"[^\W\d]\S*(?: [^\W\d]\S*)*|\S+"


class Form(NamedTuple):
    layout: Layout
    separator: str
    width: int  # cells in a row, counting its label and the columns that are ignored
    wanted: Sequence[int]  # each field's place in a row
    header: Sequence[str] = ()  # a name for each place; that of the row labels is empty
    notes: Sequence[str] = ()

    def with_note(self, note: str) -> "Form":
        return self._replace(notes=(note, *self.notes))

    def cells_of(self, record: Record) -> Sequence[str]:
        """Return a record's cells, untrimmed.

        Where spaces separate them, only the form's width reveals an empty cell or a cell of several
        words.
        """
        cells, text = record.cells, record.text
        if self.separator != SPACES:
            return cells
        if text.count("\t") == self.width - 1:
            has_empty_cell = len(cells) < self.width or "\t\t" in text.strip()
            if has_empty_cell:
                return [cell.strip().strip('"') for cell in text.split("\t")]
        if self.header and len(cells) > self.width and '"' not in text:
            return re.findall(PHRASE, text)
        return cells

    def row_of(self, record: Record) -> Sequence[str]:
        return trimmed(self.cells_of(record), self.width)

    def wanted_cells(self, record: Record) -> list[str] | None:
        """Return the fields' cells, or None if the row is too wide or too narrow."""
        row = self.row_of(record)
        return [row[at] for at in self.wanted] if len(row) == self.width else None

    def wrong_width(self, record: Record) -> InputError:
        row = self.row_of(record)
        if len(row) == 1 and len(words(row[0])) == self.width:
            error = InputError("this row does not separate its values as the first row does")
        elif self.header:
            named = counted(self.width, "column")
            error = InputError(f"found {counted(len(row), 'value')}, but the header has {named}")
        else:
            error = self.layout.wrong_width(len(row[self.wanted[0] :]))
        error.line = record.line
        return error


def bare_form(layout: Layout, separator: str, margin: int = 0) -> Form:
    """Return the form that has the fields in the statement's order, after `margin` empty cells."""
    width = margin + layout.width
    return Form(layout, separator, width, range(margin, width))
