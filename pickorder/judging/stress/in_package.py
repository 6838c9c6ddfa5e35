"""A package's folder `stress` gives a small case that may be shown in place of a failing test."""

import os
import threading
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice

from pickorder.errors import InputError, Refusal
from pickorder.file_names import words_in
from pickorder.judging.building import languages
from pickorder.judging.stress import search
from pickorder.judging.stress.generator import Generated
from pickorder.judging.stress.jury import JuryFault
from pickorder.judging.stress.reference import Reference
from pickorder.judging.stress.search import Search
from pickorder.judging.stress.shrinking import InputShrinker, rank_of
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.formats.description import SAMPLE, STRESS
from pickorder.judging.tasks.jury_programs import BuildTools, JuryProgram
from pickorder.judging.tasks.listing import entries
from pickorder.judging.tasks.packages.package_task import PackageTask
from pickorder.judging.tasks.task import CaseData, Origin, Shrink, TrySmaller
from pickorder.judging.verdict import Verdict
from pickorder.wording import printable

GENERATOR_WORDS = {"gen", "generator", "generate", "generators"}
REFERENCE_WORDS = {"ref", "reference", "brute", "bruteforce", "naive", "slow", "right", "correct"}
SMALL_TEST = 100  # bytes; a sample of this size is shown as it is
LARGEST_SHOWN = 4096  # bytes
SECONDS = 6  # to find a first failing input
REFERENCE_SECONDS = 1
# A program that broke a limit is mostly just slow, and an endless loop shows soon.
MOST_INPUTS, MOST_AFTER_LIMIT = 2000, 100
CHECKED_TESTS = 10  # The reference has to pass this many of the smallest tests.


class PackageSearch:
    """This serves any number of programs, and builds nothing until one of them needs it."""

    def __init__(self, task: PackageTask, tools: BuildTools, hides_tests: bool) -> None:
        self.task, self.tools, self.hides_tests = task, tools, hides_tests
        self.problem = task.prepared.problem
        self.lock = threading.Lock()
        self.search: Search | None = None
        self.fault = ""
        self.answers: dict[bytes, CaseData | None] = {}  # A class's programs get the same inputs.

    def named(self, words: set[str]) -> list[JuryProgram]:
        folder = self.problem.folder
        home = folder.top / STRESS
        sources = [
            file for file in entries(home) if file.is_file() and languages.of_file(file.name)
        ]
        found = [file for file in sources if words.intersection(words_in(file.stem))]
        return [folder.program(file, [home] * (home / "testlib.h").exists()) for file in found]

    def shrinker(
        self, origin: Origin, case: CaseData, verdict: Verdict, batch: Batch
    ) -> Shrink | None:
        """Return a search for a small case. Raise Refusal if the folder's programs are at fault."""
        is_plain_to_see = not origin.is_secret and len(case.input) <= SMALL_TEST
        if verdict is Verdict.PE or is_plain_to_see or not self.named(GENERATOR_WORDS):
            return None
        found = replace(self.ready(batch), flags=case.flags)
        return partial(self.look, found, case, verdict, batch)

    def ready(self, batch: Batch) -> Search:
        with self.lock:
            if not (self.search or self.fault):
                try:
                    self.search = self.built(self.tools._replace(batch=batch))
                except (Refusal, InputError) as fault:
                    self.fault = printable(f"{STRESS}/ gives no small cases: {fault.args[0]}")
                    self.task.notes = [*self.task.notes, self.fault]
        if not self.search:
            raise Refusal(self.fault)
        return self.search

    def built(self, tools: BuildTools) -> Search:
        generators = self.named(GENERATOR_WORDS)
        inputs = search.inputs_of(generators[0], 0, self.task, tools)
        references = [one for one in self.named(REFERENCE_WORDS) if one not in generators]
        reference = self.reference_among([*references, *self.problem.solutions()], tools)
        return Search(inputs, reference, search.digest_of(generators[0]), ())

    def reference_among(self, sources: Sequence[JuryProgram], tools: BuildTools) -> Reference:
        """Return the first of these that passes the smallest tests, as far as it gets in time."""
        prepared, faults = self.task.prepared, []
        smallest = sorted(prepared.tests, key=lambda case: case.size)[:CHECKED_TESTS]
        for source in sources:
            try:
                reference = search.reference_of(source, REFERENCE_SECONDS, self.task, tools)
                for case in smallest:
                    name = self.problem.folder.name_of(prepared.tests[case].input)
                    if not reference.check_on(case, name, tools.batch):
                        break
                return reference
            except JuryFault as fault:
                faults.append(fault)
        lack = "it has no reference, such as brute.py, and there is no accepted solution"
        raise faults[0] if faults else JuryFault(lack)

    @cached_property
    def secret_inputs(self) -> set[tuple[bytes, ...]]:
        """Return the words of each secret input that is small enough to be generated by chance."""
        secret = [case for case, test in self.task.prepared.tests.items() if test.group != SAMPLE]
        small = [case for case in secret if os.path.getsize(case.given) <= 2 * LARGEST_SHOWN]
        return {tuple(case.input.split()) for case in small}

    def case_of(self, found: Search, batch: Batch, made: Generated) -> CaseData | None:
        is_secret = self.hides_tests and tuple(made.text.split()) in self.secret_inputs
        if is_secret or len(made.text) > LARGEST_SHOWN:
            return None
        if made.text not in self.answers:
            self.answers[made.text] = found.case_if_answered(batch, made)
        case = self.answers[made.text]
        return case and replace(case, flags=found.flags)

    def look(
        self, found: Search, test: CaseData, verdict: Verdict, batch: Batch, try_smaller: TrySmaller
    ) -> None:
        """Find a first failing input, and shrink it.

        If the test is hidden, nothing about it may decide which input is shown.
        """
        shrinker = InputShrinker(found.inputs, partial(self.case_of, found), try_smaller, batch)
        if not self.hides_tests:
            shrinker.rank = rank_of(test.input[: 2 * LARGEST_SHOWN])
        most = MOST_INPUTS if verdict in (Verdict.WA, Verdict.RE) else MOST_AFTER_LIMIT
        orders = islice(found.inputs.orders(grows=False), most)
        with closing(found.inputs.in_time(orders, SECONDS, batch)) as inputs:
            if not shrinker.first_to_fail(filter(shrinker.is_smaller, inputs)):
                return
        assert shrinker.best
        shrinker.shrink(shrinker.best.text, shrinker.best.order)
