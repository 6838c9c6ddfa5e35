"""The exact checker compares an output with the answer, line by line.

White space at the end of a line does not count, and nor do empty lines at the end.
"""

from io import BytesIO
from itertools import zip_longest

from pickorder.judging.tasks.checkers import tokens
from pickorder.judging.tasks.task import Mistake


def first_mistake(output: bytes, answer: bytes) -> Mistake | None:
    if not (in_lines := line_mistake(output, answer)):
        return None
    in_tokens = tokens.first_mistake(output, answer, tokens.CompareOptions(case_sensitive=True))
    return in_tokens or Mistake(f"{in_lines.reason}; the spacing counts here", in_lines.position)


def line_mistake(output: bytes, answer: bytes) -> Mistake | None:
    if output.rstrip() == answer.rstrip():
        return None
    start = 0
    lines = zip_longest(BytesIO(output), BytesIO(answer), fillvalue=b"")
    for number, (got, wanted) in enumerate(lines, 1):
        if got.rstrip() != wanted.rstrip():
            its_own, the_answers = tokens.where_they_part(got.rstrip(), wanted.rstrip())
            position = tokens.count_of(output[:start])
            return Mistake(f"line {number}: expected {the_answers}, but got {its_own}", position)
        start += len(got)
    return None
