"""A layout describes a problem's input, and a table holds the values of one input."""

from __future__ import annotations

from pickorder.errors import InputError
from pickorder.wording import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Ints = Sequence[int]


class Field:
    """A field is one integer of the input, with a name, a range and an `--extended` range.

    `headers` are the names that its column may have, surest first; the words of one string are
    equally sure. With `up_to_count`, the value may not exceed the number of rows either.
    """

    def __init__(
        self,
        name: str,
        allowed: range,
        extended: range | None = None,
        headers: Sequence[str] = (),
        up_to_count: bool = False,
    ) -> None:
        self.name, self.allowed, self.extended = name, allowed, extended or allowed
        self.headers, self.up_to_count = headers, up_to_count

    def range_for(self, count: int) -> range:
        """Return the values allowed in a table of `count` rows, which is 0 if it is not known."""
        return range(self.allowed.start, count + 1) if self.up_to_count and count else self.allowed

    def out_of_range(self, value: int | str, count: int = 0, **place: int | None) -> InputError:
        """Return the error for this value. One too long to be an int is given as shortened text."""
        allowed, number = self.range_for(count), value if isinstance(value, int) else None
        cause = f"{self.name} is {value}, but must be {allowed[0]} to {allowed[-1]}"
        if number is not None and number in self.extended:
            cause += f" (--extended allows {self.extended[0]} to {self.extended[-1]})"
        return InputError(cause, file=None, field=self.name, value=number, **place)


class Layout:
    """An input is laid out as a count, and then that many rows of fields.

    `key` is the field whose values name the rows, and so must differ. Rows without one go by
    position, and `clash` words the refusal of two of them, given {later}, {earlier} and {place}.
    """

    def __init__(
        self, noun: str, count: Field, fields: list[Field], key: int | None = None, clash: str = ""
    ) -> None:
        self.noun, self.count, self.fields, self.key, self.clash = noun, count, fields, key, clash
        self.width, self.header = len(fields), [field.headers[0].split()[0] for field in fields]

    def widened(self) -> Layout:
        fields = [Field(field.name, field.extended, headers=field.headers) for field in self.fields]
        count = Field(self.count.name, self.count.extended)
        return Layout(self.noun, count, fields, self.key, self.clash)

    def wrong_width(self, found: int, row: int | None = None) -> InputError:
        cause = f"found {counted(found, 'value')}, but a {self.noun} has {self.width}"
        missing = self.fields[found].name if found < self.width else None
        cause += f", so nothing is left for the {missing}" if missing else ""
        return InputError(cause, field=missing, row=row)

    def wrong_count(self, count: int, found: int, line: int | None = None) -> InputError:
        """Return the error for a table with only `found` rows, or whose row `found` is extra."""
        fact = f"the input has {counted(found, 'row')}" if found < count else f"this is row {found}"
        return InputError(f"{self.count.name} is {count}, but {fact}", line=line)

    def too_many(self, line: int) -> InputError:
        most, extended = self.count.allowed[-1], self.count.extended[-1]
        cause = f"this is {self.noun} {most + 1}, but there may be {most} at most"
        return InputError(cause + f" (--extended allows {extended})" * (extended > most), line=line)


class Table:
    """A table holds columns of values and, from a file, each row's line and the reader's notes."""

    def __init__(
        self, layout: Layout, columns: Sequence[Ints], lines: Ints = (), notes: Sequence[str] = ()
    ) -> None:
        self.layout, self.columns, self.lines, self.notes = layout, columns, lines, notes

    def __len__(self) -> int:
        return len(self.columns[0])

    def items(self) -> Ints:
        """Return what an answer calls each row: its key, or else its position from 1."""
        key = self.layout.key
        return range(1, len(self) + 1) if key is None else self.columns[key]

    def checked(self) -> Table:
        """Return the table. Raise InputError if it has too few rows, or a value out of range.

        A file's values have been checked already, except against the count.
        """
        count, faults, ends = len(self), [], [max] if self.lines else [min, max]
        if count not in self.layout.count.allowed:
            raise self.layout.count.out_of_range(count, line=max(self.lines, default=None))
        for at, (field, column) in enumerate(zip(self.layout.fields, self.columns)):
            allowed, is_open = field.range_for(count), field.up_to_count or not self.lines
            if is_open and not all(end(column) in allowed for end in ends):
                faults.append(next((r, at, v) for r, v in enumerate(column) if v not in allowed))
        if faults:
            row, at, value = min(faults)
            # Python's str() refuses a huge integer.
            shown = value if abs(value) < 10**40 else "over 40 digits long"
            line = self.lines[row] if self.lines else None
            raise self.layout.fields[at].out_of_range(shown, count, row=row + 1, line=line)
        return self
