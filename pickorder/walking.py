"""This is the one walk through a tree of folders. The launcher alone has a walk of its own."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from pickorder.errors import Refusal


def is_no_link(folder: Path) -> bool:
    return not os.path.islink(folder)


def refuse(folder: Path, error: OSError) -> None:
    raise Refusal(f"cannot read {folder}: {error.strerror}")


def walk(
    top: Path,
    enters: Callable[[Path], bool] = is_no_link,
    on_error: Callable[[Path, OSError], None] = refuse,
) -> Iterator[Path]:
    """Yield each file below `top`, and each folder that `enters` declines, in order of name."""
    waiting = [(top, True)]
    while waiting:
        path, is_folder = waiting.pop()
        if not (is_folder and (path is top or enters(path))):
            yield path
            continue
        try:
            names = sorted(os.listdir(path), reverse=True)
        except OSError as error:
            on_error(path, error)
        else:
            waiting += [(inner, os.path.isdir(inner)) for inner in map(path.joinpath, names)]
