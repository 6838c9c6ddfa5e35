"""A Submission is the file or command that a user gives. `prepare` makes it a runnable Program."""

import os
import re
import shutil
import stat
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from pickorder import host
from pickorder.errors import Refusal
from pickorder.judging.building import languages, toolchain
from pickorder.judging.building.builds import Build, CompileError, build, read_code, read_whole
from pickorder.judging.building.languages.language import Language, OldVersion, filled
from pickorder.judging.building.languages.patterns import LanguagePatterns
from pickorder.judging.building.sites import Site
from pickorder.judging.system import shell
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Launch, NamedFiles
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.system.stacks import Copies
from pickorder.wording import as_text

Given = str | list[str]  # a file, or the words of a command
Command = Callable[[Limits], list[str]]  # Some runtimes have to be told the limits.


@dataclass(frozen=True)
class Submission:
    given: Given
    language: Language | None  # None for an executable, or a command in no known language
    site: Site
    sandbox: Sandbox | None = None
    others: Sequence[str] = ()  # the program's other files, relative to the main file's folder
    header_folders: Sequence[Path] = ()
    # This is the folder of its problem package, which is new each time if the package is a zip.
    top: Path | None = None

    @property
    def patterns(self) -> LanguagePatterns:
        return languages.patterns_of(self.language)

    @property
    def note(self) -> str:
        """Return a note if the runtime that the site uses for this source is not installed."""
        name = self.language.name if self.language and isinstance(self.given, str) else ""
        stand_in = self.site.stand_ins.get(name)
        if not stand_in or self.site.offers_runtimes or languages.installed(stand_in):
            return ""
        said = f"{self.site.name} runs {name} as {stand_in}, which is not installed here"
        return f"{said}; the usual {name} was used, which is often slower"

    @property
    def without_stand_in(self) -> "Submission | None":
        """Return this submission for its language's own runtime instead of the site's stand-in.

        Return None if no stand-in is in use, or if the site is strict.
        """
        own = languages.of_file(self.given) if isinstance(self.given, str) else None
        if self.site.is_strict or not own or own is self.language:
            return None
        return replace(self, language=own)

    @property
    def old_version(self) -> OldVersion | None:
        """Return the old language version that the source's first line asks for, if any."""
        old = self.language.old_version if self.language else None
        if old and isinstance(self.given, str) and old.first_line.match(read_whole(self.given)):
            return old
        return None


@dataclass(frozen=True)
class Program:
    submission: Submission
    folder: Path  # a folder of its own for what is built
    command: Command
    sandbox: Sandbox | None  # the submission's sandbox, plus what the program needs to run
    built: Build | None = None  # None for an executable or a command
    variables: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()
    warnings: str = ""  # all that the compiler said
    files: NamedFiles | None = None
    arguments: Sequence[str] = ()
    wants_new_folder: bool = False
    cache: Cache | None = None  # for further builds, such as one with sanitizers

    @property
    def has_new_folder(self) -> bool:
        """Return whether each run gets a new working folder.

        Otherwise the program runs in the user's, where runs could disturb each other.
        """
        return bool(self.built or self.sandbox or self.files or self.wants_new_folder)

    @property
    def may_sleep(self) -> bool:
        """Return False if the source is known, and names no way to wait for a time."""
        return not self.built or self.built.code.has_timer

    @cached_property
    def for_secrets(self) -> "Program":
        """Return the program in a sandbox of its own, for secret tests.

        Runs in one sandbox can leave things for each other, such as shared memory. One whose output
        a student may read must therefore never follow one that has read a secret.
        """
        return replace(self, sandbox=self.sandbox and replace(self.sandbox))

    def launch(self, data: bytes | Path, limits: Limits) -> Launch:
        return Launch(
            [*self.command(limits), *self.arguments],
            limits,
            data,
            {**languages.UNSET, **self.variables},
            self.sandbox,
            has_new_folder=self.has_new_folder,
            files=self.files,
            may_sleep=self.may_sleep,
        )

    def with_files(self, files: NamedFiles | None) -> "Program":
        """Return the program set to use these named input and output files.

        They lie in a new working folder, so a command's paths to the user's files are made
        absolute.
        """
        given, language = self.submission.given, self.submission.language
        if not files or isinstance(given, str):
            return replace(self, files=files)
        first, *rest = given
        words = [os.path.abspath(first) if os.path.dirname(first) else first]
        words += [os.path.abspath(word) if os.path.exists(word) else word for word in rest]
        here = toolchain.looking_in(language, [Path.cwd()]) if language else {}
        command = partial(with_options, self.submission, words)
        return replace(self, files=files, command=command, variables={**self.variables, **here})

    def with_original_paths(self, printed: bytes) -> bytes:
        return self.built.with_original_paths(printed) if self.built else printed


def is_executable(file: str | Path) -> bool:
    """Return whether a file is executable. Windows says so of any file, so there it takes .exe."""
    return Path(file).suffix.lower() == ".exe" if host.IS_WINDOWS else os.access(file, os.X_OK)


def submitted(
    given: Given, task_name: str, site: Site, sandbox: Sandbox | None = None
) -> Submission:
    if isinstance(given, list):
        return Submission(given, languages.of_command(given), site, sandbox)
    check_runnable(given, task_name)
    return Submission(given, languages.of_file_on(site, given), site, sandbox)


def check_runnable(given: str, task_name: str) -> None:
    if not os.path.isfile(given):
        cause = "it is not a file" if os.path.exists(given) else "there is no such file"
        raise Refusal(f"cannot run {given}: {cause}")
    if languages.of_file(given) or is_executable(given):
        return
    known = languages.usual_suffixes()
    raise Refusal(
        f"cannot run {given}: it is not executable, and its name ends in none of {known}. "
        "Give the command that runs it after --, as in: "
        + shell.join(["pickorder", "judge", task_name, "--", "COMMAND", given])
    )


