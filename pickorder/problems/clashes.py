"""A clash is two rows that cannot both be valid: a repeated key, or two sticks that touch."""

from pickorder.errors import InputError
from pickorder.reading.layout import Table


class Clash(Exception):
    def __init__(self, one: int, another: int) -> None:
        self.earlier, self.later = sorted((one, another))  # Rows are counted from 0.

    def error_in(self, table: Table) -> InputError:
        layout, items = table.layout, table.items()
        error = InputError("", row=self.later + 1, other_row=self.earlier + 1)
        other = f"row {error.other_row}"
        if table.lines:
            error.line, error.other_line = table.lines[self.later], table.lines[self.earlier]
            other = f"line {error.other_line}"
        if layout.key is None:
            later, earlier = items[self.later], items[self.earlier]
            error.cause = layout.clash.format(later=later, earlier=earlier, place=other)
        else:
            error.field, error.value = layout.fields[layout.key].name, items[self.later]
            error.cause = f"{error.field} {error.value} is on {other} too, but must be distinct"
        error.args = (error.cause,)
        return error


def rows_by_key(table: Table) -> list[int]:
    """Return the rows' indices in order of key. Raise Clash for the first repeated key."""
    keys = table.items()
    # The keys are sorted and not hashed, since some IDs make a dict take quadratic time.
    rows = sorted(range(len(keys)), key=lambda row: keys[row])
    repeats = ((row, before) for row, before in zip(rows[1:], rows) if keys[row] == keys[before])
    if first := min(repeats, default=None):
        raise Clash(*first)
    return rows
