"""The jury's checkers, generators and solutions are found and built here.

Each is one file or a folder.
"""

import os
import re
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pickorder.judging.building import languages
from pickorder.judging.building.builds import (
    LARGEST_SOURCE,
    CompileError,
    pack,
    unpack,
    was_stopped,
)
from pickorder.judging.building.program import Program, Submission, is_executable, prepare
from pickorder.judging.building.sites import Site
from pickorder.judging.building.toolchain import COMPILER_LIMITS
from pickorder.judging.system.cache import Cache, digest
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Launch, Run, StopReason
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.cleaning import cleaned, text_in
from pickorder.judging.tasks.listing import entries, files_below, head, is_ignored, properly_named
from pickorder.judging.tasks.task import content_of
from pickorder.wording import as_text, shortened

MAIN_NAMES = ("__main__", "main", "validate", "validator", "check", "checker")
HEADERS = (".h", ".hpp")
NO_LANGUAGE = "pickorder lacks its language"
NO_PYTHON_2 = "it is Python 2, which is not installed"
# The format tells Python 2 from 3 by this first line.
PYTHON_2 = re.compile(rb"#!.*(?:python|pypy)2")
EXECUTABLE = 0o755


class Unrunnable(Exception):
    """A jury program cannot be run here, and the message says why."""


@dataclass(frozen=True)
class JuryProgram:
    path: Path
    name: str  # its name as the user would look for it
    header_folders: tuple[Path, ...] = ()
    top: Path | None = None  # its package's folder
    is_python_2: bool = False  # It is Python 2 even if its first line does not say so.

    @property
    def files(self) -> list[Path]:
        """Return all of the program's files, with the headers that it may include."""
        near = (file for folder in self.header_folders for file in entries(folder))
        headers = [file for file in near if file.suffix in HEADERS and file.is_file()]
        return [*(files_of(self.path) if self.path.is_dir() else [self.path]), *headers]


class BuildTools(NamedTuple):
    """These tools are all that it takes to build and run a jury program."""

    new_folder: Callable[[], Path]  # makes an empty folder that lasts while the package is open
    sandbox: Sandbox | None
    cache: Cache
    batch: Batch


def lone_program(file: Path) -> JuryProgram:
    """Return a program that the user has named, which may include a testlib.h beside it."""
    headers = (file.parent,) if os.path.isfile(file.parent / "testlib.h") else ()
    return JuryProgram(file, str(file), headers)


def files_of(program: Path) -> list[Path]:
    files = files_below(program) if os.path.isdir(program) else [program]
    kept = [f for f in files if not any(map(is_ignored, f.relative_to(program).parts))]
    kept = properly_named(kept, program)
    return [file for file in kept if file.is_file() and file.stat().st_size <= LARGEST_SOURCE]


def submission_of(
    program: JuryProgram, site: Site, sandbox: Sandbox | None = None
) -> Submission | None:
    """Return a jury program as a submission, or None if it has no source at all.

    Raise Unrunnable if its language cannot be run here.
    """
    files = files_of(program.path)
    counts = Counter(languages.of_file(file.name) for file in files)
    language = max(languages.LANGUAGES, key=counts.__getitem__)
    if not counts[language]:
        if any(file.suffix in languages.OTHER_SUFFIXES.split() for file in files):
            raise Unrunnable(NO_LANGUAGE)
        return None
    main = main_of([file for file in files if languages.of_file(file.name) is language])
    if program.is_python_2 or PYTHON_2.match(head(main)):
        if not (python := shutil.which("python2") or shutil.which("pypy")):
            raise Unrunnable(NO_PYTHON_2)
        return Submission([python, os.path.abspath(main)], language, site, sandbox)
    near = [file for file in files if file != main and file.is_relative_to(main.parent)]
    return Submission(
        str(main),
        languages.as_on(site, language),
        site,
        sandbox,
        others=[str(file.relative_to(main.parent)) for file in near],
        header_folders=program.header_folders,
        top=program.top,
    )


def runnable(program: JuryProgram, site: Site, sandbox: Sandbox | None) -> Submission:
    """Return a jury program that is a source or an executable, or else raise Unrunnable."""
    if submission := submission_of(program, site, sandbox):
        return submission
    if has_scripts(program.path):
        raise Unrunnable("its scripts need a POSIX shell, as in WSL")
    if not is_executable(program.path):
        known = languages.usual_suffixes()
        raise Unrunnable(f"it is not executable, and its name ends in none of {known}")
    return Submission(str(program.path), None, site, sandbox)


