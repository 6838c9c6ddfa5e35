"""The generator and the reference are built here, and a fault of theirs is put into words."""

import threading
from dataclasses import replace

from pickorder.errors import Refusal
from pickorder.judging import blocks
from pickorder.judging.building.builds import CompileError
from pickorder.judging.building.sites import Site
from pickorder.judging.diagnosis.diagnose import Diagnoser
from pickorder.judging.results.findings import Place
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks import jury_programs
from pickorder.judging.tasks.jury_programs import BuildTools, JuryProgram, Unrunnable
from pickorder.judging.tasks.task import Task
from pickorder.judging.verdict import Verdict
from pickorder.wording import as_text, printable

MOST_LINES = 20
# Several threads may meet the same crash, and a program has one folder for its sanitized build.
SANITIZING = threading.Lock()


class JuryFault(Refusal):
    """The generator or the reference is at fault, and so the program gets no verdict."""

    def __init__(self, cause: str, details: list[str] | None = None) -> None:
        super().__init__(cause)
        self.details = details or []

    def __str__(self) -> str:
        return "\n".join([super().__str__(), *map(printable, self.details)])


def runner_of(
    role: str, source: JuryProgram, site: Site, limits: Limits, task: Task, tools: BuildTools
) -> CaseRunner:
    """Build a generator or a reference. Raise JuryFault if that cannot be done."""
    try:
        submission = jury_programs.runnable(source, site, tools.sandbox)
        program = jury_programs.prepared(submission, tools.new_folder(), tools.cache, tools.batch)
    except CompileError as error:
        details = block("Compiler", error.messages)
        raise JuryFault(f"the {role} {source.name} does not compile", details) from None
    except Unrunnable as cause:
        raise JuryFault(f"the {role} {source.name} cannot be run: {cause}") from None
    # Even an executable stays out of the user's folder, where its runs could clash.
    return CaseRunner(replace(program, wants_new_folder=True), task, limits, tools.batch)


def crash_details(runner: CaseRunner, judged: JudgedRun, batch: Batch) -> list[str]:
    """Return the lines that show a crash: its input, its reason and its place in the source."""
    runner = replace(runner, batch=batch)
    diagnoser = Diagnoser(runner, judged)
    finding = diagnoser.diagnosis.finding
    language = runner.program.submission.language
    if judged.verdict is Verdict.RE and not (finding and finding.place):
        can_sanitize = bool(runner.program.built and language and language.sanitizers)
        with SANITIZING:
            finding = diagnoser.look_closer(can_sanitize) or finding
    reasons = [judged.reason.replace("the program", "it", 1)]
    if finding and finding.message not in judged.reason:
        reasons.append(finding.message)
    if finding and (place := finding.place):
        reasons.append(at_line(place))
    elif said := diagnoser.diagnosis.stderr:
        reasons.append(said)
    shown = block("Input", as_text(judged.case.input)) if judged.case.input else []
    return [*shown, *block("Reason", "\n".join(reasons))]


def at_line(place: Place) -> str:
    return f"at {place.file}, line {place.line}:\n  {place.source or ''}"


def block(title: str, content: str) -> list[str]:
    return [text for text, _ in blocks.block(title, content, MOST_LINES)]
