"""A search joins a generator's inputs to the reference's answers, which makes them test cases."""

import sys
from collections.abc import Generator as Stream
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from pickorder.judging.building import toolchain
from pickorder.judging.building.sites import LENIENT
from pickorder.judging.building.toolchain import BrokenToolchain
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.stress import generator, reference
from pickorder.judging.stress.generator import Generated, Generator
from pickorder.judging.stress.inputs import Inputs
from pickorder.judging.stress.jury import runner_of
from pickorder.judging.stress.reference import Reference
from pickorder.judging.stress.steering.draws import MIXED, PLAIN, TINY
from pickorder.judging.system.cache import digest_of_key
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.cleaning import text_if_small
from pickorder.judging.tasks.jury_programs import BuildTools, JuryProgram
from pickorder.judging.tasks.packages.making import FOR_SOLUTIONS, identity_of
from pickorder.judging.tasks.task import CaseData, Task

if TYPE_CHECKING:
    from pickorder.judging.stress.steering.draws import Order

STATIC = replace(FOR_SOLUTIONS, flags={**FOR_SOLUTIONS.flags, "C++": "-static"})


def inputs_of(source: JuryProgram, seed: int, task: Task, tools: BuildTools) -> Inputs:
    runner = runner_of("generator", source, LENIENT, generator.LIMITS, task, tools)
    return Inputs(Generator(source.name, runner), seed, tools.batch)


def reference_of(source: JuryProgram, seconds: float, task: Task, tools: BuildTools) -> Reference:
    built = Reference(source.name, reference_runner(source, task, tools), seconds)
    built.with_files(task.files)
    return built


def reference_runner(source: JuryProgram, task: Task, tools: BuildTools) -> CaseRunner:
    """Build the reference, as a static program if this machine can make one.

    On a tiny input, loading the C++ library takes longer than all the rest of a run.
    """
    build = partial(runner_of, "reference", source, limits=reference.LIMITS, task=task, tools=tools)
    key = "no static library", toolchain.fingerprints(source.files, STATIC)
    # Before glibc 2.34, a static program could not start a thread.
    has_threads = any("thread" in text_if_small(file) for file in source.files)
    if sys.platform == "linux" and not (has_threads or tools.cache.get(key)):
        try:
            return build(site=STATIC)
        except BrokenToolchain:
            tools.cache.put(key, True)
    return build(site=FOR_SOLUTIONS)


def digest_of(source: JuryProgram) -> str:
    return digest_of_key(identity_of(source))


@dataclass(frozen=True)
class Search:
    inputs: Inputs
    reference: Reference
    digest: str  # of the generator's source
    flags: tuple[str, ...]  # for the checker

    def case(self, text: bytes, answer: bytes | None, rows: int | None = None) -> CaseData:
        return CaseData(text, answer, rows, self.flags, self.digest)

    def case_if_answered(
        self, made: Generated, batch: Batch, may_be_too_large: bool
    ) -> CaseData | None:
        answer = self.reference.answer(made, batch, may_be_too_large)
        return None if answer is None else self.case(made.text, answer)

    def cases(
        self, orders: Iterable["Order"], seconds: float, batch: Batch
    ) -> Stream[tuple[Generated, CaseData | None], None, None]:
        """Yield different inputs for so long, each with its case unless it had to be skipped.

        Raise JuryFault if the generator or the reference crashes.
        """

        def answered(part: Batch, made: Generated) -> tuple[Generated, CaseData | None]:
            return made, self.case_if_answered(made, part, self.is_enlarged(made))

        with closing(self.inputs.in_time(orders, seconds, batch)) as stream:
            yield from batch.in_order(answered, stream, batch.scheduler.places)

    def is_enlarged(self, made: Generated) -> bool:
        """Return whether we chose this input's size, which a brute force need not be made for."""
        is_tiny = made.order["style"] == MIXED and made.order["cap"] <= TINY
        return self.inputs.has_real_bounds and not is_tiny and made.order["style"] != PLAIN
