from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from pickorder.cli import terminal
from pickorder.cli.judge_options import (
    LANGUAGES,
    add_like,
    add_sanitize,
    judge_options_of,
    package_options_of,
    require_packages,
)
from pickorder.cli.reporting import add_json, report, run_options
from pickorder.cli.values import count, path, positive
from pickorder.errors import Refusal
from pickorder.judging.system import shell

SUMMARY = "find a tiny input that a program fails, with a right one and a generator"
EXAMPLE = "stress mine.cpp brute.py gen.py"
BUDGET = 15  # seconds
NO_ANSWER = "the reference gives no answer for this input, so it is saved, but not as a test"


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s PROGRAM REFERENCE GENERATOR [options]"
    add = parser.add_argument
    add("program", metavar="PROGRAM", help=f"the program to test: {LANGUAGES}")
    add("reference", metavar="REFERENCE", help="a program that is right, and may be slow")
    about = "a program that gets a seed as its argument, and prints one input"
    add("generator", metavar="GENERATOR", help=about)
    about = f"how long to look for a failing input (default: {BUDGET})"
    add("--budget", metavar="SECONDS", type=positive, default=BUDGET, help=about)
    add("--seed", metavar="K", type=int, help="the same seed gives the same inputs (default: 0)")
    about = "the samples, if they are not in the working folder"
    add("--tests", metavar="PATH", type=path, help=about)
    about = "exact, tokens, a tolerance such as 1e-6, or a checker's FILE"
    add("--checker", metavar="CHECKER", help=about)
    add("--files", metavar="NAME", help="programs read NAME.in and write NAME.out")
    add_like(parser)
    add("--time-limit", metavar="SECONDS", type=positive, help="CPU time (default: 2)")
    add("--memory-limit", metavar="MB", type=positive, help="memory in use (default: 1024)")
    add_sanitize(parser)
    add("--jobs", metavar="N", type=count, help="runs at once (default: all cores)")
    add("--save", metavar="DIR", type=Path, help="add the failing case to DIR as a test")
    add_json(parser)
    parser.set_defaults(problem=os.curdir, problems=[os.curdir])


def run(args: Namespace) -> int:
    require_packages("stress", args.problem)

    from pickorder.cli.signals import exit_on_signals
    from pickorder.judging.building.program import submitted
    from pickorder.judging.modes import for_judge
    from pickorder.judging.stress.session import open_stress, stress_result
    from pickorder.judging.stress.task import StressOptions
    from pickorder.judging.tasks.jury_programs import lone_program
    from pickorder.saving import make_folder

    check_files(args)
    if args.save:
        make_folder(args.save)
    reference, generator = lone_program(Path(args.reference)), lone_program(Path(args.generator))
    stress = StressOptions(reference, generator, args.seed or 0, args.budget)
    mode = for_judge(retries_last_failure=args.seed is None)
    options = package_options_of(args), judge_options_of(args)
    with (
        exit_on_signals(),
        terminal.progress_bar() as bar,
        open_stress(*options, mode, stress, args.tests, bar) as judge,
    ):
        result = stress_result(judge, submitted(args.program, args.problem, judge.task.site), bar)
    if args.save and result.failure and result.failure.judged.case.answer is None:
        result.notes.append(NO_ANSWER)
    again = shell.join(["pickorder", "run", shell.as_path(args.program), *run_options(args)])
    return report(args, judge.task, result, again)


def check_files(args: Namespace) -> None:
    from pickorder.judging.building import languages
    from pickorder.judging.building.program import is_executable

    roles = {"program": args.program, "reference": args.reference, "generator": args.generator}
    seen: dict[str, str] = {}
    for role, file in roles.items():
        lead = f"cannot run the {role} {file}"
        if not os.path.isfile(file):
            cause = "it is not a file" if os.path.exists(file) else "there is no such file"
            raise Refusal(f"{lead}: {cause}")
        if not (languages.of_file(file) or is_executable(file)):
            known = languages.usual_suffixes()
            raise Refusal(f"{lead}: it is not executable, and its name ends in none of {known}")
        if (other := seen.setdefault(os.path.realpath(file), role)) != role:
            raise Refusal(f"{file} cannot be both the {other} and the {role}")
