"""Feedback is a folder for each student, readable without pickorder, and a zip for Moodle."""

import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple
from functools import cached_property, partial
from itertools import count
from pathlib import Path

from pickorder.errors import Refusal, cause_of
from pickorder.file_names import for_windows
from pickorder.grading.choosing import Choice
from pickorder.grading.downloads.hand_ins import HandIn, Student
from pickorder.grading.downloads.other_files import FOR_MOODLE, REPORT, REPORT_PAGE
from pickorder.grading.downloads.platforms import MOODLE
from pickorder.grading.feedback_folder import EARLIER, FeedbackFolder
from pickorder.grading.pages.report_page import report_page
from pickorder.grading.student_judge import CachedJudge, students_view
from pickorder.grading.student_report import (
    LARGEST_TEST,
    failure_lines,
    is_too_large,
    problem_report,
    student_report,
)
from pickorder.grading.student_rows import StudentRow, deciding_rows
from pickorder.grading.tables import readable
from pickorder.judging.reports import subtask_table
from pickorder.judging.reports.counterexample import ANSWER, DIALOGUE, ENDS, INPUT, PAGE, summary_of
from pickorder.judging.results.points import Weights, full_points
from pickorder.judging.results.result import Result
from pickorder.judging.system.cache import digest
from pickorder.judging.tasks.task import Task
from pickorder.saving import holds
from pickorder.zips import zipped

# Windows forbids these in a name, and a leading dot would hide the folder.
NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*]|^[. ]+|[. ]+$')
LONGEST_NAME = 150  # bytes, of the 255 that a folder's name may have


class Feedback:
    def __init__(
        self,
        top: Path,
        hand_ins: Sequence[HandIn],
        judges: Mapping[Task, CachedJudge],
        weights: Mapping[Task, Weights],
        shows_tests: bool,
    ) -> None:
        self.top, self.folder = top, FeedbackFolder(top, self.is_a_test, shows_tests)
        self.judges, self.weights, self.shows_tests = judges, weights, shows_tests
        self.names = dict(zip(hand_ins, folder_names([hand_in.student for hand_in in hand_ins])))
        # Errors are collected, because a mark is worth having even without its report.
        self.unsaved: list[Refusal] = []

    def save(self, hand_in: HandIn, row: StudentRow, choices: Mapping[Task, Choice]) -> list[str]:
        folder = self.top / (hand_in.lone.folder if hand_in.lone else self.names[hand_in])
        try:
            files = self.files_for(hand_in, row, choices)
            outdated = [
                file
                for file in (folder.iterdir() if folder.is_dir() else [])
                if file.name not in files and self.is_of_a_case(file.name)
            ]
            self.folder.replace({folder / name: files[name] for name in files}, outdated)
        except Exception as error:
            self.unsaved.append(Refusal(cause_of(error)))
            return []
        return [str(folder / name) for name in files]

    def files_for(
        self, hand_in: HandIn, row: StudentRow, choices: Mapping[Task, Choice]
    ) -> dict[str, bytes]:
        """Return a student's feedback files by name."""
        if hand_in.lone:
            ((task, choice),) = choices.items()
            return self.files_for_program(task, choice)
        problems = []
        files: dict[str, bytes] = {}
        for task, choice in choices.items():
            view = self.view_of(task, choice)
            case = self.case_files(task, view, task.stem) if view else {}
            problems.append(problem_report(row, task, choice, self.weights[task], view, case))
            files |= case
        report = student_report(row, problems, full_points(self.weights))
        return {REPORT: text_file(report.lines()), REPORT_PAGE: report_page(report), **files}

    def files_for_program(self, task: Task, choice: Choice) -> dict[str, bytes]:
        """Return a lone program's files. It earns no points, so it gets only the findings."""
        if not (view := self.view_of(task, choice)):
            return {}
        case = self.case_files(task, view, f"{task.stem}-1")
        table = [line for line, _ in subtask_table.lines(view)]
        return {REPORT: text_file([*table, *failure_lines(view, list(case))]), **case}

    def view_of(self, task: Task, choice: Choice) -> Result | None:
        if choice.program and choice.result and not choice.result.judge_error:
            return students_view(choice.program, choice.result, task, self.shows_tests)
        return None

    def case_files(self, task: Task, view: Result, stem: str) -> dict[str, bytes]:
        if not (failure := view.failure) or failure.is_withheld or is_too_large(view):
            return {}
        names, case = {end: for_windows(stem + end) for end in ENDS}, failure.judged.case
        contents, dialogue = {INPUT: case.input}, failure.judged.run.dialogue
        if not task.interactor_on:
            contents[ANSWER] = case.expected
        elif dialogue and len(dialogue.text) <= LARGEST_TEST:
            contents[DIALOGUE] = dialogue.text
        if task.page:
            cached, shown = self.judges[task], summary_of(view, failure)
            key = "page", cached.results.key, digest(contents[INPUT]), names[INPUT], astuple(shown)
            page = partial(task.page, case, names[INPUT], shown)
            contents[PAGE] = cached.judge.cache.once(key, page)
        return {names[end]: content for end, content in contents.items()}

    def clear_secrets(self, rows: Iterable[StudentRow]) -> None:
        """Remove feedback with secret tests that an earlier grading left in a folder now unused."""
        if self.shows_tests or not any(task.has_secret_tests for task in self.weights):
            return
        current = {Path(file) for row in rows for file in row.saved}
        for report in set(self.folder.reports_with_secrets()) - current:
            self.clear(report.parent)

    def clear_moved(self) -> None:
        """Remove an earlier grading's feedback from folders that the roster shows to be wrong."""
        used = {name.casefold() for one, name in self.names.items() if not one.is_absent}
        used.add(EARLIER)
        old = [name for hand_in, name in self.names.items() if hand_in.is_absent]
        old += [for_windows(as_file_name(name)) for one in self.names for name in one.file_names]
        for folder in (self.top / name for name in old if name.casefold() not in used):
            if self.folder.has_written(folder / REPORT) and folder.is_dir():
                self.clear(folder)

    def clear(self, folder: Path) -> None:
        for file in list(folder.iterdir()):
            if file.name in (REPORT, REPORT_PAGE) or self.is_of_a_case(file.name):
                self.folder.remove(file)
        with suppress(OSError):  # The coach may have put files of their own there.
            folder.rmdir()

    def is_of_a_case(self, name: str) -> bool:
        stems = "|".join(re.escape(for_windows(task.stem)) for task in self.weights)
        return bool(re.fullmatch(rf"(?:{stems})(?:-[0-9]+)?(?:{'|'.join(ENDS)})", name))

    @cached_property
    def test_files(self) -> dict[int, list[Path]]:
        """Return the inputs and answers of the packages' tests, by size."""
        judges = [cached.judge for task, cached in self.judges.items() if task.has_secret_tests]
        cases = [test.load(judge.batch) for judge in judges for test in judge.plan]
        by_size: dict[int, list[Path]] = {}
        for file in (one for case in cases for one in (case.given, case.answer)):
            if isinstance(file, Path):
                by_size.setdefault(file.stat().st_size, []).append(file)
        return by_size

    def is_a_test(self, file: Path) -> bool:
        """Return whether a file is a copy of a test, and so is not the coach's own writing."""
        alike = self.test_files.get(file.stat().st_size, []) if file.suffix in ENDS else []
        return any(holds(test, file.read_bytes()) for test in alike)

    def pack_for_moodle(self, rows: Sequence[StudentRow], has_worksheet: bool) -> Path | None:
        """Write the zip that Moodle takes as feedback, and return its path if there is one.

        Its names follow Moodle's mod/assign/feedback/file/importziplib.php. A worksheet knows
        better than the download whom a report is for.
        """
        files = {
            f"{moodle_folder(student)}/{file.name}": file
            for student, row in recipients(rows, has_worksheet)
            if student.platform == MOODLE.name and student.id
            for file in map(Path, row.saved)
        }
        target = self.top / FOR_MOODLE
        if not files:
            self.folder.remove(target)
            return None
        # Packing large cases takes longer than all the rest, so an unchanged zip is kept.
        if not is_zip_of(target, files):
            contents = ((name, file.read_bytes()) for name, file in files.items())
            self.folder.replace({target: zipped(contents)}, [])
        return target


