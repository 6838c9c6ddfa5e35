"""All the bytes of an input, up to a limit."""

import sys

from pickorder.errors import InputError

LARGEST_INPUT = 256 * 2**20  # bytes


def read_file(file: str, is_stdin: bool = False) -> bytes:
    """For standard input, `file` is only its name in messages."""
    try:
        with sys.stdin.buffer if is_stdin else open(file, "rb") as source:
            data = source.read(LARGEST_INPUT + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=file) from None
    if len(data) > LARGEST_INPUT:
        cause = f"the input is over {LARGEST_INPUT // 2**20} MB, the most that pickorder reads"
        raise InputError(cause, file=file)
    return data
