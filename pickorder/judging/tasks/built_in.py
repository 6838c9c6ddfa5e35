"""One of pickorder's own problems as a task, with everything that a task may offer."""

import marshal
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pickorder.judging.building.sites import BAEKJOON, Site
from pickorder.judging.system.cache import Cache, digest, digest_of_code
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.machine import PACKAGE
from pickorder.judging.system.runner import own_python
from pickorder.judging.system.runs import Launch
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks import maker, own_tests, smaller_rows
from pickorder.judging.tasks.finding import tests_at
from pickorder.judging.tasks.pairing import Pair
from pickorder.judging.tasks.task import (
    Attempt,
    Card,
    Case,
    Mistake,
    Origin,
    Plan,
    Planned,
    Progress,
    Ruling,
    Scale,
    Task,
    Typed,
)
from pickorder.problems import ALIASES, Problem, cases, checking
from pickorder.problems.generating import Row
from pickorder.problems.story import Story

GROUPS = SMALL, MIDDLE, LARGEST = "small", "middle", "largest"
SMALLEST_SENT_OUT = 2000  # rows; fewer are made sooner than a maker starts
MAKER_LIMITS = Limits(seconds=120, megabytes=4096)


class BuiltIn(Task):
    groups = GROUPS

    def __init__(
        self,
        problem: Problem,
        contest: bool = False,
        seed: int | None = None,
        tests: Path | Typed | None = None,  # the user's own, in place of the generated cases
        site: Site = BAEKJOON,
    ) -> None:
        self.problem, self.contest, self.seed, self.tests = problem, contest, seed or 0, tests
        self.name, self.site = problem.name, site
        self.aliases = ALIASES[problem.name], problem.name.removesuffix("s")
        self.limits = self.site.limits(problem.seconds, problem.megabytes)
        self.contest_megabytes = problem.contest_megabytes
        self.sizes = problem.layout.count.allowed
        self.scale = Scale(self.sizes, self.resized, problem.highest_power, method_page(problem))
        self.shrink, self.page = self.shrink_rows, self.page_of
        self.key = code_fingerprint(), problem.name, contest

    def plan(self, cache: Cache, progress: Progress) -> Plan:
        if isinstance(self.tests, Typed):
            return self.plan_of_input(self.tests.name, self.tests.content)
        if self.tests:
            return self.plan_of_files(self.tests, cache, progress)
        planned = [self.planned(recipe, cache) for recipe in cases.plan(self.problem, self.seed)]
        probe = next((one for one in planned if one.group == LARGEST), None)
        return Plan([replace(one, is_probe=one is probe) for one in planned])

    def samples(self, plan: Plan) -> Sequence[Planned]:
        def planned(case: Case) -> Planned:
            return Planned(SMALL, Origin("sample", case.rows), lambda _: case)

        samples = self.problem.statement(self.contest).samples
        return [planned(self.case_of(list(rows))) for rows in samples]

    def planned(self, recipe: cases.Recipe, cache: Cache) -> Planned:
        shape = None if recipe.seed is None else (recipe.name, recipe.seed)
        key = "case", self.key, recipe.size, shape or recipe.rows()

        def load(batch: Batch) -> Case:
            return Case(*cache.once(key, partial(self.make, recipe, batch)), recipe.size)

        origin = Origin(recipe.name, recipe.size, recipe.command, shape=shape)
        return Planned(self.group_of(recipe.size), origin, load)

    def plan_of_files(self, tests: Path, cache: Cache, progress: Progress) -> Plan:
        found = tests_at(tests)
        planned, notes = [], list(found.notes)
        for at, files in enumerate(found.tests):
            progress("checking the tests", at, len(found.tests))
            test = own_tests.checked(self.problem, self.contest, files)
            notes += test.notes
            key = "case", self.key, digest(test.input)
            cache.put(key, (test.input, test.expected))
            load = partial(self.load_file, cache, key, files, test.rows)
            origin = Origin(files.input.name, test.rows, file=str(files.input))
            planned.append(Planned(self.group_of(test.rows), origin, load))
        return Plan(planned, notes)

    def plan_of_input(self, name: str, content: bytes) -> Plan:
        test = own_tests.solved(self.problem, self.contest, name, content)
        case = Case(test.input, test.expected, test.rows)
        origin = Origin(name, test.rows, file=name)
        return Plan([Planned(self.group_of(test.rows), origin, lambda _: case)], test.notes)

    def load_file(self, cache: Cache, key: object, files: Pair, rows: int, batch: Batch) -> Case:
        if kept := cache.get(key):
            data, expected = kept
            return Case(data, expected, rows)
        test = own_tests.checked(self.problem, self.contest, files)
        return Case(test.input, test.expected, test.rows)

    def group_of(self, rows: int) -> str:
        if rows <= self.problem.generators().largest_small_size:
            return SMALL
        return LARGEST if rows == self.sizes[-1] else MIDDLE

    def make(self, recipe: cases.Recipe, batch: Batch) -> tuple[bytes, bytes]:
        """The input and its answer."""
        if recipe.size >= SMALLEST_SENT_OUT:
            rules = "contest" if self.contest else "statement"
            words = self.name, recipe.name, recipe.size, recipe.seed, rules
            command = own_python(maker.print_case, *words)
            run = batch.run(Launch(command, MAKER_LIMITS, is_binary=True))
            if not run.exit_code:
                made: tuple[bytes, bytes] = marshal.loads(run.stdout)
                return made
        data, expected = cases.make_case(self.problem, recipe.rows(), self.contest)
        return data, expected

    def case_of(self, rows: list[Row]) -> Case:
        """Raises InputError if the rows are no valid input."""
        return Case(*cases.make_case(self.problem, rows, self.contest), len(rows))

    def rows_of(self, case: Case) -> list[Row]:
        return list(zip(*self.problem.read(case.input).columns))

    def story_of(self, case: Case) -> Story:
        answer = [int(word) for word in case.expected.split()]
        return self.problem.story(self.problem.read(case.input), answer, self.contest)

    def rule(self, case: Case, output: bytes, batch: Batch) -> Ruling:
        if output.rstrip() == case.expected.rstrip():
            return Ruling()
        items = case.expected.split()
        if output.split(maxsplit=len(items)) != items:  # or else no story is needed
            story = self.story_of(case)
            if wrong := checking.check(story, output)[1]:
                mistake = Mistake(wrong.reason, wrong.turn, is_stray=wrong.item is None)
                return Ruling(mistake, checking.rules_note(self.problem, story, output))
        return Ruling(note=checking.layout_note(self.problem, output))

    def resized(self, origin: Origin, case: Case, size: int) -> Case:
        """Of the same shape, or else the first rows of this one."""
        if origin.shape:
            shape, seed = origin.shape
            return self.case_of(self.problem.generators().rows(shape, size, seed))
        return self.case_of(self.problem.generators().mend(self.rows_of(case)[:size]))

    def shrink_rows(self, case: Case, attempt: Attempt) -> None:
        generators = self.problem.generators()
        smaller_rows.Search(generators, self.rows_of(case), self.case_of, attempt).shrink()

    def page_of(self, case: Case, name: str, card: Card) -> bytes:
        from pickorder.explaining.page import Against, Report, page  # only --save pays for it

        against = None if card.output is None else Against("the program's output", card.output)
        report = Report(card.verdict, card.lines)
        return page(self.problem, self.story_of(case), name, against, report=report)


def method_page(problem: Problem) -> str:
    """In an install, or else in a clone."""
    page = PACKAGE / f"docs/{problem.name}.md"
    return str(page if page.exists() else PACKAGE.parent / f"docs/{problem.name}.md")


def code_fingerprint() -> str:
    """Of all that makes a case or its answer, so that no other version's is ever used."""
    return digest_of_code(PACKAGE / "problems", PACKAGE / "reading")
