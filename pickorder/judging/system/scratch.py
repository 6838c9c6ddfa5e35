"""Temporary files are made here, so that a full disk is never blamed on the submission."""

import errno
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pickorder import host
from pickorder.errors import Refusal
from pickorder.judging.system import short_names
from pickorder.judging.system.machine import MEGABYTE

ENOUGH_ROOM = 16  # MB, enough for a long output


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = f" in {tempfile.tempdir}" if tempfile.tempdir else ""
        advice = "make room on that disk, or set TMPDIR to a folder on another"
        raise Refusal(f"cannot write temporary files{place}: {error.strerror}; {advice}") from None


def written(file: Path, content: bytes) -> Path:
    with writing():
        file.write_bytes(content)
        # Its folder keeps the file private, and the sandbox's user may have to read it.
        file.chmod(0o644)
    return file


def top() -> str:
    """Return the folder in which to make temporary folders.

    MinGW's linker needs an ASCII path, and on a Korean Windows even a short name may not be ASCII.
    """
    usual = tempfile.gettempdir()
    if host.IS_WINDOWS and not str(short_names.plain(Path(usual).resolve())).isascii():
        return os.environ.get("PROGRAMDATA", usual)
    return usual


@contextmanager
def new_folder(inside: Path | None = None) -> Iterator[Path]:
    with writing():
        home = str(inside or top())
        folder = tempfile.TemporaryDirectory("", "pickorder-", home, ignore_cleanup_errors=True)
    try:
        yield short_names.plain(Path(folder.name).resolve())
    finally:
        for pause in 0, *host.PAUSES:
            time.sleep(pause)
            # Python before 3.12 raises RecursionError if the folder is in use.
            with suppress(RecursionError):
                folder.cleanup()
            if not os.path.exists(folder.name):
                break


def refuse_if_full() -> None:
    """Raise Refusal if the temporary disk is full. This is quick enough to do for every run."""
    with writing():
        if shutil.disk_usage(tempfile.gettempdir()).free < MEGABYTE:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def prove_room() -> None:
    """Raise Refusal unless a large temporary file can be written.

    Call this before blaming a program, since only a real write detects a disk quota.
    """
    with writing(), tempfile.TemporaryFile() as probe:
        for _ in range(ENOUGH_ROOM):
            probe.write(bytes(MEGABYTE))
