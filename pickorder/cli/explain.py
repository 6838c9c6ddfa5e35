from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from pickorder.cli import options, streams
from pickorder.errors import Refusal
from pickorder.wording import printable, quoted

if TYPE_CHECKING:
    from pickorder.problems.story import Story

SUMMARY = "show why each pick was made, as text or as a page for the browser"
EXAMPLE = "explain sticks table.txt --html table.html"


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file(parser)
    options.add_rules(parser)
    options.add_extended(parser)
    one_of = parser.add_mutually_exclusive_group().add_argument
    one_of("--steps", metavar="A:B", type=step_range, help="steps A to B, from 1")
    one_of("--item", metavar="ID", type=int, help="one card's, student's or stick's story")
    add = parser.add_argument
    add("--html", metavar="FILE", type=Path, help="write a page that replays the steps")
    add("--against", metavar="OUTPUT", help="open the page at its first wrong pick")
    add("--json", action="store_true", help="one object for each step, a line each")


def step_range(word: str) -> tuple[int, int | None]:
    """Parse a range such as 3:7 into its first and last step. An open end becomes None."""
    with suppress(ValueError):
        start, end = word.split(":") if ":" in word else (word, word)
        first, last = int(start or 1), int(end) if end else None
        if first >= 1 and (last is None or first <= last):
            return first, last
    raise ArgumentTypeError(f"{quoted(word)} is not a range of steps such as 3:7, counted from 1")


def run(args: Namespace) -> int:
    if args.against and not args.html:
        raise Refusal("--against needs --html FILE; for the reason in text, use `pickorder check`")
    if args.html and (args.json or args.steps):
        raise Refusal(f"give {'--json' if args.json else '--steps'} or --html, not both")
    streams.refuse_stdin_twice(args.file, args.against)
    table, answer = streams.solve_file(args.problem, args.file, args.contest, args.extended)
    if args.item is not None and args.item not in table.items():
        raise Refusal(f"--item: the input has no {table.layout.noun} {args.item}")
    write = write_page if args.html else write_text
    write(args.problem.story(table, answer, args.contest), args)
    return streams.SUCCESS


def write_text(story: Story, args: Namespace) -> None:
    from pickorder.explaining import text

    if args.item is None:
        turns = text.chosen_turns(story, *args.steps) if args.steps else None
        entries = text.of_steps(story, turns, args.json)
    else:
        entries = text.of_item(story, args.item, args.json)
    while batch := "".join(islice(entries, 1000)):
        streams.write(batch)


def write_page(story: Story, args: Namespace) -> None:
    from pickorder.explaining.page import Against, page
    from pickorder.problems.checking import plain_output
    from pickorder.saving import save

    against = None
    if args.against:
        against = Against(
            streams.display_name(args.against), plain_output(streams.read(args.against))
        )
    content = page(args.problem, story, streams.display_name(args.file), against, args.item)
    if str(args.html) == "-":
        streams.write(content)
        return
    for source in args.file, args.against:
        if source and streams.is_same_file(source, args.html):
            raise Refusal(f"--html would overwrite {streams.display_name(source)}")
    save(args.html, content)
    streams.say(f"Wrote {printable(str(args.html))}")
