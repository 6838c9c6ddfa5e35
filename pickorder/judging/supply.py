"""The cases of one judging, in order: the built-in ones, and the one that failed last time."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache as once
from functools import partial

from pickorder.judging.cache import Cache, digest
from pickorder.judging.makers import ROOT, Makers, make
from pickorder.judging.program import Given
from pickorder.problems import Problem
from pickorder.problems.cases import Case, Recipe, make_case, plan
from pickorder.wording import counted

SMALLEST_KEPT = 100  # rows; fewer are made sooner than they are read back
SMALLEST_SENT_OUT = 1000

Progress = Callable[[str, int, int], None]  # what is going on, cases done, and cases in all


@dataclass(frozen=True)
class Planned:
    """A case in its place in the order: where it comes from, and how to get it."""

    name: str
    size: int  # before any shrinking
    load: Callable[[], Case]
    command: str | None = None  # the `gen` command that makes it
    file: str | None = None
    is_shrunk: bool = False
    shape: tuple[str, int] | None = None  # with its seed, if the case was generated

    @property
    def origin(self) -> str:
        if self.is_shrunk:
            return "the case that failed last time"
        return self.file or self.command or f"an edge case of {counted(self.size, 'row')}"


@dataclass(frozen=True)
class Supply:
    problem: Problem
    contest: bool
    cache: Cache
    makers: Makers

    def built_in(self, seed: int) -> list[Planned]:
        return [self.planned(recipe) for recipe in plan(self.problem, seed)]

    def planned(self, recipe: Recipe) -> Planned:
        load = partial(self.case, recipe)
        shape = None if recipe.seed is None else (recipe.name, recipe.seed)
        return Planned(recipe.name, recipe.size, load, recipe.command, shape=shape)

    def case(self, recipe: Recipe) -> Case:
        if recipe.seed is None or recipe.size < SMALLEST_KEPT:
            return make_case(self.problem, recipe.rows(), self.contest)
        order = self.problem.name, recipe.name, recipe.size, recipe.seed, self.contest
        key = "case", code_fingerprint(), order
        if not (made := self.cache.get(key)):
            made = make(order) if recipe.size < SMALLEST_SENT_OUT else self.makers.make(order)
            self.cache.put(key, made)
        return Case(self.problem, self.contest, *made)

    def last_failure(self, given: Given) -> Planned | None:
        if not (entry := self.cache.get(self.failure_key(given))):
            return None
        data, expected, size, command, is_shrunk, shape = entry
        load = partial(Case, self.problem, self.contest, data, expected)
        return Planned("the last failure", size, load, command, is_shrunk=is_shrunk, shape=shape)

    def remember(self, given: Given, planned: Planned, case: Case, is_shrunk: bool) -> None:
        entry = case.input, case.expected, planned.size, planned.command, is_shrunk, planned.shape
        self.cache.put(self.failure_key(given), entry)

    def forget(self, given: Given) -> None:
        self.cache.drop(self.failure_key(given))

    def failure_key(self, given: Given) -> object:
        program = os.path.realpath(given) if isinstance(given, str) else (os.getcwd(), given)
        return "failure", code_fingerprint(), self.problem.name, self.contest, program


@once
def code_fingerprint() -> str:
    """Of all that makes a case or its answer, so that no other version's is ever used."""
    folders = [ROOT / "pickorder/problems", ROOT / "pickorder/reading"]
    files = sorted(file for folder in folders for file in folder.rglob("*.py"))
    return digest(b"".join(file.read_bytes() for file in files))
