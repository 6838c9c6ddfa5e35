"""Progress and colour on a terminal, and plain text everywhere else."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from pickorder.cli import streams
from pickorder.wording import printable


def is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    if not (is_terminal() and sys.stderr is not None and sys.stderr.isatty()):
        yield lambda doing, done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = BarColumn(24), MofNCompleteColumn(), TimeElapsedColumn()
    doing_column = TextColumn("{task.description}", markup=False)
    with Progress(*columns, doing_column, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("getting the program ready", total=None)
        yield lambda doing, done, total: bar.update(
            task, description=printable(doing), completed=done, total=total
        )


def show(lines: Iterable[tuple[str, str]]) -> None:
    """Print (text, style) pairs. The text is never read as markup."""
    if not is_terminal():
        streams.write("".join(f"{text}\n" for text, _ in lines))
        return
    from rich.console import Console

    with streams.open_output() as output:
        console = Console(file=output)  # it honours NO_COLOR
        for text, style in lines:
            console.out(text, style=style, highlight=False)
