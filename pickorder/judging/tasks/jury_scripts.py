"""A validator that brings its own `build` and `run` scripts."""

import os
from pathlib import Path

from pickorder.judging.building import languages
from pickorder.judging.building.builds import CompileError, pack, unpack, was_stopped
from pickorder.judging.building.toolchain import COMPILER_LIMITS
from pickorder.judging.system.cache import Cache, digest
from pickorder.judging.system.runs import Launch
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.cleaning import cleaned
from pickorder.judging.tasks.files import entries, files_below, head
from pickorder.judging.tasks.task import content_of
from pickorder.wording import as_text

EXECUTABLE = 0o755


def has_scripts(path: Path) -> bool:
    """A binary `run` beside sources is left over from a build, perhaps on another machine."""
    if os.path.isfile(path / "build"):
        return True
    if not os.path.isfile(path / "run"):
        return False
    has_sources = any(languages.of_file(file.name) for file in entries(path))
    return is_text(path / "run") or not has_sources


def by_scripts(
    path: Path, home: Path, sandbox: Sandbox | None, cache: Cache, batch: Batch
) -> list[str]:
    """Runs `build` in a copy, and returns the command for `run`. Raises CompileError."""
    # A zip, or a copy by way of Windows, may have lost the modes.
    names = [str(file.relative_to(path)) for file in files_below(path) if file.is_file()]
    files = {name: (EXECUTABLE, content_of(path / name)) for name in names}
    for name in files.keys() & {"build", "run"}:
        if is_text(path / name):  # a shell would take a carriage return for part of a word
            files[name] = EXECUTABLE, cleaned(files[name][1])
    key = "scripts", [(name, digest(content)) for name, (_, content) in files.items()]
    unpack((kept := cache.get(key)) or files, home)
    if "build" in files and not kept:
        run_build(home, sandbox, batch)
        made = pack(home)
        if not any(os.fsencode(home) in content for _, content in made.values()):  # it may move
            cache.put(key, made)
    return script_command(home / "run")


def run_build(home: Path, sandbox: Sandbox | None, batch: Batch) -> None:
    command = script_command(home / "build")
    launch = Launch(command, COMPILER_LIMITS, sandbox=sandbox, folder=home, is_compiler=True)
    result = batch.run(launch)
    if was_stopped(result):
        raise CompileError("its build script took too much time or memory")
    if result.exit_code:
        said = as_text(result.stdout).strip()
        raise CompileError(said or f"its build script ended with code {result.exit_code}")
    if not (home / "run").is_file():
        raise CompileError("its build script has made no file called run")


def script_command(file: Path) -> list[str]:
    """The format's scripts are for a POSIX shell, and need not say so."""
    needs_shell = is_text(file) and not head(file).startswith(b"#!")
    return ["sh", str(file)] if needs_shell else [str(file)]


def is_text(file: Path) -> bool:
    return b"\0" not in head(file)
