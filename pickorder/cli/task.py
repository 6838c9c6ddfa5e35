from argparse import ArgumentParser, Namespace

from pickorder.cli import hints, options, streams

SUMMARY = "print a problem's statement, or a hint"
EXAMPLE = "task cards\n  pickorder task cards --hint 1"


def add_arguments(parser: ArgumentParser) -> None:
    options.add_rules(parser)
    about = "print a hint instead: 1 is a question to think about, and 3 gives the idea away"
    parser.add_argument("--hint", metavar="N", type=int, choices=hints.NUMBERS, help=about)


def run(args: Namespace) -> int:
    from pickorder.exporting import plain_text

    problem, contest = args.problem, args.contest
    if not args.hint:
        statement = plain_text.statement(problem, contest)
        streams.write(f"{statement}\nFor a hint: {hints.call(problem, contest, 1)}\n")
        return streams.SUCCESS
    text = plain_text.wrapped(problem.hints(contest)[args.hint - 1])
    streams.write(f"Hint {args.hint} of {hints.LAST}\n\n{text}\n")
    if args.hint < hints.LAST:
        streams.write(f"\nThe next hint: {hints.call(problem, contest, args.hint + 1)}\n")
    hints.note_as_read(problem, args.hint)
    return streams.SUCCESS
