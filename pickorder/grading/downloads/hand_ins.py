"""A student, and all that they have sent."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pickorder.grading.downloads.archive import Entry


class Student(NamedTuple):
    name: str
    id: str = ""  # a participant's, on the platform
    platform: str = ""
    group: str = ""  # the platform's number for a group, which is no participant's


class HandInPart(NamedTuple):
    entry: Entry  # under the name that the student gave it; a folder with none stands for its files
    attempt: str = ""
    download: str = ""


class ParsedName(NamedTuple):
    """What a name in a download says."""

    student: Student
    entry: Entry
    attempt: str = ""
    is_late: bool = False


@dataclass(frozen=True, eq=False)
class LoneProgram:
    """One that is judged where it lies."""

    file: Path  # as the user would name it
    folder: Path  # for its report, below the folder of the reports
    headers: Sequence[Path]  # which it may include

    @property
    def name(self) -> str:
        return str(self.file)


@dataclass(eq=False)
class HandIn:
    student: Student
    pieces: list[HandInPart] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the coach alone
    is_late: bool = False
    is_presumed: bool = False  # to be one student's: no platform and no user has said so
    may_be_shared: bool = False  # by several students, for all that its names show
    lone: LoneProgram | None = None  # in place of any pieces

    def folders(self) -> list[tuple[str, Entry]]:
        """Return each entry with the folder that keeps its attempt apart from the others."""
        downloads = len({piece.download for piece in self.pieces})
        attempts = len({piece.attempt for piece in self.pieces} - {""})

        def folder(piece: HandInPart) -> str:
            parts = piece.download * (downloads > 1), piece.attempt * (attempts > 1)
            return ", ".join(filter(None, parts))

        return [(folder(piece), piece.entry) for piece in self.pieces]


@dataclass
class ClassWork:
    hand_ins: list[HandIn] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # on how it was read
