"""An interactor talks to the program, and exits with its verdict as a checker does.

An ICPC package's is called as its validator is. Testlib's is called as `interactor input output
answer`, and may write to `output` for a checker to read.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging.building.program import line_by_line
from pickorder.judging.system import run_files, scratch
from pickorder.judging.system.limits import FILES_LIMIT, Limits
from pickorder.judging.system.runs import Partner, Run, StopReason
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.checkers import external, icpc, testlib
from pickorder.judging.tasks.checkers.checker import ICPC, TESTLIB
from pickorder.judging.tasks.checkers.external import CheckerProgram, Fault
from pickorder.judging.tasks.jury_programs import BuildTools, JuryProgram, lone_program
from pickorder.judging.tasks.scoring import Worth
from pickorder.judging.tasks.task import CaseData, CheckResult, Mistake
from pickorder.wording import as_text, quoted

NOUN = "interactor"
OUTPUT = "output"  # the name of the file that testlib's interactor may write
NO_REASON = "the interactor rejects this, and gives no reason"
# An interactor stops with these errors if it does not get the number or the line that it expects.
BAD_INPUT = re.compile(
    r"\b(?:EOFError|ValueError|AssertionError|NumberFormatException|InputMismatchException"
    r"|NoSuchElementException)\b"
)


@dataclass(frozen=True)
class InteractorChoice:
    kind: str  # ICPC or TESTLIB
    program: JuryProgram
    is_users_own: bool = False


def interactor_named(name: str, folder: Path = Path()) -> InteractorChoice:
    """Parse a value of `--interactor`, taking it from `folder`. Raise ValueError if it is bad."""
    if not (name and os.path.isfile(file := folder / name)):
        raise ValueError(f"there is no file {quoted(name, 200)}")
    return InteractorChoice(TESTLIB, lone_program(file), is_users_own=True)


@dataclass(frozen=True)
class InteractorCall:
    """This is one call of an interactor, with the folder in which it may leave its files."""

    kind: str
    interactor: CheckerProgram
    arguments: list[str]
    folder: Path

    @property
    def partner(self) -> Partner:
        codes = (icpc.ACCEPT,) if self.kind == ICPC else (testlib.ACCEPT, testlib.POINTS)
        return Partner(self.interactor.launch(self.arguments, b""), codes)

    def output(self) -> bytes:
        """Return what the interactor has left for a checker, and remove that."""
        return run_files.read_and_remove(self.folder / OUTPUT, FILES_LIMIT)

    def check(self, run: Run, case_name: str, batch: Batch, worth: Worth) -> CheckResult:
        """Return the interactor's verdict on a run. Raise Refusal if it has come to none."""
        assert run.interaction
        own = run.interaction.interactor
        if own.stop is StopReason.DISMISSED:  # The program's failure is the verdict.
            return CheckResult()
        try:
            self.interactor.refuse_breakdown(own)
            if self.kind == ICPC:
                return icpc.result_of(self.interactor, own, self.folder, worth)
            return self.by_testlib(run, own, batch, worth)
        except Fault as fault:
            refusal = fault.refusal(self.kind == ICPC, NOUN, self.interactor.name, case_name)
            raise Refusal(f"{refusal.args[0]}{circumstances(run)}") from None

    def by_testlib(self, run: Run, own: Run, batch: Batch, worth: Worth) -> CheckResult:
        message = self.interactor.last_message(own)
        if score := testlib.score_in(own, message):
            return testlib.with_points(score, worth)
        if own.exit_code == testlib.ACCEPT:
            if testlib.PRINTED_REFUSAL.match(message):
                raise Fault(testlib.PRINTS, message)
            return CheckResult()
        testlib.refuse_other_endings(self.interactor, own, message)
        if not testlib.has_crashed(self.interactor, own):
            return CheckResult(Mistake(message or NO_REASON))
        # A crash has the exit code of a rejection. It is one only if the program has caused it.
        assert run.interaction
        is_after_crash = run.exit_code and not run.interaction.is_rejected
        if not (BAD_INPUT.search(message) or is_after_crash) or self.crashes_alone(batch):
            raise Fault("crashed", message)
        return CheckResult(Mistake(f"the interactor cannot go on from this: {message}"))

    def crashes_alone(self, batch: Batch) -> bool:
        """Return whether the interactor crashes before it has read anything from a program."""
        launch = replace(self.interactor.launch(self.arguments, testlib.NONSENSE), is_piped=True)
        alone = batch.run(launch)
        return not alone.took_input and testlib.has_crashed(self.interactor, alone)


def circumstances(run: Run) -> str:
    """Say what the program last did, since that may be what the interactor was not ready for."""
    said = run.dialogue.of_program.rstrip(b"\n").rpartition(b"\n")[2] if run.dialogue else b""
    last = f". The program's last line was {quoted(as_text(said), 80)}" * bool(said)
    assert run.interaction
    has_crashed = run.exit_code and not (run.stop or run.interaction.is_rejected)
    return last + ". The program had crashed before that" * bool(has_crashed)


@dataclass(frozen=True)
class Interactor:
    kind: str
    program: CheckerProgram

    @contextmanager
    def call_on(self, case: CaseData) -> Iterator[InteractorCall]:
        with (
            scratch.new_folder(self.program.exchange) as folder,
            self.program.paths_of(case.given, case.answer) as (given, answer),
        ):
            arguments = [given, str(folder / OUTPUT), answer]
            if self.kind == ICPC:
                arguments = [given, answer, f"{folder}{os.sep}", *case.flags]
            yield InteractorCall(self.kind, self.program, arguments, folder)


def made_ready(choice: InteractorChoice, limits: Limits, tools: BuildTools) -> Interactor:
    built = external.build(choice.program, NOUN, limits, tools)
    # Otherwise the program would be blamed for a flush that the user's interactor lacks.
    if choice.is_users_own:
        built = replace(built, program=line_by_line(built.program))
    return Interactor(choice.kind, built)
