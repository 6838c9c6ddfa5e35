"""A program's digest is the same for copies that differ only in comments and white space."""

import re
from collections.abc import Sequence
from pathlib import Path

from pickorder.grading.matching.link import StudentProgram
from pickorder.grading.matching.source_file import SourceFile
from pickorder.judging.system.cache import digest_of_key
from pickorder.judging.tasks.task import content_of

FEWEST_TOKENS = 100  # Two students may well write a shorter program alike.
IMPORT = re.compile(r"^[ \t]*(?:import|from|using|use|package|# *include)\b.*", re.MULTILINE)
LEFT_TO_DO = re.compile(r"\bTO ?DO\b|(?i:\byour (?:code|solution)\b)")


def digest_of(sources: Sequence[SourceFile]) -> str:
    return digest_of_key(sorted(source.tokens for source in sources))


def own_sources(program: StudentProgram) -> list[SourceFile]:
    return [source for source in program.sources if not source.is_stand_in]


def is_short(sources: Sequence[SourceFile]) -> bool:
    """Return whether there are few tokens, apart from those of the imports."""
    bodies = (SourceFile(one.path, IMPORT.sub("", one.text).encode()) for one in sources)
    return sum(len(body.tokens) for body in bodies) < FEWEST_TOKENS


def is_handed_out(source: SourceFile, attachments: Sequence[Path]) -> bool:
    """Return whether the source is one of the files that come with the problem."""
    alike = (file for file in attachments if file.suffix == source.place.suffix)
    return any(SourceFile(source.path, content_of(file)).tokens == source.tokens for file in alike)


def is_unfinished(sources: Sequence[SourceFile]) -> bool:
    """Return whether a comment asks for code, as in a starter file."""
    return any(LEFT_TO_DO.search(comment) for source in sources for comment in source.comments)
