from argparse import ArgumentParser, Namespace

from pickorder.cli import options, streams
from pickorder.cli.values import path
from pickorder.wording import printable

SUMMARY = "write a problem package for a contest system"
EXAMPLE = "export sticks artur --rules contest\n  pickorder export cards cards.zip"


def add_arguments(parser: ArgumentParser) -> None:
    about = "a new folder, or a zip for DOMjudge if it ends in .zip"
    parser.add_argument("destination", metavar="DEST", type=path, help=about)
    options.add_rules(parser)
    options.add_seed(parser)


def run(args: Namespace) -> int:
    from pickorder.cli.signals import exit_on_signals
    from pickorder.exporting.package import write_package

    with exit_on_signals():
        note = write_package(args.problem, args.destination, args.seed, args.contest)
    streams.write(f"Wrote {printable(str(args.destination))}\n" + (note and f"note: {note}\n"))
    return streams.SUCCESS
