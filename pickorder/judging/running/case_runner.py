"""A case runner runs one program on the test cases of one task, within given limits."""

import threading
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from pickorder.judging.building.languages.patterns import LanguagePatterns
from pickorder.judging.building.program import Program
from pickorder.judging.running.judged_run import JudgedRun, judge_interaction, judge_run
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Echo, Run, StopReason
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import CaseData, CheckResult, Task, TestCase

# Recording makes each message several times slower. A run with more messages than this starts again
# without it, and is recorded only if it fails.
MOST_RECORDED = 4000


@dataclass(frozen=True)
class CaseRunner:
    program: Program
    task: Task
    limits: Limits
    batch: Batch
    echo: Echo | None = None
    # This is set once the program has had too many messages, and the runner's copies share it.
    has_long_dialogues: threading.Event = field(default_factory=threading.Event)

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
        if not self.task.interactor_on:
            return self.launched(case, alone, **launch_fields)
        with self.task.interactor_on(case) as interactor:
            return self.launched(case, alone, interactor=interactor.partner, **launch_fields)

    def launched(self, case: CaseData, alone: bool, **launch_fields: Any) -> Run:
        launch = replace(self.program.launch(case.given, self.limits), **launch_fields)
        run = self.batch.run(replace(launch, echo=self.pass_on) if self.echo else launch, alone)
        return replace(run, stderr=self.program.with_original_paths(run.stderr))

    def pass_on(self, printed: bytes, is_error: bool) -> None:
        assert self.echo
        self.echo(self.program.with_original_paths(printed) if is_error else printed, is_error)

    def judge(self, case: CaseData, alone: bool = False, **launch_fields: Any) -> JudgedRun:
        if self.task.interactor_on:
            return self.interact(case, alone, launch_fields)
        run = self.run(case, alone, **launch_fields)
        return judge_run(self.check, case, run, self.limits, self.patterns)

    def interact(self, case: CaseData, alone: bool, launch_fields: dict[str, Any]) -> JudgedRun:
        assert self.task.interactor_on
        most_recorded = 0 if self.has_long_dialogues.is_set() else MOST_RECORDED
        fields = {"most_recorded": inf if self.echo else most_recorded, **launch_fields}
        with self.task.interactor_on(case) as interactor:
            run = self.launched(case, alone, interactor=interactor.partner, **fields)
            if run.stop is not StopReason.TOO_MANY_MESSAGES:
                checked = interactor.check(run, self.batch)
                return judge_interaction(checked, case, run, self.limits, self.patterns)
        self.has_long_dialogues.set()
        return self.interact(case, alone, launch_fields)

    def check(self, case: CaseData, output: bytes) -> CheckResult:
        return CheckResult() if case.answer is None else self.task.check(case, output, self.batch)
