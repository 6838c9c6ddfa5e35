"""A package as a task."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pickorder.judging.building.program import Submission
from pickorder.judging.building.sites import Site
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.input_files import natural_order
from pickorder.judging.tasks.packages import tokens
from pickorder.judging.tasks.packages.cases import SAMPLE, Found, Reader, has_data
from pickorder.judging.tasks.packages.folder import Folder
from pickorder.judging.tasks.packages.settings import Settings
from pickorder.judging.tasks.packages.validators import Validator
from pickorder.judging.tasks.task import Case, Origin, Plan, Planned, Progress, Ruling, Task
from pickorder.wording import counted, shortened

OTHER_CASE = "the output differs from the answer in letter case, which some judges refuse"


class Package(Task):
    def __init__(
        self,
        folder: Folder,
        settings: Settings,
        site: Site,
        tests: Sequence[Found],
        reader: Reader,
    ) -> None:
        self.folder, self.settings, self.site, self.tests = folder, settings, site, tests
        self.name, self.key = folder.given, ("package", os.path.realpath(folder.given))
        self.validators: Sequence[Validator] = ()
        self.is_plain = not (has_data(folder) or (folder.top / "problem.yaml").exists())
        cases = [reader.case_of(test) for test in tests]
        self.cases = list(map(self.planned, tests, cases))
        self.names = {case: folder.name_of(test.input) for test, case in zip(tests, cases)}
        groups = sorted({Path(test.group) for test in tests}, key=natural_order)
        self.groups = [group.as_posix() for group in groups]
        self.notes: list[str] = []
        if reader.copies:
            said = (
                f"{counted(reader.copies, 'test file')} had Windows line ends or a byte order mark"
            )
            self.notes.append(f"{said}, which were taken out")
        if self.groups == [SAMPLE] and has_data(folder):
            self.notes.append("only samples were tried")

    def planned(self, test: Found, case: Case) -> Planned:
        file, data = test.input, self.folder.top / "data"
        top = data if file.is_relative_to(data) else self.folder.top
        name = file.relative_to(top).as_posix() if file.is_relative_to(top) else str(file)
        return Planned(test.group, Origin(name, file=self.folder.name_of(file)), lambda _: case)

    @property
    def stem(self) -> str:
        path = Path(os.path.abspath(self.name))
        return (path.name if path.is_dir() else path.stem) or "problem"

    def within(self, seconds: float) -> Limits:
        """Its limits, with that time."""
        limits = self.site.limits(seconds, self.settings.megabytes, self.settings.output_megabytes)
        if self.settings.output_megabytes:
            return limits
        # Whoever made so long an answer did not have the judge's default in mind.
        longest = max(test.answer.stat().st_size for test in self.tests) // MEGABYTE
        if longest < limits.output_megabytes:
            return limits
        return replace(limits, output_megabytes=2 * (longest + 1))

    def groups_before(self, group: str) -> Sequence[str]:
        return ()

    def objection(self, submission: Submission) -> str:
        language, allowed, file = submission.language, self.settings.languages, submission.given
        if language and allowed and not set(language.codes.split()).intersection(allowed):
            return f"this problem allows only these languages: {shortened(', '.join(allowed), 200)}"
        most = self.settings.code_kilobytes
        if language and most and isinstance(file, str) and os.path.getsize(file) > most * 1024:
            return f"the source is over {most:g} KB, which is the most that this problem allows"
        return ""

    def plan(self, cache: Cache, progress: Progress) -> Plan:
        return Plan(self.cases)

    def rule(self, case: Case, output: bytes, batch: Batch) -> Ruling:
        if self.validators:
            name = self.names[case]
            mistakes = (one.mistake_in(output, case, name, batch) for one in self.validators)
            return Ruling(next(filter(None, mistakes), None))
        manner, answer = tokens.manner_of(case.flags), case.expected
        if not self.is_plain:
            return Ruling(tokens.first_mistake(output, answer, manner))
        # Nothing says which judge a plain folder is from.
        if not tokens.first_mistake(output, answer, replace(manner, case_sensitive=True)):
            return Ruling()
        mistake = tokens.first_mistake(output, answer, manner)
        return Ruling(mistake, "" if mistake else OTHER_CASE)
