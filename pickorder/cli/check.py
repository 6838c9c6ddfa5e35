from argparse import ArgumentParser, Namespace

from pickorder.cli import options, streams

SUMMARY = "say whether an output is right, or where it first goes wrong and why"
EXAMPLE = "check cards deck.txt mine.out"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="INPUT", help="the input, or - for standard input")
    parser.add_argument("output", metavar="OUTPUT", help="the output to check, or -")
    options.add_rules(parser)
    options.add_extended(parser)


def run(args: Namespace) -> int:
    from pickorder.problems.checking import check_saved

    streams.refuse_stdin_twice(args.file, args.output)
    table, answer = streams.solve_file(args.problem, args.file, args.contest, args.extended)
    story = args.problem.story(table, answer, args.contest)
    mistake, note = check_saved(args.problem, story, streams.read(args.output))
    streams.write(f"{mistake.reason if mistake else 'correct'}\n")
    if note:
        streams.write(f"note: {note}\n")
    return streams.NEGATIVE if mistake else streams.SUCCESS
