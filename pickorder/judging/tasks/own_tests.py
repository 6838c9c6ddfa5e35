"""`--tests`: the user's own inputs, all of them checked before any program is blamed."""

import os
import re
from pathlib import Path
from typing import NamedTuple, NoReturn

from pickorder.errors import InputError, Refusal
from pickorder.problems import Problem, solve_input
from pickorder.problems.checking import check_saved
from pickorder.reading.files import read_file
from pickorder.wording import printable

ANSWER_SUFFIXES = (".ans", ".out")
EXECUTABLES = (b"\x7fELF", b"\xcf\xfa\xed\xfe")  # a compiler's a.out may lie beside a.in


class Checked(NamedTuple):
    input: bytes
    expected: bytes
    rows: int
    notes: list[str]  # on the reader's choices


def inputs_at(path: Path) -> list[Path]:
    def refuse(error: OSError) -> NoReturn:
        raise Refusal(f"cannot read {error.filename}: {error.strerror}")

    if not os.path.isdir(path):
        return [path]
    files, seen = [], set()
    for folder, folders, names in os.walk(path, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:  # links may lead in a circle
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files += [Path(folder, n) for n in names if n.lower().endswith(".in") and n[0] != "."]
    if not files:
        raise Refusal(f"--tests: there is no .in file in {path} or below it")
    return sorted(files, key=natural_order)


def natural_order(file: Path) -> list[str]:
    """2.in comes before 10.in."""
    return [re.sub("[0-9]+", lambda digits: digits[0].zfill(20), part) for part in file.parts]


def checked(problem: Problem, contest: bool, file: Path) -> Checked:
    """However the file was saved, the program gets it in the judges' format."""
    table, answer = solve_input(problem, read_file(str(file)), contest, file=str(file))
    notes = []
    if table.notes:
        notes.append(printable(f"in {file}, the reader {'; '.join(table.notes)}"))
    for beside in filter(os.path.isfile, map(file.with_suffix, ANSWER_SUFFIXES)):
        content = read_file(str(beside))
        if beside == file or content.startswith(EXECUTABLES):
            continue
        mistake, note = check_saved(problem, problem.story(table, answer, contest), content)
        if mistake:
            cause = f"this is not the answer to {file.name}: {mistake.reason}"
            raise InputError(f"{cause}; {note}" if note else cause, file=str(beside))
    data = problem.input_text(list(zip(*table.columns)))
    return Checked(data, problem.output_text(answer), len(table), notes)
