"""Writing files so that a failure leaves what was there whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pickorder.errors import Refusal


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal(f"cannot write {path}: {error.strerror}") from None


def make_folder(path: Path) -> None:
    with writing_to(path):
        if path.exists() and not path.is_dir():
            raise Refusal(f"cannot write into {path}: it is not a folder")
        path.mkdir(parents=True, exist_ok=True)


def save(path: Path, content: bytes) -> None:
    with writing_to(path):
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
            path.write_bytes(content)
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".pickorder-{os.getpid()}.tmp")
        try:
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
