"""`--tests`: the user's own inputs, all of them checked before any program is blamed."""

from pathlib import Path
from typing import NamedTuple

from pickorder.errors import InputError
from pickorder.judging.tasks.input_files import answers_beside
from pickorder.problems import Problem, solve_input
from pickorder.problems.checking import check_saved
from pickorder.reading.files import read_file
from pickorder.wording import printable


class Checked(NamedTuple):
    input: bytes
    expected: bytes
    rows: int
    notes: list[str]  # on the reader's choices


def checked(problem: Problem, contest: bool, file: Path) -> Checked:
    """However the file was saved, the program gets it in the judges' format."""
    table, answer = solve_input(problem, read_file(str(file)), contest, file=str(file))
    notes = []
    if table.notes:
        notes.append(printable(f"in {file}, the reader {'; '.join(table.notes)}"))
    for beside in answers_beside(file):
        content = read_file(str(beside))
        mistake, note = check_saved(problem, problem.story(table, answer, contest), content)
        if mistake:
            cause = f"this is not the answer to {file.name}: {mistake.reason}"
            raise InputError(f"{cause}; {note}" if note else cause, file=str(beside))
    data = problem.input_text(list(zip(*table.columns)))
    return Checked(data, problem.output_text(answer), len(table), notes)
