"""A package's tests as cases, and the ruling on an output for one of them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from pickorder.judging.system.cache import digest
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.checkers.checker import Checker
from pickorder.judging.tasks.formats.description import Description, TestFiles
from pickorder.judging.tasks.task import Case, Ruling, content_of


@dataclass(frozen=True)
class Jury:
    problem: Description
    tests: Mapping[Case, TestFiles]  # in their order
    checker: Checker

    @property
    def answers(self) -> list[Path]:
        return [case.answer for case in self.tests if isinstance(case.answer, Path)]

    def limits(self, seconds: float) -> Limits:
        settings = self.problem.settings
        limits = self.problem.site.limits(seconds, settings.megabytes, settings.output_megabytes)
        longest = max((file.stat().st_size for file in self.answers), default=0) // MEGABYTE
        if settings.output_megabytes or longest < limits.output_megabytes:
            return limits
        # Whoever made so long an answer did not have the judge's default in mind.
        return replace(limits, output_megabytes=2 * (longest + 1))

    def fingerprint(self) -> object:
        """What was made lies somewhere new each time, so it goes by its contents."""
        files = [file for program in self.problem.checker.programs for file in program.files]
        made = []
        for case, test in self.tests.items():
            if test.generator:
                made.append(case.given)
            else:
                files.append(test.input)
            if test.answer:
                files.append(test.answer)
            elif case.answer:
                made.append(case.answer)
        rules = self.checker.kind, self.problem.settings.files, [case.flags for case in self.tests]
        digests = [digest(content_of(file)) for file in made]
        return self.problem.folder.stamps(files), digests, repr(rules)

    def rule(self, case: Case, output: bytes, batch: Batch) -> Ruling:
        name = self.problem.folder.name_of(self.tests[case].input)
        return Ruling(self.checker.mistake_in(output, case, name, batch))
