"""A report is laid out in blocks: titles with indented text below them, and tables."""

from collections.abc import Iterator, Sequence

from pickorder.wording import counted, shortened

Line = tuple[str, str]  # a text, which is safe to print, and its style

WIDEST = 240


class Verbatim(str):
    """A verbatim line, such as one of an input, is not wrapped, since that would change it."""


def block(title: str, content: str, most: int) -> Iterator[Line]:
    yield f"{title}:", "bold"
    content = content.rstrip("\r\n")
    if not content:
        yield "  (nothing)", "dim"
        return
    for line in content.split("\n", most)[:most]:
        yield Verbatim("  " + shortened(line.rstrip("\r")[: WIDEST + 1].expandtabs(4), WIDEST)), ""
    if (more := content.count("\n") + 1 - most) > 0:
        yield f"  ({counted(more, 'more line')})", "dim"


def width_of(text: str) -> int:
    """Return how many columns a printable text takes in a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # This import is late, so that plain text does not pay for it.

    return cell_len(text)


def aligned(table: Sequence[Sequence[str]], figures: int) -> Iterator[str]:
    """Yield a table's lines in aligned columns, the last `figures` of them set to the right."""
    widths = [max(map(width_of, column)) for column in zip(*table)]
    for cells in table:
        gaps = [" " * (width - width_of(cell)) for cell, width in zip(cells, widths)]
        yield "  ".join(
            gap + cell if at >= len(cells) - figures else cell + gap
            for at, (cell, gap) in enumerate(zip(cells, gaps))
        )
