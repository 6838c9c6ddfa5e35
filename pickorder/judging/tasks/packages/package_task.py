"""`PackageTask` presents a prepared package to the judge as a task."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from pickorder.file_names import has_digit, natural_order
from pickorder.judging.building.program import Submission
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.formats.description import SAMPLE, TestFiles, TimeLimit
from pickorder.judging.tasks.listing import head
from pickorder.judging.tasks.packages.prepared_package import PreparedPackage
from pickorder.judging.tasks.packages.shared_tests import originals_in
from pickorder.judging.tasks.task import (
    CaseData,
    CheckResult,
    Origin,
    Plan,
    Progress,
    Shrink,
    Task,
    TestCase,
)
from pickorder.judging.verdict import Verdict
from pickorder.wording import shortened

SEVERAL_ANSWERS = "a task with several right answers needs a checker: --checker FILE"


class PackageTask(Task):
    takes_files = True

    def __init__(
        self,
        prepared: PreparedPackage,
        limit: TimeLimit,
        notes: Sequence[str],
        plan_notes: Sequence[str] = (),
        typed_name: str = "",  # the name of the only input, if that is in no file of the user's
    ) -> None:
        self.prepared, self.notes = prepared, notes
        self.plan_notes, self.typed_name = plan_notes, typed_name
        self.folder, self.settings = prepared.problem.folder, prepared.problem.settings
        self.name, self.key = self.folder.given, key_of(self.folder.given)
        self.site, self.files = prepared.problem.site, self.settings.files
        self.limits, self.time_source = prepared.limits(limit.seconds), limit.source
        self.has_stated_time = limit.is_stated
        groups = {test.group for test in prepared.tests.values()}
        self.has_secret_tests = not all(test.is_sample for test in prepared.tests.values())
        self.groups = sorted(groups, key=lambda group: natural_order(Path(group)))
        if scoring := prepared.problem.scoring:
            self.groups = [subtask.name for subtask in scoring.subtasks]
            self.scoring = replace(scoring, originals=originals_in(prepared, scoring))
        self.interactor_on = prepared.interactor_on if prepared.interactor else None
        self.needs_input = answers_differ(prepared.answers)
        self.note_on_wa = note_on_wa(prepared)
        self.small_cases: Callable[[Origin, CaseData, Verdict, Batch], Shrink | None] | None = None

    @property
    def stem(self) -> str:
        path = Path(os.path.abspath(self.name))
        return (path.name if path.is_dir() else path.stem) or "problem"

    def secrets(self) -> Sequence[Path]:
        return [Path(self.name), *self.prepared.contents.places]

    @cached_property
    def attachments(self) -> Sequence[Path]:
        folder = self.folder.top / "attachments"
        return sorted(file for file in folder.rglob("*") if file.is_file())

    def groups_before(self, group: str) -> Sequence[str]:
        return ()

    @cached_property
    def groups_to_show(self) -> Sequence[str]:
        """Return the groups from small to large, unless the package has given them an order."""
        named = [group for group in self.groups if group != SAMPLE]
        if named != sorted(named, key=lambda group: natural_order(Path(group))) or all(
            map(has_digit, named)
        ):
            return self.groups
        largest = dict.fromkeys(self.groups, 0)
        for case, test in self.prepared.tests.items():
            largest[test.group] = max(largest.get(test.group, 0), case.size)
        return sorted(self.groups, key=lambda group: (group != SAMPLE, largest[group]))

    def fingerprint(self) -> object:
        return self.prepared.fingerprint, self.prepared.contents.digest, repr(self.settings)

    def samples(self, plan: Plan) -> Sequence[TestCase]:
        return [one for one in plan if not one.origin.is_secret] or super().samples(plan)

    def shrinker(
        self, origin: Origin, case: CaseData, verdict: Verdict, batch: Batch
    ) -> Shrink | None:
        return self.small_cases(origin, case, verdict, batch) if self.small_cases else None

    def to_retry(self, kept: TestCase, plan: Plan, batch: Batch) -> TestCase | None:
        """Return the test itself, since a generated case that was shown for it gives no verdict."""
        return plan.probe_named(kept.origin.name)

    def rejection_reason(self, submission: Submission) -> str:
        language, file = submission.language, submission.given
        allowed, most = self.settings.languages, self.settings.code_kilobytes
        if language and allowed and not set(language.codes.split()).intersection(allowed):
            return f"this problem allows only these languages: {shortened(', '.join(allowed), 200)}"
        if language and most and isinstance(file, str) and os.path.getsize(file) > most * 1024:
            return f"the source is over {most:g} KB, which is the most that this problem allows"
        return ""

    def plan(self, cache: Cache, progress: Progress) -> Plan:
        test_cases = [self.test_case(case, test) for case, test in self.prepared.tests.items()]
        repeats = self.scoring.originals if self.scoring else {}
        test_cases = [test for test in test_cases if test.origin.name not in repeats]
        return Plan(test_cases, self.plan_notes, self.scoring)

    def test_case(self, case: CaseData, test: TestFiles) -> TestCase:
        name = self.typed_name or self.folder.short_name_of(test.input)
        file = self.typed_name or self.folder.name_of(test.input)
        origin = Origin(name, file=file, is_secret=not test.is_sample)
        return TestCase(test.group, origin, lambda _: case)

    def check(self, case: CaseData, output: bytes, batch: Batch) -> CheckResult:
        return self.prepared.check(case, output, batch)


def key_of(given: str) -> object:
    return "package", os.path.realpath(given)


def note_on_wa(prepared: PreparedPackage) -> str:
    return (
        SEVERAL_ANSWERS
        if prepared.problem.is_plain_folder and prepared.problem.compares_answers
        else ""
    )


def answers_differ(answers: Iterable[Path]) -> bool:
    """Return whether the answers' starts differ. Files are opened only until two of them do."""
    starts = map(head, answers)
    first = next(starts, None)
    return any(start != first for start in starts)
