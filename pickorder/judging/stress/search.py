"""A search joins a generator's inputs to the reference's answers, which makes them test cases."""

from collections.abc import Generator as Stream
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pickorder.judging.building.sites import LENIENT
from pickorder.judging.stress import generator, reference
from pickorder.judging.stress.generator import Generated, Generator
from pickorder.judging.stress.inputs import Inputs
from pickorder.judging.stress.jury import runner_of
from pickorder.judging.stress.reference import Reference
from pickorder.judging.stress.steering.draws import MIXED, PLAIN, TINY
from pickorder.judging.system.cache import digest_of_key
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.jury_programs import BuildTools, JuryProgram
from pickorder.judging.tasks.packages.making import FOR_SOLUTIONS, identity_of
from pickorder.judging.tasks.task import CaseData, Task

if TYPE_CHECKING:
    from pickorder.judging.stress.steering.draws import Order


def inputs_of(source: JuryProgram, seed: int, task: Task, tools: BuildTools) -> Inputs:
    runner = runner_of("generator", source, LENIENT, generator.LIMITS, task, tools)
    return Inputs(Generator(source.name, runner), seed, tools.batch)


def reference_of(source: JuryProgram, seconds: float, task: Task, tools: BuildTools) -> Reference:
    runner = runner_of("reference", source, FOR_SOLUTIONS, reference.LIMITS, task, tools)
    built = Reference(source.name, runner, seconds)
    built.with_files(task.files)
    return built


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

    def case_if_answered(self, batch: Batch, made: Generated) -> CaseData | None:
        """Return the input as a case, or None if the reference gives no answer for any reason."""
        answer = self.reference.answer(made, batch, may_be_too_large=True)
        return None if answer is None else self.case(made.text, answer)

    def cases(
        self, orders: Iterable["Order"], seconds: float, batch: Batch
    ) -> Stream[tuple[Generated, CaseData | None], None, None]:
        """Yield different inputs for so long, each with its case unless it had to be skipped.

        Raise JuryFault if the generator or the reference crashes.
        """

        def answered(part: Batch, made: Generated) -> tuple[Generated, CaseData | None]:
            answer = self.reference.answer(made, part, self.is_enlarged(made))
            return made, None if answer is None else self.case(made.text, answer)

        with closing(self.inputs.in_time(orders, seconds, batch)) as stream:
            yield from batch.in_order(answered, stream, batch.scheduler.places)

    def is_enlarged(self, made: Generated) -> bool:
        """Return whether we chose this input's size, which a brute force need not be made for."""
        is_tiny = made.order["style"] == MIXED and made.order["cap"] <= TINY
        return self.inputs.has_real_bounds and not is_tiny and made.order["style"] != PLAIN
