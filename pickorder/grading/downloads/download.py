"""The paths on the command line become a hand-in for each student.

Every file is either used or reported as passed over, unless it is clutter.
"""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.file_names import natural_order
from pickorder.grading.downloads import archive, no_platform, platforms
from pickorder.grading.downloads.archive import Entry, is_clutter
from pickorder.grading.downloads.by_roster import RosterMatcher
from pickorder.grading.downloads.hand_ins import ClassWork, HandIn, HandInPart, ParsedName, Student
from pickorder.grading.downloads.joining import Joiner
from pickorder.grading.downloads.no_platform import ABOVE, Ambiguous
from pickorder.grading.downloads.scan import is_feedback, work_in
from pickorder.grading.matching import match_student
from pickorder.grading.matching.match_student import owner_words
from pickorder.grading.matching.source_file import is_source
from pickorder.judging.tasks.task import Task
from pickorder.wording import counted, listed, quoted
from pickorder.zips import why_unread

# DOS's code page shows most other encodings as line-drawing characters.
LINE_DRAWING = re.compile("[\u2500-\u25a0]")
APPLE_DOUBLE = "._"  # the prefix of the metadata file that a Mac adds for each file
FEWEST_TO_BE_SURE = 3  # students that it takes to trust names that look like Canvas's
ONE_EACH = "If each folder or file there is a different student's, add --one-each"
GARBLED = (
    "Some names are garbled, since the zip does not say which code page they are in. "
    "Unpack it on the machine that made it, and give the folder."
)


