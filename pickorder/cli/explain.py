"""`pickorder explain`."""

import os
from argparse import Namespace
from contextlib import suppress
from itertools import islice

from pickorder.cli import SUCCESS, files, streams
from pickorder.cli.check import read_output
from pickorder.cli.streams import Refusal
from pickorder.explaining import text
from pickorder.explaining.page import Against, page
from pickorder.problems import Problem
from pickorder.problems.checking import first_mistake
from pickorder.problems.story import Story
from pickorder.reading.errors import counted, printable


def run(args: Namespace) -> int:
    problem: Problem = args.problem
    if args.against and not args.html:
        raise Refusal("--against needs --html FILE; for the reason in text, use `pickorder check`")
    if args.json and args.html:
        raise Refusal("give --json or --html, not both")
    streams.refuse_stdin_twice(args.file, args.against)
    table, answer = streams.solve_file(problem, args.file, args.contest, args.extended)
    story = problem.story(table, answer, args.contest)
    if args.html:
        write_page(problem, story, args)
        return SUCCESS

    if args.item is None:
        entries = text.of_steps(story, args.steps and chosen_turns(args.steps, story), args.json)
    elif args.item in table.items():
        entries = text.of_item(story, args.item, args.json)
    else:
        raise Refusal(f"--item: the input has no {story.noun} {args.item}")
    while batch := "".join(islice(entries, 1000)):
        streams.write(batch)
    return SUCCESS


def chosen_turns(steps: tuple[int, int | None], story: Story) -> range:
    (first, last), total = steps, len(story.answer)
    if first > total:
        raise Refusal(f"--steps starts at {first}, but this input has {counted(total, 'step')}")
    return range(first - 1, min(last or total, total))


def write_page(problem: Problem, story: Story, args: Namespace) -> None:
    against = None
    if args.against:
        mistake = first_mistake(story, read_output(args.against)[0])
        against = Against(short_name(args.against), mistake)
    content = page(problem, story, short_name(args.file), against)
    if str(args.html) == "-":
        streams.write(content)
        return
    for source in filter(None, (args.file, args.against)):
        with suppress(OSError):
            if os.path.samestat(os.stat(0 if source == "-" else source), os.stat(args.html)):
                raise Refusal(f"--html would overwrite {streams.name_of(source)}")
    files.save(args.html, content)
    streams.say(f"Wrote {printable(str(args.html))}")


def short_name(file: str) -> str:
    """A page gets passed on, and its reader has no need of the author's folders."""
    return os.path.basename(streams.name_of(file))
