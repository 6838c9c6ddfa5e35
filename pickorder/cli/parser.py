"""The parser turns a command line into a command and its arguments, or prints help."""

import os
from argparse import (
    SUPPRESS,
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    RawDescriptionHelpFormatter,
)
from typing import NoReturn, Protocol

from pickorder import __version__, problems
from pickorder.cli import (
    bundle,
    check,
    explain,
    export,
    gen,
    grade,
    judge,
    run_once,
    solve,
    stress,
    task,
    validate,
)
from pickorder.cli.judge_options import is_path
from pickorder.cli.streams import UNUSABLE
from pickorder.wording import printable, quoted


class Command(Protocol):
    """Each command's module provides these names."""

    SUMMARY: str
    EXAMPLE: str

    def add_arguments(self, parser: ArgumentParser) -> None: ...
    def run(self, args: Namespace) -> int: ...


COMMANDS: dict[str, Command] = {
    "task": task,
    "run": run_once,
    "judge": judge,
    "stress": stress,
    "solve": solve,
    "explain": explain,
    "grade": grade,
    "check": check,
    "validate": validate,
    "gen": gen,
    "bundle": bundle,
    "export": export,
}
TAKE_PROGRAMS = run_once, judge
# `grade` takes packages too, but is handled apart because it takes several.
TAKE_PACKAGES = run_once, judge, check
ONLY_FOR_OURS = "rules", "seed", "extended"
ONLY_FOR_PACKAGES = "checker", "interactor", "files"
EPILOG = """{problems}example:
  pickorder {example}

exit codes: 0 success, 1 negative verdict, 2 wrong call or unusable input"""


class Parser(ArgumentParser):
    def __init__(
        self, prog: str, description: str, example: str, lists_problems: bool = True
    ) -> None:
        known = [
            f"  {p.name:8}{p.title} (also: {problems.ALIASES[p.name]})" for p in problems.every()
        ]
        listing = "\n".join(["problems:", *known, "", ""]) if lists_problems else ""
        super().__init__(
            prog,
            description=description,
            epilog=EPILOG.format(problems=listing, example=example),
            formatter_class=RawDescriptionHelpFormatter,
            # Every abbreviation would have to keep working when a new option arrives.
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        self.exit(UNUSABLE, f"{self.prog}: {printable(message)}\nSee '{self.prog} --help'.\n")


def parse(words: list[str]) -> tuple[Command, Namespace]:
    if not words or words[0] not in COMMANDS:
        overview(words)
    command = COMMANDS[words[0]]
    description = command.SUMMARY.capitalize() + "."
    takes_problem = command is not stress  # Its problem is that of the working folder.
    parser = Parser(f"pickorder {words[0]}", description, command.EXAMPLE, takes_problem)
    # The command's name is parsed too: some Pythons lose a `--` with no positional before it.
    parser.add_argument("name", help=SUPPRESS)
    if command is grade:
        about = "see the list below, or any problem's folder or zip; several have commas between"
        parser.add_argument("problems", metavar="PROBLEM", type=problems_or_paths, help=about)
    elif command in TAKE_PACKAGES:
        about = "see the list below, or any problem's folder or zip"
        parser.add_argument("problem", metavar="PROBLEM", type=problem_or_path, help=about)
    elif takes_problem:
        parser.add_argument("problem", metavar="PROBLEM", type=problem, help="see the list below")
    command.add_arguments(parser)

    args = Namespace(
        command=[], rules=None, program=None, checker=None, interactor=None, files=None
    )
    if command in TAKE_PROGRAMS and "--" in words:
        at = words.index("--")
        words, args.command = words[:at], words[at + 1 :]
    # Intermixed parsing lets an option stand before an optional FILE. Subparsers forbid that.
    _, extra = parser.parse_known_intermixed_args(words, args)
    if extra:
        hint = judge.advice_on(args, extra) if command is judge else ""
        parser.error(f"unrecognized arguments: {' '.join(extra)}{hint}")
    given = args.problems = args.problems if command is grade else [args.problem]
    for option in ONLY_FOR_OURS if takes_problem and all(map(is_path, given)) else ():
        if getattr(args, option, None) is not None and getattr(args, option) is not False:
            ours = ", ".join(problems.ALIASES)
            parser.error(f"--{option} means nothing for a package; it is for {ours}")
    for option in ONLY_FOR_PACKAGES if command in (*TAKE_PACKAGES, grade) else ():
        if getattr(args, option) is not None and not any(map(is_path, given)):
            parser.error(f"--{option} is for a folder or a zip; {given[0].name} has its own rules")
    args.contest = args.rules == "contest"
    return command, args


def overview(words: list[str]) -> NoReturn:
    """Print the help, the version or an error for a command line with no command, and exit."""
    summaries = "".join(f"\n  {name:10}{command.SUMMARY}" for name, command in COMMANDS.items())
    description = (
        f"Judge programs on any problem, and solve and explain three.\n\ncommands:{summaries}"
    )
    parser = Parser("pickorder", description, solve.EXAMPLE)
    parser.usage = "%(prog)s [-h] [--version] COMMAND ..."
    parser.add_argument("--version", action="version", version=f"pickorder {__version__}")
    parser.add_argument("COMMAND", nargs="?", choices=COMMANDS, help=SUPPRESS)
    parser.parse_args(words)
    parser.exit(UNUSABLE, parser.format_help())


def problem(word: str) -> problems.Problem:
    if found := problems.lookup(word):
        return found
    said = f"{quoted(word)} is not one of {', '.join(problems.ALIASES)}"
    if os.path.isdir(word) or word.lower().endswith(".zip"):
        said += "; only run, judge, grade and check take a package"
    raise ArgumentTypeError(said)


def problem_or_path(word: str) -> problems.Problem | str:
    """Return the built-in problem that the word names, or else the word as a path.

    The path stays as it was typed, since without its ./ it might name a built-in problem.
    """
    if found := problems.lookup(word):
        return found
    if os.path.exists(word):
        return word
    ours = ", ".join(problems.ALIASES)
    raise ArgumentTypeError(f"{quoted(word, 200)} is not one of {ours}, nor a folder or a zip")


def problems_or_paths(word: str) -> list[problems.Problem | str]:
    """Split a list of problems at its commas, unless the whole word is an existing path."""
    names = [word] if os.path.exists(word) else [name.strip() for name in word.split(",")]
    return list(map(problem_or_path, names))
