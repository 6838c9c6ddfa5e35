"""A package's folder `stress` gives a small case that may be shown in place of a failing test."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice

from pickorder.errors import InputError, Refusal
from pickorder.file_names import words_in
from pickorder.judging.building import languages
from pickorder.judging.running.shrinking import OutOfTime
from pickorder.judging.stress import search
from pickorder.judging.stress.generator import Generated
from pickorder.judging.stress.jury import JuryFault
from pickorder.judging.stress.reference import Reference
from pickorder.judging.stress.search import Search
from pickorder.judging.stress.shrinking import InputShrinker, rank_of
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.formats.description import STRESS
from pickorder.judging.tasks.jury_programs import BuildTools, JuryProgram, lone_program
from pickorder.judging.tasks.listing import entries
from pickorder.judging.tasks.packages.package_task import PackageTask
from pickorder.judging.tasks.task import CaseData, Origin, Shrink, TrySmaller
from pickorder.judging.verdict import Verdict
from pickorder.wording import as_text, printable, quoted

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
        self.accepted: Reference | None = None  # a second opinion, if there is one
        self.fault = ""
        self.answers: dict[bytes, bytes | None] = {}  # A class's programs get the same inputs.

    def named(self, words: set[str]) -> list[JuryProgram]:
        folder, found = self.problem.folder, []
        for file in entries(folder.top / STRESS):
            is_source = file.is_file() and languages.of_file(file.name)
            if is_source and words.intersection(words_in(file.stem)):
                found.append(folder.program(file, lone_program(file).header_folders))
        return found

    def shrinker(
        self, origin: Origin, case: CaseData, verdict: Verdict, batch: Batch
    ) -> Shrink | None:
        """Return a search for a small case. Raise Refusal if the folder's programs are at fault."""
        is_plain_to_see = not origin.is_secret and len(case.input) <= SMALL_TEST
        if verdict.is_passing or is_plain_to_see or not self.named(GENERATOR_WORDS):
            return None
        with self.lock, self.noting_faults():
            if self.fault:
                raise Refusal(self.fault)
            self.search = self.search or self.built(self.tools._replace(batch=batch))
        return partial(self.look, replace(self.search, flags=case.flags), case, verdict, batch)

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        """Turn any error into a Refusal, which only ends the search and so changes no mark.

        A fault of the generator or the reference ends all later searches, and the coach is told.
        """
        try:
            yield
        except (JuryFault, InputError) as fault:
            if not self.fault:
                self.fault = printable(f"{STRESS}/ gives no small cases: {fault.args[0]}")
                self.task.notes = [*self.task.notes, self.fault]
            raise Refusal(self.fault) from None
        except Refusal:
            raise
        except Exception as error:
            raise Refusal(f"the search for a small case failed: {error!r}") from None

    def built(self, tools: BuildTools) -> Search:
        generators = self.named(GENERATOR_WORDS)
        inputs = search.inputs_of(generators[0], 0, self.task, tools)
        references = [one for one in self.named(REFERENCE_WORDS) if one not in generators]
        solutions = self.problem.solutions()
        reference = self.reference_among([*references, *solutions], tools)
        if reference.name not in (solution.name for solution in solutions):
            with suppress(JuryFault):
                self.accepted = self.reference_among(solutions, tools)
        return Search(inputs, reference, search.digest_of(generators[0]), ())

    def reference_among(self, sources: Sequence[JuryProgram], tools: BuildTools) -> Reference:
        faults = []
        for source in sources:
            try:
                return self.checked(source, tools)
            except JuryFault as fault:
                faults.append(fault)
        lack = "it has no reference, such as brute.py, and there is no accepted solution"
        raise faults[0] if faults else JuryFault(lack)

    def checked(self, source: JuryProgram, tools: BuildTools) -> Reference:
        """Return the reference, once it has passed as many small tests as it has time for."""
        tests = self.task.prepared.tests
        reference = search.reference_of(source, REFERENCE_SECONDS, self.task, tools)
        for passed, case in enumerate(sorted(tests, key=lambda case: case.size)[:CHECKED_TESTS]):
            name = self.problem.folder.name_of(tests[case].input)
            if not reference.check_on(case, name, tools.batch):
                if passed:
                    break
                raise JuryFault(f"the reference {source.name} is too slow to be checked on {name}")
        return reference

    @cached_property
    def secret_inputs(self) -> set[tuple[bytes, ...]]:
        """Return the words of each secret input that is small enough to be generated by chance."""
        secret = [case for case, test in self.task.prepared.tests.items() if not test.is_sample]
        small = [case for case in secret if os.path.getsize(case.given) <= 2 * LARGEST_SHOWN]
        return {tuple(case.input.split()) for case in small}

    def case_of(self, found: Search, batch: Batch, made: Generated) -> CaseData | None:
        is_secret = self.hides_tests and tuple(made.text.split()) in self.secret_inputs
        if is_secret or len(made.text) > LARGEST_SHOWN:
            return None
        if made.text not in self.answers:
            self.answers[made.text] = found.reference.answer(made, batch, may_be_too_large=False)
        answer = self.answers[made.text]
        return None if answer is None else found.case(made.text, answer)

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
        inputs = found.inputs.in_time(
            islice(found.inputs.orders(grows=False), most), SECONDS, batch
        )
        with self.noting_faults():
            with suppress(OutOfTime):
                with closing(inputs):
                    shrinker.first_to_fail(filter(shrinker.is_smaller, inputs))
                if shrinker.best:
                    shrinker.shrink(shrinker.best.text, shrinker.best.order)
            if shrinker.best:
                self.check_answer_to(shrinker.best.text, found, batch)

    def check_answer_to(self, text: bytes, found: Search, batch: Batch) -> None:
        """Raise JuryFault if the answer is in doubt, since a student would take it for right."""
        found.reference.check_answer_to(text, batch)
        if not self.accepted:
            return
        judged = self.accepted.run(found.case(text, self.answers[text]), REFERENCE_SECONDS, batch)
        if judged.verdict is Verdict.WA:
            both = f"{found.reference.name} and {self.accepted.name}"
            raise JuryFault(f"{both} differ on the input {quoted(as_text(text), 100)}")
