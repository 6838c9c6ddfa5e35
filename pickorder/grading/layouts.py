"""Where a program's files lie while it is judged, and what tells it from any other program."""

import os
import posixpath
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from pickorder.grading.downloads.parcels import LoneProgram
from pickorder.grading.marks import language_of
from pickorder.grading.matching.link import SEARCH_PATH, Solution
from pickorder.judging.building import languages
from pickorder.judging.building.builds import PLAIN, read_whole, unpack
from pickorder.judging.building.program import Submission, submitted
from pickorder.judging.system.cache import digest, name_of
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.tasks.task import Task
from pickorder.wording import as_text, printable

# A main file is judged under this name, so that a shared mark has no other student's in it.
NEUTRAL = "submitted"


class Copied:
    """A student's program, by the paths of its files from the folder that holds them all."""

    def __init__(self, program: Solution) -> None:
        self.program, main = program, program.main
        parts = {**program.included, **program.linked}
        top = posixpath.commonpath([place.parent for place in [main.place, *parts]])
        self.main = main.place.with_stem(NEUTRAL).relative_to(top)
        self.file_name = self.main.name
        # Where a disk ignores letter case, a header has to be written after its stand-in.
        in_order = sorted(parts.items(), key=lambda item: not item[1].is_stand_in)
        self.files = {str(place.relative_to(top)): part.content for place, part in in_order}
        self.files[str(self.main)] = main.content
        # A compiler that builds a source where it lies finds what that includes by itself.
        told_of = parts if program.language.copy else program.linked
        self.others = [posixpath.relpath("/" / place, "/" / main.place.parent) for place in told_of]

    @property
    def contents(self) -> Sequence[bytes]:
        return list(self.files.values())

    def identity(self, task: Task, has_sandbox: bool) -> object:
        return self.digests

    @cached_property
    def digests(self) -> object:
        files = sorted((name, digest(content)) for name, content in self.files.items())
        return files, sorted(self.others)

    def submission(self, task: Task, box: Sandbox | None, spare: Path) -> Submission:
        """It is always written in one place, so that the build for the samples serves again."""
        folder = spare / name_of(self.digests)[:16]
        unpack({name: (PLAIN, content) for name, content in self.files.items()}, folder)
        file = folder / self.main
        box = box and box.reading(*(folder / name for name in self.files))
        searched = [path for path in [file.parent / SEARCH_PATH] if path.exists()]
        language = language_of(file.name, task)
        return Submission(str(file), language, task.site, box, self.others, searched)

    def with_own_name(self, text: str) -> str:
        return text.replace(self.file_name, printable(self.program.main.path.name))


class InPlace:
    """A lone program, which may be an executable. With no sandbox, it sees its neighbours."""

    def __init__(self, program: LoneProgram) -> None:
        self.file, self.file_name = program.file, program.file.name
        self.paths = [program.file, *sorted(program.headers)]

    @cached_property
    def contents(self) -> Sequence[bytes]:
        is_source = languages.of_file(self.file_name)
        return [read_whole(str(path)) for path in self.paths] if is_source else []

    def identity(self, task: Task, has_sandbox: bool) -> object:
        """None for a program that brings in other files at will, which may then change unseen."""
        if not self.contents:
            return None
        dialect = languages.dialect_of(languages.of_file(self.file_name))
        named = [self.file.parent / name for name in dialect.named_by(as_text(self.contents[0]))]
        if not has_sandbox and any(map(os.path.exists, named)):
            return None
        files = [(str(path), digest(content)) for path, content in zip(self.paths, self.contents)]
        return files, os.getcwd(), task.name  # a reason has the paths as they were typed

    def submission(self, task: Task, box: Sandbox | None, spare: Path) -> Submission:
        return submitted(
            str(self.file), task.name, task.site, box and box.lending(self.paths, spare)
        )

    def with_own_name(self, text: str) -> str:
        return text


def layout_of(program: Solution | LoneProgram) -> Copied | InPlace:
    return Copied(program) if isinstance(program, Solution) else InPlace(program)
