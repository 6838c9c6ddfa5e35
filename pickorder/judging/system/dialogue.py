"""A dialogue is what a program and its interactor have said, in the order in which they said it."""

import re
import threading
from dataclasses import dataclass

from pickorder import host
from pickorder.judging.system.machine import MEGABYTE

# These signs start each line, as in the `.interaction` files of an ICPC package.
PROGRAM, INTERACTOR = b">", b"<"
NAMES = {PROGRAM: b"program:    ", INTERACTOR: b"interactor: "}
SIGN = re.compile(rb"^[<>]", re.MULTILINE)
LARGEST = 8 * MEGABYTE
TAIL = 65536  # bytes kept from the end of a dialogue that is too large
HEAD = LARGEST - 2 * TAIL


@dataclass(frozen=True)
class Dialogue:
    text: bytes
    lacks_line_end: bool = False  # The program was the last to speak, and did not end its line.

    @property
    def of_program(self) -> bytes:
        lines = self.text.split(b"\n")
        return b"".join(line[1:] + b"\n" for line in lines if line.startswith(PROGRAM))

    def without_last_of_program(self, count: int) -> "Dialogue":
        """Leave out the program's last whole lines, and any unfinished one after them."""
        if count <= 0:
            return self
        lines, left = self.text.split(b"\n"), count + self.lacks_line_end
        kept = []
        while left and lines:
            if (line := lines.pop()).startswith(PROGRAM):
                left -= 1
            else:
                kept.append(line)
        return Dialogue(b"\n".join([*lines, *reversed(kept)]))


def with_names(lines: bytes) -> bytes:
    """Put the speaker's name in place of each line's sign."""
    return SIGN.sub(lambda sign: NAMES[sign[0]], lines)


class DialogueRecorder:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.text = bytearray()
        self.in_mid_line = b""  # the speaker whose line has not ended yet
        self.messages = self.left_out = self.taken = 0

    def add(self, speaker: bytes, said: bytes) -> None:
        has_ended = said.endswith(b"\n")
        lines = said.removesuffix(b"\n").replace(b"\n", b"\n" + speaker) + b"\n" * has_ended
        with self.lock:
            if self.in_mid_line != speaker:
                self.text += b"\n" + speaker if self.in_mid_line else speaker
            self.text += lines
            self.in_mid_line = b"" if has_ended else speaker
            self.messages += 1
            if len(self.text) >= LARGEST:
                self.left_out += len(self.text) - HEAD - TAIL
                del self.text[HEAD:-TAIL]

    def new_lines(self) -> bytes:
        """Return the whole lines that have come since the last call, up to any that are cut out."""
        with self.lock:
            start = self.taken
            self.taken = max(start, self.text.rfind(b"\n", start, HEAD) + 1)
            return as_on_a_judge(self.text[start : self.taken])

    def rest(self) -> bytes:
        """Return all that `new_lines` has not, once both sides have ended."""
        return self.from_offset(self.taken)

    def dialogue(self) -> Dialogue:
        return Dialogue(self.from_offset(0), self.in_mid_line == PROGRAM)

    def from_offset(self, start: int) -> bytes:
        with self.lock:
            text = self.text + b"\n" * bool(self.in_mid_line)
        if not self.left_out:
            return as_on_a_judge(text[start:])
        head = text[start : max(start, text.rfind(b"\n", 0, HEAD) + 1)]
        tail = text[HEAD:].partition(b"\n")[2]
        gap = f"(about {self.left_out / MEGABYTE:.1f} MB are left out here)\n".encode()
        return as_on_a_judge(head + gap + tail)


def as_on_a_judge(text: bytearray) -> bytes:
    return bytes(text.replace(b"\r\n", b"\n") if host.IS_WINDOWS else text)
