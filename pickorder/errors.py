"""InputError and Refusal are the two ways to refuse a call, and `cause_of` words any error."""

from pickorder.wording import printable


class InputError(ValueError):
    """An input breaks a guarantee of its problem. An attribute that does not apply is None.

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

    __module__ = "pickorder"  # Tracebacks and pickles should use the public name.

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


class Refusal(Exception):
    """A command cannot do what it was asked to, through no fault of an input's contents."""

    def __str__(self) -> str:
        return "pickorder: " + printable(self.args[0])


def cause_of(error: Exception) -> str:
    """Return the message for an error that must not stop the grading of other students."""
    return printable(error.args[0] if isinstance(error, Refusal) else f"judging failed: {error!r}")
