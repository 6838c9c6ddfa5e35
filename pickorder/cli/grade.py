from argparse import ArgumentParser, Namespace

from pickorder.cli.terms import add_terms, require_packages
from pickorder.cli.values import expanded, path, points
from pickorder.errors import Refusal

SUMMARY = "judge a class, and give a row for each program, or marks for each student"
EXAMPLE = "grade prizes,sticks download.zip --students --csv marks.csv --save feedback"
EXAMPLE += "\n  pickorder grade prizes submissions --csv verdicts.csv --save reports"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    paths = "a program, or a folder of them; with --students, the download"
    add("paths", metavar="PATH", nargs="+", type=path, help=paths)
    students = "PATH is a zip or a folder from Moodle or Canvas, or has a folder for each student"
    add("--students", action="store_true", help=students)
    weights = "what each group is worth (default: small=40,middle=30,largest=30)"
    add("--points", metavar="LIST", type=points, default=[], help=weights)
    add_terms(parser, jobs="all cores")
    add("--csv", metavar="FILE", type=path, help="write the table for a spreadsheet")
    add("--save", metavar="DIR", type=path, help="write the reports, with their cases and pages")
    add("--json", action="store_true", help="print one object on a line for each row")
    add("--no-sandbox", action="store_true", help="run the programs with all your rights")


def run(args: Namespace) -> int:
    for problem in args.problems:
        require_packages("grade", problem)
    args.paths = list(map(path, expanded(map(str, args.paths))))
    if args.students and len(args.paths) > 1:
        raise Refusal("--students takes one download; put late work into its folder")
    if not args.students and (args.points or len(args.problems) > 1):
        raise Refusal(f"{'--points' if args.points else 'a list of problems'} needs --students")
    from pickorder.cli.signals import exit_on_signals

    if args.students:
        from pickorder.cli.grade_students import run as grade
    else:
        from pickorder.cli.grade_programs import run as grade

    with exit_on_signals():
        return grade(args)
