"""All the bytes of an input, up to a limit."""

from __future__ import annotations

from pickorder.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

LARGEST_INPUT = 256 * 2**20  # bytes


def read_file(file: str, stream: BinaryIO | None = None) -> bytes:
    """From `stream` if there is one, which is then closed, and `file` is only its name."""
    try:
        with stream or open(file, "rb") as source:
            data = source.read(LARGEST_INPUT + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=file) from None
    if len(data) > LARGEST_INPUT:
        cause = f"the input is over {LARGEST_INPUT // 2**20} MB, the most that pickorder reads"
        raise InputError(cause, file=file)
    return data
