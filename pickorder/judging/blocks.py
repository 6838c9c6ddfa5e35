"""A report is laid out in blocks: titles with indented text below them, and tables."""

from collections.abc import Iterator, Sequence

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


def aligned(table: Sequence[Sequence[str]], figures: int) -> Iterator[str]:
    """Yield a table's lines in aligned columns, the last `figures` of them set to the right."""
    from rich.cells import cell_len  # This import is late, so that only a table pays for it.

    widths = [max(map(cell_len, column)) for column in zip(*table)]
    for cells in table:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(cells, widths)]
        yield "  ".join(
            gap + cell if at >= len(cells) - figures else cell + gap
            for at, (cell, gap) in enumerate(zip(cells, gaps))
        )
