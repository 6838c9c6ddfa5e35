"""A file's table. A clean file ends here, and never pays for the imports that the others need."""

from pickorder.reading.digits import read_columns
from pickorder.reading.layout import Layout, Table


def read(data: bytes, layout: Layout) -> Table:
    start = data.find(b"\n", 0, 12) + 1
    first_line = data[:start].strip()
    if not first_line.isdigit() or (count := int(first_line)) not in layout.count.allowed:
        return read_any(data, layout)
    if not data.endswith(b"\n"):
        data += b"\n"
    ranges = [field.range_for(count) for field in layout.fields]
    separator = b"\t" if b"\t" in data[:24] else b" "
    clean, stop = read_columns(data, start, ranges, count, separator)
    if not clean[0]:
        return read_any(data, layout)
    is_at_the_end = len(data) - stop < 100 and not data[stop:].strip()
    if len(clean[0]) == count and is_at_the_end:
        return Table(layout, clean, range(2, count + 2))
    from pickorder.reading import body

    return body.read_on(data, layout, count, clean, stop)


def read_any(data: bytes, layout: Layout) -> Table:
    from pickorder.reading import body

    return body.read_any(data, layout)
