"""A package as a task."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from pickorder.judging.building.program import Submission
from pickorder.judging.building.sites import Site
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.input_files import head, natural_order
from pickorder.judging.tasks.packages.cleaning import cleaned
from pickorder.judging.tasks.packages.finding import SAMPLE, Found
from pickorder.judging.tasks.packages.jury import Jury
from pickorder.judging.tasks.packages.settings import TimeLimit
from pickorder.judging.tasks.task import Case, Origin, Plan, Planned, Progress, Ruling, Task
from pickorder.wording import shortened


class Package(Task):
    def __init__(self, jury: Jury, site: Site, limit: TimeLimit, notes: Sequence[str]) -> None:
        self.jury, self.site, self.notes = jury, site, notes
        self.name, self.key = jury.folder.given, ("package", os.path.realpath(jury.folder.given))
        self.limits, self.time_source = jury.limits(site, limit.seconds), limit.source
        groups = sorted({Path(test.group) for test in jury.tests.values()}, key=natural_order)
        self.groups = [group.as_posix() for group in groups]
        self.needs_input = answers_differ(jury.tests.values())
        top = jury.folder.top.resolve()
        answers = {test.answer.resolve() for test in jury.tests.values()}
        linked = [file for file in answers if not file.is_relative_to(top)]
        self.secrets = [Path(self.name), *linked]

    @property
    def stem(self) -> str:
        path = Path(os.path.abspath(self.name))
        return (path.name if path.is_dir() else path.stem) or "problem"

    def groups_before(self, group: str) -> Sequence[str]:
        return ()

    def fingerprint(self) -> object:
        return self.jury.fingerprint(), repr(self.jury.settings)

    def samples(self, plan: Plan) -> Sequence[Planned]:
        return [one for one in plan.cases if one.group == SAMPLE] or super().samples(plan)

    def objection(self, submission: Submission) -> str:
        language, file = submission.language, submission.given
        allowed, most = self.jury.settings.languages, self.jury.settings.code_kilobytes
        if language and allowed and not set(language.codes.split()).intersection(allowed):
            return f"this problem allows only these languages: {shortened(', '.join(allowed), 200)}"
        if language and most and isinstance(file, str) and os.path.getsize(file) > most * 1024:
            return f"the source is over {most:g} KB, which is the most that this problem allows"
        return ""

    def plan(self, cache: Cache, progress: Progress) -> Plan:
        return Plan([self.planned(case, test) for case, test in self.jury.tests.items()])

    def plan_of_input(self, name: str, content: bytes) -> Plan:
        return super().plan_of_input(name, cleaned(content))

    def planned(self, case: Case, test: Found) -> Planned:
        folder = self.jury.folder
        origin = Origin(folder.short_name_of(test.input), file=folder.name_of(test.input))
        return Planned(test.group, origin, lambda _: case)

    def rule(self, case: Case, output: bytes, batch: Batch) -> Ruling:
        return self.jury.rule(case, output, batch)


def answers_differ(tests: Iterable[Found]) -> bool:
    """By their starts. The first two mostly tell, and then no more are opened."""
    starts = (head(test.answer) for test in tests)
    first = next(starts, None)
    return any(start != first for start in starts)
