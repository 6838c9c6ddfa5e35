from argparse import ArgumentParser, Namespace
from pathlib import Path

from pickorder.cli import options, streams
from pickorder.errors import Refusal
from pickorder.wording import printable

SUMMARY = "make a valid input, or a whole test set"
EXAMPLE = "gen sticks --shape fan -n 8 --seed 3"
DEFAULT_ROWS = 10


def add_arguments(parser: ArgumentParser) -> None:
    options.add_seed(parser)
    options.add_rules(parser)
    options.add_extended(parser)
    add = parser.add_argument
    add("--shape", metavar="NAME", help="the kind of input (default: the first listed)")
    add("-n", type=int, help=f"the number of rows (default: {DEFAULT_ROWS})")
    add("--list", action="store_true", help="describe the shapes")
    add("--suite", metavar="DIR", type=Path, help="write a test set with its answers")


def run(args: Namespace) -> int:
    from pickorder.cli.signals import exit_on_signals
    from pickorder.exporting.testset import write_suite
    from pickorder.problems.cases import one_input

    if (args.list or args.suite) and (args.shape or args.n is not None or args.extended):
        raise Refusal("--shape, -n and --extended make one input, so not with --list or --suite")
    if args.list and args.suite:
        raise Refusal("give --list or --suite, not both")
    if args.list:
        shapes = args.problem.generators().shapes
        width = max(map(len, shapes)) + 2
        streams.write("".join(f"{name:{width}}{s.description}\n" for name, s in shapes.items()))
    elif args.suite:
        with exit_on_signals():
            count = write_suite(args.problem, args.suite, args.seed, args.contest)
        folder = printable(str(args.suite))
        streams.write(f"Wrote {count} pairs of .in and .ans files to {folder}\n")
    else:
        size = DEFAULT_ROWS if args.n is None else args.n
        for piece in one_input(args.problem, args.shape, size, args.seed, args.extended):
            streams.write(piece)
    return streams.SUCCESS
