"""A package's tests as cases: where they lie, their groups, their flags and their order."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pickorder.errors import InputError
from pickorder.judging.system import scratch
from pickorder.judging.tasks import input_files
from pickorder.judging.tasks.packages import tokens
from pickorder.judging.tasks.packages.documents import Document, document
from pickorder.judging.tasks.packages.folder import Folder, is_ignored
from pickorder.judging.tasks.packages.settings import Settings, constant_in
from pickorder.judging.tasks.task import Case, content_of

GROUPS = SAMPLE, SECRET = "sample", "secret"
GROUP_FILES = ("test_group.yaml", "testdata.yaml")  # the newer format's, and the legacy one's
FLAG_KEYS = ("output_validator_args", "output_validator_flags")  # likewise
HARMLESS_GRADER_FLAGS = {"worst_error", "first_error", "sum", "avg", "min", "max"}
PROPER_NAME = re.compile(r"\w[\w.-]*", re.ASCII)


@dataclass(frozen=True)
class Found:
    """A test's files, before anything is read."""

    input: Path
    answer: Path
    group: str


def has_data(folder: Folder) -> bool:
    """Or else it is a plain folder."""
    return any(os.path.isdir(folder.top / "data" / group) for group in GROUPS)


def find(folder: Folder, settings: Settings) -> list[Found]:
    """Samples first, then from the smallest input up, so that a failing one can be read."""
    found = in_data(folder, settings) if has_data(folder) else in_plain_folder(folder)
    if not found:
        where = "data/sample or data/secret" if has_data(folder) else "it"
        raise folder.fault(folder.top, f"this is no problem to judge: no .in file lies in {where}")
    samples = [test for test in found if test.group == SAMPLE]
    secrets = [test for test in found if test.group != SAMPLE]
    return samples + sorted(secrets, key=lambda test: test.input.stat().st_size)


def in_data(folder: Folder, settings: Settings) -> list[Found]:
    data, found = folder.top / "data", []
    tops = filter(os.path.isdir, (data / group for group in GROUPS))
    for file in (file for top in tops for file in input_files.files_below(top)):
        parts = file.relative_to(data).parts
        if not input_files.is_input(file) or any(map(is_ignored, parts)):
            continue
        if any(is_files_folder(above) for above in file.parents[: len(parts)]):
            continue
        # A copy such as "1 (2).in" is a stray by the format's rule for names.
        if input_files.answers_beside(file) or all(map(PROPER_NAME.fullmatch, parts)):
            found.append(paired(folder, file, group_of(file, data, settings)))
    return found


def is_files_folder(path: Path) -> bool:
    return path.suffix == ".files" and path.with_suffix(".in").exists()


def group_of(file: Path, data: Path, settings: Settings) -> str:
    """Its folder. In the newer format, a folder inside a declared group is no group itself."""
    parts = file.parent.relative_to(data).parts
    if parts[0] == SAMPLE:
        return SAMPLE
    is_declared = not settings.is_legacy and data.joinpath(*parts[:2], GROUP_FILES[0]).exists()
    return "/".join(parts[:2] if is_declared else parts)


def in_plain_folder(folder: Folder) -> list[Found]:
    files = input_files.files_below(folder.top)
    for file in files:
        if file.name == "problem.yaml" and file.parent != folder.top:
            cause = f"it holds other packages; give one, such as {folder.name_of(file.parent)}"
            raise folder.fault(folder.top, cause)
    found = []
    for file in filter(input_files.is_input, files):
        parts = file.relative_to(folder.top).parts
        if parts[0] not in ("attachments", "generators", "submissions"):  # a package with no data
            is_sample = any(part.lower().startswith(SAMPLE) for part in parts)
            found.append(paired(folder, file, SAMPLE if is_sample else SECRET))
    return found


