"""What goes wrong with an input, and how a user's text is shown safely."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class InputError(ValueError):
    """An input that breaks a promise of its problem. A fact that does not apply is None.

    cause       what is wrong, in words
    file        the name of the input
    line        the line of the file, from 1
    column      the column of that line, from 1
    row         which card, student or stick, from 1
    field       which value of the row, such as "green angle"
    value       that value, if it is an integer out of range or repeated
    other_row   the earlier row that this one repeats or touches
    other_line  the line of that row

    >>> from pickorder import sale_order
    >>> try:
    ...     sale_order([(0, 0, 0, 1), (10, 360, 10, 2)])
    ... except InputError as error:
    ...     print(error)
    ...     print((error.row, error.field, error.value))
    row 2: green angle is 360, but must be 0 to 359
    (2, 'green angle', 360)
    """

    __module__ = "pickorder"  # so that tracebacks and pickles use the public name

    def __init__(
        self,
        cause: str,
        *,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        row: int | None = None,
        field: str | None = None,
        value: int | None = None,
        other_row: int | None = None,
        other_line: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause, self.file, self.line, self.column = cause, file, line, column
        self.row, self.field, self.value = row, field, value
        self.other_row, self.other_line = other_row, other_line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        if self.row and not place:
            place = f"row {self.row}"
        return printable(f"{place}: {self.cause}" if place else self.cause)


class Clash(Exception):
    """Two rows that cannot both stand. A solver finds them; only the table knows their lines."""

    def __init__(self, one: int, another: int) -> None:
        self.earlier, self.later = sorted((one, another))  # from 0


def first_repeat(values: Sequence[int]) -> Clash:
    """The first value that has occurred before, of which there must be one."""
    # Sorted, not hashed: there are IDs that make a dict take quadratic time.
    rows = sorted(range(len(values)), key=values.__getitem__)
    pairs = zip(rows[1:], rows)
    return Clash(*min(pair for pair in pairs if values[pair[0]] == values[pair[1]]))


def as_text(content: bytes) -> str:
    """What a program printed, which need not be UTF-8."""
    return content.decode(errors="backslashreplace")


def printable(text: str) -> str:
    """The text with everything that a terminal would act on written as an escape."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def shortened(text: str, width: int = 40) -> str:
    return printable(text if len(text) <= width else text[:width] + "...")


def quoted(text: str, width: int = 40) -> str:
    return f'"{shortened(text, width)}"'


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
