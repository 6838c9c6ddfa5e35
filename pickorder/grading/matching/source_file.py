"""A source file as a student has sent it, and what can be seen in it without building it."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from pickorder.decoding import decoded
from pickorder.judging.building import languages
from pickorder.judging.building.languages.language import Language, bare

HEADERS = {suffix for language in languages.LANGUAGES for suffix in language.headers.split()}
BUILD_FOLDER = re.compile(r"build|dist|target|out|venv|cmake-build-.*")
OF_A_TEST = re.compile(r"(?:^|/)(?:tests?/|test_|conftest\.)|(?:[_.]test|\wTests?)\.\w+$")
COPY_NUMBER = r"(?:-[0-9]+| ?\([0-9]+\))"  # from Canvas, or from a browser


@dataclass(frozen=True, eq=False)
class SourceFile:
    path: PurePosixPath  # as it was sent; an archive counts as a folder
    content: bytes
    is_stand_in: bool = False  # of ours: it lies where a header is looked for, and leads to it
    has_attempt: bool = False  # then its first folder is ours, and stands for that attempt

    @property
    def own_path(self) -> PurePosixPath:
        """With only the names that the student has given."""
        return PurePosixPath(*self.place.parts[self.has_attempt :])

    @cached_property
    def place(self) -> PurePosixPath:
        """Where the other sources look for it. A Mac takes an accent apart from its letter."""
        path = PurePosixPath(unicodedata.normalize("NFC", str(self.path)))
        return path.with_name(without_txt(path.name))

    @cached_property
    def first_place(self) -> PurePosixPath:
        """A file that is sent again gets a number, and the others still ask for it without."""
        return self.place.with_stem(re.sub(f"(?<=.){COPY_NUMBER}$", "", self.place.stem))

    @property
    def is_a_test(self) -> bool:
        """Then it is mostly the coach's, and checks the student's program."""
        return bool(OF_A_TEST.search(str(self.own_path)))

    @cached_property
    def is_a_tools(self) -> bool:
        """Then it is mostly a copy, or generated."""
        return (
            self.is_a_test
            or self.path.name == "setup.py"
            or any(map(BUILD_FOLDER.fullmatch, self.path.parts[:-1]))
        )

    @cached_property
    def language(self) -> Language | None:
        """None for a header."""
        return languages.of_file(self.place.name)

    @cached_property
    def text(self) -> str:
        return decoded(self.content).read()

    @cached_property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", bare(self.text)))

    @cached_property
    def is_entry(self) -> bool:
        return bool(self.language and re.search(self.language.entry, bare(self.text)))


def without_txt(name: str) -> str:
    """Notepad adds that, and so do students whose platform takes nothing else."""
    return re.sub(rf"(?i)(?<=\w){COPY_NUMBER}?\.txt$", "", name)


def is_source(name: str) -> bool:
    name = without_txt(name)
    return bool(languages.of_file(name)) or PurePosixPath(name).suffix.lower() in HEADERS
