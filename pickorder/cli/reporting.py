"""`judge` and `stress` end in the same way: they save a failing case and print a report."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from pickorder.cli import streams, terminal
from pickorder.wording import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.judging.results.result import Result
    from pickorder.judging.tasks.task import Task


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as one object")


def report(
    args: Namespace, task: Task, result: Result, again: str, next_steps: Sequence[str] = ()
) -> int:
    """Print the result, and return the exit code. `again` is the command that repeats a failure."""
    from pickorder.judging.reports import json_object, text
    from pickorder.judging.reports.counterexample import counterexample_in, save_failure

    saved = []
    try:
        saved = save_failure(task, counterexample_in(result), args.save) if args.save else []
    finally:  # The verdict is worth printing even if the failing case cannot be saved.
        if args.json:
            streams.write(json_object.as_json(result, saved, again))
        else:
            steps = (
                [*next_steps, f"To run this case again: {again}"] if result.failure else next_steps
            )
            terminal.show([*text.lines(result, saved), *((printable(step), "") for step in steps)])
    return streams.SUCCESS if result.has_full_marks else streams.NEGATIVE


def run_options(args: Namespace) -> list[str]:
    """Return those of the user's options that `run` needs to give the same verdict."""
    words = []
    for option in "rules", "like", "time_limit", "memory_limit", "checker", "interactor", "files":
        if value := getattr(args, option):
            text = value if isinstance(value, str) else str(value).removesuffix(".0")
            words += [f"--{option.replace('_', '-')}", text]
    return [*words, "--sanitize"] if args.sanitize else words
