from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from pickorder.cli import hints, streams, terminal
from pickorder.cli.terms import (
    add_program,
    add_sanitize,
    add_terms,
    check_program,
    name_of,
    require_packages,
    submission_of,
    task_of,
    terms_of,
)
from pickorder.cli.values import path
from pickorder.judging.system import shell
from pickorder.wording import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.judging.outcome import Failure, Outcome

SUMMARY = "test a program, and show a small case that it fails, with the reason"
EXAMPLE = "judge prizes mine.cpp\n  pickorder judge prizes -- java Main"
EXAMPLE += "\n  pickorder judge hello.zip mine.py --like domjudge"


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s PROBLEM PROGRAM [options]\n       %(prog)s PROBLEM [options] -- COMMAND..."
    )
    add = parser.add_argument
    add_program(parser)
    add_terms(parser, jobs="all cores for a source, else 1")
    add("--tests", metavar="PATH", type=path, help="run this input, or a folder of tests")
    add_sanitize(parser)
    add("--save", metavar="DIR", type=Path, help="write the failing case and its page")
    add("--json", action="store_true", help="print the result as one object")


def advice_on(args: Namespace, extra: list[str]) -> str:
    """For words that the parser has left over."""
    if not args.program or extra[0].startswith("--"):
        return ""
    call = shell.join(["pickorder", "judge", name_of(args), "--", args.program, *extra])
    return f"; a command of several words goes after --, as in: {call}"


def run(args: Namespace) -> int:
    require_packages("judge", args.problem)
    from dataclasses import replace

    from pickorder.cli.signals import exit_on_signals
    from pickorder.judging.judge import sitting
    from pickorder.judging.reports import json_object, text
    from pickorder.judging.reports.counterexample import counterexample_in, save_failure
    from pickorder.saving import make_folder

    check_program(args)
    if args.save:
        make_folder(args.save)  # now, and not after a minute of judging
    terms = replace(
        terms_of(args),
        sanitize=args.sanitize,
        remembers=True,
        retries=not args.tests and args.seed is None,
    )
    with exit_on_signals(), ExitStack() as held:  # the reports read a package's files
        with terminal.progress_bar() as bar:
            task = held.enter_context(task_of(args, args.problem, args.tests, bar))
            with sitting(task, terms, bar) as judge:
                outcome = judge.outcome_of(submission_of(args, task), bar)
        saved = []
        try:
            saved = save_failure(task, counterexample_in(outcome), args.save) if args.save else []
        finally:  # the verdict is worth having even if it cannot be saved
            if args.json:
                again = run_call(args, outcome.failure) if outcome.failure else None
                streams.write(json_object.as_json(outcome, saved, again))
            else:
                next_steps = [(printable(line), "") for line in what_next(args, outcome)]
                terminal.show([*text.lines(outcome, saved), *next_steps])
    return streams.SUCCESS if outcome.verdict == "AC" else streams.NEGATIVE


def what_next(args: Namespace, outcome: Outcome) -> Iterator[str]:
    if outcome.diagnosis.slow and not outcome.diagnosis.slow.looks_endless:
        yield hints.pointer(args.problem, args.contest)
    if outcome.failure:
        yield f"To run this case again: {run_call(args, outcome.failure)}"


def run_call(args: Namespace, failure: Failure) -> str:
    """A case that lies in no file has been kept as the program's last failing one."""
    paths = [name_of(args), args.program, None if failure.is_shrunk else failure.origin.file]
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
