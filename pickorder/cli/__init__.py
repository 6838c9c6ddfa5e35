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
    # Big tables of small tuples hold no cycles, so looking for them often is wasted time.
    gc.set_threshold(1_000_000)
    try:
        if (code := run_plain(words)) is not None:
            return code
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


def run_plain(words: list[str]) -> int | None:
    """The usual calls of `solve` and `check`, without argparse, which takes longer than they do."""
    rest, rules = words[1:], "statement"
    if "--rules" in rest[:-1]:
        at = rest.index("--rules")
        rules = rest[at + 1]
        del rest[at : at + 2]
    if extended := "--extended" in rest:
        rest.remove("--extended")
    if rules not in problems.RULES or any(w.startswith("-") and w != "-" for w in rest):
        return None
    if not rest or not (problem := problems.lookup(rest[0])):
        return None
    files, contest = rest[1:], rules == "contest"
    if words[0] == "solve" and len(files) <= 1:
        return solve(problem, files[0] if files else "-", contest, extended)
    if words[0] == "check" and len(files) == 2:
        from pickorder.cli.check import check

        return check(problem, files[0], files[1], contest, extended)
    return None


def solve(problem: problems.Problem, file: str, contest: bool, extended: bool) -> int:
    _, answer = streams.solve_file(problem, file, contest, extended)
    streams.write(problem.output_text(answer))
    return SUCCESS
