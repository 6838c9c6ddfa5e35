"""These types describe a student and everything that the student has sent."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pickorder.grading.downloads.archive import Entry


class Student(NamedTuple):
    name: str
    id: str = ""  # the participant's number on the platform
    platform: str = ""
    group: str = ""  # the platform's number for a group, which is not a participant's

    @property
    def with_id(self) -> str:
        return f"{self.name} {self.id}".strip()


class HandInPart(NamedTuple):
    # The entry has the name that the student gave it. A nameless folder stands for its files.
    entry: Entry
    attempt: str = ""
    download: str = ""


class ParsedName(NamedTuple):
    """A parsed name holds what the name of a file or folder in a download says."""

    student: Student
    entry: Entry
    attempt: str = ""
    is_late: bool = False


@dataclass(frozen=True, eq=False)
class LoneProgram:
    """A lone program belongs to no student's hand-in, and is judged where it lies."""

    file: Path  # as the user would name it
    folder: Path  # where its report goes, relative to the folder of the reports
    headers: Sequence[Path]  # the headers that it may include

    @property
    def name(self) -> str:
        return str(self.file)


@dataclass(eq=False)
class HandIn:
    student: Student
    parts: list[HandInPart] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the coach alone
    is_late: bool = False
    is_presumed: bool = False  # whether we only presume that it is one student's
    may_be_shared: bool = False  # whether its names suggest the work of several students
    lone: LoneProgram | None = None  # set in place of any parts
    other_ids: list[str] = field(default_factory=list)  # the student's numbers in other downloads
    members: Sequence[Student] = ()  # those on the roster for whom it counts
    is_a_groups_copy: bool = False  # It is there for one member, who has points of their own.
    team: str = ""  # their group, if the roster has one
    # With no roster it would be named after one of these, as it may be in an earlier grading.
    file_names: list[str] = field(default_factory=list)

    @property
    def is_of_a_group(self) -> bool:
        return len(self.members) > 1 or bool(self.members and self.student.group)

    @property
    def is_absent(self) -> bool:
        """Return whether this stands for someone on the roster who has sent nothing."""
        return not (self.parts or self.lone)

    def folders(self) -> list[tuple[str, Entry]]:
        """Return each entry with the folder that keeps its attempt apart from the others."""
        downloads = len({part.download for part in self.parts})
        attempts = len({part.attempt for part in self.parts} - {""})

        def folder(part: HandInPart) -> str:
            labels = part.download * (downloads > 1), part.attempt * (attempts > 1)
            return ", ".join(filter(None, labels))

        return [(folder(part), part.entry) for part in self.parts]


@dataclass
class ClassWork:
    hand_ins: list[HandIn] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # messages on how the downloads were read
