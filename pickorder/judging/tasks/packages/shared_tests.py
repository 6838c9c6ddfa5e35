"""Subtasks often share tests, as links or as copies. Each such test is run only once."""

import os
from collections import Counter
from pathlib import Path

from pickorder.judging.tasks.packages.prepared_package import PreparedPackage
from pickorder.judging.tasks.scoring import Scoring
from pickorder.judging.tasks.task import CaseData


def originals_in(prepared: PreparedPackage, scoring: Scoring) -> dict[str, str]:
    """Map the name of each test that repeats an earlier one to the name of that one."""
    short_name_of = prepared.problem.folder.short_name_of
    cases = {short_name_of(test.input): case for case, test in prepared.tests.items()}
    sizes = {name: case.size for name, case in cases.items()}
    with_size = Counter(sizes.values())

    def identity(stored: bytes | Path | None) -> object:
        if not isinstance(stored, Path):
            return stored
        return prepared.contents.digest_of_file(Path(os.path.realpath(stored)))

    def content_of(case: CaseData) -> object:
        return identity(case.given), identity(case.answer), case.flags

    first: dict[object, str] = {}
    originals = {}
    for test in scoring.whole.tests():
        # Only a test that is as large as another has to be read.
        if with_size[sizes[test.name]] > 1:
            original = first.setdefault(content_of(cases[test.name]), test.name)
            if original != test.name:
                originals[test.name] = original
    return originals
