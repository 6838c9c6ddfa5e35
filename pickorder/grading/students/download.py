"""Who has sent what, by the names that a platform gives, or else by a folder for each student."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.grading.roster import is_clutter
from pickorder.grading.students import sent
from pickorder.grading.students.platforms import Claim, Student, by_platform
from pickorder.grading.students.sent import Sent
from pickorder.grading.students.sources import is_source, without_txt
from pickorder.grading.students.work import archive_ending, may_hold_work, work_in
from pickorder.judging.tasks.files import natural_order
from pickorder.unpacking import why_unread
from pickorder.wording import quoted

LINE_DRAWING = re.compile("[\u2500-\u25a0]")  # what DOS's code page makes of most others
APPLE_DOUBLE = "._"  # starts a Mac's second file of each name


@dataclass
class Parcel:
    """All that one student has sent."""

    entries: list[Sent] = field(default_factory=list)
    is_late: bool = False


@dataclass
class Download:
    parcels: dict[Student, Parcel] = field(default_factory=dict)  # in the order of their names
    passed_over: list[str] = field(default_factory=list)

    def doubts(self) -> Iterator[str]:
        if any(LINE_DRAWING.search(student.name) for student in self.parcels):
            yield (
                "Some names are garbled, since the zip does not say which code page they are in. "
                "Unpack it on the machine that made it, and give the folder."
            )
        if len(self.parcels) == 1:
            (student,) = self.parcels
            yield (
                f"All of this was taken for the work of one student, {quoted(student.name)}. "
                "If it is a class, give a folder that has a folder for each student directly in it."
            )


@contextmanager
def opened(path: Path, save: Path | None) -> Iterator[Download]:
    with ExitStack() as held:
        try:
            if path.is_dir():
                entries = unwrapped(without_reports(path, save), path.resolve().name, is_zip=False)
            else:
                file = held.enter_context(path.open("rb"))
                entries = unwrapped(sent.in_zip(file), path.stem, is_zip=True)
        except sent.FAULTS as error:
            wanted = "; --students takes a zip or a folder" * os.path.isfile(path)
            raise Refusal(f"cannot read {path}: {why_unread(error)}{wanted}") from None
        if not (download := sorted_out(entries)).parcels:
            wanted = "a download from Moodle or Canvas, or a folder for each student"
            raise Refusal(f"there is no student in {path}; it has to hold {wanted}")
        yield download


def without_reports(folder: Path, save: Path | None) -> list[Sent]:
    entries = sent.in_folder(folder)
    reports = save.resolve() if save else None
    inside = [entry for entry in entries if folder.resolve() / entry.name == reports]
    if work_in(inside).sources:
        raise Refusal(f"--save: {save} holds a student's work; give a folder of its own")
    return [entry for entry in entries if entry not in inside]


def unwrapped(entries: list[Sent], own_name: str, is_zip: bool) -> list[Sent]:
    """The class may lie in one more folder, which must not be taken for its only student."""
    only, *others = [entry for entry in entries if claim_to(entry)] or [Sent("")]
    if others or not only.inside or by_platform(only):
        return entries
    inside = only.inside()
    claims = list(filter(None, map(claim_to, inside)))
    has_sources = any(is_source(claim.entry.name) for claim in claims)
    # Windows unpacks class.zip to class/class, and GitHub Classroom makes task-submissions.
    is_named_so = only.name == own_name or only.name.endswith("submissions")
    if any(claim.student.platform for claim in claims) or is_named_so:
        return unwrapped(inside, own_name, is_zip=False)
    if is_zip and len(claims) > 1 and not has_sources:
        return inside
    return entries


def sorted_out(entries: Sequence[Sent]) -> Download:
    download = Download()
    for entry in sorted(entries, key=lambda entry: natural_order(Path(entry.name.casefold()))):
        if claim := claim_to(entry):
            name = unicodedata.normalize("NFC", claim.student.name)
            parcel = download.parcels.setdefault(claim.student._replace(name=name), Parcel())
            parcel.entries.append(claim.entry)
            parcel.is_late |= claim.is_late
        elif entry.why_barred or not is_clutter(entry.name):
            cause = entry.why_barred and f" ({entry.why_barred})"
            download.passed_over.append(entry.name + cause)
    return download


def claim_to(entry: Sent) -> Claim | None:
    """None for what is nobody's."""
    if entry.why_barred == sent.OUTSIDE or entry.name.startswith(APPLE_DOUBLE):
        return None
    if claim := by_platform(entry):  # Moodle's name for someone with one name may start with a dot
        return claim
    if is_clutter(entry.name):
        return None
    if may_hold_work(entry.name) and not entry.inside:
        name = without_txt(entry.name)
        ending = archive_ending(name) or Path(name).suffix
        return Claim(Student(name[: -len(ending)]), entry)
    return None if entry.open else Claim(Student(entry.name), replace(entry, name=""))
