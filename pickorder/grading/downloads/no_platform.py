"""Where no platform has named the work, each folder or file is taken as one student's.

Nothing here runs a program. Where the names allow a second reading, that is raised as Ambiguous.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from pickorder.file_names import words_in
from pickorder.grading.downloads.archive import Entry
from pickorder.grading.downloads.hand_ins import HandIn, HandInPart, Student
from pickorder.grading.downloads.other_files import is_beside_the_work
from pickorder.grading.downloads.scan import archive_ending, may_hold_work, work_in
from pickorder.grading.matching import match_student
from pickorder.grading.matching.link import Project
from pickorder.grading.matching.match_problem import task_named
from pickorder.grading.matching.match_student import SHORTEST, owner_words, student_words
from pickorder.grading.matching.source_file import is_source, without_txt
from pickorder.judging.tasks.task import Task
from pickorder.wording import listed

OF_MANY = re.compile(
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)day|mon|tue|wed|thu|fri|morning|evening"
    r"|afternoon|sec|sections?|class|course|cohort|period|week|late|extra|misc|others?|rest|e?mails?"
    r"|students|(?:re)?submissions|downloads?|uploads|grade|year|room|분반|주차"
)
CLASS_CODE = re.compile(r"[0-9]{1,2}[ _-]?[^\W\d_]")  # a class's name, such as 10A
ABOVE = "If a PATH is one student's, give the folder that holds all the students instead"
INTO_FOLDERS = "If they are one student's, put them into one folder"


class Ambiguous(Exception):
    """The names allow two readings. The message gives both, and how to choose the other one."""


def stem_of(entry: Entry) -> str:
    if not entry.open:
        return entry.name
    name = without_txt(entry.name) if is_source(entry.name) else entry.name
    return name[: -len(archive_ending(name) or PurePosixPath(name).suffix) or None]


def is_loose(entry: Entry) -> bool:
    """Return whether an entry is one file, and not a folder or an archive."""
    return bool(entry.open) and not archive_ending(entry.name)


def is_work(entry: Entry) -> bool:
    return not entry.open or may_hold_work(entry.name)


def is_somebodys(entry: Entry, tasks: Sequence[Task]) -> bool:
    """Return whether an entry is a student's.

    A document counts, unless it is named as the task's own files would be.
    """
    if is_work(entry):
        return True
    return not is_beside_the_work(entry.name) and bool(student_words(stem_of(entry), tasks))


def hand_ins_of(
    entries: Sequence[Entry],
    tasks: Sequence[Task],
    one_each: bool,
    owners: Mapping[str, Sequence[Student]],
) -> list[HandIn]:
    """Return a hand-in for each student, or raise Ambiguous if the names leave a doubt.

    With `one_each`, the user has said that each entry is one student's. `owners` has those that a
    roster gives, by an entry's name. Each such entry gets a hand-in, to be joined later.
    """
    alike: dict[object, list[Entry]] = defaultdict(list)
    unowned = [entry for entry in entries if entry.name not in owners]
    for entry in unowned:
        stem = stem_of(entry)
        key = stem if one_each else student_words(stem, tasks) or plain_key(stem, tasks)
        alike[key].append(entry)
    hand_ins = [owned(entry, owners[entry.name]) for entry in entries if entry.name in owners]
    for same in alike.values():
        parts = [HandInPart(entry if entry.open else entry._replace(name="")) for entry in same]
        hand_ins.append(HandIn(Student(name_for(same, tasks)), parts))
    if not one_each:
        if not owners:
            check_for_a_name(entries, tasks)
        check_numbered_names(unowned, tasks)
        loose = [entry for entry in entries if is_loose(entry) and is_source(entry.name)]
        check_shared_parts(loose, owners)
        check_shared_words([entry for entry in loose if entry.name not in owners], tasks)
        check_folders([one for one in hand_ins if not is_only_loose(one)], tasks)
    return hand_ins


def owned(entry: Entry, owners: Sequence[Student]) -> HandIn:
    """Return an entry's hand-in. A folder counts as an attempt, to keep it apart from others."""
    part = HandInPart(entry) if entry.open else HandInPart(entry._replace(name=""), entry.name)
    return HandIn(Student(stem_of(entry)), [part], members=owners)


def plain_key(stem: str, tasks: Sequence[Task]) -> str:
    """Return the key that groups a name with no student's name in it.

    Numbered copies share a key, and so do all names of problems.
    """
    return "" if task_named([stem], tasks, "") else re.sub(r" ?\([0-9]+\)$", "", stem)


def is_only_loose(hand_in: HandIn) -> bool:
    return all(is_loose(part.entry) for part in hand_in.parts)


def name_for(same: Sequence[Entry], tasks: Sequence[Task]) -> str:
    """Return the one student's name, for entries that differ only in words such as `final`."""
    works = list(filter(is_work, same)) or same[:1]
    stems = list(dict.fromkeys(map(stem_of, works)))
    if len(stems) == 1:
        return stems[0]
    problems = {task_named([stem], tasks, "") for stem in stems} - {None}
    if (words := student_words(stems[0], tasks)) and len(problems) == len(stems):
        return " ".join(words)
    if not words and not any(map(is_loose, works)):
        said = f"{listed(stems)} may be one student's, or hold a problem each for many students"
        raise Ambiguous(f"{said}. If they hold many, give each as a PATH of its own")
    raise one_or_several(works)


