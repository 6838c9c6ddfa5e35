"""A grading leads from the coach's request to the table and the feedback."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import replace
from typing import NamedTuple

from pickorder.errors import Refusal
from pickorder.grading import screen, tables
from pickorder.grading.choosing import Choice
from pickorder.grading.coachs_files import save_for_coach
from pickorder.grading.downloads.by_roster import RosterMatcher
from pickorder.grading.downloads.download import DownloadReader
from pickorder.grading.downloads.hand_ins import ClassWork, HandIn
from pickorder.grading.downloads.lone_programs import programs_in
from pickorder.grading.downloads.other_files import FOR_MOODLE
from pickorder.grading.downloads.platforms import MOODLE
from pickorder.grading.earlier_table import replace_table
from pickorder.grading.edits import Edits, with_members_apart
from pickorder.grading.feedback import Feedback
from pickorder.grading.feedback_folder import EARLIER
from pickorder.grading.grader import Grader, open_grader
from pickorder.grading.pages.class_page import ClassMarks
from pickorder.grading.request import Request
from pickorder.grading.rosters.marked_copy import check_full_points
from pickorder.grading.rosters.reading import read_roster
from pickorder.grading.rosters.roster import Roster, copy_of
from pickorder.grading.same_programs import same_programs, with_notes
from pickorder.grading.student_rows import StudentRow, open_row
from pickorder.judging.accepted import check_tests
from pickorder.judging.blocks import Line
from pickorder.judging.building import languages
from pickorder.judging.building.program import Submission
from pickorder.judging.reports.summaries import as_on
from pickorder.judging.results import result_cache
from pickorder.judging.results.points import weights_of
from pickorder.judging.system import cache
from pickorder.judging.system.sandbox import Sandbox, Unavailable
from pickorder.judging.tasks.packages.package_task import PackageTask
from pickorder.judging.tasks.task import Progress, Task
from pickorder.judging.verdict import Verdict
from pickorder.saving import FileInUse
from pickorder.wording import counted, printable

NOT_REACHED = "not graded yet: the grading was stopped"
NOT_KEPT = (
    "The cache folder is full or cannot be written, so the next grading will run everything again."
)
TYPED_MEANWHILE = (
    "The table has what you typed during this grading. Grade again to get it into the reports."
)
NO_RECORD = (
    "The earlier table has no column as_graded, so only points in its empty cells surely last."
)

OpenTasks = Callable[[Sandbox | None, ExitStack], Sequence[Task]]


class Console(NamedTuple):
    say: Callable[[str], None]  # prints on standard error
    write: Callable[[str], None]
    show: Callable[[Iterable[Line]], None]
    progress: Callable[[], AbstractContextManager[Progress]]
    is_narrow: bool


class Ending(NamedTuple):
    is_all_right: bool
    is_saved: bool  # False if the table or the roster's copy could not be saved in its place


class Grading:
    def __init__(self, request: Request, console: Console) -> None:
        self.request, self.console = request, console
        self.tasks: Sequence[Task] = []
        self.hand_ins: Sequence[HandIn] = []
        self.done: dict[int, StudentRow] = {}
        self.roster: Roster | None = None

    def say(self, *lines: str) -> None:
        for line in lines:
            self.console.say(printable(line))

    def run(self, open_tasks: OpenTasks) -> Ending:
        request = self.request
        request.check_paths()
        programs = None if request.has_students else programs_in(request.paths, request.save)
        if request.roster:
            self.roster = read_roster(request.roster, request.assignment)
        box, lack = self.sandbox()
        with ExitStack() as held:
            self.tasks = open_tasks(box, held)
            weights = weights_of(self.tasks, request.points)
            if self.roster:
                check_full_points(weights)
            self.take(programs or self.students(held))
            self.say(*lack)
            box = box and box.hiding(path for task in self.tasks for path in task.secrets())
            grader = held.enter_context(open_grader(weights, request.options, box))
            if request.has_students:
                self.check_tests(grader)
            return self.grade(grader)

    def sandbox(self) -> tuple[Sandbox | None, list[str]]:
        """Return the sandbox, or else the line that says why there is none."""
        cause = "--no-sandbox was given"
        try:
            if self.request.wants_sandbox:
                return self.request.sandbox(), []
        except Unavailable as lack:
            if self.request.has_students:
                instead = "To run the students' programs with all your rights, add --no-sandbox"
                said = f"--students needs a sandbox, but {lack}. {lack.cure}. {instead}"
                raise Refusal(said) from None
            cause = f"{lack}. {lack.cure}"
        return None, [f"No sandbox: {cause}. These programs will run with all your rights."]

    def students(self, held: ExitStack) -> ClassWork:
        request = self.request
        tables.check_names(self.tasks)
        own_paths = [*request.problem_paths, *request.coachs_files, *request.paths]
        matcher = RosterMatcher(self.roster, self.tasks, request.one_each) if self.roster else None
        reader = DownloadReader(
            self.tasks, request.one_each, own_paths, held, request.has_groups, matcher
        )
        return reader.read(request.paths)

    def take(self, found: ClassWork) -> None:
        problems = [task.stem for task in self.tasks]
        self.hand_ins = with_members_apart(found.hand_ins, self.request.csv, problems)
        self.request.check_outputs(found.hand_ins)
        self.say(*found.remarks)
        if names := found.passed_over:
            self.say(f"Passed over {counted(len(names), 'file')}: {', '.join(names)}")
        if not cache.usable_folder(result_cache.PART):
            self.say(NOT_KEPT)

    def check_tests(self, grader: Grader) -> None:
        for task, cached in grader.judges.items():
            if isinstance(task, PackageTask) and (note := check_tests(task, cached.judge)):
                self.say(f"{task.stem}: {note}")

    def edits(self) -> Edits:
        table = self.request.csv if self.request.has_students else None
        return Edits(table, self.hand_ins, [task.stem for task in self.tasks])

    def grade(self, grader: Grader) -> Ending:
        request, edits = self.request, self.edits()
        feedback = request.save and Feedback(
            request.save, self.hand_ins, grader.judges, grader.weights, request.shows_tests
        )

        def with_feedback(
            hand_in: HandIn, row: StudentRow, choices: Mapping[Task, Choice]
        ) -> StudentRow:
            saved = feedback.save(hand_in, edits.applied_to(row), choices) if feedback else []
            return replace(row, saved=saved)

        doing = "students done," if request.has_students else "programs done,"
        total = len(self.hand_ins)
        try:
            rows = grader.rows(self.hand_ins, with_feedback)
            with self.console.progress() as bar, closing(rows):
                bar(doing, 0, total)
                for at, row in rows:
                    self.done[at] = row
                    bar(doing, len(self.done), total)
        finally:  # The rows so far are given out after Ctrl-C too.
            is_incomplete = len(self.done) < total or (feedback and feedback.unsaved)
            copy = request.roster and copy_of(request.roster)
            if copy and len(self.done) < total and copy.exists():
                self.say(f"{copy} is still that of an earlier grading")
            if feedback and is_incomplete and (feedback.top / FOR_MOODLE).exists():
                self.say(f"{FOR_MOODLE} is still that of an earlier grading")
            marks = self.class_marks(edits) if request.has_students else None
            is_saved = self.give_students(marks) if marks else self.give_programs()
        self.say(*self.remarks())
        if marks:
            is_saved &= save_for_coach(marks, request, self.roster, grader.weights, self.say)
        if feedback:
            self.finish(feedback, marks.rows if marks else list(self.done.values()))
        return Ending(all(row.is_all_right for row in self.done.values()), is_saved)

    def give_programs(self) -> bool:
        rows = [self.done[at] for at in sorted(self.done)]
        marks = [mark for row in rows for mark in row.marks.values()]
        groups, is_narrow = self.tasks[0].groups, self.console.is_narrow
        lines = screen.of_programs(marks, groups, len(self.hand_ins), is_narrow)
        cells = list(map(tables.of_program, rows))
        return self.give(rows, cells, lines, cells)

    def class_marks(self, at_start: Edits) -> ClassMarks:
        """Return every student's row, with what the coach has typed.

        The earlier table is read again, since the coach may have saved it during the grading.
        """
        edits = self.edits()
        if edits.lines != at_start.lines and self.request.save:
            self.say(TYPED_MEANWHILE)
        rows = [
            edits.applied_to(self.done.get(at) or open_row(hand_in, self.tasks, NOT_REACHED))
            for at, hand_in in enumerate(self.hand_ins)
        ]
        same = list(same_programs(rows, self.hand_ins))
        return ClassMarks(with_notes(rows, same), edits, same)

    def give_students(self, marks: ClassMarks) -> bool:
        """Print and save the students' rows. Return False if the table could not be saved."""
        if not self.done:
            return True
        rows, edits, _ = marks
        if edits.lines and not edits.has_records:
            self.say(NO_RECORD)
        if dropped := edits.dropped():
            self.say(f"The table loses {counted(dropped, 'row')} whose work is not in this call.")
        if names := [line.get("student", "") for line in edits.kept()]:
            self.say(f"The table keeps your rows for which there is no work: {', '.join(names)}")
        cells = list(map(tables.of_student, rows))
        return self.give(rows, cells, screen.of_students(rows), edits.table(rows))

    def give(
        self,
        rows: Sequence[StudentRow],
        cells: Sequence[tables.Cells],
        lines: Iterable[Line],
        table: Sequence[tables.Cells],
    ) -> bool:
        """Print and save the rows. Return False if the table could not be saved at its path."""
        try:
            if self.request.wants_json:
                self.console.write("".join(map(tables.json_line, cells, (r.saved for r in rows))))
            else:
                self.console.show(lines)
        finally:  # The table is saved even if the pipe has closed.
            has_table = self.save_table(table)
        return has_table

    def save_table(self, table: Sequence[tables.Cells]) -> bool:
        path = self.request.csv
        try:
            if path and table and (kept := replace_table(path, tables.as_csv(table))):
                self.say(f"{path} has changed; the earlier table is kept as {kept}")
        except FileInUse as refusal:  # Everything else is still worth writing.
            self.console.say(str(refusal))
            return False
        return True

    def remarks(self) -> Iterator[str]:
        """Yield the remarks that hold for the whole class, and so have no place in a row."""
        for task in self.tasks:
            marks = [row.marks[task.stem] for row in self.done.values()]
            lead = f"{task.stem}: " * self.request.has_students
            if task.time_source:
                limits = self.request.options.limits(task, None)
                amounts = f"{limits.seconds:g} s of CPU time and {limits.megabytes:g} MB"
                yield f"{lead}Limits: {amounts}{as_on(task.site.name)}"
                yield f"{lead}The time limit is {task.time_source}."
            files = [mark.file for mark in marks if mark.file]
            found = (
                Submission(file, languages.of_file_on(task.site, file), task.site) for file in files
            )
            notes = [*task.notes, *(submission.note for submission in found)]
            notes += [task.note_on_wa] * any(mark.verdict is Verdict.WA for mark in marks)
            yield from (f"{lead}Note: {note}" for note in dict.fromkeys(notes) if note)

    def finish(self, feedback: Feedback, rows: Sequence[StudentRow]) -> None:
        if feedback.unsaved:
            raise feedback.unsaved[0]
        feedback.clear_secrets(rows)
        feedback.clear_moved()
        if self.request.has_students:
            has_worksheet = bool(self.roster and self.roster.platform == MOODLE.name)
            packed = feedback.pack_for_moodle(rows, has_worksheet)
            upload = f"; Moodle takes {packed} as feedback files" if packed else ""
            self.say(f"The reports are in {feedback.top}{upload}")
        if moved := feedback.folder.moved:
            kept = f"{counted(len(moved), 'file')} that you may have edited"
            self.say(f"{feedback.top / EARLIER} keeps {kept}. It is not for the students.")
