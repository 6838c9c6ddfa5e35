from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from pickorder import host
from pickorder.cli import hints, terminal
from pickorder.cli.judge_options import (
    add_judge_options,
    add_program,
    add_sanitize,
    check_program,
    is_path,
    judge_options_of,
    problem_name,
    require_packages,
    submission_of,
    task_of,
)
from pickorder.cli.reporting import add_json, report, run_options
from pickorder.cli.values import path
from pickorder.judging.system import shell
from pickorder.judging.verdict import Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.judging.results.result import Failure, Result
    from pickorder.judging.tasks.task import Task

SUMMARY = "test a program, and show a small case that it fails, with the reason"
EXAMPLE = "judge mine.cpp\n  pickorder judge prizes -- java Main"
EXAMPLE += "\n  pickorder judge hello.zip mine.py --like domjudge"
FEW_TESTS = 6  # A statement has at most about this many samples.


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s [PROBLEM] PROGRAM [options]\n       %(prog)s [PROBLEM] [options] -- COMMAND..."
    )
    add = parser.add_argument
    add_program(parser)
    add_judge_options(parser, jobs="all cores for a source, else 1")
    add("--tests", metavar="PATH", type=path, help="run this input, or a folder of tests")
    add_sanitize(parser)
    add("--save", metavar="DIR", type=Path, help="write the failing case, and its page or dialogue")
    add_json(parser)
    parser.set_defaults(file=None)


def run(args: Namespace) -> int:
    require_packages("judge", args.problem)

    from pickorder.cli.signals import exit_on_signals
    from pickorder.judging.judge import open_judge
    from pickorder.judging.modes import for_judge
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
        again = run_call(args, result.failure) if result.failure else ""
        return report(args, task, result, again, list(what_next(args, task, result)))


def what_next(args: Namespace, task: Task, result: Result) -> Iterator[str]:
    from pickorder.judging.reports.limits import limits_matter

    if result.diagnosis.slow and not result.diagnosis.slow.looks_endless:
        yield hints.pointer(args.problem, args.contest)
    if result.verdict is not Verdict.AC or limits_matter(result) or result.notes:
        return  # An AC has room for one more line, and the limits or a note come first.
    is_weak = is_path(args.problem) and len(result.cases) <= FEW_TESTS and not task.interactor_on
    may_sanitize = result.can_sanitize and not result.is_sanitized
    if is_weak and args.program:
        call = shell.join(["pickorder", "stress", args.program, "REFERENCE", "GENERATOR"])
        yield f"Few tests can miss a bug. Try{' --sanitize, or' * may_sanitize}: {call}"
    elif may_sanitize:
        array = "a C++ vector" if host.IS_WINDOWS else "an array"
        yield f"An index past {array} can pass by luck: --sanitize looks for that."


def run_call(args: Namespace, failure: Failure) -> str:
    """Return the `pickorder run` command that repeats a failure.

    A case that has no file needs no argument, since it is kept as the program's last failure.
    """
    problem = problem_name(args) if args.names_problem else None
    paths = [problem, args.program, None if failure.is_shrunk else failure.origin.file]
    words = [shell.as_path(one) for one in paths if one]
    command = ["--", *args.command] if args.command else []
    return shell.join(["pickorder", "run", *words, *run_options(args), *command])
