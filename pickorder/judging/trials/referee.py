"""One program, on one task, within limits."""

from dataclasses import dataclass, replace
from typing import Any

from pickorder.judging.building.languages.dialect import Dialect
from pickorder.judging.building.program import Program
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Echo, Run
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import Case, Ruling, Task
from pickorder.judging.trials.verdicts import Trial, rule


@dataclass(frozen=True)
class Referee:
    program: Program
    task: Task
    limits: Limits
    batch: Batch
    echo: Echo | None = None

    @property
    def dialect(self) -> Dialect:
        return self.program.submission.dialect

    def within(self, seconds: float) -> "Referee":
        return replace(self, limits=replace(self.limits, seconds=seconds))

    def run(self, case: Case, alone: bool = False, **manner: Any) -> Run:
        """`manner` has further fields of the Launch."""
        launch = replace(self.program.launch(case.given, self.limits), **manner)
        run = self.batch.run(replace(launch, echo=self.pass_on) if self.echo else launch, alone)
        return replace(run, stderr=self.program.with_own_name(run.stderr))

    def pass_on(self, printed: bytes, is_error: bool) -> None:
        assert self.echo
        self.echo(self.program.with_own_name(printed) if is_error else printed, is_error)

    def trial(self, case: Case, alone: bool = False, **manner: Any) -> Trial:
        run = self.run(case, alone, **manner)
        return rule(self.ruling_on, case, run, self.limits, self.dialect)

    def ruling_on(self, case: Case, output: bytes) -> Ruling:
        return Ruling() if case.answer is None else self.task.rule(case, output, self.batch)
