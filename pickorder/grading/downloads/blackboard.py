"""Blackboard's file names are parsed here.

The format is known second-hand, from programs that teachers use to read these names.

Each file is TITLE_USER_attempt_TIME_FILE, and each attempt has a receipt that ends in TIME.txt.
Both the title and the user's name may have underscores of their own.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from pickorder.decoding import decoded
from pickorder.grading.downloads import archive
from pickorder.grading.downloads.archive import Entry
from pickorder.grading.downloads.hand_ins import ParsedName, Student
from pickorder.grading.downloads.other_files import GLANCE, looks_like_code
from pickorder.zips import Unreadable

NAME = re.compile(  # The word before the time is in the teacher's language.
    r"(?P<head>.+?)_(?:attempt|[^\W\d_]+)_(?P<time>[0-9]{4}(?:-[0-9]{2}){5})(?:\.txt|_(?P<file>.+))",
    re.DOTALL,
)
SENDER = re.compile(r"[^:\n]{1,20}: *(?P<name>.+?)(?: \((?P<user>[^()\n]+)\))? *\r?$", re.MULTILINE)
SEVERAL_TITLES = "its names may be of several assignments; give each as a download of its own"


def parse(entries: Sequence[Entry]) -> Iterator[tuple[Entry, ParsedName]]:
    matches = [(entry, NAME.fullmatch(entry.name)) for entry in entries]
    found = [(entry, parts) for entry, parts in matches if parts]
    receipts = {
        p[0]: decoded(archive.start_of(e, GLANCE)).read() for e, p in found if not p["file"]
    }
    with_receipt = {parts["head"] for _, parts in found if not parts["file"]}
    found = [(e, p) for e, p in found if "_attempt_" in p[0] or p["head"] in with_receipt]
    senders = {p["head"]: SENDER.match(receipts[p[0]]) for _, p in found if not p["file"]}
    users = users_of({parts["head"]: senders.get(parts["head"]) for _, parts in found})
    names = {users[head]: sender["name"] for head, sender in senders.items() if sender}
    with_files = {parts.group("head", "time") for _, parts in found if parts["file"]}
    for entry, parts in found:
        own = entry._replace(name=parts["file"] or "submission.txt")
        is_only_a_receipt = not parts["file"] and parts.group("head", "time") in with_files
        if is_only_a_receipt and not looks_like_code(receipts[parts[0]]):
            own = Entry("", inside=list)
        user = users[parts["head"]]
        yield entry, ParsedName(Student(names.get(user, user), user), own, parts["time"])


def users_of(senders: Mapping[str, re.Match[str] | None]) -> dict[str, str]:
    """Return the user in each TITLE_USER: as its receipt says, or what follows the common title."""
    stated = {head: sender["user"] for head, sender in senders.items() if sender and sender["user"]}
    stated = {head: user for head, user in stated.items() if head.endswith(f"_{user}")}
    titles = [head.removesuffix(user) for head, user in stated.items()]
    common = os.path.commonprefix(list(senders))  # noqa: RUF071
    titles.append(common[: common.rfind("_") + 1])
    guessed = {
        head: head.removeprefix(next(filter(head.startswith, titles)))
        for head in senders.keys() - stated.keys()
    }
    ends_by_start: dict[str, set[str]] = defaultdict(set)
    for user in guessed.values():
        start, _, end = user.rpartition("_")
        ends_by_start[start].add(end)
    ends = list(ends_by_start.values())
    if any(len(one & other) > 1 for at, one in enumerate(ends) for other in ends[:at]):
        raise Unreadable(SEVERAL_TITLES)
    return stated | guessed
