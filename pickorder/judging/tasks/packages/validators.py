"""A package's own output validators: found, built, and asked about an output."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pickorder import host
from pickorder.errors import InputError, Refusal
from pickorder.judging.building import languages
from pickorder.judging.building.builds import CompileError
from pickorder.judging.building.program import Program, Submission, prepare
from pickorder.judging.building.sites import LENIENT
from pickorder.judging.system import scratch, short_names
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Run, opened
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.packages import programs
from pickorder.judging.tasks.packages.folder import Folder, entries, properly_named
from pickorder.judging.tasks.packages.scripts import by_scripts, has_scripts
from pickorder.judging.tasks.packages.settings import Settings
from pickorder.judging.tasks.task import Case, Mistake
from pickorder.wording import as_text, shortened

ACCEPT, REFUSE = 42, 43
FOLDERS = ("output_validator", "output_validators")  # the newer format's, and the legacy one's
MESSAGES = ("judgemessage.txt", "teammessage.txt")
LONGEST_MESSAGE = 1000
NO_REASON = "the package's validator refuses this output, and gives no reason"


@dataclass(frozen=True)
class Validator:
    path: Path
    name: str
    program: Program
    limits: Limits
    home: Path | None = None  # to run in, for a script that counts on that

    def mistake_in(self, output: bytes, case: Case, case_name: str, batch: Batch) -> Mistake | None:
        """Raises Refusal unless the validator comes to a verdict."""
        assert isinstance(case.given, Path) and isinstance(case.answer, Path)
        launch = self.program.launch(output, self.limits)
        with scratch.new_folder() as feedback:
            paths = (Path(os.path.abspath(file)) for file in (case.given, case.answer))
            files = [str(short_names.plain(path)) for path in paths]
            words = [*launch.command, *files, f"{feedback}{os.sep}", *case.flags]
            # Its time covers sleep too, or a validator that waits for ever would get twice as long.
            launch = replace(launch, command=words, folder=self.home, patience=self.limits.seconds)
            run = batch.run(launch)
            message = next(filter(None, (message_in(feedback / name) for name in MESSAGES)), "")
        if fault := self.fault_of(run):
            said = self.last_words(run) or message
            raise Refusal(
                f"the package is at fault: its validator {self.name} {fault} on {case_name}"
                f"{said and ': '}{said}"
            )
        if run.exit_code == ACCEPT:
            return None
        return Mistake(message or self.last_words(run) or NO_REASON)

    def fault_of(self, run: Run) -> str:
        if run.gave_way or run.seconds > self.limits.seconds:
            return f"took over {self.limits.seconds:g} s"
        if run.megabytes > self.limits.megabytes:
            return f"took over {self.limits.megabytes:g} MB"
        if run.flooded or run.filled_files:
            return "wrote too much"
        if run.exit_code < 0:
            return f"was ended by signal {-run.exit_code}"
        if run.exit_code not in (ACCEPT, REFUSE):
            return f"ended with exit code {run.exit_code}, and not {ACCEPT} or {REFUSE},"
        return ""

    def last_words(self, run: Run) -> str:
        text = as_text(self.program.with_own_name(run.stderr))
        trace = self.program.submission.dialect.trace_in(text)
        return shortened(trace.error if trace else text.strip().rpartition("\n")[2], 300)


def message_in(file: Path) -> str:
    """On one line."""
    if not file.is_file():
        return ""
    with opened(file) as stream:
        text = as_text(stream.read(8 * LONGEST_MESSAGE))
    return shortened(" ".join(text.split()), LONGEST_MESSAGE)


def validators_in(folder: Folder, settings: Settings) -> Sequence[Path]:
    """Each as its file or folder. An output has to please all of them."""
    one, several = (folder.top / name for name in FOLDERS)
    found = programs_at(folder, one, is_one=True)
    if settings.is_legacy and not settings.wants_custom_validator:
        if found:
            cause = "problem.yaml needs `validation: custom` or a newer format for this validator"
            raise folder.fault(one, cause)
        return []
    found = found or programs_at(folder, several, is_one=False)
    if not found and (settings.wants_custom_validator or entries(one)):
        place = one if entries(one) else several
        raise folder.fault(place, "there is no output validator here, but the problem needs one")
    for path in found:
        programs.refuse_constants(folder, settings, path)
    return found


def programs_at(folder: Folder, place: Path, is_one: bool) -> list[Path]:
    """The place itself, or those inside. The newer format's drafts had a folder in between."""
    if has_scripts(place):
        return [place]
    inside = entries(place)
    if is_one and any(languages.of_file(path.name) for path in inside):
        inside = [place]
    found = [path for path in inside if has_scripts(path) or is_source(folder, path)]
    return properly_named(found, place)


def is_source(folder: Folder, path: Path) -> bool:
    try:
        return programs.submission_of(path, LENIENT) is not None
    except programs.Unrunnable as cause:
        raise cannot_run(folder, path, cause) from None


def cannot_run(folder: Folder, path: Path, cause: programs.Unrunnable) -> InputError:
    return folder.fault(path, f"this validator cannot be run: {cause}")


def built(
    folder: Folder, path: Path, limits: Limits, out: Path, cache: Cache, batch: Batch
) -> Validator:
    """`out` is an empty folder, which has to last as long as the validator."""
    name = folder.name_of(path)
    try:
        if has_scripts(path) and not host.IS_WINDOWS:
            home = out / "copy"
            command = by_scripts(path, home, cache, batch)
            program = prepare(Submission(command, None, LENIENT), out, cache, batch)
            return Validator(path, name, program, limits, home)
        if not (submission := programs.submission_of(path, LENIENT)):
            raise programs.Unrunnable("its scripts need a POSIX shell, as in WSL")
        return Validator(path, name, programs.prepared(submission, out, cache, batch), limits)
    except programs.Unrunnable as lack:
        raise cannot_run(folder, path, lack) from None
    except CompileError as error:
        dialect = languages.ANY_DIALECT
        cause = shortened(dialect.first_error(error.messages), 300)
        raise folder.fault(path, f"this validator does not build: {cause}") from None
