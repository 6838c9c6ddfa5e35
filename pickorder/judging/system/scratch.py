"""The temporary folder, where a full disk must never pass for a fault of the program."""

import errno
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging.system import short_names
from pickorder.judging.system.machine import MEGABYTE

ENOUGH_ROOM = 16  # MB, as for a long output
PAUSES = 0, 0.05, 0.5  # seconds; Windows removes no file that a virus scanner still has open


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = f" in {tempfile.tempdir}" if tempfile.tempdir else ""
        advice = "make room on that disk, or set TMPDIR to a folder on another"
        raise Refusal(f"cannot write temporary files{place}: {error.strerror}; {advice}") from None


@contextmanager
def new_folder() -> Iterator[Path]:
    with writing():
        folder = tempfile.TemporaryDirectory(prefix="pickorder-", ignore_cleanup_errors=True)
    try:
        yield short_names.plain(Path(folder.name).resolve())
    finally:
        for pause in PAUSES:
            time.sleep(pause)
            folder.cleanup()
            if not os.path.exists(folder.name):
                break


def refuse_if_full() -> None:
    """Quick enough for every run."""
    with writing():
        if shutil.disk_usage(tempfile.gettempdir()).free < MEGABYTE:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def prove_room() -> None:
    """Before a program is blamed. Only a real write sees a quota."""
    with writing(), tempfile.TemporaryFile() as probe:
        for _ in range(ENOUGH_ROOM):
            probe.write(bytes(MEGABYTE))
