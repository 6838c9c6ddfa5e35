"""These classes lay out a program's files for judging, and identify the program for the cache."""

import os
import posixpath
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from pickorder.grading.downloads.hand_ins import LoneProgram
from pickorder.grading.matching.link import SEARCH_PATH, StudentProgram
from pickorder.judging.building import languages
from pickorder.judging.building.builds import PLAIN, read_whole, unpack
from pickorder.judging.building.program import Submission, submitted
from pickorder.judging.system.cache import digest, digest_of_key
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.tasks.task import Task
from pickorder.wording import as_text, printable

# A main file is judged under this name, so that a shared result names no other student's file.
NEUTRAL = "submitted"


class CopiedFiles:
    """A student's program is judged in a copy, with paths relative to its files' top folder."""

    def __init__(self, program: StudentProgram) -> None:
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

    def submission(self, task: Task, sandbox: Sandbox | None, spare: Path) -> Submission:
        """Write the files, and return them as a submission.

        A program always goes to the same folder, so that the build for the samples is used again.
        """
        folder = spare / digest_of_key(self.digests)[:16]
        unpack({name: (PLAIN, content) for name, content in self.files.items()}, folder)
        file = folder / self.main
        sandbox = sandbox and sandbox.reading(*(folder / name for name in self.files))
        searched = [path for path in [file.parent / SEARCH_PATH] if path.exists()]
        language = languages.of_file_on(task.site, file.name)
        return Submission(str(file), language, task.site, sandbox, self.others, searched)

    def with_original_paths(self, text: str) -> str:
        return text.replace(self.file_name, printable(self.program.main.path.name))


class FilesInPlace:
    """A lone program, source or executable, is judged in place.

    With no sandbox, it can see the files beside it.
    """

    def __init__(self, program: LoneProgram) -> None:
        self.file, self.file_name = program.file, program.file.name
        self.paths = [program.file, *sorted(program.headers)]

    @cached_property
    def contents(self) -> Sequence[bytes]:
        is_source = languages.of_file(self.file_name)
        return [read_whole(str(path)) for path in self.paths] if is_source else []

    def identity(self, task: Task, has_sandbox: bool) -> object:
        """Return the program's key for the cache, or None if its result must not be cached.

        That is so for an executable, and for a source that brings in files which may change unseen.
        """
        if not self.contents:
            return None
        patterns = languages.patterns_of(languages.of_file(self.file_name))
        named = [self.file.parent / name for name in patterns.named_by(as_text(self.contents[0]))]
        if not has_sandbox and any(map(os.path.exists, named)):
            return None
        files = [(str(path), digest(content)) for path, content in zip(self.paths, self.contents)]
        # The folder is part of the key, because a reason has the paths as they were typed.
        return files, os.getcwd(), task.name

    def submission(self, task: Task, sandbox: Sandbox | None, spare: Path) -> Submission:
        return submitted(
            str(self.file), task.name, task.site, sandbox and sandbox.lending(self.paths, spare)
        )

    def with_original_paths(self, text: str) -> str:
        return text


def files_of_program(program: StudentProgram | LoneProgram) -> CopiedFiles | FilesInPlace:
    return CopiedFiles(program) if isinstance(program, StudentProgram) else FilesInPlace(program)
