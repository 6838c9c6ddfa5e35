"""Canvas's file names are parsed as its lib/content_zipper.rb and quiz_submission_zipper.rb say."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pickorder.grading.downloads.archive import Entry
from pickorder.grading.downloads.hand_ins import ParsedName, Student

FILE = r"_(?:(?P<upload>[0-9]+)_(?=.)|(?=(?:text|link)\.html$))(?P<file>.+)"
ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)" + FILE, re.DOTALL)
AFTER_THE_NAME = re.compile(r"(?P<late>_(?i:LATE))?_(?P<id>[0-9]+)" + FILE, re.DOTALL)
QUIZ = re.compile(r"(.*?)([0-9]+)_question_([0-9]+)_[0-9]+_(.+)", re.DOTALL)
OF_A_TASK = re.compile(r"(?i)(?:hw|homework|lab|assignment|ex|exercise|task|problem|week)[_0-9]*")
SHORT = 2  # digits in a short number, such as a team's


class CanvasName(NamedTuple):
    name: str
    id: str
    upload: str  # the file's own number
    file: str
    is_late: bool


def of_quiz(entries: Sequence[Entry]) -> Iterator[tuple[Entry, ParsedName]]:
    """Yield each entry that is named as in a quiz's download, with what its name says.

    Digits that end a name run into the user's number, but no two students share both.
    """
    for entry in entries:
        if not entry.inside and (found := QUIZ.fullmatch(entry.name)):
            name, number, question, file = found.groups()
            own = entry._replace(name=file)
            yield entry, ParsedName(Student(name, number), own, f"question {question}")


def readings(name: str) -> list[CanvasName]:
    """Return every way to parse a file's name.

    There may be several, since a student's name may end in a number and a file's may start with
    one.
    """
    if found := ANONYMOUS.fullmatch(name):
        return [
            CanvasName(
                "anon", found["id"], found["upload"] or "", found["file"], bool(found["late"])
            )
        ]
    every = []
    for end in re.finditer("_", re.split("[ .]", name)[0]):
        if found := AFTER_THE_NAME.fullmatch(name, end.start()):
            numbers = found["id"], found["upload"] or ""
            every.append(
                CanvasName(name[: end.start()], *numbers, found["file"], bool(found["late"]))
            )
    return [one for one in every if one.is_late][:1] or every


def of_assignment(entries: Sequence[Entry]) -> Iterator[tuple[Entry, ParsedName]]:
    """Yield each entry that is named as in an assignment's download, with what its name says.

    Yield nothing if the names break one of Canvas's rules, as homemade names mostly do.
    """
    options = [(entry, readings(entry.name)) for entry in entries if not entry.inside]
    options = [(entry, every) for entry, every in options if every]
    has_short_ids = any(len(every) == 1 and len(every[0].id) <= SHORT for _, every in options)
    firsts = Counter(every[0][:3] for _, every in options)

    def chosen(first: CanvasName, second: CanvasName | None = None, *_: CanvasName) -> CanvasName:
        if not second or second.name != f"{first.name}_{first.id}":
            return first
        is_too_short = len(first.id) <= SHORT < len(second.id) and not has_short_ids
        return second if is_too_short or firsts[first[:3]] > 1 else first

    found = [(entry, chosen(*every)) for entry, every in options]
    students = {reading[:2] for _, reading in found}
    names, numbers = ({student[at] for student in students} for at in (0, 1))
    has_one_name = len(students) > 1 and len(names) == 1 and not names <= {"anon", ""}
    if len(numbers) < len(students) or has_one_name or any(map(OF_A_TASK.fullmatch, names)):
        return
    for entry, reading in found:
        own = entry._replace(name=reading.file)
        yield entry, ParsedName(Student(reading.name, reading.id), own, is_late=reading.is_late)
