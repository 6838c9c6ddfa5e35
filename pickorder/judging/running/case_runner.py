"""A case runner runs one program on the test cases of one task, within given limits."""

from dataclasses import dataclass, replace
from typing import Any

from pickorder.judging.building.languages.patterns import LanguagePatterns
from pickorder.judging.building.program import Program
from pickorder.judging.running.judged_run import JudgedRun, judge_run
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Echo, Run
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import CaseData, CheckResult, Task, TestCase


@dataclass(frozen=True)
class CaseRunner:
    program: Program
    task: Task
    limits: Limits
    batch: Batch
    echo: Echo | None = None

    @property
    def patterns(self) -> LanguagePatterns:
        return self.program.submission.patterns

    def within(self, seconds: float) -> "CaseRunner":
        return replace(self, limits=replace(self.limits, seconds=seconds))

    def judge_test(self, test: TestCase, alone: bool = False, **launch_fields: Any) -> JudgedRun:
        is_guarded = test.origin.is_secret and self.program.sandbox
        runner = replace(self, program=self.program.for_secrets) if is_guarded else self
        return runner.judge(test.load(self.batch), alone, **launch_fields)

    def run(self, case: CaseData, alone: bool = False, **launch_fields: Any) -> Run:
        """Run the program on a case. `launch_fields` sets further fields of the Launch."""
        launch = replace(self.program.launch(case.given, self.limits), **launch_fields)
        run = self.batch.run(replace(launch, echo=self.pass_on) if self.echo else launch, alone)
        return replace(run, stderr=self.program.with_original_paths(run.stderr))

    def pass_on(self, printed: bytes, is_error: bool) -> None:
        assert self.echo
        self.echo(self.program.with_original_paths(printed) if is_error else printed, is_error)

    def judge(self, case: CaseData, alone: bool = False, **launch_fields: Any) -> JudgedRun:
        run = self.run(case, alone, **launch_fields)
        return judge_run(self.check, case, run, self.limits, self.patterns)

    def check(self, case: CaseData, output: bytes) -> CheckResult:
        return CheckResult() if case.answer is None else self.task.check(case, output, self.batch)
