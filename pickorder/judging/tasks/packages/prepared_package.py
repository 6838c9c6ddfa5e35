"""A prepared package holds its tests as cases, and checks an output for any of them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging.system.cache import digest
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.runs import Run
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.checkers.checker import ICPC, Checker
from pickorder.judging.tasks.checkers.interactor import Interactor, InteractorCall
from pickorder.judging.tasks.formats.description import (
    Description,
    TestFiles,
)
from pickorder.judging.tasks.packages.package_files import PackageFiles
from pickorder.judging.tasks.scoring import FOR_A_USERS_TEST, NO_POINTS, Worth
from pickorder.judging.tasks.task import CaseData, CheckResult, InteractorOnCase, content_of


@dataclass(frozen=True)
class PreparedPackage:
    problem: Description
    tests: Mapping[CaseData, TestFiles]  # in the order of running
    checker: Checker
    interactor: Interactor | None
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
        interactor = self.problem.interactor
        protocol = interactor and (interactor.kind, interactor.is_users_own)
        digests = [digest(content_of(file)) for file in made]
        return self.contents.digest_of(files), digests, repr(rules), protocol

    def name_and_worth(self, case: CaseData) -> tuple[str, Worth]:
        if test := self.tests.get(case):
            return self.problem.folder.name_of(test.input), test.worth
        return "a generated input", FOR_A_USERS_TEST if self.problem.scoring else NO_POINTS

    def check(self, case: CaseData, output: bytes, batch: Batch) -> CheckResult:
        name, worth = self.name_and_worth(case)
        return self.checker.check(output, case, name, batch, worth)

    @contextmanager
    def interactor_on(self, case: CaseData) -> Iterator[InteractorOnCase]:
        assert self.interactor
        with self.interactor.call_on(case) as call:
            yield InteractorOnCase(call.partner, partial(self.check_interaction, case, call))

    def check_interaction(
        self, case: CaseData, call: InteractorCall, run: Run, batch: Batch
    ) -> CheckResult:
        """Return the interactor's verdict, and after that the checker's on what it has written."""
        name, worth = self.name_and_worth(case)
        result = call.check(run, name, batch, worth)
        if call.kind == ICPC or result != CheckResult() or run.exit_code or run.stop:
            return result
        if self.checker.kind:
            return result if case.answer is None else self.check(case, call.output(), batch)
        written, expected = call.output().split(), case.expected.split()
        if written and expected and written != expected:
            cause = f"the interactor's output differs from the answer of {name}"
            advice = "give --checker FILE, or --checker tokens if the two have to be the same"
            raise Refusal(f"no verdict: {cause}, and it may be meant for a checker; {advice}")
        return result
