"""The commands' arguments and help."""

from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from pathlib import Path
from typing import Any, NoReturn

from pickorder import __version__, problems
from pickorder.cli import UNUSABLE, commands
from pickorder.reading.errors import printable, quoted

ALL = [problems.find(name) for name in problems.ALIASES]
PROBLEMS_HELP = "problems:\n" + "".join(
    f"  {p.name:8}{p.title} (also: {problems.ALIASES[p.name]})\n" for p in ALL
)
RULES_HELP = "statement (the default), or contest: " + "; ".join(
    f"in {p.name}, {p.contest_rule}" for p in ALL if p.contest_rule
)
EXIT_HELP = "exit codes: 0 success, 1 negative verdict, 2 wrong call or unusable input"


class Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # No abbreviations: each would have to keep working when a new option arrives.
        super().__init__(allow_abbrev=False, formatter_class=RawDescriptionHelpFormatter, **options)

    def error(self, message: str) -> NoReturn:
        self.exit(UNUSABLE, f"{self.prog}: {printable(message)}\nSee '{self.prog} --help'.\n")


def run(words: list[str]) -> int:
    top, parsers = build()
    if not words or words[0] not in parsers:
        top.parse_args(words)
        top.exit(UNUSABLE, top.format_help())
    name, *rest = words
    command: list[str] = []
    if name == "judge" and "--" in rest:
        rest, command = rest[: rest.index("--")], rest[rest.index("--") + 1 :]
    # Only a parser without subcommands lets an option stand before an optional FILE.
    parse = parsers[name].parse_args if "--" in rest else parsers[name].parse_intermixed_args
    args = parse(rest)
    args.command, args.contest = command, getattr(args, "rules", None) == "contest"
    code: int = getattr(commands, name)(args)
    return code


def build() -> tuple[Parser, dict[str, Parser]]:
    top = Parser(
        prog="pickorder",
        description="Solve, explain and judge three contest problems.",
        epilog=f"{PROBLEMS_HELP}\nexample:\n  pickorder solve cards deck.txt\n\n{EXIT_HELP}",
    )
    top.add_argument("--version", action="version", version=f"pickorder {__version__}")
    choices = top.add_subparsers(title="commands", metavar="COMMAND", parser_class=Parser)

    def command(name: str, summary: str, example: str, *shared: str, **options: Any) -> Parser:
        parser = choices.add_parser(
            name,
            help=summary,
            description=summary[0].upper() + summary[1:] + ".",
            epilog=f"{PROBLEMS_HELP}\nexample:\n  pickorder {name} {example}\n\n{EXIT_HELP}",
            **options,
        )
        parser.add_argument("problem", metavar="PROBLEM", type=problem, help="see the list below")
        for option in shared:
            parser.add_argument(option, **SHARED[option])
        return parser

    command("solve", "print the answer", "cards deck.txt", "file", "--rules", "--extended")

    validate = command(
        "validate",
        "say whether test files are exactly what a judge may feed a program",
        "sticks tests/*.in",
        "--extended",
    )
    validate.add_argument("files", metavar="FILE", nargs="+", help="an input file")

    gen = command(
        "gen",
        "make a valid input, or a whole test set",
        "sticks --shape fan -n 8 --seed 3",
        "--seed",
        "--rules",
        "--extended",
    )
    gen.add_argument(
        "--shape", metavar="NAME", help="the kind of input (default: the first listed)"
    )
    gen.add_argument("-n", type=int, help=f"the number of rows (default: {commands.DEFAULT_ROWS})")
    gen.add_argument("--list", action="store_true", help="describe the shapes")
    gen.add_argument("--suite", metavar="DIR", type=Path, help="write a test set with its answers")

    return top, dict(choices.choices)


SHARED: dict[str, dict[str, Any]] = {
    "file": {
        "metavar": "FILE",
        "nargs": "?",
        "default": "-",
        "help": "the input; standard input if absent or -",
    },
    "--rules": {"choices": ["statement", "contest"], "default": "statement", "help": RULES_HELP},
    "--extended": {"action": "store_true", "help": "go past the statement's limits"},
    "--seed": {
        "metavar": "K",
        "type": int,
        "default": 0,
        "help": "the same seed gives the same cases (default: 0)",
    },
}


def problem(word: str) -> problems.Problem:
    try:
        return problems.find(word)
    except KeyError:
        names = ", ".join(problems.ALIASES)
        raise ArgumentTypeError(f"{quoted(word)} is not one of {names}") from None
