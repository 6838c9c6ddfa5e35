"""A terminal gets progress bars and colour, and every other output gets plain text.

The output of a running program is relayed to the user from here too.
"""

import codecs
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from pickorder.cli import streams
from pickorder.wording import printable

PACE = 600  # seconds over which the speed is estimated; one TLE may take a minute
CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def is_terminal(is_error: bool = False) -> bool:
    stream = sys.stderr if is_error else sys.stdout
    return stream is not None and stream.isatty()


@contextmanager
def progress_bar(shows_time_left: bool = False) -> Iterator[Callable[[str, int, int | None], None]]:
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
        console = Console(file=output)  # Rich's console honours NO_COLOR.
        for text, style in lines:
            console.out(text, style=style, highlight=False)


class Relay:
    """A relay passes a running program's output on to the user.

    A file or a pipe gets the exact bytes. A terminal gets control characters as escapes.
    """

    def __init__(self, make_way: Callable[[], None]) -> None:
        self.make_way = make_way  # This takes the progress bar off the screen.
        # The decoder is incremental, because a chunk may end inside a character.
        new_decoder = codecs.getincrementaldecoder("utf-8")
        self.decoders = {is_error: new_decoder("backslashreplace") for is_error in (False, True)}
        self.is_in_a_line = False

    def pass_on(self, printed: bytes, is_error: bool) -> None:
        self.make_way()
        if is_terminal(is_error):
            text = self.decoders[is_error].decode(printed)
            streams.write(CONTROLS.sub(lambda found: printable(found[0]), text), is_error)
        else:
            streams.write(printed, is_error)
        self.is_in_a_line = not printed.endswith(b"\n")

    def finish(self) -> None:
        """End an unfinished line, so that the next message starts on a line of its own."""
        self.make_way()
        if self.is_in_a_line:
            streams.say("")