def recipients(rows: Sequence[StudentRow], by_roster: bool) -> Iterator[tuple[Student, StudentRow]]:
    """Yield each student with the row whose report they get, unless several rows count for them."""
    if not by_roster:
        yield from ((row.student, row) for row in rows)
        return
    for student, own in deciding_rows(rows).items():
        yield from [(student, own[0])] if len(own) == 1 else []


def text_file(lines: Iterable[str]) -> bytes:
    """Return the lines in UTF-8. A browser takes a file with no byte order mark for a code page."""
    text = "".join(f"{line}\n" for line in lines)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def is_zip_of(path: Path, files: Mapping[str, Path]) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        packed = {entry.filename: entry.CRC for entry in archive.infolist()}
        return packed == {name: zlib.crc32(file.read_bytes()) for name, file in files.items()}
    return False


def as_file_name(name: str) -> str:
    fitting = readable(name).encode()[:LONGEST_NAME].decode(errors="ignore")
    return NOT_IN_A_NAME.sub("", fitting) or "student"


def moodle_folder(student: Student) -> str:
    """Return a student's folder in the zip for Moodle.

    The name may have no underscore, since Moodle takes what follows the first for the participant's
    number.
    """
    return f"{as_file_name(student.name).replace('_', ' ')}_{student.id}_assignsubmission_file"


def folder_names(students: Sequence[Student]) -> Iterator[str]:
    """Yield a distinct folder name for each student, even for a disk that ignores letter case."""
    taken = {FOR_MOODLE, EARLIER}
    for student in students:
        usual = for_windows(
            as_file_name("_".join(filter(None, [as_file_name(student.name), student.id])))
        )
        numbered = (f"{usual} ({number})" if number > 1 else usual for number in count(1))
        name = next(name for name in numbered if name.casefold() not in taken)
        taken.add(name.casefold())
        yield name
