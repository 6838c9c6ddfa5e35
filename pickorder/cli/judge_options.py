"""`run`, `judge` and `grade` share these arguments: the task, the program and the options."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from pickorder import problems
from pickorder.cli import options
from pickorder.cli.values import count, positive
from pickorder.errors import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    from pickorder.judging.building.program import Submission
    from pickorder.judging.modes import JudgeOptions
    from pickorder.judging.tasks.formats.description import PackageOptions
    from pickorder.judging.tasks.task import GivenInput, Progress, Task

    Value = TypeVar("Value")

# These modules are missing from an uninstalled clone. Each maps to its name for pip.
PACKAGES = {"platformdirs": "platformdirs", "psutil": "psutil", "rich": "rich"}
# The names are repeated here, because the table of sites is too slow to load for every command.
SITES = "atcoder", "baekjoon", "codeforces", "domjudge", "kattis"
MOST_FILES = 5000  # in a working folder that the user has not named as the problem
LANGUAGES = "C, C++, Python, Java, Kotlin, JavaScript, Rust or Go source, or an executable"


def add_program(parser: ArgumentParser) -> None:
    parser.add_argument("program", metavar="PROGRAM", nargs="?", help=LANGUAGES)


def add_sanitize(parser: ArgumentParser) -> None:
    about = "C and C++: build with checks that make a bad index or an overflow an RE"
    parser.add_argument("--sanitize", action="store_true", help=about)


def add_judge_options(parser: ArgumentParser, jobs: str) -> None:
    add_rules_and_limits(parser)
    options.add_seed(parser, default=None)
    parser.add_argument("--jobs", metavar="N", type=count, help=f"runs at once ({jobs})")


def add_rules_and_limits(parser: ArgumentParser) -> None:
    options.add_rules(parser)
    seconds = ", ".join(f"{p.name} {p.seconds}" for p in problems.every())
    megabytes = ", ".join(f"{p.name} {p.megabytes}" for p in problems.every())
    add, more = parser.add_argument, "more for some languages"
    add_like(parser, " (default: baekjoon for the three problems below)")
    add("--time-limit", metavar="SECONDS", type=positive, help=f"CPU time ({seconds}; {more})")
    add("--memory-limit", metavar="MB", type=positive, help=f"memory in use ({megabytes}; {more})")
    add_checker(parser)
    about = "for a folder: the program that talks to yours, called as testlib's interactors are"
    add("--interactor", metavar="FILE", help=about)
    add("--files", metavar="NAME", help="for a folder: programs read NAME.in and write NAME.out")


def add_like(parser: ArgumentParser, default: str = "") -> None:
    about = f"whose flags and limits to use: {', '.join(SITES)}{default}"
    parser.add_argument("--like", metavar="JUDGE", choices=SITES, type=str.lower, help=about)


def add_checker(parser: ArgumentParser) -> None:
    about = "for a folder: exact, tokens, a tolerance such as 1e-6, or a checker's FILE"
    parser.add_argument("--checker", metavar="CHECKER", help=about)


def judge_options_of(args: Namespace) -> JudgeOptions:
    from pickorder.judging.modes import JudgeOptions

    return JudgeOptions(args.time_limit, args.memory_limit, args.jobs, args.sanitize)


def problem_name(args: Namespace) -> str:
    """Return the built-in problem's name, or the package's path as it was typed."""
    return str(args.problem if is_path(args.problem) else args.problem.name)


def check_program(args: Namespace) -> None:
    """Refuse a missing or unusable program early, since a package may take long to open."""
    from pickorder.judging.building.program import check_runnable

    if (args.program is None) == (not args.command):
        raise Refusal(f"{args.name} needs either a PROGRAM, or a command after --")
    if args.program is not None:
        check_runnable(args.program, problem_name(args))


def check_working_folder() -> None:
    """Refuse a working folder that is too large for a problem's, such as a home folder."""
    from pickorder.judging.tasks.clutter import FOLDERS
    from pickorder.judging.tasks.listing import has_more_files_than

    if has_more_files_than(Path(), MOST_FILES, FOLDERS):
        said = f"the working folder has over {MOST_FILES} files, so it is not taken for a problem"
        raise Refusal(f"{said}; go to the problem's folder, or name that before the program")


def submission_of(args: Namespace, task: Task) -> Submission:
    from pickorder.judging.building.program import submitted

    return submitted(args.command or args.program, task.name, task.site)


def parsed(option: str, word: str | None, parse: Callable[[str], Value]) -> Value | None:
    try:
        return None if word is None else parse(word)
    except ValueError as cause:
        raise Refusal(f"{option}: {cause}") from None


def package_options_of(args: Namespace) -> PackageOptions:
    """Return the options for a problem package that the command line gives."""
    from pickorder.judging.building.sites import SITES
    from pickorder.judging.tasks.checkers.checker import checker_named
    from pickorder.judging.tasks.checkers.interactor import interactor_named
    from pickorder.judging.tasks.formats.description import PackageOptions, files_named

    checker = parsed("--checker", args.checker, checker_named)
    files = parsed("--files", args.files, files_named)
    interactor = parsed("--interactor", args.interactor, interactor_named)
    for_one = {
        "--files": files,
        "--checker FILE": checker and checker.programs,
        "--interactor": interactor,
    }
    given = [option for option, value in for_one.items() if value]
    if given and sum(map(is_path, args.problems)) > 1:
        raise Refusal(f"{given[0]} is for one problem; give each its own in its problem.yaml")
    program = Path(args.program) if args.program else None
    return PackageOptions(
        SITES.get(args.like), args.time_limit, checker, files, interactor, program=program
    )


@contextmanager
def task_of(
    args: Namespace,
    problem: problems.Problem | str,
    tests: Path | GivenInput | None,
    progress: Progress,
    options: PackageOptions | None = None,
) -> Iterator[Task]:
    if isinstance(problem, str):
        from pickorder.judging.accepted import open_package

        if not args.names_problem:
            check_working_folder()
        with open_package(
            problem, options or package_options_of(args), tests, args.jobs, progress
        ) as package:
            yield package
    else:
        from pickorder.judging.building.sites import BAEKJOON, SITES
        from pickorder.judging.tasks.built_in import BuiltInTask

        yield BuiltInTask(problem, args.contest, args.seed, tests, SITES.get(args.like, BAEKJOON))


def is_path(problem: problems.Problem | str) -> bool:
    return isinstance(problem, str)


def require_packages(command: str, problem: problems.Problem | str | None = None) -> None:
    needed = {**PACKAGES, "yaml": "PyYAML"} if isinstance(problem, str) else PACKAGES
    if missing := [package for module, package in needed.items() if not find_spec(module)]:
        advice = f"run `pip install .` in the clone, or `pip install {' '.join(missing)}`"
        raise Refusal(f"{command} needs the package {missing[0]}; {advice}")