@dataclass
class DownloadReader:
    tasks: Sequence[Task]
    one_each: bool
    own_paths: Sequence[Path]  # the paths on the command line, which are no student's work
    held: ExitStack  # keeps the zips open
    has_groups: bool = False  # whether the user gave --groups
    matcher: RosterMatcher | None = None
    found: ClassWork = field(default_factory=ClassWork)
    of_platforms: list[list[HandIn]] = field(default_factory=list)
    of_no_platform: list[tuple[str, list[HandIn]]] = field(default_factory=list)

    def read(self, paths: Sequence[Path]) -> ClassWork:
        labels = [no_platform.stem_of(archive.on_disk(path.resolve())) for path in paths]
        for number, (path, label) in enumerate(zip(paths, labels), 1):
            self.read_one(path, label if labels.count(label) == 1 else f"{label} {number}")
        joiner = Joiner(self.tasks, self.one_each)
        for hand_ins in self.of_platforms:
            joiner.add_of_platform(hand_ins)
        if self.matcher:
            for hand_in in joiner.hand_ins:
                self.matcher.match(hand_in)
            loose = [one for _, hand_ins in self.of_no_platform for one in hand_ins]
            self.matcher.loose.disown_doubtful(joiner.hand_ins, loose)
            joiner.add_of_members([one for one in loose if one.members])
        self.check_paths_are_no_students(paths)
        for place, hand_ins in self.of_no_platform:
            try:
                joiner.add_of_no_platform([one for one in hand_ins if not one.members])
            except Ambiguous as doubt:
                raise refusal(place, doubt) from None
        if not joiner.hand_ins:
            wanted = "a platform's download, or a folder or a file for each student"
            places = ", ".join(map(str, paths))
            raise Refusal(f"there is no student in {places}; it has to hold {wanted}")
        if self.matcher:
            self.matcher.complete(joiner.hand_ins)
        self.found.hand_ins = sorted(joiner.hand_ins, key=lambda one: in_order(*one.student[:2]))
        if any(LINE_DRAWING.search(hand_in.student.name) for hand_in in joiner.hand_ins):
            self.found.remarks.append(GARBLED)
        return self.found

    def check_paths_are_no_students(self, paths: Sequence[Path]) -> None:
        """Raise Refusal if each PATH seems to be one student's folder, as a shell's `*` gives them.

        The sign is that several PATHs hold files of the same name.
        """
        # For each name, this lists whether it is the only file of each PATH that has it.
        places: dict[str, list[bool]] = defaultdict(list)
        for place, hand_ins in self.of_no_platform:
            may_be_ones = len(hand_ins) == 1 and not no_platform.may_name_many(
                Path(place).stem, self.tasks
            )
            for hand_in in (one for one in hand_ins if not one.members):
                is_only_file = may_be_ones and no_platform.is_only_loose(hand_in)
                places[hand_in.student.name.casefold()].append(is_only_file)
        for name, found in places.items():
            is_nobodys = len(found) > 1 and not owner_words(name, self.tasks)
            if (is_nobodys or sum(found) > 1) and not self.one_each:
                doubt = Ambiguous(f"{name} may be a student, or a file of several. {ABOVE}")
                raise refusal(listed(list(map(str, paths)), most=3), doubt)

    def read_one(self, path: Path, label: str) -> None:
        try:
            if path.is_dir():
                entries = archive.in_folder(path, [one.resolve() for one in self.own_paths])
            else:
                entries = archive.in_zip(self.held.enter_context(path.open("rb")))
            if is_feedback(Entry(path.name, inside=entries.copy)):
                self.found.passed_over.append(f"{path} (our feedback)")
            else:
                self.sort_out(entries, str(path), label, is_zip=not path.is_dir())
        except archive.FAULTS as error:
            is_no_zip = os.path.isfile(path) and path.suffix.lower() != ".zip"
            wanted = "; --students takes a zip or a folder" * is_no_zip
            raise Refusal(f"cannot read {path}: {why_unread(error)}{wanted}") from None

    def sort_out(self, entries: list[Entry], place: str, label: str, is_zip: bool = False) -> None:
        entries = sorted(filter(self.is_in_place, entries), key=lambda entry: in_order(entry.name))
        platform, parsed_names = platforms.read(entries, self.has_groups)
        names = [parsed for _, parsed in parsed_names]
        if self.matcher and platform is platforms.MOODLE:
            names = self.matcher.with_groups_settled(names)
        hand_ins = hand_ins_in(names, label)
        if platform and not platform.is_distinct:
            if self.one_each and len(hand_ins) < FEWEST_TO_BE_SURE:
                platform, parsed_names, hand_ins = None, [], []
            self.check_few(hand_ins, place)
        recognised = {id(entry) for entry, _ in parsed_names}
        own = platform.own_files if platform else ()
        rest = [entry for entry in entries if id(entry) not in recognised and entry.name not in own]
        rest = [entry for entry in rest if self.is_somebodys(entry)]
        if platform:
            self.of_platforms.append(hand_ins)
            self.found.remarks.append(
                f"{place}: {remark_on(platform, hand_ins, bool(self.matcher))}"
            )
        elif len(rest) == 1 and not self.one_each and is_wrapper(rest[0], label, is_zip):
            assert rest[0].inside
            return self.sort_out(rest[0].inside(), os.path.join(place, rest[0].name), label)
        downloads = list(filter(holds_a_download, rest))
        for entry in downloads:
            assert entry.inside
            self.sort_out(entry.inside(), os.path.join(place, entry.name), entry.name)
        if rest := [entry for entry in rest if entry not in downloads]:
            self.take_each(rest, place, f"additions to {label}" if platform else label)

    def take_each(self, entries: list[Entry], place: str, label: str) -> None:
        try:
            owners = self.matcher.loose.owners_of(entries) if self.matcher else {}
            hand_ins = no_platform.hand_ins_of(entries, self.tasks, self.one_each, owners)
        except Ambiguous as doubt:
            raise refusal(place, doubt) from None
        for hand_in in hand_ins:
            hand_in.student = Student(unicodedata.normalize("NFC", hand_in.student.name))
            hand_in.parts = [part._replace(download=label) for part in hand_in.parts]
        self.of_no_platform.append((place, hand_ins))
        count = len({tuple(hand_in.members) or hand_in for hand_in in hand_ins})
        whose = counted(count, "student") if count > 1 else quoted(hand_ins[0].student.name)
        self.found.remarks.append(
            f"{place}: a folder or a file, with no platform's name, for {whose}"
        )

    def check_few(self, hand_ins: list[HandIn], place: str) -> None:
        """Raise Refusal if a Canvas-like name of one or two students may stand for several people.

        So few students cannot show that the names are not homemade.
        """
        for hand_in in hand_ins if len(hand_ins) < FEWEST_TO_BE_SURE else []:
            name, platform = hand_in.student.name, hand_in.student.platform
            mains = match_student.mains_of(work_in(hand_in.folders()).sources)
            is_alone = len(hand_ins) == 1 and match_student.rivals(mains, self.tasks, name)
            if is_alone or len(set(mains)) < len(mains):
                said = f"{quoted(name)} may be one student on {platform}, or a name for several"
                raise refusal(place, Ambiguous(f"{said}. {no_platform.INTO_FOLDERS}"))

    def is_in_place(self, entry: Entry) -> bool:
        if entry.why_barred == archive.OUTSIDE:
            self.found.passed_over.append(f"{entry.name} ({entry.why_barred})")
        return entry.why_barred != archive.OUTSIDE and not entry.name.startswith(APPLE_DOUBLE)

    def is_somebodys(self, entry: Entry) -> bool:
        """Return whether an entry is a student's.

        Report any other, except clutter, as passed over.
        """
        if is_clutter(entry.name):
            return False
        if is_feedback(entry):
            self.found.passed_over.append(f"{entry.name} (our feedback)")
            return False
        if not (is_somebodys := no_platform.is_somebodys(entry, self.tasks)):
            self.found.passed_over.append(entry.name)
        return is_somebodys


