"""This module reads a choice of checker, builds any programs it needs, and checks outputs."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pickorder.judging.system.limits import Limits
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.checkers import exact, external, icpc, testlib, tokens, unstated
from pickorder.judging.tasks.checkers.external import CheckerProgram, Fault
from pickorder.judging.tasks.jury_programs import BuildTools, JuryProgram, lone_program
from pickorder.judging.tasks.scoring import NO_POINTS, Worth
from pickorder.judging.tasks.task import CaseData, CheckResult, Mistake
from pickorder.wording import quoted

UNSTATED, EXACT, TOKENS, ICPC, TESTLIB = "", "exact", "tokens", "icpc", "testlib"
PROTOCOLS = {ICPC: (icpc.NOUN, icpc.check), TESTLIB: (testlib.NOUN, testlib.check)}


@dataclass(frozen=True)
class CheckerChoice:
    kind: str = UNSTATED
    programs: tuple[JuryProgram, ...] = ()  # All of these have to accept an output.
    flags: tuple[str, ...] = ()  # These come after a test's own flags.


def checker_named(word: str, folder: Path = Path()) -> CheckerChoice:
    """Parse a value of `--checker`, taking a path from `folder`. Raise ValueError if it is bad."""
    if word.lower() in (EXACT, TOKENS):
        return CheckerChoice(word.lower())
    if (tolerance := tokens.number_in(os.fsencode(word))) is not None:
        if not 0 <= tolerance < 1:
            raise ValueError(f"a tolerance of {word} is not from 0 to below 1; {tokens.TOO_WIDE}")
        return CheckerChoice(TOKENS, flags=("float_tolerance", word))
    if not (word and os.path.isfile(file := folder / word)):
        raise ValueError(f"{quoted(word, 200)} is not exact, tokens, a number or a file")
    return CheckerChoice(TESTLIB, (lone_program(file),))


@dataclass(frozen=True)
class Checker:
    kind: str
    programs: Sequence[CheckerProgram]

    def check(
        self, output: bytes, case: CaseData, case_name: str, batch: Batch, worth: Worth = NO_POINTS
    ) -> CheckResult:
        """Check an output. Raise Refusal if the checker gives no verdict."""
        if self.programs:
            return self.by_programs(output, case, case_name, batch, worth)
        mistake = compare(self.kind, case.flags, output, case.expected)
        return CheckResult(mistake and replace(mistake, compared_by=self.kind))

    def by_programs(
        self, output: bytes, case: CaseData, case_name: str, batch: Batch, worth: Worth
    ) -> CheckResult:
        noun, check = PROTOCOLS[self.kind]
        result = CheckResult()
        for one in self.programs:
            try:
                if (result := check(one, case, output, batch, worth)).mistake:
                    break
            except Fault as fault:
                raise fault.refusal(self.kind == ICPC, noun, one.name, case_name) from None
        return result


def compare(kind: str, flags: Sequence[str], output: bytes, answer: bytes) -> Mistake | None:
    """Return the first mistake that a checker of one of our own kinds finds."""
    if kind == TOKENS:
        return tokens.first_mistake(output, answer, tokens.compare_options(flags))
    first_mistake = exact.first_mistake if kind == EXACT else unstated.first_mistake
    return first_mistake(output, answer)


def made_ready(choice: CheckerChoice, limits: Limits, tools: BuildTools) -> Checker:
    programs = []
    for source in choice.programs:
        noun, _ = PROTOCOLS[choice.kind]
        if choice.kind == TESTLIB:
            testlib.refuse_module(source)
        programs.append(external.build(source, noun, limits, tools))
    return Checker(choice.kind, programs)
