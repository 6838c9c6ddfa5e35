"""From the file or the words that a user gives to a command that can be run."""

import os
import shlex
import stat
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache as once
from functools import partial
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging import jvm, languages, toolchain
from pickorder.judging.building import Build, CompileError, build
from pickorder.judging.cache import Cache
from pickorder.judging.languages import Language, filled
from pickorder.judging.limits import MEGABYTE, Limits
from pickorder.judging.runner import stack_bytes
from pickorder.judging.sandbox import Sandbox
from pickorder.wording import as_text

Given = str | list[str]  # a file, or the words of a command
Command = Callable[[Limits], list[str]]  # some runtimes have to be told the limits

LARGEST_JVM_STACK, LARGEST_JVM_HEAP = 1024, 2**16  # MB; -Xss refuses more
JVM_BESIDE_HEAP = 64  # MB


@dataclass(frozen=True)
class Program:
    command: Command
    language: Language | None = None
    built: Build | None = None  # None for an executable or a command
    variables: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()
    warnings: str = ""  # all that the compiler said
    sandbox: Sandbox | None = None

    @property
    def is_source(self) -> bool:
        """Then each run gets a new, empty folder."""
        return self.built is not None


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
    known = languages.usual_suffixes()
    raise Refusal(
        f"cannot run {given}: it is not executable, and its name ends in none of {known}. "
        "Give the command that runs it after --, as in: "
        f"pickorder judge {problem} -- COMMAND {shlex.quote(given)}"
    )


def prepare(
    given: Given, language: Language | None, folder: Path, cache: Cache, sandbox: Sandbox | None
) -> Program:
    """`folder` takes the built program, if there is one."""
    if language is None:
        words = given if isinstance(given, list) else [os.path.abspath(given)]
        return Program(lambda _: words, sandbox=sandbox)
    if isinstance(given, list):
        return Program(partial(with_options, language, given), language)
    variables = {**language.variables, "TMPDIR": str(folder)}  # a stopped compiler leaves files
    tools = toolchain.find(language, given, variables)
    if sandbox:
        java = [jvm.java_for(tools.tool[0])] if "{java}" in language.run else []
        homes = [*language.homes, *tools.folders()]
        sandbox = sandbox.with_tools([tools.tool[0], *java], homes, language.environment)
        variables["GOCACHE"] = str(folder / "cache")
        tools = replace(tools, variables=variables, sandbox=replace(sandbox, writable=[folder]))
    try:
        built = build(tools, given, folder, cache)
    except toolchain.Broken:  # Go, for one, fails if its own cache is damaged or unwritable
        tools = replace(tools, variables={**variables, "XDG_CACHE_HOME": str(folder / "cache")})
        built = build(tools, given, folder, cache)
    return Program(
        command_of(built),
        language,
        built,
        variables=python_path(given) if language.imports_neighbours else language.variables,
        notes=list(differences(built)),
        warnings=built.warnings(),
        sandbox=sandbox and sandbox.reading(folder),
    )


def differences(built: Build) -> Iterator[str]:
    """What was forgiven here, and may not be on a judge."""
    if built.standard != (usual := next(iter(built.toolchain.standards()))):
        said = f"this does not build as {usual}, so it was judged as {built.standard}"
        yield f"{said}; choose that on the judge too"
    if built.toolchain.language.copy and "\ufffd".encode() in built.content:
        said = "the source has text that is not UTF-8, and was judged as if pasted into a judge"
        yield f"{said}; as a file it may be refused, so save it as UTF-8"


def with_options(language: Language, words: list[str], limits: Limits) -> list[str]:
    options = jvm.without_clashes(filled(language.options, sizes(limits)), words)
    return [words[0], *options, *words[1:]]


def command_of(built: Build) -> Command:
    template, values = built.toolchain.language.run, built.values()
    if "{main}" in template:
        values["java"] = jvm.java_for(built.toolchain.tool[0])
        likely = [built.source.stem, "MainKt", "Main", Path(built.file).stem]
        values["main"] = jvm.main_class(built.out, likely, as_text(built.content))
        if not values["main"]:
            raise CompileError(f"{built.file} has no main function to start from")
    start = filled(template.split()[0], values)[0]
    if not (os.path.isfile(start) and os.stat(start).st_mode & stat.S_IXUSR):
        if built.toolchain.language.tool_variable:  # a C linker would have asked for `main`
            raise built.toolchain.broken(b"it made no executable")
        raise CompileError(f"{built.file} builds as a library: it needs a main package or function")
    return once(lambda limits: jvm.without_clashes(filled(template, values | sizes(limits)), []))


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
    users = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    folders = [*map(os.path.abspath, users), *own, os.path.dirname(os.path.realpath(file))]
    return {"PYTHONPATH": os.pathsep.join(folders)}
