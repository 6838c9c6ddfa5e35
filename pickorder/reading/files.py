"""All the bytes of an input, up to a limit."""

import sys

from pickorder.errors import InputError

MOST = 256  # megabytes


def read_file(file: str, is_stdin: bool = False) -> bytes:
    """For standard input, `file` is only its name in messages."""
    try:
        with sys.stdin.buffer if is_stdin else open(file, "rb") as source:
            # Windows' console refuses so large a request.
            data = source.read() if source.isatty() else source.read(MOST * 2**20 + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=file) from None
    if len(data) > MOST * 2**20:
        raise InputError(f"the input is over {MOST} MB, the most that pickorder reads", file=file)
    return data