def prepare(submission: Submission, folder: Path, cache: Cache, batch: Batch) -> Program:
    """Return a runnable program, built in `folder` if it is a source file.

    Raise CompileError if it does not compile.
    """
    given, language, sandbox = submission.given, submission.language, submission.sandbox
    if isinstance(given, list):
        command = partial(with_options, submission, given)
        variables = language.variables if language else {}
        return Program(submission, folder, command, sandbox, variables=variables)
    if language is None:
        return of_executable(submission, Path(os.path.abspath(given)), folder)
    tools = toolchain.find(language, submission.site, given, sandbox, folder, batch)
    headers = toolchain.looking_in(language, submission.header_folders)
    tools = replace(tools, variables={**tools.variables, **headers})
    code = replace(read_code(given, submission.others, language), top=submission.top)
    built = build(tools, code, folder, cache)
    return Program(
        submission,
        folder,
        command_of(built),
        tools.sandbox and tools.sandbox.read_only(),
        built,
        {**language.variables, **(language.import_path(given) if language.import_path else {})},
        list(differences(built)),
        built.warnings(),
        cache=cache,
    )


def of_executable(submission: Submission, file: Path, folder: Path) -> Program:
    """Return the program for an executable.

    On Windows it runs from a copy with the right stack size, unless it only starts a .NET program
    that lies beside it.
    """
    if not host.IS_WINDOWS or file.with_suffix(".dll").exists():
        return Program(submission, folder, lambda _: [str(file)], submission.sandbox)
    copies = Copies(str(file), folder)
    # The copy still has to find the DLLs beside the original.
    variables = {"PATH": os.pathsep.join([str(file.parent), *os.get_exec_path()])}

    def command(limits: Limits) -> list[str]:
        return [copies.within(limits)]

    return Program(submission, folder, command, submission.sandbox, variables=variables)


def differences(built: Build) -> Iterator[str]:
    """Yield a note on each thing that was tolerated here, but may not be on an online judge."""
    if built.standard != (usual := next(iter(built.toolchain.standards()))):
        instead = f"so it was judged as {built.standard}"
        if built.toolchain.offers_choice:
            yield f"this does not build as {usual}, {instead}; choose that on the judge too"
        else:
            yield f"{built.toolchain.site.name} uses {usual}, which this compiler lacks, {instead}"
    leniency = built.toolchain.language.leniency
    if leniency and built.toolchain.leniency():
        yield from filter(None, [leniency.note(built.warnings())])
    site, on_windows = built.toolchain.site, built.toolchain.language.on_windows
    if site.is_on_windows and on_windows and (difference := on_windows(built.code.text)):
        yield f"{site.name} runs on Windows, where {difference}"
    if built.toolchain.language.copy and "\ufffd".encode() in built.code.content:
        said = "the source has text that is not UTF-8, and was judged as if pasted into a judge"
        yield f"{said}; as a file it may be refused, so save it as UTF-8"


def with_options(submission: Submission, words: list[str], limits: Limits) -> list[str]:
    language = submission.language
    if not (language and language.options and language.runner_takes_options):
        return words
    # The runtime must not be told of a stack that it lacks.
    if needs_copy(language, submission.site):
        return words
    return [words[0], *language.options(submission.site, limits, words), *words[1:]]


def needs_copy(language: Language, site: Site) -> bool:
    return host.IS_WINDOWS and language.has_system_stack(site)


def command_of(built: Build) -> Command:
    language, values = built.toolchain.language, built.values()
    file, site = built.code.file, built.toolchain.site
    if language.runtime:
        values["runtime"] = language.runtime(built.toolchain.tool[0])
    if language.main:
        stems = built.source.stem, Path(file).stem
        values["main"] = language.main(built.out, *stems, as_text(built.code.content))
        if not values["main"]:
            raise CompileError(f"{file} has no main function to start from")
    start = filled(language.run.split()[0], values)[0]
    if not (os.path.isfile(start) and os.stat(start).st_mode & stat.S_IXUSR):
        # The linker would have reported a missing `main`, so the user's flags must be at fault.
        if language.link_variables:
            raise built.toolchain.broken(b"it made no executable")
        raise CompileError(f"{file} builds as a library: it needs a main package or function")
    copies = None
    if needs_copy(language, site):
        copies = Copies(start, built.out, partial(can_run, built, start))

    def command(limits: Limits) -> list[str]:
        first = copies.within(limits) if copies else start
        has_stack = not copies or first != start
        options = language.options(site, limits, []) if language.options and has_stack else []
        starter = language.starter(built.code.text, limits) if language.starter else []
        _, *words = filled(language.run, {**values, "options": options, "starter": starter})
        return [first, *words]

    return command


def can_run(built: Build, original: str, copy: str) -> bool:
    """Return whether the patched copy of an executable still works.

    A runtime may be a shim that needs its own folder, or be trusted only with its signature.
    """
    tools = built.toolchain
    if original != tools.tool[0]:
        return True
    try:
        return not tools.call(tools.language.version, {"tool": [copy]}, None).exit_code
    except Refusal:
        return False


def line_by_line(program: Program) -> Program:
    """Return the program set to flush each line, or unchanged if that cannot be done safely."""
    built = program.built  # Without a build, the source is not known.
    if not built or not (way := built.toolchain.language.line_by_line):
        return program
    source = as_text(built.code.content)
    wrapper = way.wrapper.split()
    if re.search(way.unless, source) or (wrapper and not shutil.which(wrapper[0])):
        return program
    return replace(
        program,
        command=lambda limits: [*wrapper, *program.command(limits)],
        variables={**program.variables, **way.variables},
    )
