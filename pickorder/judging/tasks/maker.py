"""The process that makes one large case, so that making and running share the cores."""

import gc
import marshal
import sys

from pickorder import problems
from pickorder.problems.cases import generated, make_case


def print_case(name: str, shape: str, size: str, seed: str, rules: str) -> None:
    """The input and its answer, marshalled."""
    gc.disable()
    problem = problems.find(name)
    rows = generated(problem, shape, int(size), int(seed)).rows()
    case = make_case(problem, rows, rules == "contest")
    sys.stdout.buffer.write(marshal.dumps((case.input, case.expected)))
