"""Writing files so that a failure leaves what was there whole."""

import io
import os
import shutil
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from pickorder import host
from pickorder.errors import Refusal
from pickorder.file_names import suits_windows


class Taken(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} exists already, so nothing was written")


class Held(Refusal):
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
            raise Held(path) from None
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
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
            path.write_bytes(content)
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".pickorder-{os.getpid()}.tmp")
        try:
            draft.write_bytes(content)
            if target.exists() and not host.IS_WINDOWS:  # which removes no read-only draft
                shutil.copymode(target, draft)
            move(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def save_keeping(path: Path, content: bytes) -> Path | None:
    """A file that differs is kept beside the new one. Returns where, if there was one.

    If it cannot be replaced, the new one is put beside it instead, and Held says where.
    """
    try:
        return replace_keeping(path, content)
    except Held:
        names = numbered(path, "new")
        spare = next(name for name in names if not os.path.lexists(name) or holds(name, content))
        if not spare.exists():
            save(spare, content)
        raise Held(path, f". Nothing is lost: the new one is {spare}") from None


def numbered(path: Path, word: str) -> Iterator[Path]:
    return (path.with_stem(f"{path.stem}-{word}-{number}") for number in count(1))


def replace_keeping(path: Path, content: bytes) -> Path | None:
    with writing_to(path):
        if holds(path, content):
            return None
        has_earlier = path.is_file() and path.stat().st_size > 0
    kept, real = None, path.resolve() if path.is_symlink() else path
    if has_earlier:
        kept = next(name for name in numbered(real, "earlier") if not os.path.lexists(name))
        with draft_for(kept, kept) as draft:
            # Marks may be for their owner's eyes only. On Windows the mode is just "read-only".
            copy = shutil.copyfile if host.IS_WINDOWS else shutil.copy2
            copy(real, draft)
            claim(kept)
            move(draft, kept)
    try:
        save(path, content)
    except Held:
        if kept:
            with suppress(OSError):
                kept.unlink()
        raise
    return kept


def save_new(folder: Path, files: Iterable[tuple[Path, bytes]]) -> None:
    """All of these files, which lie in or below `folder`, or none. Nothing is overwritten."""
    make_folder(folder)
    with writing_to(folder), drafts_in(folder) as spare:
        drafts: dict[Path, Path] = {}
        for path, content in files:
            drafts[path] = spare / str(len(drafts))
            with writing_to(path):
                drafts[path].write_bytes(content)
        with ExitStack() as undo:
            for path, draft in drafts.items():
                make_folder(path.parent)
                with writing_to(path):
                    claim(path)
                    undo.callback(path.unlink)
                    shutil.move(draft, path)
            undo.pop_all()


def save_folder(
    path: Path, files: Iterable[tuple[str, bytes]], scripts: Collection[str] = ()
) -> None:
    """It appears whole or not at all, where there was nothing or an empty folder."""
    with writing_to(path):
        if os.path.lexists(path) and not (path.is_dir() and not any(path.iterdir())):
            raise Taken(path)
    target = Path(os.path.realpath(path))
    with draft_for(path, target) as draft:
        for name, content in files:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).touch(0o777 if name in scripts else 0o666)  # less the user's umask
            (draft / name).write_bytes(content)
        if target.exists():  # someone's shell may be in it, so it stays
            with ExitStack() as undo:
                for entry in list(draft.iterdir()):
                    undo.callback(entry.rename(target / entry.name).rename, entry)
                undo.pop_all()
        else:
            move(draft, target)


def save_zip(path: Path, files: Iterable[tuple[str, bytes]], scripts: Collection[str] = ()) -> None:
    """Whole or not at all. Nothing is overwritten."""
    if os.path.lexists(path):
        raise Taken(path)
    with draft_for(path, path) as draft:
        write_zip(draft, files, scripts)
        claim(path)
        move(draft, path)


def write_zip(
    path: Path | io.BytesIO, files: Iterable[tuple[str, bytes]], scripts: Collection[str] = ()
) -> None:
    """With no date in it."""
    import zipfile

    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name)
            mode = 0o100755 if name in scripts else 0o100644
            entry.create_system, entry.external_attr = 3, mode << 16  # a Unix file
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


@contextmanager
def draft_for(path: Path, target: Path) -> Iterator[Path]:
    """A free name on the target's own disk."""
    check_name(path)
    make_folder(beside := target if os.path.isdir(target) else target.parent)
    with writing_to(path), drafts_in(beside) as spare:
        yield spare / "draft"


@contextmanager
def drafts_in(folder: Path) -> Iterator[Path]:
    """A hidden folder, for a while. On Windows, `tempfile` does not serve for that.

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
    """Of two processes that want one name, only one gets it."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise Taken(path) from None
