"""A package's files may give each test its own flags for the validator."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from pickorder.judging.tasks.checkers import tokens
from pickorder.judging.tasks.formats.description import SECRET
from pickorder.judging.tasks.formats.folder import ProblemFolder, has_data, parts_below
from pickorder.judging.tasks.formats.problem_yaml.documents import Document, document
from pickorder.judging.tasks.formats.problem_yaml.settings import ProblemYaml, constant_in

GROUP_FILES = ("test_group.yaml", "testdata.yaml")  # the newer format's name, then the legacy one
# The newer format's key comes first.
FLAG_KEYS = ("output_validator_args", "output_validator_flags")
HARMLESS_GRADER_FLAGS = {"worst_error", "first_error", "sum", "avg", "min", "max"}


class Flags:
    """This class finds a test's flags, and refuses other settings that would change a verdict."""

    def __init__(self, folder: ProblemFolder, stated: ProblemYaml, are_for_tokens: bool) -> None:
        self.folder, self.stated, self.are_for_tokens = folder, stated, are_for_tokens
        self.has_seen_points = False
        self.document = cache(self.checked_document)

    def of(self, test: Path) -> tuple[str, ...]:
        """Return the flags of problem.yaml, followed by those of the nearest file that has any."""
        if os.path.isdir(files := test.with_suffix(".files")):
            raise self.folder.unsupported(files, "files that a program is to open (.files)")
        # All the files are loaded first, so that each of them is checked.
        configs = [self.document(file) for file in self.configs_of(test)]
        for config in configs:
            for key in filter(config.has, self.own_first(FLAG_KEYS)):
                if isinstance(config.get(key), dict):
                    raise config.unsupported(f"flags for a validator by its name ({key})")
                return self.checked([*self.stated.flags, *config.words(key)], config.file)
        return self.checked(self.stated.flags, self.folder.top / "problem.yaml")

    def configs_of(self, test: Path) -> list[Path]:
        """List the settings files that may apply to a test, from the nearest up.

        A test from outside the package is taken for a secret one.
        """
        top = self.folder.top
        data = top / "data" if has_data(top) else top
        inside = parts_below(data, test.parent)
        parts = (SECRET,) if inside is None else inside
        folders = [data.joinpath(*parts[:depth]) for depth in range(len(parts), -1, -1)]
        of_groups = [above / name for above in folders for name in self.own_first(GROUP_FILES)]
        has_own = inside is not None and not self.stated.is_legacy
        return [test.with_suffix(".yaml"), *of_groups] if has_own else of_groups

    def own_first(self, names: Sequence[str]) -> Sequence[str]:
        """Return both formats' names, with that of the package's own format first.

        Both count, since packages that are halfway between the formats are common.
        """
        return names[::-1] if self.stated.is_legacy else names

    def checked_document(self, file: Path) -> Document:
        config = document(self.folder, file)
        self.has_seen_points |= config.has("max_score") or config.has("accept_score")
        if config.words("args"):
            raise config.unsupported("arguments for the submission (args)")
        if config.words("grading") == ["custom"]:
            raise config.unsupported("a custom grader")
        others = set(config.words("grader_flags")) - HARMLESS_GRADER_FLAGS
        if others and not self.stated.has_points:
            raise config.unsupported(f"the grader's flag {min(others)} in a problem without points")
        return config

    def checked(self, flags: Sequence[str], source: Path) -> tuple[str, ...]:
        if place := constant_in(" ".join(flags), self.stated):
            raise self.folder.unsupported(source, f"constants in flags, such as {place}")
        if "\0" in "".join(flags):
            raise self.folder.fault(source, "a flag has a NUL character in it")
        if self.are_for_tokens:
            try:
                tokens.compare_options(flags)
            except ValueError as cause:
                raise self.folder.fault(source, str(cause)) from None
        return tuple(flags)
