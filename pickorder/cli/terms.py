"""What `run`, `judge` and `grade` share: the task, the program, and the terms of a judging."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from pickorder import problems
from pickorder.cli import options
from pickorder.cli.values import count, positive
from pickorder.errors import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path

    from pickorder.judging.building.program import Submission
    from pickorder.judging.building.sites import Site
    from pickorder.judging.judge import Terms
    from pickorder.judging.tasks.task import Progress, Task

# What a bare clone lacks: each module, with the name to install it by.
PACKAGES = {"platformdirs": "platformdirs", "psutil": "psutil", "rich": "rich"}
SITES = "baekjoon", "kattis", "domjudge"  # their table is too slow to load for every command


def add_program(parser: ArgumentParser) -> None:
    sources = "C, C++, Python, Java, Kotlin, JavaScript, Rust or Go source, or an executable"
    parser.add_argument("program", metavar="PROGRAM", nargs="?", help=sources)


def add_sanitize(parser: ArgumentParser) -> None:
    about = "C and C++: build with checks that make a bad index or an overflow an RE"
    parser.add_argument("--sanitize", action="store_true", help=about)


def add_terms(parser: ArgumentParser, jobs: str) -> None:
    add_rules_and_limits(parser)
    options.add_seed(parser, default=None)
    parser.add_argument("--jobs", metavar="N", type=count, help=f"runs at once ({jobs})")


def add_rules_and_limits(parser: ArgumentParser) -> None:
    options.add_rules(parser)
    seconds = ", ".join(f"{p.name} {p.seconds}" for p in problems.every())
    megabytes = ", ".join(f"{p.name} {p.megabytes}" for p in problems.every())
    add, more = parser.add_argument, "more for some languages"
    like = "whose flags and limits to use (default: baekjoon, and for a package kattis)"
    add("--like", choices=SITES, type=str.lower, help=like)
    add("--time-limit", metavar="SECONDS", type=positive, help=f"CPU time ({seconds}; {more})")
    add("--memory-limit", metavar="MB", type=positive, help=f"memory in use ({megabytes}; {more})")


def terms_of(args: Namespace) -> Terms:
    from pickorder.judging.judge import Terms

    return Terms(args.time_limit, args.memory_limit, args.jobs)


def name_of(args: Namespace) -> str:
    """Of the problem."""
    return str(args.problem if is_path(args.problem) else args.problem.name)


def submission_of(args: Namespace) -> Submission:
    from pickorder.judging.building.program import submitted

    if (args.program is None) == (not args.command):
        raise Refusal(f"{args.name} needs either a PROGRAM, or a command after --")
    return submitted(args.command or args.program, name_of(args), site_of(args, args.problem))


def site_of(args: Namespace, problem: problems.Problem | str) -> Site:
    from pickorder.judging.building import sites

    usual = sites.KATTIS if is_path(problem) else sites.BAEKJOON
    return sites.SITES.get(args.like, usual)


@contextmanager
def task_of(
    args: Namespace, problem: problems.Problem | str, tests: Path | None, progress: Progress
) -> Iterator[Task]:
    site = site_of(args, problem)
    if isinstance(problem, str):
        from pickorder.judging.tasks.input_files import inputs_at
        from pickorder.judging.tasks.packages.opening import opened

        inputs = inputs_at(tests) if tests else []
        with opened(problem, site, args.time_limit, inputs, args.jobs, progress) as package:
            yield package
    else:
        from pickorder.judging.tasks.built_in import BuiltIn

        yield BuiltIn(problem, args.contest, args.seed, tests, site)


def is_path(problem: problems.Problem | str) -> bool:
    return isinstance(problem, str)


def require_packages(command: str, problem: problems.Problem | str) -> None:
    needed = {**PACKAGES, "yaml": "PyYAML"} if is_path(problem) else PACKAGES
    if missing := [package for module, package in needed.items() if not find_spec(module)]:
        advice = f"run `pip install .` in the clone, or `pip install {' '.join(missing)}`"
        raise Refusal(f"{command} needs the package {missing[0]}; {advice}")
