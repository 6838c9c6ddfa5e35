"""The feedback folder never loses an edit: a file that is not as we left it is moved aside."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from pickorder.decoding import decoded
from pickorder.grading.downloads.other_files import FEEDBACK_LIST, OUR_REPORT, REPORT
from pickorder.judging.system.cache import digest
from pickorder.saving import free_name, holds, make_folder, move, save, writing_to

EARLIER = "earlier"  # This folder is for the coach alone, since it may hold secret tests.


class FeedbackFolder:
    """The folder lists each file's digest as it is written, so a crash leaves the list right."""

    def __init__(self, top: Path, is_a_test: Callable[[Path], bool], shows_tests: bool) -> None:
        self.top, self.is_a_test, self.shows_tests = top, is_a_test, shows_tests
        self.showed_tests: dict[str, bool] = {}
        self.written: dict[str, str] = {}
        self.moved: list[Path] = []
        self.lock = threading.Lock()
        with suppress(OSError, ValueError, TypeError), (top / FEEDBACK_LIST).open("rb") as lines:
            for name, value, showed_tests in map(json.loads, lines):
                self.written[name], self.showed_tests[name] = value, showed_tests

    def replace(self, files: Mapping[Path, bytes], outdated: Iterable[Path]) -> None:
        """Write `files` and remove `outdated`.

        An edited file stays until we have new content for it.
        """
        for file, content in files.items():
            is_as_before = self.written.get(self.relative_name(file)) == digest(content)
            if is_as_before and file.is_file():
                continue
            make_folder(file.parent)
            with writing_to(file):
                if not holds(file, content):
                    self.keep_if_edited(file)
                    save(file, content)
                self.note(file, content)
        for file in outdated:
            self.remove(file)

    def remove(self, file: Path) -> None:
        with writing_to(file):
            self.keep_if_edited(file)
            file.unlink(missing_ok=True)

    def reports_with_secrets(self) -> Iterator[Path]:
        """Yield the reports that may show secret tests: those listed so, and unlisted ones."""
        shown = (Path(name) for name, showed in self.showed_tests.items() if showed)
        listed = {self.top / name for name in shown if not name.anchor and ".." not in name.parts}
        yield from (file for file in listed if file.name == REPORT and file.is_file())
        for file in self.top.glob(f"*/{REPORT}"):
            is_unlisted = not self.has_written(file) and file.is_file()
            if is_unlisted and OUR_REPORT.match(decoded(file.read_bytes()).read()):
                yield file

    def has_written(self, file: Path) -> bool:
        return self.relative_name(file) in self.written

    def relative_name(self, file: Path) -> str:
        return file.relative_to(self.top).as_posix()

    def note(self, file: Path, content: bytes) -> None:
        name = self.relative_name(file)
        with self.lock, (self.top / FEEDBACK_LIST).open("a") as lines:
            self.written[name] = digest(content)
            lines.write(json.dumps([name, self.written[name], self.shows_tests]) + "\n")

    def keep_if_edited(self, file: Path) -> None:
        if not file.is_file() or self.is_a_test(file):
            return
        if self.written.get(self.relative_name(file)) == digest(file.read_bytes()):
            return
        kept = free_name(self.top / EARLIER / self.relative_name(file))
        make_folder(kept.parent)
        move(file, kept)
        self.moved.append(kept)
