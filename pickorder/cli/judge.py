import shlex
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from pickorder.cli import streams, terminal
from pickorder.cli.terms import add_terms, is_path, require_packages, site_of, task_of, terms_of
from pickorder.cli.values import path
from pickorder.errors import Refusal

SUMMARY = "test a program, and shrink its first failure to a small case with the reason"
EXAMPLE = "judge prizes mine.cpp\n  pickorder judge prizes -- java Main"
EXAMPLE += "\n  pickorder judge hello.zip mine.py --like domjudge"


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s PROBLEM PROGRAM [options]\n       %(prog)s PROBLEM [options] -- COMMAND..."
    )
    add = parser.add_argument
    sources = "C, C++, Python, Java, Kotlin, JavaScript, Rust or Go source, or an executable"
    add("program", metavar="PROGRAM", nargs="?", help=sources)
    add_terms(parser, jobs="all cores for a source, else 1")
    add("--tests", metavar="PATH", type=path, help="run this input, or a folder of .in files")
    add("--sanitize", action="store_true", help="C and C++: any undefined behaviour is an RE")
    add("--save", metavar="DIR", type=Path, help="write the failing case and its page")
    add("--json", action="store_true", help="print the result as one object")


def name_of(args: Namespace) -> str:
    return str(args.problem if is_path(args.problem) else args.problem.name)


def advice_on(args: Namespace, extra: list[str]) -> str:
    """For words that the parser has left over."""
    if not args.program or extra[0].startswith("--"):
        return ""
    call = shlex.join(["pickorder", "judge", name_of(args), "--", args.program, *extra])
    return f"; a command of several words goes after --, as in: {call}"


def run(args: Namespace) -> int:
    require_packages("judge", args.problem)
    from dataclasses import replace

    from pickorder.cli.signals import exit_on_signals
    from pickorder.judging.building.program import submitted
    from pickorder.judging.judge import sitting
    from pickorder.judging.reports import json_object, text
    from pickorder.judging.reports.counterexample import counterexample_in, save_failure
    from pickorder.saving import make_folder

    if (args.program is None) == (not args.command):
        raise Refusal("judge needs either a PROGRAM, or a command after --")
    if args.save:
        make_folder(args.save)  # now, and not after a minute of judging
    submission = submitted(args.command or args.program, name_of(args), site_of(args, args.problem))
    terms = replace(
        terms_of(args),
        sanitize=args.sanitize,
        remembers=not args.tests,
        retries=not args.tests and args.seed is None,
    )
    with exit_on_signals(), ExitStack() as held:  # the reports read a package's files
        with terminal.progress_bar() as bar:
            task = held.enter_context(task_of(args, args.problem, args.tests, bar))
            with sitting(task, terms, bar) as judge:
                outcome = judge.outcome_of(submission, bar)
        saved = []
        try:
            saved = save_failure(task, counterexample_in(outcome), args.save) if args.save else []
        finally:  # the verdict is worth having even if it cannot be saved
            if args.json:
                streams.write(json_object.as_json(outcome, saved))
            else:
                terminal.show(text.lines(outcome, saved))
    return streams.SUCCESS if outcome.verdict == "AC" else streams.NEGATIVE
