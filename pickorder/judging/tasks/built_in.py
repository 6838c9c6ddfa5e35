"""`BuiltInTask` presents one of pickorder's own problems, with all that a task may offer."""

import marshal
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from pickorder.errors import InputError
from pickorder.judging.building.sites import BAEKJOON, Site
from pickorder.judging.system.cache import Cache, digest, digest_of_code
from pickorder.judging.system.launcher_pool import own_python
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.machine import PACKAGE
from pickorder.judging.system.runs import Launch
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks import smaller_rows
from pickorder.judging.tasks.checkers.checker import TOKENS
from pickorder.judging.tasks.clutter import OWN_FILE
from pickorder.judging.tasks.finding import tests_at
from pickorder.judging.tasks.pairing import UNSURE_WORDS, Pair
from pickorder.judging.tasks.task import (
    CaseData,
    CheckResult,
    FailureSummary,
    GivenInput,
    Mistake,
    Origin,
    Plan,
    Progress,
    Scale,
    Shrink,
    Task,
    TestCase,
    TrySmaller,
)
from pickorder.judging.verdict import Verdict
from pickorder.problems import ALIASES, Problem, cases, checking, solve_input
from pickorder.problems.checking import check_saved
from pickorder.problems.generating import Row
from pickorder.problems.story import Story
from pickorder.reading.layout import Table
from pickorder.reading.reader import read_file
from pickorder.wording import printable

GROUPS = SMALL, MIDDLE, LARGEST = "small", "middle", "largest"
# A case with fewer rows is made here in less time than another process takes to start.
SMALLEST_SENT_OUT = 2000
MAKER_LIMITS = Limits(seconds=120, megabytes=4096)


class BuiltInTask(Task):
    groups = GROUPS
    is_slow_to_load = True

    def __init__(
        self,
        problem: Problem,
        contest: bool = False,
        seed: int | None = None,
        tests: Path | GivenInput | None = None,  # the user's tests, in place of generated ones
        site: Site = BAEKJOON,
    ) -> None:
        self.problem, self.contest, self.seed, self.tests = problem, contest, seed or 0, tests
        self.name, self.site = problem.name, site
        self.aliases = ALIASES[problem.name], problem.name.removesuffix("s")
        self.limits = self.site.limits(problem.seconds, problem.megabytes)
        self.contest_megabytes = problem.contest_megabytes
        self.sizes = problem.layout.count.allowed
        self.scale = Scale(self.sizes, self.resized, problem.highest_power)
        self.page = self.page_of
        self.key = code_fingerprint(), problem.name, contest

    def plan(self, cache: Cache, progress: Progress) -> Plan:
        if isinstance(self.tests, GivenInput):
            return self.plan_of_input(self.tests.name, self.tests.content)
        if self.tests:
            return self.plan_of_files(self.tests, cache, progress)
        test_cases = [
            self.test_case(recipe, cache) for recipe in cases.plan(self.problem, self.seed)
        ]
        probe = next((one for one in test_cases if one.group == LARGEST), None)
        return Plan([replace(one, is_probe=one is probe) for one in test_cases])

    def samples(self, plan: Plan) -> Sequence[TestCase]:
        def test_case(case: CaseData) -> TestCase:
            return TestCase(SMALL, Origin("sample", case.rows), lambda _: case)

        samples = self.problem.statement(self.contest).samples
        return [test_case(self.case_of(list(rows))) for rows in samples]

    def test_case(self, recipe: cases.Recipe, cache: Cache) -> TestCase:
        shape = None if recipe.seed is None else (recipe.name, recipe.seed)
        key = "case", self.key, recipe.size, shape or recipe.rows()

        def load(batch: Batch) -> CaseData:
            return CaseData(*cache.once(key, partial(self.make, recipe, batch)), recipe.size)

        origin = Origin(recipe.name, recipe.size, recipe.command, shape=shape)
        return TestCase(self.group_of(recipe.size), origin, load)

    def plan_of_files(self, tests: Path, cache: Cache, progress: Progress) -> Plan:
        found = tests_at(tests)
        test_cases, notes = [], list(found.notes)
        for at, files in enumerate(found.tests):
            progress("checking the tests", at, len(found.tests))
            test = checked_test(self.problem, self.contest, files)
            notes += test.notes
            key = "case", self.key, digest(test.input)
            cache.put(key, (test.input, test.expected))
            load = partial(self.load_file, cache, key, files, test.rows)
            origin = Origin(files.input.name, test.rows, file=str(files.input))
            test_cases.append(TestCase(self.group_of(test.rows), origin, load))
        return Plan(test_cases, notes)

    def plan_of_input(self, name: str, content: bytes) -> Plan:
        test = solved_test(self.problem, self.contest, name, content)
        case = CaseData(test.input, test.expected, test.rows)
        origin = Origin(name, test.rows, file=name)
        return Plan([TestCase(self.group_of(test.rows), origin, lambda _: case)], test.notes)

    def load_file(
        self, cache: Cache, key: object, files: Pair, rows: int, batch: Batch
    ) -> CaseData:
        if kept := cache.get(key):
            data, expected = kept
            return CaseData(data, expected, rows)
        test = checked_test(self.problem, self.contest, files)
        return CaseData(test.input, test.expected, test.rows)

    def group_of(self, rows: int) -> str:
        if rows <= self.problem.generators().largest_small_size:
            return SMALL
        return LARGEST if rows == self.sizes[-1] else MIDDLE

    def make(self, recipe: cases.Recipe, batch: Batch) -> tuple[bytes, bytes]:
        """Generate an input and its answer, in another process if the case is large."""
        if recipe.size >= SMALLEST_SENT_OUT:
            rules = "contest" if self.contest else "statement"
            words = self.name, recipe.name, recipe.size, recipe.seed, rules
            command = own_python(cases.print_case, *words)
            run = batch.run(Launch(command, MAKER_LIMITS, is_binary=True))
            if not run.exit_code:
                made: tuple[bytes, bytes] = marshal.loads(run.stdout)
                return made
        data, expected = cases.make_case(self.problem, recipe.rows(), self.contest)
        return data, expected

    def case_of(self, rows: list[Row]) -> CaseData:
        """Make a test case from rows. Raise InputError if they are not a valid input."""
        return CaseData(*cases.make_case(self.problem, rows, self.contest), len(rows))

    def rows_of(self, case: CaseData) -> list[Row]:
        return list(zip(*self.problem.read(case.input).columns))

    def story_of(self, case: CaseData) -> Story:
        answer = [int(word) for word in case.expected.split()]
        return self.problem.story(self.problem.read(case.input), answer, self.contest)

    def check(self, case: CaseData, output: bytes, batch: Batch) -> CheckResult:
        if output.rstrip() == case.expected.rstrip():
            return CheckResult()
        items = case.expected.split()
        # If the tokens are equal, the story need not be worked out.
        if output.split(maxsplit=len(items)) != items:
            story = self.story_of(case)
            if wrong := checking.check(story, output)[1]:
                is_stray = wrong.item is None
                mistake = Mistake(wrong.reason, wrong.turn, is_stray, compared_by=TOKENS)
                return CheckResult(mistake, checking.rules_note(self.problem, story, output))
        return CheckResult(note=checking.layout_note(self.problem, output))

    def resized(self, origin: Origin, case: CaseData, size: int) -> CaseData:
        """Return a case of that size with the same shape, or else the first rows of this one."""
        if origin.shape:
            shape, seed = origin.shape
            return self.case_of(self.problem.generators().rows(shape, size, seed))
        return self.case_of(self.problem.generators().mend(self.rows_of(case)[:size]))

    def shrinker(
        self, origin: Origin, case: CaseData, verdict: Verdict, batch: Batch
    ) -> Shrink | None:
        return partial(self.shrink_rows, case) if verdict in (Verdict.WA, Verdict.RE) else None

    def shrink_rows(self, case: CaseData, try_smaller: TrySmaller) -> None:
        generators = self.problem.generators()
        smaller_rows.RowShrinker(generators, self.rows_of(case), self.case_of, try_smaller).shrink()

    def page_of(self, case: CaseData, name: str, summary: FailureSummary) -> bytes:
        # This import is late, so that only --save pays for it.
        from pickorder.explaining.page import Against, Report, page

        against = (
            None if summary.output is None else Against("the program's output", summary.output)
        )
        report = Report(summary.verdict, summary.lines)
        return page(self.problem, self.story_of(case), name, against, report=report)


