"""What `judge` and `grade` share: the terms of a judging."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from pickorder import problems
from pickorder.cli import options
from pickorder.cli.values import count, positive
from pickorder.errors import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.judging.judge import Terms

PACKAGES = ["platformdirs", "psutil", "rich"]  # which a bare clone lacks


def add_terms(parser: ArgumentParser, jobs: str) -> None:
    options.add_rules(parser)
    options.add_seed(parser, default=None)
    seconds = ", ".join(f"{p.name} {p.seconds}" for p in problems.every())
    megabytes = ", ".join(f"{p.name} {p.megabytes}" for p in problems.every())
    add, more = parser.add_argument, "more for some languages"
    add("--time-limit", metavar="SECONDS", type=positive, help=f"CPU time ({seconds}; {more})")
    add("--memory-limit", metavar="MB", type=positive, help=f"resident ({megabytes}; {more})")
    add("--jobs", metavar="N", type=count, help=f"runs at once ({jobs})")


def terms_of(args: Namespace) -> Terms:
    from pickorder.judging.judge import Terms

    return Terms(args.time_limit, args.memory_limit, args.jobs)


def require_packages(command: str) -> None:
    if missing := [package for package in PACKAGES if not find_spec(package)]:
        advice = f"run `pip install .` in the clone, or `pip install {' '.join(missing)}`"
        raise Refusal(f"{command} needs the package {missing[0]}; {advice}")
