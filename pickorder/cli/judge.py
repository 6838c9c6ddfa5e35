from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from pickorder.cli import hints, streams, terminal
from pickorder.cli.judge_options import (
    add_judge_options,
    add_program,
    add_sanitize,
    check_program,
    judge_options_of,
    problem_name,
    require_packages,
    submission_of,
    task_of,
)
from pickorder.cli.values import path
from pickorder.judging.system import shell
from pickorder.judging.verdict import Verdict
from pickorder.wording import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.judging.results.result import Failure, Result

SUMMARY = "test a program, and show a small case that it fails, with the reason"
EXAMPLE = "judge prizes mine.cpp\n  pickorder judge prizes -- java Main"
EXAMPLE += "\n  pickorder judge hello.zip mine.py --like domjudge"


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s PROBLEM PROGRAM [options]\n       %(prog)s PROBLEM [options] -- COMMAND..."
    )
    add = parser.add_argument
    add_program(parser)
    add_judge_options(parser, jobs="all cores for a source, else 1")
    add("--tests", metavar="PATH", type=path, help="run this input, or a folder of tests")
    add_sanitize(parser)
    add("--save", metavar="DIR", type=Path, help="write the failing case and its page")
    add("--json", action="store_true", help="print the result as one object")


def advice_on(args: Namespace, extra: list[str]) -> str:
    """Return advice on the words that the parser has left over, or "" if there is none."""
    if not args.program or extra[0].startswith("--"):
        return ""
    call = shell.join(["pickorder", "judge", problem_name(args), "--", args.program, *extra])
    return f"; a command of several words goes after --, as in: {call}"


def run(args: Namespace) -> int:
    require_packages("judge", args.problem)

    from pickorder.cli.signals import exit_on_signals
    from pickorder.judging.judge import open_judge
    from pickorder.judging.modes import for_judge
    from pickorder.judging.reports import json_object, text
    from pickorder.judging.reports.counterexample import counterexample_in, save_failure
    from pickorder.saving import make_folder

    check_program(args)
    if args.save:
        make_folder(args.save)  # A bad folder should fail now, and not after a minute of judging.
    mode = for_judge(retries_last_failure=not args.tests and args.seed is None)
    # The task stays open until the end, because the reports read a package's files.
    with exit_on_signals(), ExitStack() as held:
        with terminal.progress_bar() as bar:
            task = held.enter_context(task_of(args, args.problem, args.tests, bar))
            with open_judge(task, judge_options_of(args), mode, bar) as judge:
                result = judge.result_of(submission_of(args, task), bar)
        saved = []
        try:
            saved = save_failure(task, counterexample_in(result), args.save) if args.save else []
        finally:  # The verdict is worth printing even if the failing case cannot be saved.
            if args.json:
                again = run_call(args, result.failure) if result.failure else None
                streams.write(json_object.as_json(result, saved, again))
            else:
                next_steps = [(printable(line), "") for line in what_next(args, result)]
                terminal.show([*text.lines(result, saved), *next_steps])
    return streams.SUCCESS if result.verdict is Verdict.AC else streams.NEGATIVE


def what_next(args: Namespace, result: Result) -> Iterator[str]:
    if result.diagnosis.slow and not result.diagnosis.slow.looks_endless:
        yield hints.pointer(args.problem, args.contest)
    if result.failure:
        yield f"To run this case again: {run_call(args, result.failure)}"


def run_call(args: Namespace, failure: Failure) -> str:
    """Return the `pickorder run` command that repeats a failure.

    A case that has no file needs no argument, since it is kept as the program's last failure.
    """
    paths = [problem_name(args), args.program, None if failure.is_shrunk else failure.origin.file]
    words = [f"./{one}" if one.startswith("-") else one for one in paths if one]
    for option in "rules", "like", "time_limit", "memory_limit", "checker", "files":
        if value := getattr(args, option):
            text = value if isinstance(value, str) else str(value).removesuffix(".0")
            words += [f"--{option.replace('_', '-')}", text]
    if args.sanitize:
        words.append("--sanitize")
    if args.command:
        words += ["--", *args.command]
    return shell.join(["pickorder", "run", *words])
