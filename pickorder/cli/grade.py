from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, closing

from pickorder.cli import streams, terminal
from pickorder.cli.terms import add_terms, require_packages, task_of, terms_of
from pickorder.cli.values import path
from pickorder.errors import Refusal
from pickorder.wording import counted, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickorder.grading.roster import Roster
    from pickorder.grading.rows import Row
    from pickorder.judging.tasks.task import Task

SUMMARY = "judge a class's programs, and give a row for each"
EXAMPLE = "grade prizes submissions --csv marks.csv --save reports"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", type=path, help="a program, or a folder of them")
    add_terms(parser, jobs="all cores")
    add("--csv", metavar="FILE", type=path, help="write the table for a spreadsheet")
    add("--save", metavar="DIR", type=path, help="write each program's report, case and page")
    add("--json", action="store_true", help="print one object on a line for each program")


def run(args: Namespace) -> int:
    require_packages("grade", args.problem)
    from pickorder.cli.signals import exit_on_signals
    from pickorder.grading.roster import read_roster

    roster = read_roster(args.paths, args.save)
    check_outputs(args, roster)
    with exit_on_signals(), ExitStack() as held:
        with terminal.progress_bar() as bar:
            task = held.enter_context(task_of(args, None, bar))
        return grade_class(args, roster, task)


def grade_class(args: Namespace, roster: Roster, task: Task) -> int:
    from pickorder.grading.grade import grade, remarks, sandbox_for
    from pickorder.grading.handing_back import Reports
    from pickorder.judging.system.sandbox import Unavailable

    if others := roster.passed_over:
        streams.say(printable(f"Passed over {counted(len(others), 'file')}: {', '.join(others)}"))
    for line in remarks(roster, task, terms_of(args)):
        streams.say(line)
    try:
        box = sandbox_for(roster, task, args.save)
    except Unavailable as cause:
        box = None
        streams.say(f"No sandbox: {cause}. These programs will run with all your rights.")

    rows: dict[int, Row] = {}
    total = len(roster.entries)
    reports = Reports(task, args.save)
    work = grade(roster, task, terms_of(args), box, reports.save)
    try:
        with terminal.progress_bar() as bar, closing(work):
            bar("grading", 0, total)
            for at, row in work:
                rows[at] = row
                bar("grading", len(rows), total)
    finally:  # after Ctrl-C too
        give(args, [rows[at] for at in sorted(rows)], task.groups, total)
    if reports.unsaved:
        raise reports.unsaved[0]
    return streams.SUCCESS if all(r.verdict == "AC" for r in rows.values()) else streams.NEGATIVE


def check_outputs(args: Namespace, roster: Roster) -> None:
    """Now, and not after minutes of grading."""
    from pickorder.saving import check_writable, make_folder

    if args.save:
        make_folder(args.save)
        if any(os.path.isfile(args.save / entry.name) for entry in roster.entries):
            raise Refusal(f"--save: {args.save} holds the programs; give a folder of its own")
    if args.csv:
        if any(entry.file.resolve() == args.csv.resolve() for entry in roster.entries):
            raise Refusal(f"--csv: {args.csv} is one of the programs")
        check_writable(args.csv)


def give(args: Namespace, rows: list[Row], groups: Sequence[str], total: int) -> None:
    from pickorder.grading import tables
    from pickorder.saving import save

    try:
        if args.csv and rows:
            save(args.csv, tables.as_csv(rows, groups))
    finally:
        if args.json:
            streams.write(tables.as_json(rows))
        else:
            terminal.show(tables.lines(rows, groups, total, is_narrow=terminal.is_terminal()))
