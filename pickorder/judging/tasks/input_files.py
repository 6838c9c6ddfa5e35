"""The `.in` files in a folder, and the answers that lie beside them."""

import os
import re
from pathlib import Path
from typing import NoReturn

from pickorder.errors import Refusal
from pickorder.judging.system.runs import opened

ANSWER_SUFFIXES = (".ans", ".ANS", ".out", ".OUT")
GLANCE = 4096  # bytes
EXECUTABLES = (b"\x7fELF", b"\xcf\xfa\xed\xfe")  # a compiler's a.out may lie beside a.in


def files_below(top: Path) -> list[Path]:
    """At any depth, and in their natural order. What is hidden is passed over."""

    def refuse(error: OSError) -> NoReturn:
        raise Refusal(f"cannot read {error.filename}: {error.strerror}")

    files, seen = [], set()
    for name, folders, names in os.walk(top, onerror=refuse, followlinks=True):
        folder = Path(name)
        above = folder.parents[: len(folder.parts) - len(top.parts)]
        # A link may repeat a folder, as a second group. Links in that could go on without end.
        is_repeat, is_in_link = folder.resolve() in seen, any(map(os.path.islink, above[:-1]))
        if is_repeat and (any(map(folder.samefile, above)) or (is_in_link and folder.is_symlink())):
            folders.clear()
            continue
        seen.add(folder.resolve())
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files += [folder / name for name in names if not name.startswith(".")]
    return sorted(files, key=natural_order)


def is_input(file: Path) -> bool:
    return file.suffix.lower() == ".in"


def inputs_at(path: Path) -> list[Path]:
    """For `--tests`."""
    if not os.path.isdir(path):
        return [path]
    if not (files := list(filter(is_input, files_below(path)))):
        raise Refusal(f"--tests: there is no .in file in {path} or below it")
    return files


def natural_order(file: Path) -> list[str]:
    """2.in comes before 10.in."""
    return [re.sub("[0-9]+", lambda digits: digits[0].zfill(20), part) for part in file.parts]


def answers_beside(file: Path) -> list[Path]:
    found = filter(os.path.isfile, map(file.with_suffix, ANSWER_SUFFIXES))
    return [other for other in found if other != file and not head(other).startswith(EXECUTABLES)]


def head(file: Path) -> bytes:
    with opened(file) as stream:
        return stream.read(GLANCE)
