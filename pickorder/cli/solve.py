from __future__ import annotations

from pickorder.cli import options, streams
from pickorder.problems import Problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

SUMMARY = "print the answer"
EXAMPLE = "solve cards deck.txt"


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file(parser)
    options.add_rules(parser)
    options.add_extended(parser)


def run(args: Namespace) -> int:
    return print_answer(args.problem, args.file, args.contest, args.extended)


def print_answer(problem: Problem, file: str, contest: bool, extended: bool = False) -> int:
    _, answer = streams.solve_file(problem, file, contest, extended)
    streams.write(problem.output_text(answer))
    return streams.SUCCESS
