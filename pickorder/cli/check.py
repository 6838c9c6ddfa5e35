from argparse import ArgumentParser, Namespace

from pickorder.cli import options, streams
from pickorder.cli.judge_options import add_checker, is_path, package_options_of, require_packages
from pickorder.errors import Refusal

SUMMARY = "say whether an output is right, or where it first goes wrong and why"
EXAMPLE = "check cards deck.txt mine.out"


def add_arguments(parser: ArgumentParser) -> None:
    about = "the input, or - for standard input; for a package, a file with its answer beside it"
    parser.add_argument("file", metavar="INPUT", help=about)
    parser.add_argument("output", metavar="OUTPUT", help="the output to check, or -")
    options.add_rules(parser)
    options.add_extended(parser)
    add_checker(parser)
    parser.set_defaults(like=None, time_limit=None)


def run(args: Namespace) -> int:
    streams.refuse_stdin_twice(args.file, args.output)
    reason, notes = by_package(args) if is_path(args.problem) else by_our_problem(args)
    streams.write(f"{reason or 'correct'}\n")
    for note in notes:
        streams.write(f"note: {note}\n")
    return streams.NEGATIVE if reason else streams.SUCCESS


def by_our_problem(args: Namespace) -> tuple[str | None, list[str]]:
    from pickorder.problems.checking import check_saved

    table, answer = streams.solve_file(args.problem, args.file, args.contest, args.extended)
    story = args.problem.story(table, answer, args.contest)
    mistake, note = check_saved(args.problem, story, streams.read(args.output))
    return mistake.reason if mistake else None, [note] if note else []


def by_package(args: Namespace) -> tuple[str | None, list[str]]:
    require_packages("check", args.problem)
    from pickorder.cli.signals import exit_on_signals
    from pickorder.judging.tasks.packages.package_loader import check_saved

    if args.file == "-":
        raise Refusal("for a package, INPUT has to be a file with its answer beside it")
    output = streams.read(args.output)
    with exit_on_signals():
        mistake, notes = check_saved(
            args.problem, package_options_of(args), args.file, args.output, output
        )
    if mistake and mistake.accepted_by:
        return f"PE: {mistake.reason}; {mistake.accepted_by.advice}", notes
    return mistake.reason if mistake else None, notes
