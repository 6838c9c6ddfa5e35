"""When root starts a sandbox, the programs in it run as an unprivileged user.

Root owns the system's files, so it can read them all even with no capability left. Bubblewrap knows
only the user who starts it. We therefore add a second user to its namespace, and the launcher
becomes that one before it runs anything.
"""

import json
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pickorder.judging.system import scratch
from pickorder.judging.system.launcher import folders

USER = 61000  # No distribution assigns this id, so no service shares it.
# The launcher needs these capabilities to change its user, and loses them by doing so.
OPTIONS = ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]


class Namespace(NamedTuple):
    """Bubblewrap has to be started with these options and file descriptors."""

    options: Sequence[str] = ()
    descriptors: Sequence[int] = ()


def user() -> int | None:
    """Return the user that sandboxed programs run as, or None unless we are root.

    In a container with only one user, root is root in name only, so the answer is None there too.
    """
    if sys.platform != "linux" or os.geteuid():
        return None
    with suppress(FileNotFoundError):
        lines = Path("/proc/self/uid_map").read_text().splitlines()
        ranges = [[int(word) for word in line.split()] for line in lines]
        if not any(first <= USER < first + count for first, _, count in ranges):
            return None
    return USER


@contextmanager
def namespace_for(user: int | None) -> Iterator[Namespace]:
    """Yield the options to start bubblewrap with, and add the user to its namespace afterwards.

    Bubblewrap has to be started in the block. It reports its process id, and waits until the block
    has ended.
    """
    if not user:
        yield Namespace()
        return
    with ExitStack() as ours:
        with ExitStack() as theirs:
            news, for_news = os.pipe()
            wait, for_wait = os.pipe()
            told = ours.enter_context(open(news, "rb"))
            ours.callback(os.close, for_wait)
            theirs.callback(os.close, for_news)
            theirs.callback(os.close, wait)
            options = f"--unshare-user --info-fd {for_news} --userns-block-fd {wait}"
            yield Namespace(options.split(), [for_news, wait])
        # If bubblewrap reports nothing, it has failed, and says why on standard error.
        if facts := told.read():
            for name in "uid_map", "gid_map":
                file = Path(f"/proc/{json.loads(facts)['child-pid']}/{name}")
                file.write_text(f"0 0 1\n{user} {user} 1\n")


def hand_over(paths: Iterable[Path], user: int) -> None:
    """Give these paths and their contents to the user.

    No link is followed, since a program may have made it.
    """
    if sys.platform == "win32":  # Windows has no sandbox.
        return
    tops = [os.fsencode(path) for path in paths]
    inside = [path for path, facts in folders.entries(*tops) if facts.st_uid != user]
    for path in tops + inside:
        with suppress(FileNotFoundError):  # Another run may have just ended.
            os.lchown(path, user, user)


def is_closed(folder: Path) -> bool:
    return os.path.isdir(folder) and not folder.stat().st_mode & stat.S_IXOTH


def is_open_to_all(path: Path) -> bool:
    modes = [path.stat().st_mode]
    modes += [facts.st_mode for _, facts in folders.entries(os.fsencode(path))]
    needs_entry = (mode for mode in modes if mode & stat.S_IXUSR)
    return all(mode & stat.S_IROTH for mode in modes) and all(m & stat.S_IXOTH for m in needs_entry)


def readable_copies(paths: Iterable[Path], spare: Path, user: int) -> dict[Path, Path]:
    """Copy each path that this user could not read, and return the copies by their originals."""
    copies = {}
    with scratch.writing():
        for path in paths:
            if not is_open_to_all(path):
                copy = copies[path] = Path(tempfile.mkdtemp(dir=spare), "copy")
                if path.is_dir():
                    shutil.copytree(path, copy, symlinks=True)
                else:
                    shutil.copy(path, copy)
                hand_over([copy], user)
    return copies
