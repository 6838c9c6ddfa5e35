"""Files are written as drafts first, so that a failure leaves what was there whole.

There are two ways: `save` replaces one file, and `save_new` adds files where there are none.
"""

import os
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from pickorder import host
from pickorder.errors import Refusal
from pickorder.file_names import suits_windows

SCRIPT = 0o777  # the mode of a file that can be run, less the user's umask


class AlreadyExists(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} exists already, so nothing was written")


class FileInUse(Refusal):
    def __init__(self, path: Path, instead: str = "") -> None:
        cause = "it is open in another program, such as Excel, or is read-only"
        super().__init__(f"cannot write {path}: {cause}{instead}")


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if host.IS_WINDOWS and isinstance(error, PermissionError) and os.path.isfile(path):
            raise FileInUse(path) from None
        raise Refusal(f"cannot write {path}: {error.strerror}") from None


def check_name(path: Path) -> None:
    if host.IS_WINDOWS and not suits_windows(path):
        raise Refusal(f"cannot write {path}: Windows allows no such name")


def move(draft: Path, target: Path) -> None:
    for pause in host.PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def make_folder(path: Path) -> None:
    check_name(path)
    with writing_to(path):
        if path.exists() and not path.is_dir():
            raise Refusal(f"cannot write into {path}: it is not a folder")
        path.mkdir(parents=True, exist_ok=True)


def check_writable(path: Path) -> None:
    check_name(path)
    with writing_to(path):
        if path.is_dir():
            raise Refusal(f"cannot write {path}: it is a folder")
        if path.is_file() or not path.exists():
            with drafts_in(Path(os.path.realpath(path)).parent):
                pass


def save(path: Path, content: bytes) -> None:
    check_name(path)
    with writing_to(path):
        if path.exists() and not path.is_file():  # A device, such as /dev/stdout, has to stay.
            path.write_bytes(content)
            return
        target = Path(os.path.realpath(path))
        with drafts_in(target.parent) as spare:
            draft = spare / "draft"
            draft.write_bytes(content)
            if target.exists() and not host.IS_WINDOWS:  # Windows removes no read-only draft.
                shutil.copymode(target, draft)
            move(draft, target)


def holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def save_new(
    folder: Path, files: Iterable[tuple[Path, bytes]], modes: Mapping[Path, int] | None = None
) -> None:
    """Write all of these files, which lie in or below `folder`, or none. None is overwritten."""
    with ExitStack() as undo:
        add_folder(folder, undo)
        with writing_to(folder), drafts_in(folder) as spare:
            drafts: dict[Path, Path] = {}
            for path, content in files:
                check_name(path)
                draft = drafts[path] = spare / str(len(drafts))
                with writing_to(path):
                    draft.touch((modes or {}).get(path, 0o666))
                    draft.write_bytes(content)
            for path, draft in drafts.items():
                add_folder(path.parent, undo)
                with writing_to(path):
                    claim(path)
                    undo.callback(path.unlink)
                    move(draft, path)
        undo.pop_all()


def add_folder(path: Path, undo: ExitStack) -> None:
    """Make a folder if it is missing. `undo` removes it again, unless others have used it since."""

    def remove(folder: Path) -> None:
        with suppress(OSError):
            folder.rmdir()

    for folder in reversed([path, *path.parents]):
        if not os.path.lexists(folder):
            undo.callback(remove, folder)
    make_folder(path)


def free_name(path: Path, word: str = "") -> Path:
    """Return the first name beside this one that no file has, such as marks-earlier-1.csv."""
    names = (path.with_stem(f"{path.stem}{word}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


@contextmanager
def drafts_in(folder: Path) -> Iterator[Path]:
    """Yield a temporary hidden folder inside `folder`. On Windows, `tempfile` cannot do that.

    It would try name after name for hours where it may not write, and a file that was moved out of
    its folder would stay closed to all other users.
    """
    spare = folder / f".pickorder-{os.urandom(6).hex()}"
    spare.mkdir(0o777 if host.IS_WINDOWS else 0o700)
    try:
        yield spare
    finally:
        shutil.rmtree(spare, ignore_errors=True)


def claim(path: Path) -> None:
    """Create an empty file or raise AlreadyExists, so that only one process can get a name."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise AlreadyExists(path) from None
