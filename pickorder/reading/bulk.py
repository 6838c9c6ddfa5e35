"""The fast path: a count, then rows of plain digits with single spaces, and nothing wrong."""

from pickorder.reading.digits import Irregular, read_columns
from pickorder.reading.layout import Layout, Table


def read(data: bytes, layout: Layout) -> Table | None:
    """The table, or None to leave the input, and the wording of any fault, to another reader."""
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n")
    start = data.find(b"\n", 0, 12) + 1
    if not start or not data[: start - 1].isdigit():
        return None
    count = int(data[:start])
    # The length bounds the work and the memory that a wrong count can cause.
    longest_row = sum(len(str(field.allowed[-1])) + 1 for field in layout.fields)
    if count not in layout.count.allowed or len(data) - start > count * longest_row + 2:
        return None
    try:
        columns = read_columns(data, start, [field.range_for(count) for field in layout.fields])
    except Irregular:
        return None
    return Table(layout, columns, range(2, count + 2)) if len(columns[0]) == count else None
