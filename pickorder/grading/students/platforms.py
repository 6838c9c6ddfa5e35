"""Whose a file is, by the name that a platform has given it.

The names follow Moodle's mod/assign/classes/downloader.php and Canvas's lib/content_zipper.rb.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from pickorder.grading.students.sent import Sent

MOODLE, CANVAS = "Moodle", "Canvas"
CANVAS_FILE = r"_(?:[0-9]+_(?=.)|(?=(?:text|link)\.html$))(?P<file>.+)"
NAMINGS = [
    (MOODLE, r"(?P<name>.*?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z0-9]+_?(?P<file>.*)"),
    (CANVAS, r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)" + CANVAS_FILE),
    (CANVAS, r"(?P<name>[^ .]*?)(?P<late>_LATE)?_(?P<id>[0-9]+)" + CANVAS_FILE),
]


class Student(NamedTuple):
    name: str
    id: str = ""  # on the platform
    platform: str = ""


class Claim(NamedTuple):
    student: Student
    entry: Sent  # under the name that the student gave it
    is_late: bool = False


def by_platform(entry: Sent) -> Claim | None:
    for platform, pattern in NAMINGS:
        is_possible = platform == MOODLE or not entry.inside  # Canvas makes no folders
        if is_possible and (found := re.fullmatch(pattern, entry.name, re.DOTALL)):
            student = Student(found["name"], found["id"] or "", platform)
            file = found["file"] if found["file"].strip(".") else ""
            return Claim(student, replace(entry, name=file), bool(found.groupdict().get("late")))
    return None


def is_a_class(entries: Iterable[Sent]) -> bool:
    """Only by Moodle's names: a student's own may look like Canvas's."""
    students = {claim.student for claim in map(by_platform, entries) if claim}
    return sum(student.platform == MOODLE for student in students) > 1
