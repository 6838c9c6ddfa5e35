"""Writing files so that a failure leaves what was there whole."""

import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from pickorder.errors import Refusal


class Taken(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} exists already, so nothing was written")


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


def check_writable(path: Path) -> None:
    with writing_to(path):
        if path.is_dir():
            raise Refusal(f"cannot write {path}: it is a folder")
        if path.is_file() or not path.exists():
            tempfile.TemporaryFile(dir=os.path.dirname(os.path.realpath(path))).close()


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


def holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def save_keeping(path: Path, content: bytes) -> Path | None:
    """A file that differs is kept beside the new one. Returns where, if there was one."""
    with writing_to(path):
        if holds(path, content):
            return None
        has_earlier = path.is_file() and path.stat().st_size > 0
    kept, real = None, path.resolve() if path.is_symlink() else path
    if has_earlier:
        names = (real.with_stem(f"{real.stem}-earlier-{number}") for number in count(1))
        kept = next(name for name in names if not os.path.lexists(name))
        with draft_for(kept, kept) as draft:
            shutil.copy2(real, draft)  # marks may be for their owner's eyes only
            claim(kept)
            draft.replace(kept)
    save(path, content)
    return kept


def save_new(folder: Path, files: Iterable[tuple[Path, bytes]]) -> None:
    """All of these files, which lie in or below `folder`, or none. Nothing is overwritten."""
    make_folder(folder)
    with writing_to(folder), tempfile.TemporaryDirectory(prefix=".pickorder-", dir=folder) as name:
        drafts: dict[Path, Path] = {}
        for path, content in files:
            drafts[path] = Path(name, str(len(drafts)))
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
            draft.rename(target)


def save_zip(path: Path, files: Iterable[tuple[str, bytes]], scripts: Collection[str] = ()) -> None:
    """Whole or not at all. Nothing is overwritten."""
    if os.path.lexists(path):
        raise Taken(path)
    with draft_for(path, path) as draft:
        write_zip(draft, files, scripts)
        claim(path)
        draft.replace(path)


def write_zip(
    path: Path, files: Iterable[tuple[str, bytes]], scripts: Collection[str] = ()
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
    make_folder(beside := target if os.path.isdir(target) else target.parent)
    with writing_to(path), tempfile.TemporaryDirectory(prefix=".pickorder-", dir=beside) as name:
        yield Path(name, "draft")


def claim(path: Path) -> None:
    """Of two processes that want one name, only one gets it."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise Taken(path) from None
