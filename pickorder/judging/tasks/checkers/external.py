"""A checker that is a program is built and run here, whatever its protocol."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path

from pickorder import host
from pickorder.errors import InputError, Refusal
from pickorder.judging.building import languages
from pickorder.judging.building.builds import CompileError
from pickorder.judging.building.program import Program, Submission, prepare
from pickorder.judging.building.sites import LENIENT
from pickorder.judging.system import scratch, short_names
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Launch, Run
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks import jury_programs
from pickorder.judging.tasks.jury_programs import (
    BuildTools,
    JuryProgram,
    Unrunnable,
    by_scripts,
    has_scripts,
)
from pickorder.judging.tasks.scoring import CheckerScore, ScorePolicy, Worth, falls_short
from pickorder.judging.tasks.task import CheckResult, Mistake
from pickorder.wording import as_text, shortened

LONGEST_MESSAGE = 1000


class Fault(Exception):
    """The checker has come to no verdict."""

    def __init__(self, what: str, said: str = "") -> None:
        self.what, self.said = what, said  # These are what the checker did and its last message.

    def refusal(self, is_packages: bool, noun: str, name: str, case_name: str) -> Refusal:
        lead = "the package is at fault: its" if is_packages else "no verdict: the"
        said = f"{lead} {noun} {name} {self.what} on {case_name}"
        return Refusal(f"{said}{self.said and ': '}{self.said}")


@dataclass(frozen=True)
class CheckerProgram:
    name: str
    program: Program
    limits: Limits
    exchange: Path  # This folder holds the files of every call, so that one sandbox serves for all.
    home: Path | None = None  # the working folder, for a script that relies on it

    def launch(self, arguments: Sequence[str], given: bytes) -> Launch:
        launch = self.program.launch(given, self.limits)
        words = [*launch.command, *arguments]
        # The time limit covers sleep too, or a checker that waits for ever would get twice as long.
        launch = replace(launch, command=words, preempt_seconds=self.limits.seconds)
        return replace(launch, folder=self.home, has_new_folder=False) if self.home else launch

    def run(self, arguments: Sequence[str], given: bytes, batch: Batch) -> Run:
        self.refuse_breakdown(run := batch.run(self.launch(arguments, given)))
        return run

    def refuse_breakdown(self, run: Run) -> None:
        """Raise Fault if the checker has broken a limit or was ended by a signal."""
        if breakdown := jury_programs.breakdown(run, self.limits):
            raise Fault(breakdown, self.last_message(run))

    @contextmanager
    def paths_of(self, *contents: bytes | Path | None) -> Iterator[list[str]]:
        """Yield a path for each content, to pass as an argument.

        Bytes are written to a file first.
        """
        with ExitStack() as held:
            paths = []
            for content in contents:
                if not isinstance(content, Path):
                    folder = held.enter_context(scratch.new_folder(self.exchange))
                    content = scratch.written(folder / "content", content or b"")
                paths.append(str(short_names.plain(Path(os.path.abspath(content)))))
            yield paths

    def last_message(self, run: Run) -> str:
        return jury_programs.last_message(self.program, run)


def accepted_with(score: CheckerScore | None, worth: Worth) -> CheckResult:
    """Return the result of an accepted output, with a mistake if its score falls short.

    Raise Fault if the test cannot have that score.
    """
    if what := worth.fault_in(score):
        raise Fault(what, score.message if score else "")
    if not score:
        return CheckResult()
    if worth.most == inf or worth.scores is ScorePolicy.IGNORED:
        amount = (
            f"{score.value:g} times its points" if score.is_share else f"{score.value:g} points"
        )
        return CheckResult(note=f"the checker gives this test {amount}", score=score)
    if not falls_short(points := worth.points_for(score), worth.most):
        return CheckResult(score=score)
    said = f"this earns {points:g} of {worth.most:g} points{score.message and ': '}{score.message}"
    return CheckResult(Mistake(said, is_partial=True), score=score)


def on_one_line(message: bytes) -> str:
    text = as_text(message[: 8 * LONGEST_MESSAGE])
    return shortened(" ".join(text.split()), LONGEST_MESSAGE)


def build(source: JuryProgram, noun: str, limits: Limits, tools: BuildTools) -> CheckerProgram:
    new_folder, sandbox, cache, batch = tools
    out, exchange = new_folder(), new_folder()
    try:
        if has_scripts(source.path) and not host.IS_WINDOWS:
            home, sandbox = out / "copy", sandbox and sandbox.writing(out, exchange)
            command = by_scripts(source.path, home, sandbox, cache, batch)
            program = prepare(Submission(command, None, LENIENT, sandbox), out, cache, batch)
            return CheckerProgram(source.name, program, limits, exchange, home)
        submission = jury_programs.runnable(source, LENIENT, sandbox)
        program = jury_programs.prepared(submission, out, cache, batch)
        program = replace(program, sandbox=program.sandbox and program.sandbox.writing(exchange))
        return CheckerProgram(source.name, program, limits, exchange)
    except Unrunnable as lack:
        raise InputError(f"this {noun} cannot be run: {lack}", file=source.name) from None
    except CompileError as error:
        cause = shortened(languages.ANY_PATTERNS.first_error(error.messages), 300)
        if "testlib.h" in cause:
            cause += "; put that file beside it"
        raise InputError(f"this {noun} does not build: {cause}", file=source.name) from None
