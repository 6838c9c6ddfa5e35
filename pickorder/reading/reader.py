"""A file's table. A clean file ends here, and never pays for the imports that the others need."""

from pickorder.reading.digits import read_columns
from pickorder.reading.layout import Layout, Table


def read(data: bytes, layout: Layout) -> Table:
    start = data.find(b"\n", 0, 12) + 1
    is_count = data[:start].strip().isdigit() and int(data[:start]) in layout.count.allowed
    count = int(data[:start]) if is_count else 0
    data = data + b"\n" if count and not data.endswith(b"\n") else data
    ranges, has_tabs = [f.range_for(count) for f in layout.fields], b"\t" in data[:24]
    clean, stop = read_columns(data, start, ranges, count, b"\t" if has_tabs else b" ")
    if 0 < len(clean[0]) == count and len(data) - stop < 100 and not data[stop:].strip():
        return Table(layout, clean, range(2, count + 2))
    from pickorder.reading.body import Body

    return Body(layout).read(data, count, clean, stop)
