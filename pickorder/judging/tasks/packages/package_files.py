"""A package's files are listed to tell when it has changed, and to show it to its own programs."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path

from pickorder.judging.building import languages
from pickorder.judging.system.cache import Cache, digest_of_key
from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.runs import open_bytes
from pickorder.judging.tasks.cleaning import text_if_small
from pickorder.judging.tasks.formats.description import Description
from pickorder.judging.tasks.listing import files_below

MADE_BY_TOOLS = re.compile(r"\.(?:git|svn|hg|venv|DS_Store|idea|vscode)|__pycache__|__MACOSX")


class PackageFiles:
    def __init__(self, problem: Description, unrelated: Sequence[Path], cache: Cache) -> None:
        self.problem, self.folder, self.cache = problem, problem.folder, cache
        self.top = Path(os.path.abspath(self.folder.top))
        others = (Path(os.path.abspath(path)) for path in unrelated)
        self.unrelated = [path for path in others if self.top in path.parents]
        # This is cached because a test's file is part of several digests.
        self.digest_of_file = lru_cache(None)(digest_of_file)

    @cached_property
    def digest(self) -> str:
        return self.digest_of(self.files)

    @cached_property
    def files(self) -> list[Path]:
        """Return all of the package's files, since a validator may read or include any of them."""
        found = files_below(self.folder.top, MADE_BY_TOOLS, with_hidden=True)
        kept = (file for file in found if not MADE_BY_TOOLS.fullmatch(file.name))
        inside = [file for file in kept if file.is_file() and not self.is_unrelated(file)]
        return inside + self.checkers_files

    @cached_property
    def checkers_files(self) -> list[Path]:
        """Return the files of the checkers and any interactor, and those that they ask for.

        These are listed apart, since a checker may lie outside the package.
        """
        programs = list(self.problem.checker.programs)
        programs += [self.problem.interactor.program] if self.problem.interactor else []
        files = [file for program in programs for file in program.files]
        for file in files:  # The list grows during the loop.
            files += [one for one in dict.fromkeys(neighbours_of(file)) if one not in files]
        return files

    def is_unrelated(self, file: Path) -> bool:
        """Return whether the file is among the command's other paths, and so not the package's.

        A table's earlier copies and lock files count too, and have its name in theirs.
        """
        file = Path(os.path.abspath(file)) if self.unrelated else file
        return any(
            file.is_relative_to(path) or (file.parent == path.parent and is_copy_of(file, path))
            for path in self.unrelated
        )

    @cached_property
    def places(self) -> list[Path]:
        """Return the package's folder, and whatever it uses or links to outside that folder."""
        names = {up for file in self.files for up in (file, *file.parents)}
        links = (up for up in names if self.folder.top in up.parents and os.path.islink(up))
        real_top = self.top.resolve()
        outside = [path.resolve() for path in links] + self.checkers_files
        outside = [path for path in outside if not path.resolve().is_relative_to(real_top)]
        return [self.top, real_top, *outside]

    def digest_of(self, files: Sequence[Path]) -> str:
        """Return a digest of the files, which is the same for a copy in another place.

        The files are read only after a change.
        """

        def read() -> str:
            top = self.folder.top
            names = [f.relative_to(top).parts if f.is_relative_to(top) else f.name for f in files]
            return digest_of_key(list(zip(names, map(self.digest_of_file, files))))

        return self.cache.once(("contents", self.folder.stamps(files)), read)


def is_copy_of(file: Path, table: Path) -> bool:
    stem, suffix = re.escape(table.stem), re.escape(table.suffix)
    pattern = rf"(?:\.~lock\.|~\$)?{stem}(?:-(?:earlier|new)-[0-9]+)?{suffix}#?"
    return bool(re.fullmatch(pattern, file.name))


def neighbours_of(file: Path) -> Iterator[Path]:
    patterns = languages.patterns_of(languages.of_file(file.name))
    for name in patterns.named_by(text_if_small(file)):
        path = Path(os.path.normpath(file.parent / name))
        if os.path.isfile(path):
            yield path
        elif name.endswith("/") and os.path.isdir(path):
            yield from filter(os.path.isfile, files_below(path, MADE_BY_TOOLS))


def digest_of_file(file: Path) -> str:
    """Return a file's SHA-256, or an empty string if the user may not read it.

    Such a file means nothing to a validator either.
    """
    if not os.access(file, os.R_OK):
        return ""
    summed = hashlib.sha256()
    with open_bytes(file) as stream:
        for piece in iter(partial(stream.read, MEGABYTE), b""):
            summed.update(piece)
    return summed.hexdigest()
