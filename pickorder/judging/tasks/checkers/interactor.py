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
ONE_MORE_LINE = b"1 1 1 1 1 1\n"
NO_FILE = re.compile("FileNotFound|NoSuchFile|ENOENT|[Nn]o such file")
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
        return CheckResult(Mistake(self.cause_of_crash(run, message, batch)))

    def cause_of_crash(self, run: Run, message: str, batch: Batch) -> str:
        """Return how the program has made the interactor crash, or else raise Fault.

        A crash has the exit code of a rejection, so the interactor is tried again by itself.
        """
        assert run.interaction
        said = run.dialogue.of_program if run.dialogue else b""
        at_start = self.alone(self.arguments, testlib.NONSENSE, batch, is_piped=True)
        if not at_start.took_input and testlib.has_crashed(self.interactor, at_start):
            raise Fault("crashed", message)
        *others, answer = self.arguments
        if not os.path.getsize(answer):
            without = self.alone([*others, str(self.folder / "absent")], said, batch)
            if NO_FILE.search(self.interactor.last_message(without)):
                raise Fault("reads an answer, but there is none, and crashed", message)
        trace = run.interaction.interactor.stderr
        repeats = self.alone(self.arguments, said, batch).stderr == trace
        if repeats and self.alone(self.arguments, said + ONE_MORE_LINE, batch).stderr != trace:
            return f"the program ended, but the interactor expected more: {message}"
        if BAD_INPUT.search(message) or (run.exit_code and not run.interaction.is_rejected):
            return f"the interactor cannot go on from this: {message}"
        raise Fault("crashed", message)

    def alone(
        self, arguments: list[str], given: bytes, batch: Batch, is_piped: bool = False
    ) -> Run:
        return batch.run(replace(self.interactor.launch(arguments, given), is_piped=is_piped))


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
