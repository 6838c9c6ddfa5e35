"""From the file or the words that a user gives to a command that can be run."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging import jvm, languages, toolchain
from pickorder.judging.building import Build, CompileError, build
from pickorder.judging.cache import Cache
from pickorder.judging.languages import Language, filled
from pickorder.judging.limits import MEGABYTE, Limits
from pickorder.judging.runner import stack_bytes

Given = str | list[str]  # a file, or the words of a command

LARGEST_JVM_STACK, LARGEST_JVM_HEAP = 1024, 2**16  # MB; -Xss refuses more
JVM_BESIDE_HEAP = 64  # MB


@dataclass(frozen=True)
class Program:
    command: Sequence[str]
    language: str | None = None  # with its standard, if it has several
    is_source: bool = False  # then each run gets a new, empty folder
    variables: Mapping[str, str] = field(default_factory=dict)
    with_own_name: Callable[[bytes], bytes] = bytes  # for what it prints on standard error
    note: str = ""


def language_of(given: Given, problem: str) -> Language | None:
    """None for an executable, or for a command that tells nothing of its language."""
    if isinstance(given, list):
        return languages.of_command(given)
    if not os.path.isfile(given):
        cause = "it is not a file" if os.path.exists(given) else "there is no such file"
        raise Refusal(f"cannot run {given}: {cause}")
    language = languages.of_file(given)
    if language or os.access(given, os.X_OK):
        return language
    known = " ".join(row.suffixes.split()[0] for row in languages.LANGUAGES if row.suffixes)
    raise Refusal(
        f"cannot run {given}: it is not executable, and its name ends in none of {known}. "
        f"Give the command that runs it after --, as in: pickorder judge {problem} -- COMMAND"
    )


def prepare(
    given: Given, language: Language | None, limits: Limits, folder: Path, cache: Cache
) -> Program:
    """`folder` takes the built program, if there is one."""
    if language is None:
        return Program(given if isinstance(given, list) else [os.path.abspath(given)])
    if isinstance(given, list):
        # Ours come first, so the user's win. Only the JVM refuses options that disagree.
        is_tuned = any(word.startswith("-X") for word in given)
        options = [] if is_tuned else filled(language.options, sizes(limits))
        return Program([given[0], *options, *given[1:]], language.name)
    # Go, for one, builds nothing without a cache of its own.
    variables = {} if cache.is_writable() else {"XDG_CACHE_HOME": str(folder / "cache")}
    built = build(toolchain.find(language, given, variables), given, folder, cache)
    usual = next(iter(built.toolchain.standards()))
    note = f"this builds as {built.standard} but not as {usual}, so choose {built.standard}"
    return Program(
        command_of(built, limits),
        built.standard,
        is_source=True,
        variables=python_path(given) if language.imports_neighbours else {},
        with_own_name=built.with_own_name,
        note="" if built.standard == usual else f"{note} on the judge",
    )


def command_of(built: Build, limits: Limits) -> list[str]:
    template, values = built.toolchain.language.run, {**built.values(), **sizes(limits)}
    if "{main}" in template:
        values["java"] = jvm.java_for(built.toolchain.tool[0])
        values["main"] = jvm.main_class(built.out, built.source.stem)
        if not values["main"]:
            raise CompileError(f"{built.file} has no main function to start from")
    command = filled(template, values)
    if not os.stat(command[0]).st_mode & 0o100:
        raise CompileError(f"{built.file} builds as a library: it needs a main package or function")
    return command


def sizes(limits: Limits) -> dict[str, int]:
    """For runtimes that manage their own stack and heap, and would not see the limits."""
    megabytes = min(limits.megabytes, LARGEST_JVM_HEAP)
    stack = max(stack_bytes(limits), MEGABYTE)
    return {
        "stack_mb": min(stack // MEGABYTE, LARGEST_JVM_STACK),
        "stack_kb": min(stack, 2**31 - 1) // 1024,  # V8 holds its bytes in an int
        "heap_mb": int(max(megabytes - JVM_BESIDE_HEAP, megabytes / 2, 8)),
    }


def python_path(file: str) -> dict[str, str]:
    """Modules beside the source can be imported, but a `random.py` there hides nothing."""
    own = [entry for entry in sys.path if entry.startswith(sys.base_prefix + os.sep)]
    folders = [os.environ.get("PYTHONPATH", ""), *own, os.path.dirname(os.path.realpath(file))]
    return {"PYTHONPATH": os.pathsep.join(filter(None, folders))}