def paired(folder: Folder, file: Path, group: str = SECRET) -> Found:
    if not file.is_file():
        cause = "it is not a file" if file.exists() else "there is no such file"
        raise folder.fault(file, f"cannot be read: {cause}")
    if not (answers := input_files.answers_beside(file)):
        wanted = f"{file.stem}.ans or {file.stem}.out"
        raise folder.fault(file, f"this input has no answer; there has to be {wanted} beside it")
    return Found(file, answers[0], group)


class Reader:
    """From a test's files to its case."""

    def __init__(
        self, folder: Folder, settings: Settings, has_validator: bool, spare: Path
    ) -> None:
        self.folder, self.settings, self.has_validator = folder, settings, has_validator
        self.spare = spare  # an empty folder, for copies
        self.copies = 0
        self.document = cache(self.checked_document)

    def case_of(self, test: Found) -> Case:
        if os.path.isdir(files := test.input.with_suffix(".files")):
            raise self.folder.unsupported(files, "files that a program is to open (.files)")
        return Case(self.clean(test.input), self.clean(test.answer), flags=self.flags_of(test))

    def flags_of(self, test: Found) -> tuple[str, ...]:
        """Those of problem.yaml, and then those of the nearest file that has any."""
        for config in map(self.document, self.configs_of(test.input)):
            for key in filter(config.has, self.own_first(FLAG_KEYS)):
                return self.checked([*self.settings.flags, *config.words(key)], config.file)
        return self.checked(self.settings.flags, self.folder.top / "problem.yaml")

    def configs_of(self, file: Path) -> list[Path]:
        """From the nearest up. A test from elsewhere is taken for a secret one."""
        data = self.folder.top / "data"
        place, own = Path(os.path.abspath(file.parent)), [file.with_suffix(".yaml")]
        if place.is_relative_to(os.path.abspath(data)):
            parts = place.relative_to(os.path.abspath(data)).parts
        else:
            parts, own = (SECRET,), []
        folders = [data.joinpath(*parts[:depth]) for depth in range(len(parts), -1, -1)]
        of_groups = [above / name for above in folders for name in self.own_first(GROUP_FILES)]
        configs = of_groups if self.settings.is_legacy else own + of_groups
        for config in configs:  # what one of them asks for holds even if a nearer one has flags
            self.document(config)
        return configs

    def own_first(self, names: Sequence[str]) -> Sequence[str]:
        """Packages that are half way between the two formats are common."""
        return names[::-1] if self.settings.is_legacy else names

    def checked_document(self, file: Path) -> Document:
        config = document(self.folder, file)
        if config.words("args"):
            raise config.unsupported("arguments for the submission (args)")
        if config.words("grading") == ["custom"]:
            raise config.unsupported("a custom grader")
        for flag in set(config.words("grader_flags")) - HARMLESS_GRADER_FLAGS:
            raise config.unsupported(f"the grader's flag {flag}")
        return config

    def checked(self, flags: Sequence[str], source: Path) -> tuple[str, ...]:
        if place := constant_in(" ".join(flags), self.settings):
            raise self.folder.unsupported(source, f"constants in flags, such as {place}")
        try:
            if not self.has_validator:
                tokens.manner_of(flags)
        except ValueError as cause:
            raise InputError(str(cause), file=self.folder.name_of(source)) from None
        return tuple(flags)

    def clean(self, file: Path) -> Path:
        """Or else a copy, without what Notepad, PowerShell or Git on Windows has added."""
        start = input_files.head(file)
        if not (start.startswith(BYTE_ORDER_MARKS) or b"\r\n" in start):
            return file
        self.copies += 1
        copy = self.spare / f"{self.copies}{file.suffix}"
        content = unmarked(content_of(file)).replace(b"\r\n", b"\n")
        with scratch.writing():
            copy.write_bytes(content)
        return copy


BYTE_ORDER_MARKS = (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")


def unmarked(content: bytes) -> bytes:
    if not content.startswith(BYTE_ORDER_MARKS):
        return content
    return content.decode(json.detect_encoding(content), "replace").encode()
