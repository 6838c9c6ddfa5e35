"""A block is a title with indented text below it, such as an input in a report."""

from collections.abc import Iterator

from pickorder.wording import counted, shortened

Line = tuple[str, str]  # a text, which is safe to print, and its style

WIDEST = 240


def block(title: str, content: str, most: int) -> Iterator[Line]:
    yield f"{title}:", "bold"
    content = content.rstrip("\r\n")
    if not content:
        yield "  (nothing)", "dim"
        return
    for line in content.split("\n", most)[:most]:
        yield "  " + shortened(line.rstrip("\r")[: WIDEST + 1].expandtabs(4), WIDEST), ""
    if (more := content.count("\n") + 1 - most) > 0:
        yield f"  ({counted(more, 'more line')})", "dim"
