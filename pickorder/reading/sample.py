"""A sample holds the first rows of a file, on which each possible form is tried."""

from collections.abc import Sequence
from typing import NamedTuple

from pickorder.errors import InputError
from pickorder.reading import column_names
from pickorder.reading.cells import integers
from pickorder.reading.form import Form
from pickorder.reading.layout import Layout
from pickorder.reading.records import Record


class Sample(NamedTuple):
    layout: Layout
    separator: str
    records: Sequence[Record]
    most_rows: column_names.MostRows

    def form_under(self, header: Sequence[str]) -> Form:
        form = Form(self.layout, self.separator, len(header), (), header)
        return form._replace(wanted=[choice.best.at for choice in self.choices(form)])

    def choices(self, form: Form) -> list[column_names.Choice]:
        whole = [row for row in map(form.row_of, self.records) if len(row) == form.width]
        return column_names.choices(form.header, whole, self.layout, self.most_rows)

    def cells(self, form: Form) -> list[list[str] | None]:
        return [form.wanted_cells(record) for record in self.records]

    def fits(self, form: Form) -> bool:
        """Return whether the rows are valid in that form, but for one slip at most."""
        rows = [row for row in map(self.valid_row, self.cells(form)) if row]
        key = self.layout.key
        valid = len(rows) if key is None else len({row[key] for row in rows})
        return column_names.is_all_but_a_slip(valid, len(self.records))

    def valid_row(self, cells: list[str] | None) -> list[int] | None:
        fields = self.layout.fields
        try:
            row = integers(cells or [], fields, line=0)
        except InputError:
            return None
        ranges = [field.range_for(self.most_rows()) for field in fields]
        return row if all(value in allowed for value, allowed in zip(row, ranges)) else None
