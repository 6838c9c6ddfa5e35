"""A terminal gets progress bars and colour, and every other output gets plain text.

The output of a running program is relayed to the user from here too.
"""

import codecs
import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from pickorder.cli import streams
from pickorder.judging.blocks import Verbatim
from pickorder.wording import printable

PACE = 600  # seconds over which the speed is estimated; one TLE may take a minute
CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")
# A command to copy ends its line, and a line break in it would make two commands.
COMMAND = re.compile(r"(?:^|(?<=[: ] ))(?:\w+=\S+ )?pickorder \w+ .*")
USUAL_WIDTH, LEAST_WIDTH = 80, 30  # columns


def is_terminal(is_error: bool = False) -> bool:
    stream = sys.stderr if is_error else sys.stdout
    return stream is not None and stream.isatty()


def columns(is_error: bool = False) -> int:
    with suppress(OSError):
        if width := os.get_terminal_size(2 if is_error else 1).columns:
            return max(width, LEAST_WIDTH)
    return USUAL_WIDTH


def wrapped(line: str, width: int) -> list[str]:
    """Break a line of printable text between its words.

    >>> wrapped("  To see it once more, run: pickorder run a.cpp 1.in", 20)
    ['  To see it once', '  more, run:', '  pickorder run a.cpp 1.in']
    """
    if isinstance(line, Verbatim) or len(line) <= width:
        return [line]
    wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
    wrapper.subsequent_indent = line.removesuffix(line.lstrip())
    joined = COMMAND.sub(lambda command: command[0].replace(" ", "\0"), line)
    return [part.replace("\0", " ") for part in wrapper.wrap(joined)]


def filled(text: str, lead: str = "") -> str:
    """Return a paragraph of the help, with its later lines indented as far as the lead."""
    return textwrap.fill(text, columns(), initial_indent=lead, subsequent_indent=" " * len(lead))


def say(message: str) -> None:
    """Print a message on standard error. An indented line after its first is quoted data."""
    if is_terminal(is_error=True):
        width = columns(is_error=True)
        lines = (Verbatim(one) if one.startswith(" ") else one for one in message.split("\n"))
        message = "\n".join(part for line in lines for part in wrapped(line, width))
    streams.say(message)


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
        width = columns(is_error)
        for text, style in lines:
            console.out("\n".join(wrapped(text, width)), style=style, highlight=False)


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
