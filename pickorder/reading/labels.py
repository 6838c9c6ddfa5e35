"""Whether each row begins with a label that the header does not name, as R and pandas write.

A row that is one cell wider than the header has a label in front or a separator behind. To take
the wrong one shifts every column, so a doubt always gets a note.
"""

from collections.abc import Sequence

from pickorder.errors import InputError
from pickorder.reading import names
from pickorder.reading.cells import NUMBER, numbers_in
from pickorder.reading.form import Form
from pickorder.reading.records import SPACES, Record
from pickorder.reading.sample import Sample

TOOK_LABELS = "took each row's first value as a label, and left it out"
TOOK_NO_LABELS = "took each row's first value as the first column, not as a label"
MOST_TRIED = 20  # columns, as the one that is empty


class Labels:
    def __init__(self, sample: Sample, header: Record, plain: Form) -> None:
        """`plain` is the form with no labels."""
        self.sample, self.header, self.plain = sample, header, plain
        self.records = sample.records
        self.do_count = names.counts_rows([record.cells[0] for record in self.records])

    def best_form(self) -> Form:
        plain, width = self.plain, self.plain.width
        overflows = [len(plain.row_of(record)) > width for record in self.records]
        if all(overflows):
            return self.with_no_separator_behind()
        if not plain.header[0]:  # the labels have their column already
            return plain
        if self.most_are_wider_than(width):
            labelled = self.sample.form_under(["", *plain.header])
            is_wider = any(overflows) or self.most_are_wider_than(len(self.header.cells))
            return self.weigh(labelled, is_wider, is_plain_whole=not any(overflows))
        if labelled_with_gap := self.with_an_unseen_cell():
            return self.weigh(labelled_with_gap, is_wider=True, is_plain_whole=not any(overflows))
        return plain

    def most_are_wider_than(self, width: int) -> bool:
        return 2 * sum(len(record.cells) > width for record in self.records) > len(self.records)

    def with_no_separator_behind(self) -> Form:
        """Unless the first cells look like labels, the rows have a value too many."""
        labelled = self.sample.form_under(["", *self.plain.header])
        if None in self.sample.cells(labelled):
            return self.plain
        if self.are_marked():
            return labelled
        return labelled.with_note(TOOK_LABELS) if self.do_count else self.plain

    def weigh(self, labelled: Form, is_wider: bool, is_plain_whole: bool) -> Form:
        """`is_wider` is false where the header has a separator behind it too."""
        sample, plain = self.sample, self.plain
        if is_plain_whole and not self.shifts_a_value(labelled):
            return plain
        if not sample.fits(labelled):
            may_have_typos = is_wider and self.seem_labels() and self.has_numbers(labelled)
            return plain.with_note(TOOK_NO_LABELS) if may_have_typos else plain
        if is_wider and self.seem_labels():
            return labelled.with_note(TOOK_LABELS) if sample.fits(plain) else labelled
        if is_wider and is_plain_whole and not sample.fits(plain):
            return labelled.with_note(TOOK_LABELS)
        return plain.with_note(TOOK_NO_LABELS) if is_wider or self.seem_labels() else plain

    def shifts_a_value(self, labelled: Form) -> bool:
        """It does not if the cell too many is the first word of a name."""
        pairs = zip(self.sample.cells(labelled), self.sample.cells(self.plain))
        return any(cells and cells != plain_cells for cells, plain_cells in pairs)

    def seem_labels(self) -> bool:
        return self.do_count or self.are_shuffled() or self.are_marked() or self.end_in_a_cell()

    def end_in_a_cell(self) -> bool:
        """A separator behind a row is followed by nothing, and an empty cell often by quotes."""
        ending = self.plain.separator + '""'
        is_as_wide_as_header = len(self.records[0].cells) == len(self.header.cells)
        return not is_as_wide_as_header and any(r.text.endswith(ending) for r in self.records)

    def are_shuffled(self) -> bool:
        """As after a sort. In a column for IDs or ranks, that would be nothing odd."""
        layout, wanted = self.plain.layout, self.plain.wanted
        if 0 not in wanted or wanted.index(0) == layout.key:
            return False
        numbers = set(numbers_in([record.cells[0] for record in self.records]))
        return len(numbers) == len(self.records) and max(numbers) <= self.sample.most_rows()

    def are_marked(self) -> bool:
        """As pandas marks them by an indented header, and R by quotes."""
        record, plain = self.records[0], self.plain
        if self.is_left_of_header(record):
            return True
        label, after = [*record.cells, ""][:2]
        is_only_quoted = record.text[0] == '"' and record.text.count('"') < 2 * plain.width
        is_text = is_only_quoted or not NUMBER.fullmatch(label)
        # Or else it is a person's name, in the first column.
        lines_up = names.is_known(plain.header[0], plain.layout) or not NUMBER.fullmatch(after)
        return is_text and lines_up

    def is_left_of_header(self, record: Record) -> bool:
        label = record.cells[0]
        return self.header.text[: record.text.find(label) + len(label)].isspace()

    def has_numbers(self, form: Form) -> bool:
        """In every wanted column."""
        return all(map(numbers_in, zip(*filter(None, self.sample.cells(form)))))

    def with_an_unseen_cell(self) -> Form | None:
        """Between spaces an empty cell is only a gap, and so a label can make up for it."""
        plain, sample = self.plain, self.sample
        if plain.separator != SPACES or plain.width == plain.layout.width:
            return None
        if not (all(map(has_one_gap, self.records)) or self.is_left_of_header(self.records[0])):
            return None
        ignored = [at for at in range(plain.width) if at not in plain.wanted]
        headers = [["", *without(plain.header, at)] for at in ignored[-MOST_TRIED:]]
        forms = [sample.form_under(header) for header in headers]
        fitting = [form for form in forms if sample.fits(form)]
        if not any(sample.cells(form) != sample.cells(fitting[0]) for form in fitting):
            return fitting[0] if fitting else None
        if self.seem_labels() or not sample.fits(plain):
            cause = "the rows seem to have a label and an empty cell, but spaces cannot show which"
            raise InputError(f"{cause}; part the columns with commas", line=self.records[0].line)
        return next(form for form in fitting if sample.cells(form) != sample.cells(plain))


def has_one_gap(record: Record) -> bool:
    return record.text.count("  ") + record.text.endswith(" ") == 1


def without(header: Sequence[str], at: int) -> list[str]:
    return [*header[:at], *header[at + 1 :]]
