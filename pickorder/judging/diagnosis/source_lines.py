"""`Sources` holds the user's source files, and finds the places in them that a message names."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from pickorder.decoding import decoded
from pickorder.judging.building import languages
from pickorder.judging.building.builds import LARGEST_SOURCE
from pickorder.judging.building.program import Submission
from pickorder.judging.results.findings import Place

LINE_NUMBER = r'(?:"?, line |:line |:| on line | line )(\d{1,9})'
COMMENT = re.compile(r"\s*(?://|#|/?\*)")


class Sources:
    def __init__(self, submission: Submission, stderr: str) -> None:
        """Read the submission's source files.

        A command or an executable may have sources nearby, which only its trace in `stderr` names.
        """
        words = [submission.given] if isinstance(submission.given, str) else submission.given
        self.sandbox, self.patterns = submission.sandbox, submission.patterns
        self.contents: dict[str, bytes] = {}
        self.lines = cache(self.lines_of)
        for file in words[1:] if len(words) > 1 else filter(is_script, words):
            self.add(file)
        self.is_known = bool(self.contents)
        for name in submission.others:
            self.add(os.path.join(os.path.dirname(words[0]), name))
        for file in list(self.contents):
            for name in self.patterns.named_by("\n".join(self.lines(file))):
                self.add(os.path.join(os.path.dirname(file), name))
        if not self.is_known:
            for folder in ["", os.path.dirname(words[0]), *words[1:]]:
                with suppress(OSError):
                    for name in sorted(os.listdir(folder or ".")):
                        if languages.of_file(name) and name in stderr:
                            self.add(os.path.join(folder, name))

    def add(self, file: str) -> None:
        if self.sandbox and Path(os.path.abspath(file)) not in self.sandbox.readable:
            return  # Otherwise a forged trace could get any file's lines into the report.
        with suppress(OSError, ValueError):
            is_text = not file.endswith((".jar", ".class", ".exe", ".dll"))
            if is_text and os.path.isfile(file) and os.path.getsize(file) <= LARGEST_SOURCE:
                self.contents[file] = Path(file).read_bytes()

    def lines_of(self, file: str) -> list[str]:
        return [line.removesuffix("\n") for line in decoded(self.contents[file], newline=None)]

    def named_in(self, text: str) -> list[Place]:
        """Return the places in the sources that the text names, in the order of the text."""
        files = {name: file for file in reversed(self.contents) for name in spellings(file)}
        names = "|".join(map(re.escape, sorted(files, key=len, reverse=True)))
        found = re.findall(rf"(?<![\w/.-])(?:\./)?({names}){LINE_NUMBER}", text) if files else []
        places = [(files[name], int(line)) for name, line in found]
        return [
            Place(file, line, self.lines(file)[line - 1].strip())
            for file, line in places
            if 0 < line <= len(self.lines(file))
        ] or self.out_of_reach(text)

    def out_of_reach(self, text: str) -> list[Place]:
        return [
            Place(file, int(line), None)
            for pattern in self.patterns.own_calls
            for file, line in re.findall(pattern, text, re.MULTILINE)
        ]

    def search(self, pattern: str) -> Iterator[tuple[Place, re.Match[str]]]:
        """Yield each match of the pattern with its place, skipping lines that are comments."""
        for file in self.contents:
            for number, line in enumerate(self.lines(file), 1):
                if not COMMENT.match(line):
                    for match in re.finditer(pattern, line):
                        yield Place(file, number, line.strip()), match

    def first(self, pattern: str) -> Place | None:
        return next((place for place, _ in self.search(pattern)), None)


def spellings(file: str) -> list[str]:
    """Return the ways in which a trace may name the file."""
    whole = os.path.abspath(file)
    # This is how faulthandler writes the path.
    escaped = whole.encode("ascii", "backslashreplace").decode()
    uri = Path(whole).as_uri()
    return [os.path.basename(file), os.path.realpath(file), whole, uri, escaped, file]


def is_script(file: str) -> bool:
    """Return whether the file is a source or a script, as opposed to a built program."""
    with suppress(OSError), open(file, "rb") as stream:
        return bool(languages.of_file(file)) or stream.read(2) == b"#!"
    return False
