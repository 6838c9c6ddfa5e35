"""The files that a task has in place of the standard streams, in the folder of a run."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import IO

from pickorder.judging.system.machine import MEGABYTE


def put(file: Path, source: IO[bytes]) -> None:
    with file.open("wb") as target:
        shutil.copyfileobj(source, target, MEGABYTE)


def taken(file: Path, most: int) -> bytes:
    """Remove the file, and return so many of its bytes.

    We have more rights than a program in a sandbox, so no link that it has left is followed.
    """
    content = b""
    with suppress(OSError):
        if not any(map(os.path.islink, [file, file.parent])) and file.is_file():
            with file.open("rb") as stream:
                content = stream.read(most)
            file.unlink()
    return content
