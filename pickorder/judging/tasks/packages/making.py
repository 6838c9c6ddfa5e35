"""A package's own generators and solutions make the inputs and the answers that it lacks."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from math import inf

from pickorder.errors import Refusal
from pickorder.judging.building import languages
from pickorder.judging.building.builds import CompileError
from pickorder.judging.building.program import Program
from pickorder.judging.building.sites import LENIENT, Site
from pickorder.judging.system import scratch
from pickorder.judging.system.cache import digest
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Launch, Run, StopReason
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks import jury_programs
from pickorder.judging.tasks.checkers.checker import Checker
from pickorder.judging.tasks.checkers.interactor import Interactor
from pickorder.judging.tasks.cleaning import cleaned
from pickorder.judging.tasks.formats.description import Description, Generator, TestFiles
from pickorder.judging.tasks.jury_programs import BuildTools, JuryProgram, Unrunnable
from pickorder.judging.tasks.scoring import FOR_A_USERS_TEST
from pickorder.judging.tasks.task import CaseData, content_of
from pickorder.wording import shortened

LIMITS = Limits(seconds=120, megabytes=4096, stack_megabytes=inf, output_megabytes=512)
# These settings let any solution run, and make it leave out its debugging as on a judge.
FOR_SOLUTIONS = replace(LENIENT, macros=("ONLINE_JUDGE",), widens_node_stack=True)


class TestMaker:
    """A test maker caches what it makes, and builds a program only when something is missing."""

    def __init__(
        self, problem: Description, tools: BuildTools, interactor: Interactor | None
    ) -> None:
        self.interactor = interactor
        self.problem, self.tools, self.cache = problem, tools, tools.cache
        self.programs: dict[JuryProgram, Program] = {}
        self.building = threading.Lock()
        self.identity = cache(identity_of)

    def input_of(self, test: TestFiles, batch: Batch) -> bytes:
        """Return a test's generated input. Raise Refusal if it cannot be made."""
        generator, name = test.generator, self.problem.folder.name_of(test.input)
        assert generator
        key = "generated", self.identity(generator.program), generator.arguments
        try:
            files = self.cache.once(key, partial(self.generated, generator, batch))
            if test.generated_file not in files:
                raise Unrunnable(f"it writes no file called {test.generated_file}")
        except Unrunnable as cause:
            raise Refusal(f"cannot make {name} with {generator.program.name}: {cause}") from None
        return cleaned(files[test.generated_file])

    def generated(self, generator: Generator, batch: Batch) -> dict[str, bytes]:
        """Run a generator, and return the files that it writes. Its output has the name ""."""
        program = self.program_of(generator.program, LENIENT, batch)
        launch = program.launch(b"", LIMITS)
        with scratch.new_folder() as folder:
            command = [*launch.command, *generator.arguments]
            launch = replace(launch, command=command, folder=folder, has_new_folder=False)
            launch = replace(launch, sandbox=launch.sandbox and launch.sandbox.writing(folder))
            printed = finished(program, launch, batch).stdout
            files = [file for file in folder.iterdir() if file.is_file() and not file.is_symlink()]
            return {"": printed} | {file.name: content_of(file) for file in files}

    def answer_to(self, case: CaseData, solution: JuryProgram, batch: Batch) -> bytes:
        """Return a solution's output for a case. Raise Unrunnable if it cannot give one."""
        files = self.problem.settings.files

        def solved() -> bytes:
            program = self.program_of(solution, FOR_SOLUTIONS, batch).with_files(files)
            if self.interactor:
                return written_by(self.interactor, program, case, batch)
            return finished(program, program.launch(case.given, LIMITS), batch).output

        partner = self.problem.interactor and self.identity(self.problem.interactor.program)
        key = "answer", self.identity(solution), repr(files), partner, digest(case.input)
        return cleaned(self.cache.once(key, solved))

    def try_on(
        self,
        cases: Sequence[tuple[CaseData, str]],
        solution: JuryProgram,
        checker: Checker,
        batch: Batch,
    ) -> None:
        """Raise Unrunnable unless the solution is right on these cases, which have answers."""
        for case, name in cases:
            output = self.answer_to(case, solution, batch)
            worth = FOR_A_USERS_TEST  # Any score shows that the checker accepts the output.
            mistake = checker.check(output, case, name, batch, worth).mistake
            if mistake and not mistake.accepted_by:
                raise Unrunnable(f"it fails on {name}")

    def program_of(self, source: JuryProgram, site: Site, batch: Batch) -> Program:
        with self.building:
            if source not in self.programs:
                self.programs[source] = build(source, site, self.tools._replace(batch=batch))
            return self.programs[source]


def identity_of(program: JuryProgram) -> object:
    return [(file.name, digest(content_of(file))) for file in program.files]


def build(source: JuryProgram, site: Site, tools: BuildTools) -> Program:
    if not (submission := jury_programs.submission_of(source, site, tools.sandbox)):
        raise Unrunnable(jury_programs.NO_LANGUAGE)
    try:
        return jury_programs.prepared(submission, tools.new_folder(), tools.cache, tools.batch)
    except CompileError as error:
        cause = shortened(languages.ANY_PATTERNS.first_error(error.messages), 300)
        raise Unrunnable(f"it does not build: {cause}") from None
    except Refusal as refusal:
        raise Unrunnable(refusal.args[0]) from None


def written_by(interactor: Interactor, solution: Program, case: CaseData, batch: Batch) -> bytes:
    """Return what the interactor writes for a checker when it talks to this solution."""
    with interactor.call_on(case) as call:
        run = batch.run(replace(solution.launch(b"", LIMITS), interactor=call.partner))
        if mistake := call.check(run, "a test with no answer", batch, FOR_A_USERS_TEST).mistake:
            raise Unrunnable(f"the interactor rejects it: {mistake.reason}")
        refuse_failure(solution, run)
        return call.output()


def finished(program: Program, launch: Launch, batch: Batch) -> Run:
    refuse_failure(program, run := batch.run(launch))
    return run


def refuse_failure(program: Program, run: Run) -> None:
    if run.stop is StopReason.DEADLOCK:
        raise Unrunnable("it and the interactor each wait for the other")
    ending = f"ended with exit code {run.exit_code}" if run.exit_code else ""
    if what := jury_programs.breakdown(run, LIMITS) or ending:
        said = jury_programs.last_message(program, run)
        raise Unrunnable(f"it {what}{said and ': '}{said}")
