"""The user's own inputs, all of them checked before any program is blamed."""

from typing import NamedTuple

from pickorder.errors import InputError
from pickorder.judging.tasks.own_files import OWN_FILE
from pickorder.judging.tasks.pairing import Pair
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
    """Solve the input, and check each answer but an output.txt, which a program may have left."""
    file = files.input
    table, answer = solve_input(problem, read_file(str(file)), contest, file=str(file))
    for beside in (one for one in files.answers if not OWN_FILE.fullmatch(one.name)):
        content = read_file(str(beside))
        mistake, note = check_saved(problem, problem.story(table, answer, contest), content)
        if mistake:
            cause = f"this is not the answer to {file.name}: {mistake.reason}"
            raise InputError(f"{cause}; {note}" if note else cause, file=str(beside))
    return as_on_a_judge(problem, table, answer, str(file))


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
