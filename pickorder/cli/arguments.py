"""The commands' arguments and help."""

import re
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
    parser = parsers[name]
    parse = parser.parse_known_args if "--" in rest else parser.parse_known_intermixed_args
    args, extra = parse(rest)
    if extra:
        hint = "; a command of several words goes after --" if name == "judge" else ""
        parser.error(f"unrecognized arguments: {' '.join(extra)}{hint}")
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

    explain = command(
        "explain",
        "show why each pick was made, as text or as a page for the browser",
        "sticks table.txt --html table.html",
        "file",
        "--rules",
        "--extended",
    )
    part = explain.add_mutually_exclusive_group()
    part.add_argument("--steps", metavar="A:B", type=step_range, help="steps A to B, from 1")
    part.add_argument(
        "--item", metavar="ID", type=int, help="one card's, student's or stick's story"
    )
    part.add_argument(
        "--html", metavar="FILE", type=Path, help="write a page that replays the steps"
    )
    explain.add_argument(
        "--against", metavar="OUTPUT", help="open the page at its first wrong pick"
    )
    explain.add_argument(
        "--json", action="store_true", help="one object for each step, a line each"
    )

    judge = command(
        "judge",
        "test a program, and shrink its first failure to a small case with the reason",
        "prizes mine.cpp\n  pickorder judge prizes -- java Main",
        "--rules",
        "--seed",
        usage="%(prog)s PROBLEM PROGRAM [options]\n       %(prog)s PROBLEM [options] -- COMMAND...",
    )
    judge.add_argument("program", metavar="PROGRAM", nargs="?", help="Python, C, C++ or executable")
    seconds = ", ".join(f"{p.name} {p.seconds}" for p in ALL)
    megabytes = ", ".join(f"{p.name} {p.megabytes}" for p in ALL)
    judge.add_argument(
        "--time-limit", metavar="SECONDS", type=positive, help=f"CPU time ({seconds})"
    )
    judge.add_argument(
        "--memory-limit", metavar="MB", type=positive, help=f"resident ({megabytes})"
    )
    judge.add_argument(
        "--save", metavar="DIR", type=Path, help="write the failing case and its page"
    )
    judge.add_argument("--json", action="store_true", help="print the result as one object")

    check = command(
        "check",
        "say whether an output is right, or where it first goes wrong and why",
        "cards deck.txt mine.out",
        "--rules",
        "--extended",
    )
    check.add_argument("file", metavar="INPUT", help="the input, or - for standard input")
    check.add_argument("output", metavar="OUTPUT", help="the output to check, or -")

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

    command(
        "bundle", "print the solver as one file for an online judge", "sticks > mine.py", "--rules"
    )

    return top, dict(choices.choices)


SHARED: dict[str, dict[str, Any]] = {
    "file": {
        "metavar": "FILE",
        "nargs": "?",
        "default": "-",
        "help": "the input; standard input if absent or -",
    },
    "--rules": {"choices": problems.RULES, "default": "statement", "help": RULES_HELP},
    "--extended": {"action": "store_true", "help": "go past the statement's limits"},
    "--seed": {
        "metavar": "K",
        "type": int,
        "default": 0,
        "help": "the same seed gives the same cases (default: 0)",
    },
}


def problem(word: str) -> problems.Problem:
    if found := problems.lookup(word):
        return found
    raise ArgumentTypeError(f"{quoted(word)} is not one of {', '.join(problems.ALIASES)}")


def positive(word: str) -> float:
    if not re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,9}", word) or not float(word):
        raise ArgumentTypeError(f"{quoted(word)} is not a number above 0")
    return float(word)


def step_range(word: str) -> tuple[int, int | None]:
    """The first step, and the last unless it is left open."""
    if match := re.fullmatch(
        r"([0-9]{0,18}):([0-9]{0,18})", word if ":" in word else f"{word}:{word}"
    ):
        first, last = int(match[1] or 1), int(match[2]) if match[2] else None
        if first >= 1 and (last is None or first <= last):
            return first, last
    raise ArgumentTypeError(f"{quoted(word)} is not a range of steps such as 3:7, counted from 1")
