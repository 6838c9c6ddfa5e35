"""Each row may begin with a label that the header does not name, as R and pandas write them.

A row that is one cell wider than the header has a label in front or a separator behind. To take
the wrong one shifts every column, so a doubt always gets a note.
"""

from collections.abc import Sequence

from pickorder.errors import InputError
from pickorder.reading import column_names
from pickorder.reading.cells import NUMBER, numbers_in
from pickorder.reading.form import Form
from pickorder.reading.records import SPACES, Record
from pickorder.reading.sample import Sample

TOOK_LABELS = "took each row's first value as a label, and left it out"
TOOK_NO_LABELS = "took each row's first value as the first column, not as a label"
COUNT_NAMES = column_names.COUNTERS | {"rank", "row", "index"}
MOST_TRIED = 20  # columns that are tried as the empty one


class Labels:
    def __init__(self, sample: Sample, header: Record, plain: Form) -> None:
        """Prepare to weigh row labels against `plain`, which is the form with none."""
        self.sample, self.header, self.plain = sample, header, plain
        self.records = sample.records
        self.first_cells = [record.cells[0] for record in self.records]

    def best_form(self) -> Form:
        plain = self.plain
        if all(len(plain.row_of(record)) > plain.width for record in self.records):
            return self.with_every_last_cell_filled()
        if not plain.header[0]:  # The labels have their column already.
            return plain
        if self.most_are_wider_than(plain.width):
            labelled = self.sample.form_under(["", *plain.header])
            # If the rows are no wider than it, the header has a trailing separator too.
            is_wider = self.most_are_wider_than(len(self.header.cells))
            return self.weigh(labelled, is_favoured=is_wider and self.look_like_labels())
        if labelled_with_gap := self.with_an_unseen_cell():
            return self.weigh(labelled_with_gap, is_favoured=self.look_like_labels())
        return plain

    def most_are_wider_than(self, width: int) -> bool:
        return 2 * sum(len(record.cells) > width for record in self.records) > len(self.records)

    def with_every_last_cell_filled(self) -> Form:
        """Return the form for rows that are all wider than the header, with no empty last cell.

        Such rows have labels, or else a value too many, which will be refused.
        """
        labelled = self.sample.form_under(["", *self.plain.header])
        if None in self.sample.cells(labelled):
            return self.plain
        if self.are_set_apart() or self.are_words():
            return labelled
        return labelled.with_note(TOOK_LABELS) if self.count_the_rows() else self.plain

    def weigh(self, labelled: Form, is_favoured: bool) -> Form:
        """Return the form in which the rows are valid, or the favoured one if they are in both."""
        plain, fits = self.plain, self.sample.fits
        if not self.shifts_a_value(labelled):
            return plain
        if not fits(labelled):
            may_have_typos = is_favoured and self.has_numbers(labelled)
            return plain.with_note(TOOK_NO_LABELS) if may_have_typos else plain
        if not fits(plain):
            return labelled if is_favoured else labelled.with_note(TOOK_LABELS)
        return labelled.with_note(TOOK_LABELS) if is_favoured else plain.with_note(TOOK_NO_LABELS)

    def shifts_a_value(self, labelled: Form) -> bool:
        """Return whether labels change any value. They do not if the extra cell begins a name."""
        pairs = zip(self.sample.cells(labelled), self.sample.cells(self.plain))
        return any(cells and cells != plain_cells for cells, plain_cells in pairs)

    def has_numbers(self, form: Form) -> bool:
        """Return whether every wanted column has a number in this form."""
        rows = [cells for cells in self.sample.cells(form) if cells]
        return all(numbers_in(column) for column in zip(*rows))

    def look_like_labels(self) -> bool:
        if self.are_set_apart() or self.are_shuffled():
            return True
        return self.count_the_rows() and not self.are_named_as_a_count()

    def are_named_as_a_count(self) -> bool:
        """Return whether the first column is named as a counter, such as `No.`, and is no field's.

        The name must suit the first cells, and not the second ones.
        """
        is_named = column_names.plain_name(self.plain.header[0]) in COUNT_NAMES
        second_cells = ["".join(record.cells[1:2]) for record in self.records]
        return (
            is_named and 0 not in self.plain.wanted and not column_names.counts_rows(second_cells)
        )

    def count_the_rows(self) -> bool:
        return column_names.counts_rows(self.first_cells)

    def are_shuffled(self) -> bool:
        """Return whether the first cells are row numbers out of order, as after a sort.

        That shows nothing in a column for IDs or ranks, where such numbers are usual.
        """
        layout, wanted = self.plain.layout, self.plain.wanted
        if 0 not in wanted or wanted.index(0) == layout.key:
            return False
        numbers = set(numbers_in(self.first_cells))
        return len(numbers) == len(self.records) and max(numbers) <= self.sample.most_rows()

    def are_set_apart(self) -> bool:
        """Return whether pandas' indented header or R's quotes set the first cells apart.

        R quotes its labels, but no other number.
        """
        text = self.records[0].text
        is_number = bool(NUMBER.fullmatch(self.first_cells[0]))
        has_bare_cells = text.count('"') < 2 * self.plain.width
        is_quoted = text.startswith('"') and is_number and has_bare_cells
        return self.are_left_of_the_header() or (is_quoted and self.is_first_column_next())

    def are_words(self) -> bool:
        return not NUMBER.fullmatch(self.first_cells[0]) and self.is_first_column_next()

    def are_left_of_the_header(self) -> bool:
        label = self.first_cells[0]
        return self.header.text[: self.records[0].text.find(label) + len(label)].isspace()

    def is_first_column_next(self) -> bool:
        """Return whether the second cell suits the first name: a number for a field, else text."""
        is_a_field = column_names.is_known(self.plain.header[0], self.plain.layout)
        return is_a_field or not numbers_in(self.records[0].cells[1:2])

    def with_an_unseen_cell(self) -> Form | None:
        """Return a form with a label and one empty cell, if that fits space-separated rows.

        Between spaces an empty cell is only a gap, so a label can make up for it in the width.
        """
        plain, sample = self.plain, self.sample
        if plain.separator != SPACES:
            return None
        if not (all(map(has_one_gap, self.records)) or self.are_left_of_the_header()):
            return None
        ignored = [at for at in range(plain.width) if at not in plain.wanted]
        readings: dict[str, Form] = {}  # The forms are keyed by the values that they give.
        for at in ignored[-MOST_TRIED:]:
            form = sample.form_under(["", *without(plain.header, at)])
            if sample.fits(form):
                readings[str(sample.cells(form))] = form
        if len(readings) > 1 and (self.look_like_labels() or not sample.fits(plain)):
            cause = "the rows seem to have a label and an empty cell, but spaces cannot show which"
            raise InputError(f"{cause}; part the columns with commas", line=self.records[0].line)
        return next(filter(self.shifts_a_value, readings.values()), None)


def has_one_gap(record: Record) -> bool:
    return record.text.count("  ") + record.text.endswith(" ") == 1


def without(header: Sequence[str], at: int) -> list[str]:
    return [*header[:at], *header[at + 1 :]]
