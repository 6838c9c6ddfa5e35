"""A contest system runs these validators, so they and their imports must work on Python 3.9."""

import os
import sys

from pickorder.problems import find
from pickorder.problems.checking import check
from pickorder.problems.validating import first_fault
from pickorder.reading import strict

ACCEPT, REFUSE = 42, 43


def validate_input(name: str) -> int:
    """Check the test on standard input, and return the exit code ACCEPT or REFUSE."""
    if fault := first_fault(find(name), sys.stdin.buffer.read()):
        # The advice about --extended means nothing to a jury.
        cause = fault.cause.partition(" (--extended")[0]
        print(f"line {fault.line}, column {fault.column}: {cause}", file=sys.stderr)
        return REFUSE
    return ACCEPT


def validate_output(name: str) -> int:
    """Check the output on standard input, and return the exit code ACCEPT or REFUSE.

    The script's arguments are the test, its answer and a folder for feedback.
    """
    problem = find(name)
    with open(sys.argv[1], "rb") as test:
        table, fault = strict.read(test.read(), problem.layout)
    if fault:
        raise fault  # A bad test is the jury's fault, so neither exit code fits.
    story = problem.story(table, problem.solve(table, contest=True), contest=True)
    _, mistake = check(story, sys.stdin.buffer.read())
    if mistake:
        with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w", encoding="utf-8") as message:
            print(mistake.reason, file=message)
    return REFUSE if mistake else ACCEPT