def refusal(place: str, doubt: Ambiguous) -> Refusal:
    return Refusal(f"cannot tell whose work is in {place}: {doubt}. {ONE_EACH}")


def in_order(*names: str) -> list[str]:
    return natural_order(Path("_".join(names).casefold()))


def hand_ins_in(parsed_names: Sequence[ParsedName], label: str) -> list[HandIn]:
    """Gather parsed names into a hand-in for each student or group.

    A group is known by its number alone, since Brightspace adds the sender's name to the group's.
    """
    hand_ins: dict[object, HandIn] = {}
    for parsed in parsed_names:
        student = parsed.student._replace(name=unicodedata.normalize("NFC", parsed.student.name))
        hand_in = hand_ins.setdefault(student.group or student, HandIn(student))
        hand_in.parts.append(HandInPart(parsed.entry, parsed.attempt, label))
        hand_in.is_late |= parsed.is_late
    for hand_in in hand_ins.values():
        if number := hand_in.student.group:
            hand_in.notes.append(f"a group, with the number {number}")
    return list(hand_ins.values())


def remark_on(platform: platforms.Platform, hand_ins: Sequence[HandIn], has_roster: bool) -> str:
    said = f"a download from {platform.name}{platform.kind}, with"
    if not any(hand_in.student.group for hand_in in hand_ins):
        advice = "; if they are groups, add --groups" * (platform.numbers_groups and not has_roster)
        return f"{said} {counted(len(hand_ins), 'student')}{advice}"
    name = max((hand_in.student for hand_in in hand_ins), key=platforms.names_a_group).name
    return f"{said} {counted(len(hand_ins), 'group')}, such as {quoted(name)}. A group has no id"


def inside_of(entry: Entry) -> list[Entry]:
    """Return a folder's entries without clutter.

    Return none if it cannot be read, and leave it to the student's row to report that.
    """
    try:
        return [one for one in entry.inside() if not is_clutter(one.name)] if entry.inside else []
    except archive.FAULTS:
        return []


def holds_a_download(entry: Entry) -> bool:
    """Return whether a folder holds a platform's download.

    A student's own file names may look like Canvas's, but hardly like those of three students.
    """
    platform, parsed_names = platforms.read(inside := inside_of(entry))
    if not platform:
        return len(inside) == 1 and holds_a_download(inside[0])
    students = {parsed.student for _, parsed in parsed_names}
    return platform.is_distinct or (
        len(students) >= FEWEST_TO_BE_SURE and len(parsed_names) == len(inside)
    )


def is_wrapper(only: Entry, own_name: str, is_zip: bool) -> bool:
    """Return whether the only folder wraps the whole class, and so is not its only student."""
    if not only.inside:
        return False
    inside = inside_of(only)
    # Windows unpacks class.zip to class/class, and GitHub Classroom makes task-submissions.
    if only.name == own_name or only.name.endswith("submissions") or platforms.read(inside)[0]:
        return True
    folders = [entry for entry in inside if no_platform.is_work(entry)]
    return is_zip and len(folders) > 1 and not any(is_source(entry.name) for entry in inside)
