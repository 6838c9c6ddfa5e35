"""A folder for each student, to read without pickorder, and the zip that Moodle takes back."""

import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple
from functools import partial
from itertools import count
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.file_names import for_windows
from pickorder.grading.handing_back import REPORT
from pickorder.grading.marks import Mark, cause_of
from pickorder.grading.rows import NO_VERDICT
from pickorder.grading.students.choosing import Choice
from pickorder.grading.students.marking import Marker
from pickorder.grading.students.platforms import MOODLE, Student
from pickorder.grading.students.points import Weights, rounded
from pickorder.grading.students.rows import StudentRow
from pickorder.grading.tables import aligned, readable
from pickorder.judging.reports.counterexample import ENDS
from pickorder.judging.system.cache import digest
from pickorder.judging.tasks.task import Task
from pickorder.saving import draft_for, holds, make_folder, move, save, write_zip, writing_to

FOR_MOODLE = "moodle-feedback.zip"
NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*]|^[. ]+|[. ]+$')  # on Windows, or it would be hidden
LONGEST_NAME = 150  # bytes, of the 255 that a folder's name may have
NOT_FOUND = "No program for this problem was found."
NOT_READ = "Not all that you sent could be read. Your coach will look at it."
UNJUDGED = "This could not be judged, through no fault of yours. Your coach will see to it."
GROUP_RESULTS = {"AC": "passed", "PE": "for your coach to decide", None: "not run"}


class Feedback:
    def __init__(
        self, top: Path | None, students: Iterable[Student], weights: Mapping[Task, Weights]
    ) -> None:
        self.top, self.weights, self.folders = top, weights, folder_names(students)
        self.unsaved: list[Refusal] = []  # a mark is worth having even without its report

    def save(self, row: StudentRow, choices: Mapping[Task, Choice], marker: Marker) -> list[str]:
        if self.top is None:
            return []
        folder = self.top / self.folders[row.student]
        try:
            cases = {task: case_files(task, one.mark, marker) for task, one in choices.items()}
            report = "".join(f"{line}\n" for line in self.report(row, choices, cases))
            files = {REPORT: report.encode()}
            for case in cases.values():
                files |= case
            outdated = {name for task in choices for name in case_names(task)} - files.keys()
            replace_files(folder, files, outdated)
        except Exception as error:
            self.unsaved.append(Refusal(cause_of(error)))
            return []
        return [str(folder / name) for name in files]

    def report(
        self, row: StudentRow, choices: Mapping[Task, Choice], cases: Mapping[Task, Iterable[str]]
    ) -> Iterator[str]:
        most = sum(sum(weights.values()) for weights in self.weights.values())
        yield f"{readable(row.student.name)}: {out_of(row.total, most)}"
        yield from (f"Note: {readable(note)}" for note in row.notes)
        for task, choice in choices.items():
            weights = self.weights[task]
            yield ""
            yield f"== {readable(task.stem)}: {out_of(choice.points, sum(weights.values()))} =="
            yield from section(choice, weights, list(cases[task]))

    def pack_for_moodle(self, rows: Sequence[StudentRow]) -> Path | None:
        """Its names follow Moodle's mod/assign/feedback/file/importziplib.php."""
        files = {
            f"{moodle_folder(row.student)}/{file.name}": file
            for row in rows
            if row.student.platform == MOODLE and row.student.id
            for file in map(Path, row.saved)
        }
        if not (self.top and files):
            return None
        target = self.top / FOR_MOODLE
        with draft_for(target, target) as draft:
            if not is_zip_of(target, files):  # packing large cases takes longer than all the rest
                write_zip(draft, ((name, file.read_bytes()) for name, file in files.items()))
                move(draft, target)
        return target


def section(choice: Choice, weights: Weights, files: Sequence[str]) -> Iterator[str]:
    if not (choice.program and choice.mark):
        yield NOT_FOUND if choice.points == 0 else NOT_READ
        return
    yield f"Your program: {readable(choice.program.name)}"
    if choice.verdict == NO_VERDICT:
        yield UNJUDGED
        return
    table = [["tests", "result", "points"]]
    for group, verdict in choice.mark.row.groups.items():
        earned = "?" if verdict == "PE" else rounded(weights[group] * (verdict == "AC"))
        points = f"{earned} of {rounded(weights[group])}"
        table.append([readable(group), GROUP_RESULTS.get(verdict, "failed"), points])
    yield from (f"  {line}" for line in aligned(table, figures=1))
    yield ""
    yield from choice.mark.report
    roles = "is the input on which it fails", "is a right answer", "shows the steps in a browser"
    yield from (f"{readable(file)} {role}." for file, role in zip(files, roles))


def out_of(points: float | None, most: float) -> str:
    return "not marked yet" if points is None else f"{points} of {rounded(most)} points"


def case_names(task: Task) -> list[str]:
    return [for_windows(task.stem + end) for end in ENDS]


def case_files(task: Task, mark: Mark | None, marker: Marker) -> dict[str, bytes]:
    judge = marker.judge_of(task)
    if not (mark and (example := mark.counterexample(judge))):
        return {}
    names, contents = case_names(task), [example.case.input, example.case.expected]
    if task.page:
        key = "page", marker.benches[task].book.terms, digest(contents[0]), astuple(example.card)
        make = partial(task.page, example.case, names[0], example.card)
        contents.append(judge.cache.once(key, make))
    return dict(zip(names, contents))


def replace_files(folder: Path, files: Mapping[str, bytes], outdated: Iterable[str]) -> None:
    make_folder(folder)
    with writing_to(folder):
        for name, content in files.items():
            if not holds(folder / name, content):
                save(folder / name, content)
        for name in outdated:
            (folder / name).unlink(missing_ok=True)


def is_zip_of(path: Path, files: Mapping[str, Path]) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        packed = {entry.filename: entry.CRC for entry in archive.infolist()}
        return packed == {name: zlib.crc32(file.read_bytes()) for name, file in files.items()}
    return False


def as_file_name(name: str) -> str:
    fitting = readable(name).encode()[:LONGEST_NAME].decode(errors="ignore")
    return NOT_IN_A_NAME.sub("", fitting) or "student"


def moodle_folder(student: Student) -> str:
    """Moodle takes what follows the first underscore for the participant's number."""
    return f"{as_file_name(student.name).replace('_', ' ')}_{student.id}_assignsubmission_file"


def folder_names(students: Iterable[Student]) -> dict[Student, str]:
    """No two are alike, even on a disk that ignores letter case."""
    names, taken = {}, {FOR_MOODLE}
    for student in students:
        usual = for_windows("_".join(filter(None, [as_file_name(student.name), student.id])))
        numbered = (f"{usual} ({number})" if number > 1 else usual for number in count(1))
        names[student] = next(name for name in numbered if name.casefold() not in taken)
        taken.add(names[student].casefold())
    return names
