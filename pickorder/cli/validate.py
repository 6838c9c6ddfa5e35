from argparse import ArgumentParser, Namespace

from pickorder.cli import options, streams
from pickorder.cli.values import expanded
from pickorder.errors import InputError
from pickorder.wording import printable

SUMMARY = "say whether test files are exactly what a judge may feed a program"
EXAMPLE = "validate sticks tests/*.in"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", metavar="FILE", nargs="+", help="an input file")
    options.add_extended(parser)


def run(args: Namespace) -> int:
    return max(report_on(file, args) for file in expanded(args.inputs))


def report_on(file: str, args: Namespace) -> int:
    from pickorder.problems.validating import first_fault

    try:
        data = streams.read(file)
    except InputError as error:
        streams.say(str(error))
        return streams.UNUSABLE
    if fault := first_fault(args.problem, data, args.extended):
        fault.file = streams.display_name(file)
        streams.write(f"{fault}\n")
        return streams.NEGATIVE
    streams.write(f"{printable(streams.display_name(file))}: ok\n")
    return streams.SUCCESS
