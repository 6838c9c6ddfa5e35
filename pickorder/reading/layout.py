"""What a problem's input looks like, and the table that holds one."""

from __future__ import annotations

from pickorder.errors import InputError
from pickorder.wording import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Field:
    """One integer of the input: its name, the statement's range and the `--extended` range.

    `headers` are the names that its column may have, surest first; the words of one string are
    equally sure. With `up_to_count`, the value may not exceed the number of rows either.
    """

    def __init__(
        self,
        name: str,
        allowed: range,
        extended: range | None = None,
        *,
        headers: Sequence[str] = (),
        up_to_count: bool = False,
    ) -> None:
        self.name, self.allowed, self.extended = name, allowed, extended or allowed
        self.headers, self.up_to_count = headers, up_to_count

    def widened(self) -> Field:
        return Field(self.name, self.extended, headers=self.headers)

    def range_for(self, count: int | None) -> range:
        """The values allowed in a table of `count` rows."""
        return range(self.allowed.start, count + 1) if self.up_to_count and count else self.allowed

    def out_of_range(
        self, value: int | str, count: int | None = None, **place: int | None
    ) -> InputError:
        """The error for this value; one too long to be an int is given as its shortened text."""
        allowed = self.range_for(count)
        cause = f"{self.name} is {value}, but must be {allowed[0]} to {allowed[-1]}"
        number = value if isinstance(value, int) else None
        if number is not None and number in self.extended:
            cause += f" (--extended allows {self.extended[0]} to {self.extended[-1]})"
        return InputError(cause, file=None, field=self.name, value=number, **place)


class Layout:
    """A count, then that many rows of fields.

    `key` is the field whose values name the rows, and so must differ. Rows without one go by
    position, and `clash` words the refusal of two of them, given {later}, {earlier} and {place}.
    """

    def __init__(
        self,
        noun: str,
        count: Field,
        fields: Sequence[Field],
        key: int | None = None,
        clash: str = "",
    ) -> None:
        self.noun, self.count, self.fields, self.key, self.clash = noun, count, fields, key, clash
        self.width = len(fields)

    def widened(self) -> Layout:
        fields = [field.widened() for field in self.fields]
        return Layout(self.noun, self.count.widened(), fields, self.key, self.clash)

    def wrong_width(self, found: int, **place: int | None) -> InputError:
        """The error for a row of `found` values."""
        cause = f"found {counted(found, 'value')}, but a {self.noun} has {self.width}"
        missing = self.fields[found].name if found < self.width else None
        if missing:
            cause += f", so nothing is left for the {missing}"
        return InputError(cause, file=None, field=missing, **place)

    def wrong_count(self, count: int, found: int, **place: int | None) -> InputError:
        """The error for a table that ends after `found` rows, or has its `found`th too many."""
        if found < count:
            cause = f"{self.count.name} is {count}, but the input has {counted(found, 'row')}"
        else:
            cause = f"{self.count.name} is {count}, but this is row {found}"
        return InputError(cause, file=None, field=self.count.name, **place)


class Table:
    """Columns whose values are all in range, and each row's line if they came from a file."""

    def __init__(
        self, layout: Layout, columns: Sequence[Sequence[int]], lines: Sequence[int] = ()
    ) -> None:
        self.layout, self.columns, self.lines = layout, columns, lines

    def __len__(self) -> int:
        return len(self.columns[0])

    def items(self) -> Sequence[int]:
        """What an answer calls each row: its key, or else its position from 1."""
        key = self.layout.key
        return range(1, len(self) + 1) if key is None else self.columns[key]