def check_for_a_name(entries: Sequence[Entry], tasks: Sequence[Task]) -> None:
    """Raise Ambiguous if the names may all be one student's.

    Files such as main.py and solution.py, with none named for a person, are not a class.
    """
    has_owner = any(owner_words(stem_of(entry), tasks) for entry in entries)
    if all(map(is_loose, entries)) and not has_owner:
        names = listed([entry.name for entry in entries])
        raise Ambiguous(f"{names} may be one student's files, or each a student's. {ABOVE}")


def check_numbered_names(entries: Sequence[Entry], tasks: Sequence[Task]) -> None:
    """Raise Ambiguous if two names are like ann and ann2."""
    by_words = {student_words(stem_of(entry), tasks): entry for entry in entries}
    for words, entry in by_words.items():
        if len(words) > 1 and re.fullmatch("[0-9]", words[-1]) and words[:-1] in by_words:
            raise one_or_several([by_words[words[:-1]], entry])


def one_or_several(entries: Sequence[Entry]) -> Ambiguous:
    names = listed([entry.name for entry in entries])
    return Ambiguous(f"{names} may be from one student or from several. {INTO_FOLDERS}")


def check_shared_parts(files: Sequence[Entry], owners: Mapping[str, Sequence[Student]]) -> None:
    """Raise Ambiguous if one loose file includes another, unless both are known to be one's."""
    sources = work_in([("", file) for file in files]).sources
    for program in Project(sources).programs(lambda _: (), lambda _: True):
        names = sorted(str(one.path) for one in program.sources if not one.is_stand_in)
        have_one_owner = names[0] in owners and all(
            owners.get(one) == owners[names[0]] for one in names
        )
        if program.included and len(program.sources) > 1 and not have_one_owner:
            doubt = f"{listed(names)} may be one program, or from several students"
            raise Ambiguous(f"{doubt}. {INTO_FOLDERS}")


def check_shared_words(files: Sequence[Entry], tasks: Sequence[Task]) -> None:
    for alike in with_one_word(files, tasks) if len(tasks) > 1 else []:
        said = (
            f"{listed(alike)} may be one student's for several problems, or from several students"
        )
        raise Ambiguous(f"{said}. {INTO_FOLDERS}")


def with_one_word(files: Sequence[Entry], tasks: Sequence[Task]) -> Iterator[list[str]]:
    """Yield each list of names that share a word, like ann1.py and ann2.py, but name no problem."""
    by_word: dict[str, dict[str, str]] = defaultdict(dict)
    for file in files:
        task = task_named([stem := stem_of(file)], tasks, "")
        for word in () if task and len(task.stem) >= SHORTEST else student_words(stem, tasks):
            by_word[word][stem] = file.name
    return (list(names.values()) for names in by_word.values() if len(names) > 1)


def check_folders(hand_ins: Sequence[HandIn], tasks: Sequence[Task]) -> None:
    """Raise Ambiguous if the folders may each hold the work of several students.

    One odd folder among many plain ones is still a student's, but is marked as possibly shared, so
    that its best program does not simply count.
    """
    odd: list[str] = []
    for hand_in in hand_ins:
        name, work = hand_in.student.name, work_in(hand_in.folders())
        mains, hand_in.is_presumed = match_student.mains_of(work.sources), True
        if may_name_many(name, tasks):
            documents = [PurePosixPath(one) for one in work.others if not is_beside_the_work(one)]
            found = match_student.of_several([*mains, *documents, *work.unread_paths], tasks, "")
            is_a_name = found and len(PurePosixPath(found[0]).with_suffix("").as_posix()) > 1
            if len(found) > 1 or (is_a_name and names_only_many(name)):
                raise Ambiguous(two_readings(name, found))
            if len(found := list(map(str, mains))) > len(tasks):
                raise Ambiguous(two_readings(name, found))
        if found := match_student.rivals(mains, tasks, name):
            hand_in.may_be_shared = True
            odd.append(two_readings(name, found))
    if odd and 2 * len(odd) >= len(hand_ins):
        raise Ambiguous(odd[0])


def may_name_many(name: str, tasks: Sequence[Task]) -> bool:
    """Return whether a folder's name may stand for many students, as a section's or a problem's."""
    words = words_in(name)
    is_a_problems = bool(task_named([name], tasks, "")) and not owner_words(name, tasks)
    is_nobodys = is_a_problems or not student_words(name, tasks) or CLASS_CODE.fullmatch(name)
    return bool(is_nobodys) or any(map(OF_MANY.fullmatch, words[:1] + words[-1:]))


def names_only_many(name: str) -> bool:
    """Return whether a name can only stand for many: `late` or `section 2`, but not `Ann late`."""
    words = [word for word in words_in(name) if len(word) > 1 and not word.isdigit()]
    return bool(words) and all(map(OF_MANY.fullmatch, words))


def two_readings(name: str, found: list[str]) -> str:
    return (
        f"{name} may be one student's, or hold the work of others ({listed(found, most=3)}). "
        "If so, give each folder or zip of students as a PATH of its own"
    )
