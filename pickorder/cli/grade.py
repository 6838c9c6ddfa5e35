from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from pickorder.cli import streams, terminal
from pickorder.cli.judge_options import (
    add_judge_options,
    judge_options_of,
    package_options_of,
    require_packages,
    task_of,
)
from pickorder.cli.values import expanded, path, points
from pickorder.errors import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.grading.request import Request
    from pickorder.judging.system.sandbox import Sandbox
    from pickorder.judging.tasks.task import Task

SUMMARY = "judge a class, and give a row for each program, or marks for each student"
EXAMPLE = "grade prizes,sticks download.zip --students --csv marks.csv --save feedback"
EXAMPLE += "\n  pickorder grade prizes download.zip --students --roster worksheet.csv"
EXAMPLE += "\n  pickorder grade prizes submissions --csv verdicts.csv --save reports"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    paths = "a program, or a folder of them; with --students, one or more downloads"
    add("paths", metavar="PATH", nargs="+", type=path, help=paths)
    students = "PATH is a platform's zip or folder, or has a folder or a file for each student"
    add("--students", action="store_true", help=students)
    one_each = "where the names leave a doubt: each folder or file in PATH is one student's"
    add("--one-each", action="store_true", help=one_each)
    groups = "the work is that of groups, whose numbers are no participants'"
    add("--groups", action="store_true", help=groups)
    weights = (
        "what each group is worth (default: a package's own, or small=40,middle=30,largest=30)"
    )
    add("--points", metavar="LIST", type=points, default=[], help=weights)
    add_judge_options(parser, jobs="all cores")
    add("--csv", metavar="FILE", type=path, help="write the table for a spreadsheet")
    add("--save", metavar="DIR", type=path, help="write the reports, with their cases and pages")
    roster = "Moodle's grading worksheet or Canvas's gradebook; a copy with the marks is written"
    add("--roster", metavar="FILE", type=path, help=roster)
    assignment = "which of the gradebook's assignments this is, by its number or its title"
    add("--assignment", metavar="NAME", help=assignment)
    add("--show-tests", action="store_true", help="let the reports show a package's secret tests")
    add("--json", action="store_true", help="print one object on a line for each row")
    add("--no-sandbox", action="store_true", help="run the programs with all your rights")
    parser.set_defaults(sanitize=False)


def run(args: Namespace) -> int:
    for problem in args.problems:
        require_packages("grade", problem)
    asked = {"--points": args.points, "--one-each": args.one_each, "--groups": args.groups}
    asked["--roster"] = args.roster
    asked["a list of problems"] = len(args.problems) > 1
    if not args.students and (what := next(filter(asked.get, asked), None)):
        raise Refusal(f"{what} needs --students")
    if args.assignment and not args.roster:
        raise Refusal("--assignment needs --roster")
    from pickorder.cli.signals import exit_on_signals
    from pickorder.grading.grade import Console, Grading

    request, bar = request_of(args), partial(terminal.progress_bar, shows_time_left=True)
    console = Console(terminal.say, streams.write, terminal.show, bar, terminal.is_terminal())
    with exit_on_signals():
        ending = Grading(request, console).run(partial(tasks_of, args, request))
    if not ending.is_saved:
        return streams.UNUSABLE
    return streams.SUCCESS if ending.is_all_right else streams.NEGATIVE


def request_of(args: Namespace) -> Request:
    from pickorder.grading.request import Request

    options = package_options_of(args)
    checkers = [program.path for program in options.checker.programs] if options.checker else []
    checkers += [options.interactor.program.path] if options.interactor else []
    packages = [Path(problem) for problem in args.problems if isinstance(problem, str)]
    return Request(
        paths=list(map(path, expanded(map(str, args.paths)))),
        problem_paths=packages + checkers,
        options=judge_options_of(args),
        has_students=args.students,
        one_each=args.one_each,
        has_groups=args.groups,
        points=args.points,
        csv=args.csv,
        save=args.save,
        roster=args.roster,
        assignment=args.assignment,
        shows_tests=args.show_tests,
        wants_json=args.json,
        wants_sandbox=not args.no_sandbox,
    )


def tasks_of(
    args: Namespace, request: Request, sandbox: Sandbox | None, held: ExitStack
) -> Sequence[Task]:
    from dataclasses import replace

    unrelated = [*request.paths, *request.coachs_files]
    options = replace(
        package_options_of(args), sandbox=sandbox, unrelated=unrelated, hides_tests=True
    )
    with terminal.progress_bar() as bar:
        return [held.enter_context(task_of(args, one, None, bar, options)) for one in args.problems]
