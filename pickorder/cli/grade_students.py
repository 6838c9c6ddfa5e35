"""`grade --students`."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from pickorder.cli import grade_steps as steps
from pickorder.cli import streams, terminal
from pickorder.cli.terms import terms_of
from pickorder.errors import Refusal
from pickorder.grading.grade import remarks
from pickorder.grading.students import download, sheet
from pickorder.grading.students.feedback import FOR_MOODLE, Feedback
from pickorder.grading.students.grade import grade
from pickorder.grading.students.points import weights_of
from pickorder.grading.students.rows import StudentRow, open_row
from pickorder.wording import printable

NOT_REACHED = "not graded yet: the grading was stopped"


def run(args: Namespace) -> int:
    (path,) = args.paths
    done: dict[int, StudentRow] = {}
    with ExitStack() as held:
        sent = held.enter_context(download.opened(path, args.save))
        tasks, terms = steps.tasks_of(args, held), terms_of(args)
        sheet.check_names(tasks)
        weights = weights_of(tasks, args.points)
        box = steps.sandbox_of(args, [path], tasks)
        check_outputs(args, path)
        steps.say_passed_over(sent.passed_over)
        for doubt in sent.doubts():
            streams.say(doubt)
        feedback = Feedback(args.save, sent.parcels, weights)
        try:
            work = grade(sent, weights, terms, box, feedback)
            steps.collect(work, done, len(sent.parcels), "students")
        finally:  # after Ctrl-C too
            rows = [
                done.get(at) or open_row(student, tasks, NOT_REACHED)
                for at, student in enumerate(sent.parcels)
            ]
            is_incomplete = len(done) < len(rows) or feedback.unsaved
            if is_incomplete and args.save and (args.save / FOR_MOODLE).exists():
                streams.say(f"{FOR_MOODLE} is still that of an earlier grading")
            has_table = not done or give(args, rows)
        for task in tasks:
            files = [file for row in rows if (file := row.results[task.stem].file)]
            said = remarks(files, task, terms)
            if task.note_on_wa and any(row.results[task.stem].verdict == "WA" for row in rows):
                said.append(f"Note: {task.note_on_wa}")
            for line in said:
                streams.say(f"{printable(task.stem)}: {line}")
    if feedback.unsaved:
        raise feedback.unsaved[0]
    if args.save:
        packed = feedback.pack_for_moodle(rows)
        upload = f"; Moodle takes {packed} as feedback files" if packed else ""
        streams.say(printable(f"The reports are in {args.save}{upload}"))
    if not has_table:
        return streams.UNUSABLE
    return streams.SUCCESS if all(row.is_all_right for row in rows) else streams.NEGATIVE


def check_outputs(args: Namespace, path: Path) -> None:
    for option, output in ("--save", args.save), ("--csv", args.csv):
        if output and output.resolve() == path.resolve():
            raise Refusal(f"{option}: {output} is the download; give another name")
    steps.check_outputs(args)


def give(args: Namespace, rows: Sequence[StudentRow]) -> bool:
    """Whether any table is where it was asked for."""
    try:
        if args.json:
            streams.write(sheet.as_json(rows))
        else:
            terminal.show(sheet.lines(rows))
    finally:
        has_table = not args.csv or steps.save_table(args.csv, sheet.as_csv(rows))
    return has_table
