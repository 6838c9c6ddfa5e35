"""A package as a task."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from pickorder.judging.building.program import Submission
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.files import head, natural_order
from pickorder.judging.tasks.formats.description import SAMPLE, TestFiles, TimeLimit
from pickorder.judging.tasks.packages.jury import Jury
from pickorder.judging.tasks.task import Case, Origin, Plan, Planned, Progress, Ruling, Task
from pickorder.wording import shortened

SEVERAL_ANSWERS = "a task with several right answers needs a checker: --checker FILE"


class Package(Task):
    takes_files = True

    def __init__(
        self,
        jury: Jury,
        limit: TimeLimit,
        notes: Sequence[str],
        plan_notes: Sequence[str] = (),
        typed_name: str = "",  # of its only input, if that lies in no file of the user's
    ) -> None:
        self.jury, self.notes = jury, notes
        self.plan_notes, self.typed_name = plan_notes, typed_name
        self.folder, self.settings = jury.problem.folder, jury.problem.settings
        self.name, self.key = self.folder.given, ("package", os.path.realpath(self.folder.given))
        self.site, self.files = jury.problem.site, self.settings.files
        self.limits, self.time_source = jury.limits(limit.seconds), limit.source
        self.has_stated_time = limit.is_stated
        groups = {test.group for test in jury.tests.values()}
        self.has_secret_tests = groups != {SAMPLE}
        self.groups = sorted(groups, key=lambda group: natural_order(Path(group)))
        self.needs_input = answers_differ(jury.answers)
        self.note_on_wa = note_on_wa(jury)

    @property
    def stem(self) -> str:
        path = Path(os.path.abspath(self.name))
        return (path.name if path.is_dir() else path.stem) or "problem"

    def secrets(self) -> Sequence[Path]:
        return [Path(self.name), *self.jury.contents.places]

    def groups_before(self, group: str) -> Sequence[str]:
        return ()

    def fingerprint(self) -> object:
        return self.jury.fingerprint, self.jury.contents.digest, repr(self.settings)

    def samples(self, plan: Plan) -> Sequence[Planned]:
        return [one for one in plan.cases if one.group == SAMPLE] or super().samples(plan)

    def objection(self, submission: Submission) -> str:
        language, file = submission.language, submission.given
        allowed, most = self.settings.languages, self.settings.code_kilobytes
        if language and allowed and not set(language.codes.split()).intersection(allowed):
            return f"this problem allows only these languages: {shortened(', '.join(allowed), 200)}"
        if language and most and isinstance(file, str) and os.path.getsize(file) > most * 1024:
            return f"the source is over {most:g} KB, which is the most that this problem allows"
        return ""

    def plan(self, cache: Cache, progress: Progress) -> Plan:
        planned = [self.planned(case, test) for case, test in self.jury.tests.items()]
        return Plan(planned, self.plan_notes)

    def planned(self, case: Case, test: TestFiles) -> Planned:
        name = self.typed_name or self.folder.short_name_of(test.input)
        file = self.typed_name or self.folder.name_of(test.input)
        origin = Origin(name, file=file, is_secret=test.group != SAMPLE)
        return Planned(test.group, origin, lambda _: case)

    def rule(self, case: Case, output: bytes, batch: Batch) -> Ruling:
        return self.jury.rule(case, output, batch)


def note_on_wa(jury: Jury) -> str:
    return SEVERAL_ANSWERS if jury.problem.is_plain_folder and not jury.checker.programs else ""


def answers_differ(answers: Iterable[Path]) -> bool:
    """Compare their starts. The first two mostly tell, and then no more are opened."""
    starts = map(head, answers)
    first = next(starts, None)
    return any(start != first for start in starts)