def code_fingerprint() -> str:
    """Return a digest of the code that makes cases and answers.

    It keeps a case that another version has cached from ever being used.
    """
    return digest_of_code(PACKAGE / "problems", PACKAGE / "reading")


class OwnTest(NamedTuple):
    input: bytes
    expected: bytes
    rows: int
    notes: list[str]  # notes on how the input was read


def checked_test(problem: Problem, contest: bool, files: Pair) -> OwnTest:
    """Solve a user's input, and raise InputError if an answer file beside it is wrong."""
    file = files.input
    table, answer = solve_input(problem, read_file(str(file)), contest, file=str(file))
    for beside in filterfalse(may_be_left_by_program, files.answers):
        content = read_file(str(beside))
        mistake, note = check_saved(problem, problem.story(table, answer, contest), content)
        if mistake:
            cause = f"this is not the answer to {file.name}: {mistake.reason}"
            raise InputError(f"{cause}; {note}" if note else cause, file=str(beside))
    return as_on_a_judge(problem, table, answer, str(file))


def may_be_left_by_program(file: Path) -> bool:
    """Return whether the file has a name like output.txt or 1.res, and so need not be right."""
    return bool(OWN_FILE.fullmatch(file.name)) or file.suffix[1:].lower() in UNSURE_WORDS


def solved_test(problem: Problem, contest: bool, name: str, content: bytes) -> OwnTest:
    table, answer = solve_input(problem, content, contest, file=name)
    return as_on_a_judge(problem, table, answer, name)


def as_on_a_judge(problem: Problem, table: Table, answer: list[int], name: str) -> OwnTest:
    """Return the test in the judges' standard format, however its file was saved."""
    notes = []
    if table.notes:
        notes.append(printable(f"in {name}, the reader {'; '.join(table.notes)}"))
    data = problem.input_text(list(zip(*table.columns)))
    return OwnTest(data, problem.output_text(answer), len(table), notes)
