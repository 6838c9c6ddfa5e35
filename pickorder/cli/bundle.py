from argparse import ArgumentParser, Namespace

from pickorder.cli import options, streams

SUMMARY = "print the solver as one file for an online judge"
EXAMPLE = "bundle sticks > mine.py"


def add_arguments(parser: ArgumentParser) -> None:
    options.add_rules(parser)


def run(args: Namespace) -> int:
    from pickorder.exporting.bundle import bundle

    streams.write(bundle(args.problem, args.contest))
    return streams.SUCCESS
