"""The `.in` files in a folder, and the answers that lie beside them."""

import os
import re
from pathlib import Path
from typing import NoReturn

from pickorder.errors import Refusal
from pickorder.judging.system.runs import opened

ANSWER_SUFFIXES = (".ans", ".out")
EXECUTABLES = (b"\x7fELF", b"\xcf\xfa\xed\xfe")  # a compiler's a.out may lie beside a.in


def files_below(top: Path) -> list[Path]:
    """At any depth, and in their natural order. What is hidden is passed over."""

    def refuse(error: OSError) -> NoReturn:
        raise Refusal(f"cannot read {error.filename}: {error.strerror}")

    files = []
    for name, folders, names in os.walk(top, onerror=refuse, followlinks=True):
        folder = Path(name)
        above = folder.parents[: len(folder.parts) - len(top.parts)]
        if any(map(folder.samefile, above)):  # links may lead in a circle
            folders.clear()
            continue
        folders[:] = [name for name in folders if not name.startswith(".")]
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
    suffixes = [suffix.upper() if file.suffix.isupper() else suffix for suffix in ANSWER_SUFFIXES]
    found = filter(os.path.isfile, map(file.with_suffix, suffixes))
    return [other for other in found if other != file and not head(other).startswith(EXECUTABLES)]


def head(file: Path) -> bytes:
    with opened(file) as stream:
        return stream.read(4096)
