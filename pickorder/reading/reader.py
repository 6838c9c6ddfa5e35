"""The reader loads a file and returns its table.

A clean file is parsed right here, and never pays for the imports that other files need.
"""

import sys

from pickorder.errors import InputError
from pickorder.reading.digits import read_columns
from pickorder.reading.layout import Layout, Table

MOST = 256  # megabytes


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


def read_file(file: str, is_stdin: bool = False) -> bytes:
    """Return a file's bytes, or raise InputError.

    For stdin, `file` is only the name in messages.
    """
    try:
        with sys.stdin.buffer if is_stdin else open(file, "rb") as source:
            # Windows' console refuses so large a request.
            data = source.read() if source.isatty() else source.read(MOST * 2**20 + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=file) from None
    if len(data) > MOST * 2**20:
        raise InputError(f"the input is over {MOST} MB, the most that pickorder reads", file=file)
    return data
