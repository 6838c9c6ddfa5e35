"""`StressTask` adds a generator's inputs to the working folder's samples."""

from collections.abc import Generator as Stream
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING
from weakref import WeakSet

from pickorder.errors import Refusal
from pickorder.judging.stress import search
from pickorder.judging.stress.folder_task import GENERATED, LARGEST, FolderTask, test_of
from pickorder.judging.stress.generator import Generated, order_for
from pickorder.judging.stress.jury import JuryFault
from pickorder.judging.stress.largest import Largest, highest_power
from pickorder.judging.stress.search import Search
from pickorder.judging.stress.shrinking import InputShrinker
from pickorder.judging.stress.steering.draws import HIGHEST, LOWEST, RANDOM
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.scheduler import Batch, take_ready
from pickorder.judging.tasks.formats.description import Description, PackageOptions
from pickorder.judging.tasks.jury_programs import BuildTools, JuryProgram
from pickorder.judging.tasks.task import (
    CaseData,
    Origin,
    Plan,
    Progress,
    Scale,
    Shrink,
    TestCase,
    TrySmaller,
)
from pickorder.judging.verdict import Verdict

if TYPE_CHECKING:
    from pickorder.judging.stress.steering.draws import Order

NEW_INPUT, KEPT_INPUT = "a generated input", "the input that failed last time"
STYLES = {RANDOM: "random values", HIGHEST: "the highest values", LOWEST: "the lowest values"}
REFERENCE_SHARE = 1 / 15  # of the budget, for one input
SMALLER_SIZES = 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000  # than the largest input
NO_SAMPLE = "{} and {} were taken for a sample. If they are none, move them away or give --tests."
MOST_SILENCES = 50  # inputs for which the reference may print nothing, before it has ever printed


@dataclass(frozen=True)
class StressOptions:
    reference: JuryProgram
    generator: JuryProgram
    seed: int
    budget: float  # seconds


