"""Each program of a student gets a result here. Programs with the same text share one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pickorder.errors import cause_of
from pickorder.grading.downloads.hand_ins import LoneProgram
from pickorder.grading.matching.link import StudentProgram
from pickorder.grading.program_files import files_of_program
from pickorder.judging.building import languages
from pickorder.judging.building.program import Submission
from pickorder.judging.judge import Judge
from pickorder.judging.modes import FOR_VERDICT
from pickorder.judging.reports.for_student import for_student
from pickorder.judging.reports.paths import with_paths
from pickorder.judging.results.result import GroupResult, Result
from pickorder.judging.results.result_cache import ResultCache
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import Plan, Task
from pickorder.judging.verdict import Verdict

GRACE = 2  # the factor on an unstated time limit within which a TLE is a near miss

SentProgram = StudentProgram | LoneProgram


class CachedJudge:
    """A cached judge pairs a judge with the results that it has given before."""

    def __init__(self, judge: Judge, store: Cache, has_sandbox: bool) -> None:
        options = judge.options
        limits = options.limits(judge.task, None), options.seconds, options.megabytes
        self.judge = judge
        self.results = ResultCache(store, judge.task, judge.plan, (limits, judge.mode, has_sandbox))

    def for_samples(self, has_sandbox: bool) -> "CachedJudge":
        samples = Plan(self.judge.task.samples(self.judge.plan))
        judge = replace(self.judge, mode=FOR_VERDICT, plan=samples)
        return CachedJudge(judge, self.results.store, has_sandbox)


@dataclass(frozen=True)
class StudentJudge:
    """A student's judge runs that student's programs on any of the problems."""

    judges: Mapping[Task, CachedJudge]
    sample_judges: Mapping[Task, CachedJudge]
    sandbox: Sandbox | None
    batch: Batch
    folder: Callable[[], Path]  # returns the one scratch folder for programs that have to be run
    # Results are remembered here too, since the cache does not store every one.
    known: dict[object, Result] = field(default_factory=dict)

    def on_all_tests(self, program: SentProgram, task: Task) -> Result:
        return self.once(self.judges[task], program)

    def on_samples(self, program: SentProgram, task: Task) -> Result:
        return self.once(self.sample_judges[task], program)

    def once(self, cached: CachedJudge, program: SentProgram) -> Result:
        if (cached, program) not in self.known:
            self.known[cached, program] = self.result_of(cached, program)
        return self.known[cached, program]

    def result_of(self, cached: CachedJudge, program: SentProgram) -> Result:
        judge, files = replace(cached.judge, batch=self.batch), files_of_program(program)

        def judged() -> Result:
            submission = files.submission(judge.task, self.sandbox, self.folder())
            result = judge.result_of(submission)
            if isinstance(program, StudentProgram) and judge.mode.judges_every_group:
                for name in near_misses(judge, submission, result):
                    result.groups[name].is_near_miss = True
            return result

        try:
            identity = files.identity(judge.task, bool(self.sandbox))
            result = cached.results.once(files.file_name, identity, self.batch, judged)
        # Whatever error one program causes, the others must still be judged.
        except Exception as error:
            result = judge.new_result(languages.of_file_on(judge.task.site, files.file_name))
            our_folder = rf"{re.escape(str(self.folder()))}\S*[/\\]"
            result.judge_error = re.sub(our_folder, "", cause_of(error))
        return with_paths(result, files.with_original_paths)


def near_misses(judge: Judge, submission: Submission, result: Result) -> list[str]:
    """Return the groups that get TLE under a limit we chose, but pass within GRACE times that."""
    if judge.task.has_stated_time:
        return []
    if judge.plan.scoring:
        return near_misses_with_points(judge, submission, result)
    slow = [name for name, group in result.groups.items() if group.verdict is Verdict.TLE]
    seconds, longer = GRACE * result.limits.seconds, result.diagnosis.overrun
    is_of_test = result.failure and not result.failure.shows_generated_case
    if result.failure and is_of_test and longer and longer.seconds >= seconds:
        slow.remove(result.failure.group)
    if not slow:
        return []
    plan = Plan([test for test in judge.plan if test.group in slow])
    again = with_more_time(replace(judge, plan=plan), submission, seconds).group_verdicts
    return [name for name in slow if again[name] in (Verdict.AC, Verdict.PE)]


def near_misses_with_points(judge: Judge, submission: Submission, result: Result) -> list[str]:
    """Return the subtasks that would earn more. A TLE in one may keep others from being judged."""
    seconds = GRACE * result.limits.seconds
    cases = [case for group in result.groups.values() for case in group.cases]
    if not any(case.verdict is Verdict.TLE and case.seconds < seconds for case in cases):
        return []
    again = with_more_time(judge, submission, seconds).groups
    return [
        name for name, group in result.groups.items() if points_of(again[name]) > points_of(group)
    ]


def points_of(group: GroupResult) -> tuple[float, bool]:
    return group.subtask.points if group.subtask else 0, group.verdict is Verdict.AC


def with_more_time(judge: Judge, submission: Submission, seconds: float) -> Result:
    options, mode = replace(judge.options, seconds=seconds), replace(judge.mode, investigates=False)
    return replace(judge, options=options, mode=mode).result_of(submission)


def students_view(program: SentProgram, result: Result, task: Task, shows_tests: bool) -> Result:
    return for_student(result, task, files_of_program(program).contents, shows_tests)
