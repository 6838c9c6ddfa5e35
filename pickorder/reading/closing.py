"""The last records of a table may be summaries of the rows above, and are told apart here.

A label alone does not make one: Sum and Max are names, and Average may be a teacher's remark.
"""

import re
from collections.abc import Sequence

from pickorder.errors import InputError
from pickorder.reading.cells import numbers_in, words
from pickorder.reading.columns import Columns
from pickorder.reading.records import Record
from pickorder.reading.summaries import MOST_SUMMARIES, Label, label_in, loose_label_in
from pickorder.wording import quoted


class Closing:
    """Closing passes records on to the columns, but holds labelled ones until a row follows."""

    def __init__(self, columns: Columns) -> None:
        self.columns, self.form = columns, columns.form
        self.held: list[tuple[Record, Label]] = []
        # This is the first line that was taken as a row, although it may be a sum.
        self.doubted = 0

    def take(self, record: Record) -> None:
        label = self.label_of(record)
        while len(self.held) > (MOST_SUMMARIES if label else 0):
            self.release_first()
        if label:
            self.held.append((record, label))
        else:
            self.columns.add(record)

    def label_of(self, record: Record) -> Label | None:
        if label := label_in(record.text):
            is_after_values = label.numbers_before > 1 and self.has_a_key(record)
            is_remark = is_after_values and label.word not in ("max", "min")
            return None if is_remark else label
        return loose_label_in(record.text) if self.held else None

    def has_a_key(self, record: Record) -> bool:
        key, cells = self.form.layout.key, self.form.cells_of(record)
        if key is None or self.form.wanted[key] >= len(cells):
            return False
        return cells[self.form.wanted[key]].isdigit()

    def release_first(self) -> None:
        record, label = self.held.pop(0)
        try:
            self.columns.add(record)
        except InputError as fault:
            if self.is_no_name(record, label):
                fault.cause += f"; if {quoted(label.text)} is a summary, it must be below all rows"
            raise
        if label.is_a_sum():
            self.doubted = self.doubted or record.line

    def is_no_name(self, record: Record, label: Label) -> bool:
        is_in_place_of_a_value = any(label.text in c for c in self.form.wanted_cells(record) or [])
        return label.is_a_sum() or bool(label.word and is_in_place_of_a_value)

    def finish(self) -> list[str]:
        """Leave out the last records as far as they are all summaries, and return the notes."""
        while not all(self.is_summary(at) for at in range(len(self.held))):
            self.release_first()
        notes = []
        if left := [f"line {record.line} ({quoted(label.text)})" for record, label in self.held]:
            notes.append(f"took {len(self.columns)} rows, and left out {' and '.join(left[:3])}")
        if doubted := self.doubted or self.unlabelled_summary():
            notes.append(f"took line {doubted} as a row, not as a summary")
        return notes

    def is_summary(self, at: int) -> bool:
        record, label = self.held[at]
        try:
            row = self.columns.next_row(record)
        except InputError:
            is_below_another = at > 0
            if is_below_another or self.is_no_name(record, label):
                return True
            return self.has_extremes(record, label)
        if self.columns.count or not self.columns:
            return False
        if label.is_a_sum():
            return label.word == "median" or self.sums_up(row, len(self.columns))
        return self.has_extremes(record, label)

    def has_extremes(self, record: Record, label: Label) -> bool:
        """Return whether a record holds the maxima or minima of the rows above, as its label says.

        A student's row cannot, since the largest number is someone else's.
        """
        if not self.columns or not (extreme := label.extreme()):
            return False
        extremes = [extreme(column) for column in self.columns.values]
        if not (cells := self.form.wanted_cells(record)):
            numbers = set(numbers_in(words(record.text)))
            return bool(numbers) and numbers <= set(extremes)
        filled = [(cell, value) for cell, value in zip(cells, extremes) if re.search(r"\d", cell)]
        return bool(filled) and all(numbers_in([cell]) == [value] for cell, value in filled)

    def sums_up(self, row: Sequence[int], above: int) -> bool:
        """Return whether each value is the sum of the first `above` rows, or their rounded mean."""
        for at in self.measured():
            total = sum(memoryview(self.columns.values[at])[:above])
            if row[at] != total and abs(row[at] - total / above) >= 1:
                return False
        return True

    def measured(self) -> list[int]:
        """Return the indices of the fields that can be summed, which are all but the key."""
        layout = self.form.layout
        return [at for at in range(layout.width) if at != layout.key]

    def unlabelled_summary(self) -> int:
        """Return the last row's line if it sums up the others or has their extremes, and else 0."""
        columns = self.columns
        # Where values hardly differ, every row is near the mean.
        is_varied = len(set(columns.values[self.measured()[0]][-9:])) > 2
        if columns.count or not is_varied:
            return 0
        last = [column[-1] for column in columns.values]
        is_like_one = self.sums_up(last, len(columns) - 1) or self.repeats_extremes(last)
        return columns.lines[-1] if is_like_one else 0

    def repeats_extremes(self, last: list[int]) -> bool:
        """Return whether the last row holds the maxima or the minima of the others.

        Rows with a key never count, since a repeated key is refused anyway.
        """
        if self.form.layout.key is not None:
            return False
        above = [column[:-1] for column in self.columns.values]
        return last in (list(map(max, above)), list(map(min, above)))
