"""A prepared package holds its tests as cases, and checks an output for any of them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pickorder.judging.system.cache import digest
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.checkers.checker import Checker
from pickorder.judging.tasks.formats.description import (
    Description,
    TestFiles,
)
from pickorder.judging.tasks.packages.package_files import PackageFiles
from pickorder.judging.tasks.task import CaseData, CheckResult, content_of


@dataclass(frozen=True)
class PreparedPackage:
    problem: Description
    tests: Mapping[CaseData, TestFiles]  # in the order of running
    checker: Checker
    contents: PackageFiles
    sandbox: Sandbox | None  # for the package's own programs

    @property
    def answers(self) -> list[Path]:
        return [case.answer for case in self.tests if isinstance(case.answer, Path)]

    def limits(self, seconds: float) -> Limits:
        settings = self.problem.settings
        limits = self.problem.site.limits(seconds, settings.megabytes, settings.output_megabytes)
        longest = max((file.stat().st_size for file in self.answers), default=0) // MEGABYTE
        if settings.output_megabytes or longest < limits.output_megabytes:
            return limits
        # Whoever made so long an answer did not have the judge's default output limit in mind.
        return replace(limits, output_megabytes=2 * (longest + 1))

    @cached_property
    def fingerprint(self) -> object:
        """Return plain values that change with the tests and the checker, wherever those lie."""
        files = list(self.contents.checkers_files)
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
        return self.contents.digest_of(files), digests, repr(rules)

    def check(self, case: CaseData, output: bytes, batch: Batch) -> CheckResult:
        test = self.tests.get(case)
        name = self.problem.folder.name_of(test.input) if test else "a generated input"
        return CheckResult(self.checker.mistake_in(output, case, name, batch))
