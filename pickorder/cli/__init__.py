"""This package implements the `pickorder` command.

Each subcommand has a file, which imports its tools only when it runs, so that the other subcommands
do not pay for them.
"""

import gc
import os
import sys

from pickorder import problems
from pickorder.cli import solve, streams
from pickorder.errors import InputError, Refusal


def main(argv: list[str] | None = None) -> int:
    # Big tables of small tuples hold no cycles, so looking for them often is wasted time.
    gc.set_threshold(1_000_000)
    gc.freeze()  # Freezing spares the collection at exit a pass over all that Python has loaded.
    try:
        return run(sys.argv[1:] if argv is None else argv)
    except (InputError, Refusal) as error:
        from pickorder.cli import terminal

        terminal.say(str(error))
        return streams.UNUSABLE
    except MemoryError:
        streams.say("pickorder: there is not enough memory for this input")
        return streams.UNUSABLE
    except KeyboardInterrupt:
        return streams.INTERRUPTED
    except BrokenPipeError:
        return streams.PIPE_CLOSED


def run(words: list[str]) -> int:
    # `solve PROBLEM [FILE] [--rules contest]` bypasses argparse, which is slow to import.
    contest = words[-2:] == ["--rules", "contest"]
    plain = words[:-2] if contest else words
    has_option = any(word.startswith("-") for word in plain)
    is_plain = len(plain) in (2, 3) and plain[0] == "solve" and not has_option
    if is_plain and (problem := problems.lookup(plain[1])):
        return solve.print_answer(problem, plain[2] if plain[2:] else "-", contest)
    from pickorder.cli import parser

    if "_ARGCOMPLETE" in os.environ:
        parser.complete()
    command, args = parser.parse(words)
    return command.run(args)
