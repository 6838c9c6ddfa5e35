"""A package's tests as cases, and the ruling on an output for one of them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pickorder.judging.building.sites import Site
from pickorder.judging.system import cache
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.packages import programs, tokens
from pickorder.judging.tasks.packages.cleaning import clean_file
from pickorder.judging.tasks.packages.finding import Found
from pickorder.judging.tasks.packages.flags import Flags
from pickorder.judging.tasks.packages.folder import Folder
from pickorder.judging.tasks.packages.settings import Settings
from pickorder.judging.tasks.packages.validators import Validator
from pickorder.judging.tasks.task import Case, Ruling

OTHER_CASE = "the output differs from the answer in letter case, which some judges refuse"

Tests = dict[Case, Found]  # in their order


def cases_of(found: Sequence[Found], flags: Flags, spare: Path) -> Tests:
    """`spare` is an empty folder, for clean copies."""
    tests = {}
    for number, test in enumerate(found):
        given = clean_file(test.input, spare / f"{number}.in")
        answer = clean_file(test.answer, spare / f"{number}.ans")
        tests[Case(given, answer, flags=flags.of(test.input))] = test
    return tests


@dataclass(frozen=True)
class Jury:
    folder: Folder
    settings: Settings
    tests: Tests
    validators: Sequence[Validator]  # with none, the default one decides

    def limits(self, site: Site, seconds: float) -> Limits:
        limits = site.limits(seconds, self.settings.megabytes, self.settings.output_megabytes)
        longest = max(test.answer.stat().st_size for test in self.tests.values()) // MEGABYTE
        if self.settings.output_megabytes or longest < limits.output_megabytes:
            return limits
        # Whoever made so long an answer did not have the judge's default in mind.
        return replace(limits, output_megabytes=2 * (longest + 1))

    def fingerprint(self) -> object:
        files = [file for test in self.tests.values() for file in (test.input, test.answer)]
        files += [file for one in self.validators for file in programs.files_of(one.path)]
        return self.stamps(files), [case.flags for case in self.tests]

    def stamps(self, files: Sequence[Path]) -> object:
        """Those of a zip are new each time, so the zip stands for them."""
        return cache.stamps(files if os.path.isdir(self.folder.given) else [self.folder.given])

    def rule(self, case: Case, output: bytes, batch: Batch) -> Ruling:
        if self.validators:
            name = self.folder.name_of(self.tests[case].input)
            mistakes = (one.mistake_in(output, case, name, batch) for one in self.validators)
            return Ruling(next(filter(None, mistakes), None))
        manner, answer = tokens.manner_of(case.flags), case.expected
        if not self.settings.is_plain_folder:
            return Ruling(tokens.first_mistake(output, answer, manner))
        # Nothing says which judge a plain folder is from.
        if not tokens.first_mistake(output, answer, replace(manner, case_sensitive=True)):
            return Ruling()
        mistake = tokens.first_mistake(output, answer, manner)
        return Ruling(mistake, "" if mistake else OTHER_CASE)
