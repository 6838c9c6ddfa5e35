"""What a program prints, passed on to our own two outputs."""

import codecs
import re
from collections.abc import Callable

from pickorder.cli import streams, terminal
from pickorder.wording import printable

CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


class Relay:
    """A file or a pipe gets the very bytes. A terminal gets nothing that it would act on."""

    def __init__(self, make_way: Callable[[], None]) -> None:
        self.make_way = make_way  # takes the progress bar off the screen
        new_decoder = codecs.getincrementaldecoder("utf-8")  # a piece may end inside a letter
        self.decoders = {is_error: new_decoder("backslashreplace") for is_error in (False, True)}
        self.is_in_a_line = False

    def pass_on(self, printed: bytes, is_error: bool) -> None:
        self.make_way()
        if terminal.is_terminal(is_error):
            text = self.decoders[is_error].decode(printed)
            streams.write(CONTROLS.sub(lambda found: printable(found[0]), text), is_error)
        else:
            streams.write(printed, is_error)
        self.is_in_a_line = not printed.endswith(b"\n")

    def finish(self) -> None:
        """What is said next starts a line of its own."""
        self.make_way()
        if self.is_in_a_line:
            streams.say("")
