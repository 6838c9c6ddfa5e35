"""A bundle is one file for an online judge: a whole solver.py, and a few lines for its I/O."""

import inspect
import json
import textwrap
from pathlib import Path

from pickorder.problems import Problem

MAIN = """

if __name__ == "__main__":
    import sys

    values = [int(word) for word in sys.stdin.read().split()[1:]]  # all but the count
    columns = [values[start::{width}] for start in range({width})]
    print({separator}.join(map(str, {solver}(*columns{rules}))))
"""


def bundle(problem: Problem, contest: bool) -> str:
    source = Path(inspect.getfile(problem.solver)).read_text(encoding="utf-8")
    source = source.replace('"""', f'"""{heading(problem, contest)}\n\n', 1)
    takes_rules = "contest" in inspect.signature(problem.solver).parameters
    return source + MAIN.format(
        width=problem.layout.width,
        separator=json.dumps(problem.separator),
        solver=problem.solver.__name__,
        rules=f", contest={contest}" if takes_rules else "",
    )


def heading(problem: Problem, contest: bool) -> str:
    text = f"{problem.title} ({problem.name}), for Python 3.8 or later. "
    text += f"Rules: {'contest' if contest else 'statement'}."
    if problem.contest_rule:
        text += f" {'Here' if contest else 'With --rules contest'}, {problem.contest_rule}."
    return textwrap.fill(text, 97)  # The opening quotes bring the first line to 100 columns.