def main_of(sources: Sequence[Path]) -> Path:
    """Choose the main source: one with a usual name, or else one that no other source names."""
    texts = {file: text_in(file) for file in sources}

    def rank(file: Path) -> tuple[int, int, bool]:
        name, stem = re.compile(rf"\b{re.escape(file.stem)}\b"), file.stem.lower()
        is_used = any(name.search(text) for other, text in texts.items() if other != file)
        place = MAIN_NAMES.index(stem) if stem in MAIN_NAMES else len(MAIN_NAMES)
        return place, len(file.parts), is_used

    return min(sources, key=rank)


def prepared(submission: Submission, out: Path, cache: Cache, batch: Batch) -> Program:
    """Build a jury program. Raise CompileError if that fails, or Unrunnable if it cannot run."""
    check_python_2(submission, batch)
    return prepare(submission, out, cache, batch)


def check_python_2(submission: Submission, batch: Batch) -> None:
    """Raise Unrunnable if the submission needs Python 2 and that does not start.

    A python2 on the PATH may be a shim with nothing behind it.
    """
    given = submission.given
    if isinstance(given, list) and batch.run(Launch([given[0], "-V"], COMPILER_LIMITS)).exit_code:
        raise Unrunnable(NO_PYTHON_2)


def breakdown(run: Run, limits: Limits) -> str:
    """Say how a run was cut short, or return an empty string if it was not."""
    if run.stop in (StopReason.PREEMPTED, StopReason.IDLE_LIMIT) or run.seconds > limits.seconds:
        return f"took over {limits.seconds:g} s"
    if run.megabytes > limits.megabytes:
        return f"took over {limits.megabytes:g} MB"
    if run.stop in (StopReason.OUTPUT_LIMIT, StopReason.FILE_LIMIT):
        return "wrote too much"
    return f"was ended by signal {-run.exit_code}" if run.exit_code < 0 else ""


def last_message(program: Program, run: Run) -> str:
    text = as_text(program.with_original_paths(run.stderr))
    trace = program.submission.patterns.trace_in(text)
    return shortened(trace.error if trace else text.strip().rpartition("\n")[2], 300)


def has_scripts(path: Path) -> bool:
    """Return whether the program has its own `build` or `run` script.

    A binary `run` beside sources does not count. It is left over from a build, perhaps on another
    machine.
    """
    if os.path.isfile(path / "build"):
        return True
    if not os.path.isfile(path / "run"):
        return False
    has_sources = any(languages.of_file(file.name) for file in entries(path))
    return is_text(path / "run") or not has_sources


def by_scripts(
    path: Path, home: Path, sandbox: Sandbox | None, cache: Cache, batch: Batch
) -> list[str]:
    """Run the `build` script in a copy of the program, and return the command for `run`.

    Raise CompileError if the build fails.
    """
    # Every file is made executable, since a zip or a copy by way of Windows may have lost the
    # modes.
    names = [str(file.relative_to(path)) for file in files_below(path) if file.is_file()]
    files = {name: (EXECUTABLE, content_of(path / name)) for name in names}
    for name in files.keys() & {"build", "run"}:
        if is_text(path / name):  # A shell would take a carriage return for part of a word.
            files[name] = EXECUTABLE, cleaned(files[name][1])
    key = "scripts", [(name, digest(content)) for name, (_, content) in files.items()]
    unpack((kept := cache.get(key)) or files, home)
    if "build" in files and not kept:
        run_build(home, sandbox, batch)
        made = pack(home)
        # A build that names its own folder cannot be moved, so it is not cached.
        if not any(os.fsencode(home) in content for _, content in made.values()):
            cache.put(key, made)
    return script_command(home / "run")


def run_build(home: Path, sandbox: Sandbox | None, batch: Batch) -> None:
    command = script_command(home / "build")
    launch = Launch(command, COMPILER_LIMITS, sandbox=sandbox, folder=home, is_compiler=True)
    run = batch.run(launch)
    if was_stopped(run):
        raise CompileError("its build script took too much time or memory")
    if run.exit_code:
        said = as_text(run.stdout).strip()
        raise CompileError(said or f"its build script ended with code {run.exit_code}")
    if not (home / "run").is_file():
        raise CompileError("its build script has made no file called run")


def script_command(file: Path) -> list[str]:
    """Return the command for a script. The format's are for a POSIX shell, and need not say so."""
    needs_shell = is_text(file) and not head(file).startswith(b"#!")
    return ["sh", str(file)] if needs_shell else [str(file)]


def is_text(file: Path) -> bool:
    return b"\0" not in head(file)
