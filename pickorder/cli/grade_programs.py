"""`grade` with a row for each program."""

import os
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack

from pickorder.cli import grade_steps as steps
from pickorder.cli import streams, terminal
from pickorder.cli.terms import terms_of
from pickorder.errors import Refusal
from pickorder.grading import tables
from pickorder.grading.grade import grade, remarks
from pickorder.grading.handing_back import Reports
from pickorder.grading.roster import Roster, read_roster
from pickorder.grading.rows import Row


def run(args: Namespace) -> int:
    roster = read_roster(args.paths, args.save)
    check_outputs(args, roster)
    rows: dict[int, Row] = {}
    reports, total = Reports(args.save), len(roster.entries)
    with ExitStack() as held:
        (task,) = steps.tasks_of(args, held)
        steps.say_passed_over(roster.passed_over)
        for line in remarks([str(entry.file) for entry in roster.entries], task, terms_of(args)):
            streams.say(line)
        box = steps.sandbox_of(args, roster.folders, [task])
        try:
            work = grade(roster, task, terms_of(args), box, reports.save)
            steps.collect(work, rows, total, "programs")
        finally:  # after Ctrl-C too
            has_table = give(args, [rows[at] for at in sorted(rows)], task.groups, total)
    if reports.unsaved:
        raise reports.unsaved[0]
    if not has_table:
        return streams.UNUSABLE
    return streams.SUCCESS if all(r.verdict == "AC" for r in rows.values()) else streams.NEGATIVE


def check_outputs(args: Namespace, roster: Roster) -> None:
    if args.save and any(os.path.isfile(args.save / entry.name) for entry in roster.entries):
        raise Refusal(f"--save: {args.save} holds the programs; give a folder of its own")
    if args.csv and any(entry.file.resolve() == args.csv.resolve() for entry in roster.entries):
        raise Refusal(f"--csv: {args.csv} is one of the programs")
    steps.check_outputs(args)


def give(args: Namespace, rows: list[Row], groups: Sequence[str], total: int) -> bool:
    """Whether any table is where it was asked for."""
    try:
        return not (args.csv and rows) or steps.save_table(args.csv, tables.as_csv(rows, groups))
    finally:
        if args.json:
            streams.write(tables.as_json(rows))
        else:
            terminal.show(tables.lines(rows, groups, total, is_narrow=terminal.is_terminal()))
