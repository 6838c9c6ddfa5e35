"""On Windows the stack size is a field of the executable, so it is set by patching a copy."""

import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pickorder.judging.system import scratch
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.machine import MEGABYTE

# These are offsets in the PE format. The first is where the file stores the header's position, and
# the others lie within that header.
HEADER_PLACE, KIND, STACK_RESERVE = 0x3C, 24, 96
# Each kind of executable has its own width and largest value for the field. A 32-bit program has
# only 2 GB of addresses, and each of its threads reserves a stack of this size.
FIELDS = {b"\x0b\x01": (4, 256 * MEGABYTE), b"\x0b\x02": (8, 2**40)}


class Copies:
    """An executable gets one patched copy for each stack size that it has to run with."""

    def __init__(
        self, file: str, folder: Path, works: Callable[[str], bool] = lambda _: True
    ) -> None:
        self.file, self.folder, self.works = file, folder, works
        self.made: dict[int, str] = {}
        self.lock = threading.Lock()

    def within(self, limits: Limits) -> str:
        """Return a copy with the stack for these limits, or the original if no copy works.

        The stack is only reserved, and counts as memory only as it is used.
        """
        megabytes = limits.finite_stack_bytes // MEGABYTE
        with self.lock:
            if megabytes not in self.made:
                copy = self.folder / f"stack-{megabytes}" / Path(self.file).name
                is_made = copy_with_stack(self.file, copy, megabytes * MEGABYTE)
                self.made[megabytes] = str(copy) if is_made and self.works(str(copy)) else self.file
            return self.made[megabytes]


def copy_with_stack(file: str, copy: Path, size: int) -> bool:
    if not (field := stack_field(file)):
        return False
    place, width, largest = field
    with scratch.writing():
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(file, copy)
        with copy.open("r+b") as stream:
            stream.seek(place)
            stream.write(min(size, largest).to_bytes(width, "little"))
    return True


def stack_field(file: str) -> tuple[int, int, int] | None:
    """Return the stack field's offset, width and largest value, or None if the file is not PE."""
    with suppress(OSError), open(file, "rb") as stream:
        stream.seek(HEADER_PLACE)
        place = stream.seek(int.from_bytes(stream.read(4), "little"))
        header = stream.read(STACK_RESERVE)
        if header.startswith(b"PE\0\0") and (field := FIELDS.get(header[KIND : KIND + 2])):
            return place + STACK_RESERVE, *field
    return None
