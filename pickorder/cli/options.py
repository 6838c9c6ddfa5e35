"""These functions add the arguments that several commands take."""

from __future__ import annotations

from pickorder import problems

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser


def add_file(parser: ArgumentParser) -> None:
    about = "the input; standard input if absent or -"
    parser.add_argument("file", metavar="FILE", nargs="?", default="-", help=about)


def add_rules(parser: ArgumentParser) -> None:
    differences = [f"in {p.name}, {p.contest_rule}" for p in problems.every() if p.contest_rule]
    about = "statement (the default), or contest: " + "; ".join(differences)
    parser.add_argument("--rules", choices=problems.RULES, help=about)


def add_extended(parser: ArgumentParser) -> None:
    parser.add_argument("--extended", action="store_true", help="go past the statement's limits")


def add_seed(parser: ArgumentParser, default: int | None = 0) -> None:
    about = "the same seed gives the same cases (default: 0)"
    parser.add_argument("--seed", metavar="K", type=int, default=default, help=about)
