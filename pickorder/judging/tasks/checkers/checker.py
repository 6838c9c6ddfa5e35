"""A choice of checker, made ready to rule."""

from collections.abc import Sequence
from dataclasses import dataclass

from pickorder.errors import Refusal
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.checkers import exact, icpc, program, testlib, tokens, unstated
from pickorder.judging.tasks.checkers.choice import EXACT, ICPC, TESTLIB, TOKENS, CheckerChoice
from pickorder.judging.tasks.checkers.program import CheckerProgram, Fault
from pickorder.judging.tasks.jury_programs import BuildTools
from pickorder.judging.tasks.task import Case, Mistake

PROTOCOLS = {ICPC: (icpc.NOUN, icpc.mistake_in), TESTLIB: (testlib.NOUN, testlib.mistake_in)}


@dataclass(frozen=True)
class Checker:
    kind: str
    programs: Sequence[CheckerProgram]

    def mistake_in(self, output: bytes, case: Case, case_name: str, batch: Batch) -> Mistake | None:
        """Raises Refusal unless it comes to a verdict."""
        if self.programs:
            return self.by_programs(output, case, case_name, batch)
        if self.kind == TOKENS:
            return tokens.first_mistake(output, case.expected, tokens.manner_of(case.flags))
        first_mistake = exact.first_mistake if self.kind == EXACT else unstated.first_mistake
        return first_mistake(output, case.expected)

    def by_programs(
        self, output: bytes, case: Case, case_name: str, batch: Batch
    ) -> Mistake | None:
        noun, mistake_in = PROTOCOLS[self.kind]
        for one in self.programs:
            try:
                if mistake := mistake_in(one, case, output, batch):
                    return mistake
            except Fault as fault:
                lead = "the package is at fault: its" if self.kind == ICPC else "no verdict: the"
                said = f"{lead} {noun} {one.name} {fault.what} on {case_name}"
                raise Refusal(f"{said}{fault.said and ': '}{fault.said}") from None
        return None


def made_ready(choice: CheckerChoice, limits: Limits, tools: BuildTools) -> Checker:
    programs = []
    for source in choice.programs:
        noun, _ = PROTOCOLS[choice.kind]
        if choice.kind == TESTLIB:
            testlib.refuse_module(source)
        programs.append(program.build(source, noun, limits, tools))
    return Checker(choice.kind, programs)
