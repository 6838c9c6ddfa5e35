"""`pickorder check`."""

from pickorder.cli import NEGATIVE, SUCCESS, streams
from pickorder.problems import Problem
from pickorder.problems.checking import first_mistake, layout_note, rules_note
from pickorder.reading.errors import InputError


def check(problem: Problem, file: str, output_file: str, contest: bool, extended: bool) -> int:
    streams.refuse_stdin_twice(file, output_file)
    table, answer = streams.solve_file(problem, file, contest, extended)
    output, was_encoded = read_output(output_file)
    mistake = note = None
    if output != problem.output_text(answer):
        story = problem.story(table, answer, contest)
        mistake = first_mistake(story, output)
        note = rules_note(problem, story, output) if mistake else layout_note(problem, output)
    if was_encoded and not note:
        note = "the file has a byte order mark or is UTF-16; a program must print plain ASCII"
    streams.write(f"{mistake.reason if mistake else 'correct'}\n")
    if note:
        streams.write(f"note: {note}\n")
    return NEGATIVE if mistake else SUCCESS


def read_output(file: str) -> tuple[bytes, bool]:
    """An output as plain text, and whether it was not: PowerShell's `>` writes UTF-16."""
    data = streams.read(file)
    if data.isascii() and b"\0" not in data:
        return data, False
    from pickorder.reading import decoding

    if not decoding.is_marked_or_wide(data):
        return data, False
    try:
        return decoding.plain_text(data), True
    except InputError:  # not text after all, which is a wrong answer like any other
        return data, False
