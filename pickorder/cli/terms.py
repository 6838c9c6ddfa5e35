"""What `judge` and `grade` share: the task, and the terms of a judging."""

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

    from pickorder.judging.building.sites import Site
    from pickorder.judging.judge import Terms
    from pickorder.judging.tasks.task import Progress, Task

# What a bare clone lacks: each module, with the name to install it by.
PACKAGES = {"platformdirs": "platformdirs", "psutil": "psutil", "rich": "rich"}
SITES = "baekjoon", "kattis", "domjudge"  # their table is too slow to load for every command


def add_terms(parser: ArgumentParser, jobs: str) -> None:
    options.add_rules(parser)
    options.add_seed(parser, default=None)
    seconds = ", ".join(f"{p.name} {p.seconds}" for p in problems.every())
    megabytes = ", ".join(f"{p.name} {p.megabytes}" for p in problems.every())
    add, more = parser.add_argument, "more for some languages"
    like = "whose flags and limits to use (default: baekjoon, and for a package kattis)"
    add("--like", choices=SITES, type=str.lower, help=like)
    add("--time-limit", metavar="SECONDS", type=positive, help=f"CPU time ({seconds}; {more})")
    add("--memory-limit", metavar="MB", type=positive, help=f"resident ({megabytes}; {more})")
    add("--jobs", metavar="N", type=count, help=f"runs at once ({jobs})")


def terms_of(args: Namespace) -> Terms:
    from pickorder.judging.judge import Terms

    return Terms(args.time_limit, args.memory_limit, args.jobs)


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
