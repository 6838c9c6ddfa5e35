"""`FolderTask` is the working folder's problem: its limits, its checker and its samples."""

from collections.abc import Sequence
from dataclasses import replace

from pickorder.errors import Refusal
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.checkers import checker
from pickorder.judging.tasks.formats.description import (
    SAMPLE,
    Description,
    PackageOptions,
    TestFiles,
    TimeLimit,
)
from pickorder.judging.tasks.jury_programs import BuildTools
from pickorder.judging.tasks.packages.loading_tests import case_of
from pickorder.judging.tasks.packages.package_task import SEVERAL_ANSWERS
from pickorder.judging.tasks.scoring import FOR_A_USERS_TEST, NO_POINTS
from pickorder.judging.tasks.task import (
    CaseData,
    CheckResult,
    Origin,
    Plan,
    Progress,
    Task,
    TestCase,
)
from pickorder.wording import as_text, counted, quoted

GENERATED, LARGEST = "generated", "largest"
# The largest input is there to show a slow method, which a folder's default of 10 s would let pass.
DEFAULT = TimeLimit(
    2, "a usual one, since none is stated; --time-limit changes it", is_stated=False
)
# The folder may hold all of a problem's tests, which would keep a brute force busy for long.
MOST_SAMPLES, LARGEST_SAMPLE = 30, 100_000  # bytes
OUTPUT_MEGABYTES = 64  # The largest input's answer is not known, and may be long.


class FolderTask(Task):
    """By itself, this task serves `run` to repeat the case that `stress` has kept."""

    name, key = ".", "stress"
    groups = SAMPLE, GENERATED, LARGEST
    takes_files = True

    def __init__(self, problem: Description, options: PackageOptions, tools: BuildTools) -> None:
        settings, limit = problem.settings, problem.stated_time_limit(options) or DEFAULT
        self.site, self.notes = problem.site, problem.notes
        self.files = options.files or settings.files
        self.time_source, self.has_stated_time = limit.source, limit.is_stated
        output_megabytes = settings.output_megabytes or OUTPUT_MEGABYTES
        self.limits = self.site.limits(limit.seconds, settings.megabytes, output_megabytes)
        self.checker = checker.made_ready(problem.checker, settings.checker_limits, tools)
        self.worth = FOR_A_USERS_TEST if problem.scoring else NO_POINTS
        self.note_on_wa = "" if self.checker.programs or options.checker else SEVERAL_ANSWERS
        self.flags = (problem.tests[0].flags if problem.tests else ()) + problem.checker.flags
        self.sample_cases: dict[CaseData, str] = {}  # each with its file's name
        self.answer_files = {str(test.input): test.answer for test in problem.tests}
        spare = tools.new_folder()
        samples = list(filter(is_small, problem.tests))[:MOST_SAMPLES]
        if left_out := len(problem.tests) - len(samples):
            said = f"stress has left out {counted(left_out, 'test')}, as too large or too many"
            self.notes = [*self.notes, f"{said} for samples; judge runs them all"]
        for number, test in enumerate(samples):
            case = case_of(test, test.input, problem, spare / str(number))
            # In memory, a failing sample can be kept for `run`, which is not told of --tests.
            self.sample_cases[replace(case, given=case.input, answer=case.expected)] = str(
                test.input
            )

    @property
    def stem(self) -> str:
        return "stress"

    def groups_before(self, group: str) -> Sequence[str]:
        return ()

    def plan(self, cache: Cache, progress: Progress) -> Plan:
        return Plan(self.sample_tests())

    def sample_tests(self) -> list[TestCase]:
        cases = self.sample_cases.items()
        return [test_of(SAMPLE, Origin(file, file=file), case) for case, file in cases]

    def check(self, case: CaseData, output: bytes, batch: Batch) -> CheckResult:
        name = ""
        if self.checker.programs:  # Only a program can be at fault, and so need the case's name.
            name = (
                self.sample_cases.get(case) or f"the input {quoted(as_text(case.input[:99]), 80)}"
            )
        result = self.checker.check(output, case, name, batch, self.worth)
        if result.score:
            cause = f"the checker gives points on {name}, and stress cannot tell if they are all"
            raise Refusal(f"no verdict: {cause}; judge has the package's points")
        return result


def is_small(test: TestFiles) -> bool:
    """Return whether a test may be a sample. A missing file counts, so that it gets its message."""
    return not test.input.is_file() or test.input.stat().st_size <= LARGEST_SAMPLE


def test_of(group: str, origin: Origin, case: CaseData, is_probe: bool = False) -> TestCase:
    return TestCase(group, origin, lambda _: case, is_probe)
