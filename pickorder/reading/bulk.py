"""The regular lines at the start of a block are read all at once. The rest become records."""

from pickorder.reading.digits import read_columns
from pickorder.reading.form import Form
from pickorder.reading.records import SPACES
from pickorder.reading.summaries import MOST_SUMMARIES, label_in, may_have_a_sum
from pickorder.reading.text import plain

ANY_VALUE = range(2**31)


def regular_rows(block: str, form: Form, most: int) -> tuple[list[memoryview], int] | None:
    """Return the wanted columns of up to `most` rows, and how many characters those rows take."""
    first_line, is_spaced = block[: block.find("\n")], form.separator == SPACES
    mark = "\t" if is_spaced and "\t" in first_line.strip() else form.separator
    # Between spaces a text may be several cells, so only a number can be passed over.
    ranges = [ANY_VALUE if is_spaced else None] * form.width
    for at, field in zip(form.wanted, form.layout.fields):
        ranges[at] = field.allowed
    has_text = None in ranges
    if mark not in " \t,;|" or (has_text and may_have_a_sum(block)):
        return None
    # With one byte for each character, and spaces for what is dropped, the offsets stay valid.
    text = unquoted(block.encode("ascii", "replace"), mark.encode())
    if mark != " " and (trailing := first_line.count(mark) + 1 - form.width) > 0:
        text = text.replace(mark.encode() * trailing + b"\n", b" " * trailing + b"\n")
    found, stop = read_columns(text, 0, ranges, most, mark.encode())
    rows = len(found[0])
    if has_text:
        labelled, stop = labelled_at_the_end(block, stop)
        rows -= labelled
    scanned = [at for at, allowed in enumerate(ranges) if allowed]
    return [found[scanned.index(at)][:rows] for at in form.wanted], stop


def unquoted(text: bytes, mark: bytes) -> bytes:
    """Replace the quotes with spaces if they all enclose whole cells, or else change nothing."""
    if b'"' not in text:
        return text
    cells = mark + text.replace(b"\n", mark)
    at_the_edges = cells.count(mark + b'"') + cells.count(b'"' + mark)
    others = bytes(range(256)).translate(None, mark + b'"')
    are_paired = b'"' not in cells.translate(None, others).replace(b'""', b"")
    hides_a_cell = mark == b" " and b'""' in text
    if are_paired and at_the_edges == text.count(b'"') and not hides_a_cell:
        return text.replace(b'"', b" ")
    return text


def labelled_at_the_end(block: str, stop: int) -> tuple[int, int]:
    """Return how many lines just above `stop` may be summaries, and where they begin."""
    count = 0
    while stop and count < MOST_SUMMARIES:
        start = block.rfind("\n", 0, stop - 1) + 1
        if not label_in(plain(block[start:stop])):
            break
        count, stop = count + 1, start
    return count, stop
