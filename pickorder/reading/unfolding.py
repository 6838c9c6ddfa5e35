"""A table whose values all stand on one line is unfolded into rows."""

import re
from collections.abc import Iterator
from itertools import islice

from pickorder.errors import InputError
from pickorder.reading.heading import Heading
from pickorder.reading.layout import Layout
from pickorder.reading.lines import Line, Lines
from pickorder.reading.pasted import is_output_heading
from pickorder.reading.records import SPACES, Record, is_filler


def is_on_one_line(data: bytes, heading: Heading, separator: str, layout: Layout) -> bool:
    """Return whether there is just one line of values, and it has more than one row's worth."""
    line = heading.first_row
    if not line or heading.header or heading.stated_count == 1:
        return False
    if next(islice(values_on(line, separator), layout.width, None), None) is None:
        return False
    for below in Lines(data, line.number + 1):
        if not is_filler(below.text, SPACES):
            return is_output_heading(below.text)
    return True


def values_on(line: Line, separator: str) -> Iterator[str]:
    """Yield a line's values one at a time, since there may be millions."""
    mark = re.escape(separator)
    cell = r"(\S+)" if separator == SPACES else f'(?:^|{mark})((?: *"[^"]*")?[^{mark}]*)'
    text = line.text.rstrip().rstrip(separator + ",; ").removeprefix("|")
    return (match[1].strip().strip('"') for match in re.finditer(cell, text))


def unfold(
    line: Line, separator: str, heading: Heading, layout: Layout
) -> tuple[Heading, Iterator[Record]]:
    """Return the heading and the line's rows. With one value too many, the first is the count."""
    width = layout.width
    most = (layout.count.allowed[-1] + 1) * width
    total = sum(1 for _ in islice(values_on(line, separator), most))
    if total == most:
        raise layout.too_many(line.number)
    values = values_on(line, separator)
    if total % width == 1 and not heading.stated_count:
        heading = heading.with_count(next(values), line, layout)
    elif total % width:
        cause = f"found {total} values on one line, but a {layout.noun} has {width}"
        raise InputError(cause + ", so some are missing or extra", line=line.number)
    rows = zip(*[values] * width)
    return heading, (Record(line.number, line.number, "", list(row)) for row in rows)
