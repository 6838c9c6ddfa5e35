"""The `pickorder` command: arguments, exit codes and printing."""

from __future__ import annotations

import gc
import os
import sys

from pickorder import problems
from pickorder.cli import streams
from pickorder.reading.errors import InputError

SUCCESS, NEGATIVE, UNUSABLE = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # what a shell reports for SIGINT and SIGPIPE


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    try:
        if call := plain_solve(words):
            return solve(*call)
        from pickorder.cli import arguments

        return arguments.run(words)
    except (InputError, streams.Refusal) as error:
        streams.say(str(error))
        return UNUSABLE
    except MemoryError:
        streams.say("pickorder: there is not enough memory for this input")
        return UNUSABLE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Or Python would try the pipe again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED


def plain_solve(words: list[str]) -> tuple[problems.Problem, str, bool, bool] | None:
    """The usual ways to call `solve`, without argparse, which takes longer than most inputs."""
    rest, rules = list(words), "statement"
    if "--rules" in rest[:-1]:
        at = rest.index("--rules")
        rules = rest[at + 1]
        del rest[at : at + 2]
    if extended := "--extended" in rest:
        rest.remove("--extended")
    if words[:1] != ["solve"] or len(rest) not in (2, 3) or rules not in ("statement", "contest"):
        return None
    file = rest[2] if rest[2:] else "-"
    if file.startswith("-") and file != "-":
        return None
    try:
        return problems.find(rest[1]), file, rules == "contest", extended
    except KeyError:
        return None


def solve(problem: problems.Problem, file: str, contest: bool, extended: bool) -> int:
    gc.disable()  # solving makes no cycles, so looking for them is wasted time
    try:
        _, answer = streams.solve_file(problem, file, contest, extended)
    finally:
        gc.enable()
    streams.write(problem.output_text(answer))
    return SUCCESS
