"""The user's own inputs, all of them checked before any program is blamed."""

from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from pickorder.errors import InputError
from pickorder.judging.tasks.own_files import OWN_FILE
from pickorder.judging.tasks.pairing import UNSURE_WORDS, Pair
from pickorder.problems import Problem, solve_input
from pickorder.problems.checking import check_saved
from pickorder.reading.files import read_file
from pickorder.reading.layout import Table
from pickorder.wording import printable


class Checked(NamedTuple):
    input: bytes
    expected: bytes
    rows: int
    notes: list[str]  # on the reader's choices


def checked(problem: Problem, contest: bool, files: Pair) -> Checked:
    """Solve the input, and check the answers that it has."""
    file = files.input
    table, answer = solve_input(problem, read_file(str(file)), contest, file=str(file))
    for beside in filterfalse(may_be_left_by_program, files.answers):
        content = read_file(str(beside))
        mistake, note = check_saved(problem, problem.story(table, answer, contest), content)
        if mistake:
            cause = f"this is not the answer to {file.name}: {mistake.reason}"
            raise InputError(f"{cause}; {note}" if note else cause, file=str(beside))
    return as_on_a_judge(problem, table, answer, str(file))


def may_be_left_by_program(file: Path) -> bool:
    """Return whether it is such as output.txt or 1.res, which need not be right."""
    return bool(OWN_FILE.fullmatch(file.name)) or file.suffix[1:].lower() in UNSURE_WORDS


def solved(problem: Problem, contest: bool, name: str, content: bytes) -> Checked:
    table, answer = solve_input(problem, content, contest, file=name)
    return as_on_a_judge(problem, table, answer, name)


def as_on_a_judge(problem: Problem, table: Table, answer: list[int], name: str) -> Checked:
    """However the file was saved, the program gets it in the judges' format."""
    notes = []
    if table.notes:
        notes.append(printable(f"in {name}, the reader {'; '.join(table.notes)}"))
    data = problem.input_text(list(zip(*table.columns)))
    return Checked(data, problem.output_text(answer), len(table), notes)
