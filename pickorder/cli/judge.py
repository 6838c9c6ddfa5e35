from __future__ import annotations

import shlex
from argparse import ArgumentParser, Namespace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from pickorder import problems
from pickorder.cli import options, streams, terminal
from pickorder.cli.values import count, path, positive
from pickorder.errors import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.judging.judge import Terms
    from pickorder.judging.outcome import Outcome

SUMMARY = "test a program, and shrink its first failure to a small case with the reason"
EXAMPLE = "judge prizes mine.cpp\n  pickorder judge prizes -- java Main"
PACKAGES = ["platformdirs", "psutil", "rich"]  # which a bare clone lacks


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


def add_terms(parser: ArgumentParser, jobs: str) -> None:
    options.add_rules(parser)
    options.add_seed(parser, default=None)
    seconds = ", ".join(f"{p.name} {p.seconds}" for p in problems.every())
    megabytes = ", ".join(f"{p.name} {p.megabytes}" for p in problems.every())
    add, more = parser.add_argument, "more for some languages"
    add("--time-limit", metavar="SECONDS", type=positive, help=f"CPU time ({seconds}; {more})")
    add("--memory-limit", metavar="MB", type=positive, help=f"resident ({megabytes}; {more})")
    add("--jobs", metavar="N", type=count, help=f"runs at once ({jobs})")


def terms_of(args: Namespace) -> Terms:
    from pickorder.judging.judge import Terms

    limits = args.time_limit, args.memory_limit
    return Terms(args.problem, args.contest, *limits, seed=args.seed, jobs=args.jobs)


def require_packages(command: str) -> None:
    if missing := [package for package in PACKAGES if not find_spec(package)]:
        advice = f"run `pip install .` in the clone, or `pip install {' '.join(missing)}`"
        raise Refusal(f"{command} needs the package {missing[0]}; {advice}")


def save_failure(outcome: Outcome, folder: Path) -> list[str]:
    from pickorder.explaining.page import Against, page
    from pickorder.exporting.testset import write_counterexample

    if not (trial := outcome.failure):
        return []
    against = Against("the program's output", trial.run.stdout) if trial.mistake else None
    page_for = partial(page, trial.case.problem, trial.case.story, against=against)
    return write_counterexample(trial.case, folder, page_for)


def advice_on(args: Namespace, extra: list[str]) -> str:
    """For words that the parser has left over."""
    if not args.program or extra[0].startswith("--"):
        return ""
    call = shlex.join(["pickorder", "judge", args.problem.name, "--", args.program, *extra])
    return f"; a command of several words goes after --, as in: {call}"


def run(args: Namespace) -> int:
    require_packages("judge")
    from dataclasses import replace

    from pickorder.cli.signals import exit_on_signals
    from pickorder.judging import json_report, report
    from pickorder.judging.judge import judge
    from pickorder.saving import make_folder

    if (args.program is None) == (not args.command):
        raise Refusal("judge needs either a PROGRAM, or a command after --")
    if args.save:
        make_folder(args.save)  # now, and not after a minute of judging
    terms = replace(terms_of(args), tests=args.tests, sanitize=args.sanitize)
    with exit_on_signals(), terminal.progress_bar() as bar:
        outcome = judge(args.command or args.program, terms, bar)
    saved = []
    try:
        saved = save_failure(outcome, args.save) if args.save else []
    finally:  # the verdict is worth having even if it cannot be saved
        if args.json:
            streams.write(json_report.as_json(outcome, saved))
        else:
            terminal.show(report.lines(outcome, saved))
    return streams.SUCCESS if outcome.verdict == "AC" else streams.NEGATIVE
