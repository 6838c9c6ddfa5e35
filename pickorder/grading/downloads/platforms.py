"""Each platform in the table here reads from a download's names whose work they are.

Moodle's names follow its mod/assign/classes/downloader.php. Those of Brightspace and Gradescope
are second-hand, from programs that teachers have written to read them.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pickorder.grading.downloads import archive, blackboard, canvas
from pickorder.grading.downloads.archive import Entry
from pickorder.grading.downloads.hand_ins import ParsedName, Student
from pickorder.zips import Unreadable

ParsedEntries = Iterator[tuple[Entry, ParsedName]]  # Each entry is as the download has it.

OF_MOODLE = r"(?P<name>.*?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z0-9]+_?(?P<file>.*)"
OF_BRIGHTSPACE = (
    r"(?P<id>[0-9]+)-[0-9]+ - (?P<name>.+?) - "
    r"(?P<attempt>(?:(?! - ).)*?20[0-9]{2}(?:(?! - ).)*)(?: - (?P<file>.+))?"
)
GROUP = (
    r"(?:group|groupe|gruppe|gruppo|grupo|grupa|grupp|groep|ryhmä|skupina|csoport|team|équipe|equipe"
    r"|equipo|squadra|kelompok|nhóm|группа|команда)"
)
OF_A_GROUP = re.compile(  # Some of the words for a group are also last names.
    rf"^{GROUP}(?![^\W\d_])|{GROUP}\W*[0-9]|\b(?:group|team)\b"
    r"|[0-9] ?조|그룹|모둠|팀$|グループ|[0-9] ?班|[组組]$",
    re.IGNORECASE,
)
METADATA = "submission_metadata.yml"
CANVAS = "Canvas"


@dataclass(frozen=True)
class Platform:
    name: str
    parse: Callable[[Sequence[Entry]], ParsedEntries]  # may raise any of archive.FAULTS
    own_files: tuple[str, ...] = ()  # the platform's own files, which are no student's
    kind: str = ""  # the kind of download, if the platform has several
    numbers_groups: bool = False  # whether a group's work is named with the group's number
    is_distinct: bool = True  # False if people may also choose such names by themselves
    has_schools_ids: bool = False  # whether its IDs are the school's, and so hold elsewhere too


def by_pattern(pattern: str) -> Callable[[Sequence[Entry]], ParsedEntries]:
    """Return a parser for names that match the pattern.

    The pattern needs the groups `name`, `id` and `file`, and may have `attempt`.
    """

    def parse(entries: Sequence[Entry]) -> ParsedEntries:
        for entry in entries:
            if found := re.fullmatch(pattern, entry.name, re.DOTALL):
                parts = found.groupdict("")
                own = entry._replace(name=parts["file"] if parts["file"].strip(".") else "")
                yield (
                    entry,
                    ParsedName(Student(parts["name"], parts["id"]), own, parts.get("attempt", "")),
                )

    return parse


def of_gradescope(entries: Sequence[Entry]) -> ParsedEntries:
    """Yield each submission once for each submitter, so that all of a group get its work."""
    by_name = {entry.name: entry for entry in entries}
    if not (listing := by_name.get(METADATA)):
        return
    found = list(submitters_in(listing))
    people = {(one.get(":sid"), one.get(":email"), one.get(":name")) for _, one in found}
    # A roster may have N/A as the number of many students.
    holders = Counter(number for number, _, _ in people)
    for folder, one in found:
        number = one.get(":sid") if holders[one.get(":sid")] == 1 else ""
        student = Student(one.get(":name") or folder, number or one.get(":email", ""))
        if entry := by_name.get(folder):
            yield (
                entry,
                ParsedName(student, entry._replace(name="") if entry.inside else entry, folder),
            )
        else:
            yield listing, ParsedName(student, Entry("", why_barred=f"the download lacks {folder}"))


def submitters_in(listing: Entry) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield the folder of each submission with each of its submitters."""
    for folder, facts in submissions_in(listing).items():
        for one in facts.get(":submitters") or [] if isinstance(facts, dict) else []:
            if not isinstance(one, dict):
                raise Unreadable(f"{METADATA} does not say who has sent {folder}")
            yield folder, {key: text for key, text in one.items() if isinstance(text, str)}


def submissions_in(listing: Entry) -> dict[str, object]:
    import yaml  # Only Gradescope's downloads should pay for this import.

    # This loader leaves an ID such as 0123 as it is, and passes over Ruby's tags.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        submissions = yaml.load(archive.start_of(listing, -1), loader)
    except yaml.YAMLError:
        submissions = None
    if not isinstance(submissions, dict):
        raise Unreadable(f"{METADATA} is not Gradescope's list of submissions")
    return submissions


MOODLE = Platform("Moodle", by_pattern(OF_MOODLE), numbers_groups=True)
# Of two platforms that fit equally many names, the earlier wins.
PLATFORMS = (
    MOODLE,
    Platform("Blackboard", blackboard.parse, has_schools_ids=True),
    Platform("Brightspace", by_pattern(OF_BRIGHTSPACE), ("index.html",), numbers_groups=True),
    Platform(
        "Gradescope", of_gradescope, (METADATA, "submission_metadata.csv"), has_schools_ids=True
    ),
    Platform(CANVAS, canvas.of_quiz, kind=" (a quiz)"),
    Platform(CANVAS, canvas.of_assignment, is_distinct=False),
)


def read(
    entries: Sequence[Entry], has_groups: bool = False
) -> tuple[Platform | None, list[tuple[Entry, ParsedName]]]:
    """Choose the platform that fits the most names, and return it with the parsed names."""
    readings = [(platform, list(platform.parse(entries))) for platform in PLATFORMS]
    platform, found = max(readings, key=lambda reading: len(reading[1]))
    has_groups = has_groups or any(names_a_group(parsed.student) for _, parsed in found)
    are_groups = has_groups and platform.numbers_groups
    parsed_names = [(entry, named(parsed, platform, are_groups)) for entry, parsed in found]
    return platform if found else None, parsed_names


def names_a_group(student: Student) -> bool:
    """Return whether a name is a group's.

    One with no number is, since Moodle gives no number to the group of those who are in none.
    """
    return not (student.id or student.group) or bool(OF_A_GROUP.search(student.name))


def named(parsed: ParsedName, platform: Platform, is_group: bool) -> ParsedName:
    name, number = parsed.student.name, parsed.student.id or parsed.student.group
    if is_group:
        return parsed._replace(student=Student(name, "", platform.name, number))
    return parsed._replace(student=Student(name, number, platform.name))


def has_schools_ids(name: str) -> bool:
    return any(platform.has_schools_ids for platform in PLATFORMS if platform.name == name)


def is_a_class(entries: Sequence[Entry]) -> bool:
    platform, found = read(entries)
    return bool(platform and platform.is_distinct) and len({c.student for _, c in found}) > 1
