"""A precompiled header is made in a process of its own, which may outlive the command.

The compiler gets nothing but a line of ours, so no user's source can change another's build.
Each header has a folder in the cache, which appears only once it is complete.
"""

import json
import marshal
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pickorder.judging.system.stamps import stamps

MOST_KEPT = 6  # headers of about 130 MB; each judge's flags need one, and sanitizers two more
SOURCE, CONTENTS, LOCK, DRAFT = "all.h", "contents", "lock", ".draft"


class Recipe(NamedTuple):
    folder: str
    name: str  # as a source includes it
    listing: list[str]  # This command prints the included files as a rule for Make.
    compiling: list[str]


class Contents(NamedTuple):
    """The contents say what a header was made from."""

    files: list[str]
    stamps: Any  # of those files, and of the header itself


def output_of(name: str) -> str:
    return f"{name}.gch"


def files_in_rule(rule: bytes) -> list[str]:
    r"""Return the files that a source includes, from its rule for Make.

    >>> files_in_rule(b"a.o: a.h /my\\ lib/b.h \\\n /c.h\n")
    ['/my lib/b.h', '/c.h']
    """
    words = re.findall(r"(?:\\ |\S)+", os.fsdecode(rule).replace("\\\n", " "))
    return [word.replace("\\ ", " ") for word in words[2:]]


def contents_of(folder: Path, name: str) -> Contents | None:
    """Return a header's contents, or None if it is missing or any file has changed since."""
    with suppress(OSError, ValueError, EOFError, TypeError):
        contents = Contents(*marshal.loads((folder / CONTENTS).read_bytes()))
        if contents.stamps == stamps([*contents.files, folder / output_of(name)]):
            return contents
    return None


def make(packed_recipe: str) -> None:
    if sys.platform == "win32":
        raise NotImplementedError("no header is precompiled on Windows")
    import fcntl

    recipe = Recipe(*json.loads(packed_recipe))
    folder = Path(recipe.folder)
    os.umask(0o022)  # The sandbox's user has to read the header.
    with open(folder.with_name(LOCK), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if contents_of(folder, recipe.name):
            return
        make_room(folder)
        draft = folder.with_suffix(DRAFT)
        try:
            compile_into(draft, folder, recipe)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def make_room(folder: Path) -> None:
    """Remove this folder, any drafts, and the headers that have gone unused for longest."""
    others = [path for path in folder.parent.iterdir() if path.is_dir()]
    kept = [path for path in others if path != folder and path.suffix != DRAFT]
    kept = sorted(kept, key=os.path.getmtime, reverse=True)[: MOST_KEPT - 1]
    for path in set(others) - set(kept):
        shutil.rmtree(path)


def compile_into(draft: Path, folder: Path, recipe: Recipe) -> None:
    output = output_of(recipe.name)
    (draft / output).parent.mkdir(parents=True)
    (draft / SOURCE).write_text(f"#include <{recipe.name}>\n")

    def run(command: list[str]) -> "subprocess.CompletedProcess[bytes]":
        variables = {**os.environ, "TMPDIR": str(draft)}
        return subprocess.run(command, cwd=draft, env=variables, capture_output=True, check=True)

    files = files_in_rule(run(recipe.listing).stdout)
    before = stamps(files)
    # A build with the precompiled header would lack any message about the header itself.
    if run(recipe.compiling).stderr or stamps(files) != before:
        return
    draft.rename(folder)
    contents = Contents(files, stamps([*files, folder / output]))
    (folder / CONTENTS).write_bytes(marshal.dumps(tuple(contents)))
