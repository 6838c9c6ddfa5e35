"""The parser turns a command line into a command and its arguments, or prints help."""

from argparse import SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from typing import NoReturn, Protocol

from pickorder import __version__, problems
from pickorder.cli import (
    bundle,
    check,
    completion,
    explain,
    export,
    gen,
    grade,
    judge,
    positionals,
    receive,
    run_once,
    solve,
    streams,
    stress,
    task,
    terminal,
    validate,
)
from pickorder.cli.judge_options import is_path
from pickorder.cli.positionals import WrongCall, call
from pickorder.wording import printable, quoted


class Command(Protocol):
    """Each command's module provides these names."""

    SUMMARY: str
    EXAMPLE: str

    def add_arguments(self, parser: ArgumentParser) -> None: ...
    def run(self, args: Namespace) -> int: ...


COMMANDS: dict[str, Command] = {
    "receive": receive,
    "judge": judge,
    "run": run_once,
    "stress": stress,
    "grade": grade,
    "task": task,
    "solve": solve,
    "explain": explain,
    "check": check,
    "validate": validate,
    "gen": gen,
    "bundle": bundle,
    "export": export,
}
IN_OTHER_TOOLS = {"test": "judge", "download": "receive", "parse": "receive"}
TAKE_PROGRAMS = run_once, judge
TAKE_PACKAGES = run_once, judge, check, grade
TAKE_NO_PROBLEM = receive, stress
ONLY_FOR_OURS = "rules", "seed", "extended"
ONLY_FOR_PACKAGES = "checker", "interactor", "files"
OVERVIEW = """pickorder tests contest programs on your machine, and shows why one is wrong.
It grades a class, and solves and explains three problems of its own.

A student judges a program on the tests in the working folder:
  pickorder judge mine.cpp
A coach grades the programs that a class has handed in:
  pickorder grade PROBLEM download.zip --students --csv marks.csv

commands:
{commands}"""
EPILOG = """{problems}{example}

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
        terminal.say(f"{self.prog}: {printable(message)}\nSee '{self.prog} --help'.")
        self.exit(streams.UNUSABLE)


def add_arguments(parser: ArgumentParser, command: Command) -> None:
    if command not in TAKE_NO_PROBLEM:
        about = "see the list below"
        about += ", or any problem's folder or zip" * (command in TAKE_PACKAGES)
        about += "; several have commas between" * (command is grade)
        about += " (default: the working folder)" * (command in TAKE_PROGRAMS)
        count = "?" if command in TAKE_PROGRAMS else None
        problem = parser.add_argument("problem", metavar="PROBLEM", nargs=count, help=about)
        completion.offer_problems(problem, with_files=command in TAKE_PACKAGES)
    command.add_arguments(parser)


def parse(words: list[str]) -> tuple[Command, Namespace]:
    if words[:1] == ["help"]:
        words = [*(word for word in words[1:2] if word != "help"), "--help"]
    if not words or words[0] not in COMMANDS:
        overview(words)
    command = COMMANDS[words[0]]
    description = terminal.filled(f"{command.SUMMARY[0].upper()}{command.SUMMARY[1:]}.")
    example = f"example:\n  pickorder {command.EXAMPLE}"
    parser = Parser(f"pickorder {words[0]}", description, example, command not in TAKE_NO_PROBLEM)
    # The command's name is parsed too: some Pythons lose a `--` with no positional before it.
    parser.add_argument("name", help=SUPPRESS)
    add_arguments(parser, command)

    args = Namespace(command=[], names_problem=True)
    vars(args).update(dict.fromkeys(["rules", "program", *ONLY_FOR_PACKAGES]))
    own = words
    if command in TAKE_PROGRAMS and "--" in words:
        at = words.index("--")
        own, args.command = words[:at], words[at + 1 :]
    # Intermixed parsing lets an option stand before an optional FILE. Subparsers forbid that.
    _, extra = parser.parse_known_intermixed_args(own, args)
    try:
        if command in TAKE_PROGRAMS and not any(word.startswith("--") for word in extra):
            positionals.sort_out(args, words, extra)
        elif extra:
            raise WrongCall(f"unrecognized arguments: {' '.join(extra)}")
        if command not in TAKE_NO_PROBLEM:
            find_problems(command, args, words)
    except WrongCall as cause:
        parser.error(str(cause))
    args.contest = args.rules == "contest"
    return command, args


def find_problems(command: Command, args: Namespace, words: list[str]) -> None:
    """Put the problems in place of the word for them, and refuse an option that fits none."""
    ours = [word for word in words[2:] if problems.lookup(word)]
    if ours and command not in TAKE_PROGRAMS and "," not in args.problem:
        positionals.refuse_late_problem(words, args.problem, ours)
    if command is grade:
        given = positionals.several(args.problem)
    elif command in TAKE_PACKAGES:
        given = [positionals.built_in_or_path(args.problem)]
    else:
        given = [positionals.built_in(args.problem)]
    args.problem, args.problems = given[0], given
    for option in ONLY_FOR_OURS if all(map(is_path, given)) else ():
        if getattr(args, option, None) is not None and getattr(args, option) is not False:
            names = ", ".join(problems.ALIASES)
            raise WrongCall(f"--{option} means nothing for a package; it is for {names}")
    for option in ONLY_FOR_PACKAGES if not any(map(is_path, given)) else ():
        if getattr(args, option) is not None:
            said = f"--{option} is for a folder or a zip; {args.problem.name} has its own rules"
            raise WrongCall(said)


def top_parser() -> Parser:
    lines = (terminal.filled(one.SUMMARY, f"  {name:10}") for name, one in COMMANDS.items())
    description = OVERVIEW.format(commands="\n".join(lines))
    parser = Parser("pickorder", description, "For a command's options: pickorder help COMMAND")
    parser.usage = "%(prog)s [-h] [--version] [--completion] COMMAND ..."
    parser.add_argument("--version", action="version", version=f"pickorder {__version__}")
    about = "print the code that makes Tab work in bash and zsh"
    parser.add_argument("--completion", action="store_true", help=about)
    return parser


def overview(words: list[str]) -> NoReturn:
    """Print the help, the version or an error for a command line with no command, and exit."""
    parser = top_parser()
    if words and not words[0].startswith("-"):
        parser.error(f"{quoted(words[0], 200)} is not a command{next_step(words)}")
    args, extra = parser.parse_known_args(words)
    if extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}{next_step(words)}")
    if args.completion:
        streams.write(completion.shell_code())
        parser.exit()
    parser.exit(streams.UNUSABLE, parser.format_help())


def next_step(words: list[str]) -> str:
    """Return the end of a message with the call that these words may mean, if there is one."""
    first, *rest = words
    if name := next((word for word in rest if word in COMMANDS), None):
        return f"; the command comes first, as in: {positionals.moved(words, name, 0)}"
    if any(map(positionals.is_program, words[:2])) and not meant_command(first):
        is_argument = positionals.is_problem(first) or positionals.is_program(first)
        return f"; to test a program, use: {call('judge', *(words if is_argument else rest))}"
    if problems.lookup(first):
        return f"; to read that problem, use: {call('task', first)}"
    if name := meant_command(first):
        kept = [word for word in rest if not receive.is_address(word)]
        return f". Did you mean: {call(name, *kept)}"
    return f"; choose from {', '.join(COMMANDS)}"


def meant_command(word: str) -> str | None:
    if positionals.is_problem(word) or positionals.is_program(word):
        return None
    return IN_OTHER_TOOLS.get(word) or positionals.closest(word, [*COMMANDS, "help"])


def complete() -> None:
    """Answer the shell, which asks what may follow on a command line."""
    parser = top_parser()
    parts = parser.add_subparsers(parser_class=ArgumentParser)
    for name, command in COMMANDS.items():
        add_arguments(parts.add_parser(name, help=command.SUMMARY), command)
    parts.add_parser("help", help="show a command's options").add_argument("of", choices=COMMANDS)
    completion.answer(parser)
