"""Progress and colour on a terminal, and plain text everywhere else."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from pickorder.cli import streams
from pickorder.wording import printable

PACE = 600  # seconds from which the time left is reckoned; one TLE may take a minute


def is_terminal(is_error: bool = False) -> bool:
    stream = sys.stderr if is_error else sys.stdout
    return stream is not None and stream.isatty()


@contextmanager
def progress_bar(shows_time_left: bool = False) -> Iterator[Callable[[str, int, int], None]]:
    if not (is_terminal() and is_terminal(is_error=True)):
        yield lambda doing, done, total: None
        return
    from rich import progress
    from rich.console import Console

    words = progress.TextColumn("{task.description}", markup=False)
    columns = [progress.BarColumn(24), progress.MofNCompleteColumn()]
    if shows_time_left:
        columns += [words, progress.TimeRemainingColumn(), progress.TextColumn("left")]
    else:
        columns += [progress.TimeElapsedColumn(), words]
    console = Console(stderr=True)
    with progress.Progress(
        *columns, console=console, transient=True, speed_estimate_period=PACE
    ) as bar:
        task = bar.add_task("" if shows_time_left else "getting the program ready", total=None)
        yield lambda doing, done, total: bar.update(
            task, description=printable(doing), completed=done, total=total
        )


def show(lines: Iterable[tuple[str, str]], is_error: bool = False) -> None:
    """Print (text, style) pairs. The text is never read as markup."""
    if not is_terminal(is_error):
        streams.write("".join(f"{text}\n" for text, _ in lines), is_error)
        return
    from rich.console import Console

    with streams.open_output(is_error) as output:
        console = Console(file=output)  # it honours NO_COLOR
        for text, style in lines:
            console.out(text, style=style, highlight=False)
