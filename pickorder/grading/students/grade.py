"""Grade a download's students side by side, each on every problem."""

from collections.abc import Generator, Mapping
from contextlib import closing
from dataclasses import replace

from pickorder.grading.grade import grading, side_by_side
from pickorder.grading.marks import cause_of
from pickorder.grading.students.choosing import Chooser
from pickorder.grading.students.download import Download, Parcel
from pickorder.grading.students.feedback import Feedback
from pickorder.grading.students.marking import Bench, Marker
from pickorder.grading.students.platforms import Student
from pickorder.grading.students.points import Weights
from pickorder.grading.students.rows import StudentRow, open_row, result_of
from pickorder.grading.students.work import work_in
from pickorder.judging.judge import Terms
from pickorder.judging.system import scratch
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import Task


def grade(
    download: Download,
    weights: Mapping[Task, Weights],
    terms: Terms,
    box: Sandbox | None,
    feedback: Feedback,
) -> Generator[tuple[int, StudentRow], None, None]:
    """Each row as it is ready, with its place in the download. Close it to end all runs."""
    tasks, parcels = list(weights), list(download.parcels.items())
    with grading(tasks[0], terms) as (judge, kept):
        benches = {task: Bench(judge.of_task(task), kept, bool(box)) for task in tasks}

        def work(batch: Batch, at: int) -> StudentRow:
            student, parcel = parcels[at]
            try:
                with scratch.new_folder() as folder:
                    marker = Marker(benches, box, batch, folder)
                    return row_for(student, parcel, marker, weights, feedback)
            except Exception as error:  # whatever a student has sent, the others go on
                return open_row(student, tasks, cause_of(error))

        with closing(side_by_side(judge, work, range(len(parcels)))) as rows:
            yield from rows


def row_for(
    student: Student,
    parcel: Parcel,
    marker: Marker,
    weights: Mapping[Task, Weights],
    feedback: Feedback,
) -> StudentRow:
    chooser = Chooser(student.name, work_in(parcel.entries), marker, weights)
    choices = chooser.choices()
    results = {task.stem: result_of(choice) for task, choice in choices.items()}
    row = StudentRow(student, results, ["sent late"] * parcel.is_late + chooser.notes)
    return replace(row, saved=feedback.save(row, choices, marker))
