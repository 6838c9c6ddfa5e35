"""A SourceFile is a file as a student sent it, with what can be seen without building it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from pickorder.decoding import decoded
from pickorder.judging.building import languages
from pickorder.judging.building.languages.language import Language, bare

HEADERS = {suffix for language in languages.LANGUAGES for suffix in language.headers.split()}
BUILD_FOLDER = re.compile(r"build|dist|target|out|venv|cmake-build-.*")
OF_A_TEST = re.compile(r"(?:^|/)(?:tests?/|test_|conftest\.)|(?:[_.]test|\wTests?)\.\w+$")
TOKEN = r""""(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\w+|\S"""
COPY_NUMBER = r"(?:-[0-9]+| ?\([0-9]+\))"  # Canvas or a browser adds this to a copy's name.


@dataclass(frozen=True, eq=False)
class SourceFile:
    path: PurePosixPath  # as it was sent; an archive counts as a folder
    content: bytes
    is_stand_in: bool = False  # whether we made it, to lead from an #include to the real header
    has_attempt: bool = False  # whether its first folder is one that we added for the attempt

    @property
    def own_path(self) -> PurePosixPath:
        """Return the path without the attempt's folder, so with only the student's own names."""
        return PurePosixPath(*self.place.parts[self.has_attempt :])

    @cached_property
    def place(self) -> PurePosixPath:
        """Return the path where other sources look for this one: in NFC, and with no added .txt.

        A Mac stores an accent apart from its letter.
        """
        path = PurePosixPath(unicodedata.normalize("NFC", str(self.path)))
        return path.with_name(without_txt(path.name))

    @cached_property
    def first_place(self) -> PurePosixPath:
        """Return `place` without a re-sent file's number, as other sources still ask for it."""
        return self.place.with_stem(re.sub(f"(?<=.){COPY_NUMBER}$", "", self.place.stem))

    @property
    def is_a_test(self) -> bool:
        """Return whether the file is named as a test, and so is mostly the coach's own."""
        return bool(OF_A_TEST.search(str(self.own_path)))

    @cached_property
    def is_test_or_generated(self) -> bool:
        """Return whether this is a test or a build tool's file: mostly a copy, or generated."""
        return (
            self.is_a_test
            or self.path.name == "setup.py"
            or any(map(BUILD_FOLDER.fullmatch, self.path.parts[:-1]))
        )

    @cached_property
    def language(self) -> Language | None:
        """Return the source's language, or None for a header."""
        return languages.of_file(self.place.name)

    @cached_property
    def text(self) -> str:
        return decoded(self.content).read()

    @cached_property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", bare(self.text)))

    def pieces(self) -> Iterator[re.Match[str]]:
        """Yield the comments and the tokens in turn. A header has the comments of C."""
        comment = self.language.comment if self.language else Language.comment
        return re.finditer(f"(?P<comment>{comment})|{TOKEN}", re.sub("\r\n?", "\n", self.text))

    @property
    def comments(self) -> list[str]:
        return [piece[0] for piece in self.pieces() if piece["comment"]]

    @property
    def tokens(self) -> list[str]:
        return [piece[0] for piece in self.pieces() if not piece["comment"]]

    @cached_property
    def is_entry(self) -> bool:
        return bool(self.language and re.search(self.language.entry, bare(self.text)))


def without_txt(name: str) -> str:
    """Remove a .txt suffix.

    Notepad adds one, and so do students whose platform takes nothing else.
    """
    return re.sub(rf"(?i)(?<=\w){COPY_NUMBER}?\.txt$", "", name)


def is_source(name: str) -> bool:
    name = without_txt(name)
    return bool(languages.of_file(name)) or PurePosixPath(name).suffix.lower() in HEADERS