class StressTask(FolderTask):
    def __init__(
        self,
        problem: Description,
        package_options: PackageOptions,
        tools: BuildTools,
        options: StressOptions,
        threads: Executor,
    ) -> None:
        super().__init__(problem, package_options, tools)
        self.options, self.batch, self.threads = options, tools.batch, threads
        self.digest = search.digest_of(options.generator)
        # These two are built while the judge builds the program.
        patience = max(1, REFERENCE_SHARE * options.budget)
        self.reference = threads.submit(
            search.reference_of, options.reference, patience, self, tools
        )
        self.inputs = threads.submit(search.inputs_of, options.generator, options.seed, self, tools)
        self.orders: dict[int, Order] = {}  # what each input was made from, by its hash
        self.skipped = 0
        self.has_unchecked_output = False
        self.slow_samples: list[str] = []
        self.streams = WeakSet[Stream[TestCase, None, None]]()

    @cached_property
    def search(self) -> Search:
        """Return the search, once the reference has passed the samples."""
        reference = take_ready({self.reference})
        for case, name in self.sample_cases.items():
            try:
                if not reference.check_on(case, name, self.batch):
                    self.slow_samples.append(name)
            except JuryFault as fault:
                fault.details.append(NO_SAMPLE.format(name, self.answer_files[name]))
                raise
        return Search(take_ready({self.inputs}), reference, self.digest, self.flags)

    @cached_property
    def largest(self) -> Largest:
        return Largest(self.search.inputs, self.batch)

    @cached_property
    def scale(self) -> Scale | None:  # type: ignore[override]
        if not (sizes := self.largest.sizes):
            return None
        return Scale(sizes, self.resized, highest_power(sizes[-1]), "generator")

    def plan(self, cache: Cache, progress: Progress) -> Plan:
        def new_stream() -> Iterator[TestCase]:
            progress("getting the generator and the reference ready", 0, None)
            self.streams.add(tests := self.tests())
            return tests

        return Plan(new_stream)

    def close(self) -> None:
        """End the runs that were begun for inputs which nobody will ask for."""
        for tests in list(self.streams):
            tests.close()

    def tests(self) -> Stream[TestCase, None, None]:
        found = self.search
        yield from self.sample_tests()
        try:
            yield from self.generated_tests(found)
            yield from self.largest_tests(found)
        except JuryFault as fault:
            # The judge reads ahead, and a failure on an earlier input has to come first.
            yield TestCase(GENERATED, Origin(NEW_INPUT), partial(refuse, fault))

    def generated_tests(self, found: Search) -> Iterator[TestCase]:
        name, self.skipped = found.reference.name, 0
        # Until the reference prints something, an empty answer may only mean that it writes a file.
        waiting: list[TestCase] = []
        has_printed = any(case.expected.strip() for case in self.sample_cases)
        stream = found.cases(found.inputs.orders(), self.options.budget, self.batch)
        with closing(stream):
            for made, case in stream:
                if not case:
                    self.skipped += 1
                    continue
                self.orders[hash(made.text)] = made.order
                origin = Origin(
                    NEW_INPUT, command=found.inputs.command_for(made), is_generated=True
                )
                waiting.append(test_of(GENERATED, origin, case))
                if has_printed := has_printed or bool(case.expected.strip()):
                    yield from waiting
                    waiting.clear()
                elif len(waiting) >= MOST_SILENCES:
                    break
        if waiting:
            advice = "it has to read standard input, and print its answer on standard output"
            raise JuryFault(f"the reference {name} prints nothing; {advice}")
        if not (self.orders or self.skipped):
            raise JuryFault(f"the generator {found.inputs.generator.name} gives no input in time")
        if not self.orders:
            advice = "make the generator's inputs smaller"
            if found.inputs.sizes is None:
                advice += ", or draw their size with randint in Python, which pickorder keeps small"
            raise JuryFault(f"the reference {name} is too slow for every input; {advice}")

    def largest_tests(self, found: Search) -> Iterator[TestCase]:
        if found.inputs.sizes is None:
            return
        rows = self.largest.sizes[-1] if self.largest.sizes else None
        for made in self.largest.in_each_style():
            style = made.order["style"]
            answer = found.reference.answer(made, self.batch, found.inputs.has_real_bounds)
            self.has_unchecked_output |= answer is None
            origin = Origin(
                f"the largest input, with {STYLES[style]}",
                rows,
                shape=(style, 0),
                is_generated=True,
            )
            yield test_of(LARGEST, origin, found.case(made.text, answer, rows), is_probe=True)

    def resized(self, origin: Origin, case: CaseData, size: int) -> CaseData:
        if (made := self.largest.made(self.order_at(origin, size))).fault:
            raise Refusal(f"the generator makes no input with n = {size}")
        return self.search.case(made.text, None, size)

    def order_at(self, origin: Origin, size: int) -> "Order":
        style = origin.shape[0] if origin.shape else RANDOM
        return self.largest.order(style, self.largest.targets_at(size))

    def to_retry(self, kept: TestCase, plan: Plan, batch: Batch) -> TestCase | None:
        """Return the kept input with a new answer, if the generator is still the same.

        The user may have mended a wrong reference since, or a generator whose input was not valid.
        """
        if (case := kept.load(batch)).generator != self.digest:
            return None
        answer = None
        if case.answer is not None:
            made = Generated(order_for(0), case.input)
            answer = self.search.reference.answer(made, batch, may_be_too_large=False)
            if answer is None:
                return None
        origin = replace(kept.origin, name=KEPT_INPUT, file=None, is_generated=True)
        if kept.group == LARGEST and not origin.is_shrunk:
            origin = kept.origin
        case = self.search.case(case.input, answer, case.rows)
        return test_of(GENERATED, origin, case, is_probe=True)

    def shrinker(
        self, origin: Origin, case: CaseData, verdict: Verdict, batch: Batch
    ) -> Shrink | None:
        # A large input that breaks a limit gets its growth measured instead.
        is_too_large = verdict not in (Verdict.WA, Verdict.RE) and bool(origin.shape)
        if verdict is Verdict.PE or is_too_large:
            return None
        if verdict is Verdict.WA:  # The reference is checked at the end, and a core is free now.
            self.threads.submit(self.search.reference.build_with_sanitizers)
        return partial(self.shrink, origin, case, verdict, batch)

    def shrink(
        self,
        origin: Origin,
        case: CaseData,
        verdict: Verdict,
        batch: Batch,
        try_smaller: TrySmaller,
    ) -> None:
        def case_of(part: Batch, made: Generated) -> CaseData | None:
            answered = self.search.case_if_answered(made, part, may_be_too_large=True)
            needs_answer = verdict is not Verdict.RE
            return answered or (None if needs_answer else self.search.case(made.text, None))

        shrinker = InputShrinker(self.search.inputs, case_of, try_smaller, batch)
        sizes = [size for size in SMALLER_SIZES if origin.shape and 2 * size <= (case.rows or 0)]
        alike = [self.order_at(origin, size) for size in sizes]
        shrinker.shrink(case.input, self.orders.get(hash(case.input)), alike)


def refuse(fault: JuryFault, batch: Batch) -> CaseData:
    raise fault
