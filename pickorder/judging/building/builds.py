"""Source files are compiled into a folder here, or their build is taken from the cache."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from pathlib import Path

from pickorder import file_names, host
from pickorder.decoding import decoded
from pickorder.errors import Refusal
from pickorder.judging.building import languages
from pickorder.judging.building.headers import Header, Headers
from pickorder.judging.building.languages import Language
from pickorder.judging.building.languages.language import CommonHeader
from pickorder.judging.building.toolchain import COMPILER_LIMITS, BrokenToolchain, Toolchain
from pickorder.judging.system import scratch, short_names
from pickorder.judging.system.cache import Cache, digest
from pickorder.judging.system.limits import BUILD_FILES_LIMIT
from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.runs import KILLED, Run, StopReason
from pickorder.judging.system.scheduler import Batch
from pickorder.walking import walk
from pickorder.wording import as_text, shortened

LARGEST_SOURCE = 16 * MEGABYTE
# Larger builds are not cached. An array initialised with {-1} is stored whole in the program.
LARGEST_KEPT = 32 * MEGABYTE
MESSAGES = "messages.txt"
PLAIN = 0o644  # a file's mode
ERROR_PLACE = rb":(\d{1,9})(?::\d+)?(?:: (?:fatal )?error|$)"
# A compiler prints these when a signal has ended one of the steps that it started.
FILE_TOO_LARGE, STEP_KILLED = rb"(?i)File ?size limit exceeded", b"Killed signal terminated program"
NO_SOURCE, NO_HEADER = b"no input files", rb"fatal error: .*: (?:No such file|Invalid argument)"

Packed = dict[str, tuple[int, bytes]]  # the mode and the content of each file in a folder


class CompileError(Exception):
    def __init__(self, messages: str, note: str = "") -> None:
        super().__init__(messages)
        self.messages, self.note = messages, note


# This matches the ways to wait for a time, but not a queue's poll() or a counter called timer.
TIMER = re.compile(
    r"(?i:sleep|timeout|interval\(|delay\(|\b(?:a?wait|park|select|poll)\w*\(\s*[^)\s])"
    r"|\bTimer\b|\btime\.(?:After|Tick|NewT)|\b(?:join|acquire)\(\s*[0-9.]"
)


@dataclass(frozen=True)
class Code:
    file: str  # as the user named it
    content: bytes
    # The program's other files are keyed by their paths from the main file's folder.
    others: Mapping[str, bytes] = field(default_factory=dict)
    # This folder lies above the file, and its own location makes no difference to a build.
    top: Path | None = None

    @cached_property
    def text(self) -> str:
        """Return the text of all the program's files together, to search for patterns in."""
        return as_text(b"\n".join([self.content, *self.others.values()]))

    @cached_property
    def has_timer(self) -> bool:
        return bool(TIMER.search(self.text))


@dataclass(frozen=True)
class Build:
    """A build compiles one program under one language standard, in a folder of its own."""

    toolchain: Toolchain
    code: Code
    standard: str
    out: Path
    headers: Headers | None = None

    @cached_property
    def source(self) -> Path:
        """Return the file to compile, which is a copy if the language asks for one.

        A copy has a name that suits the compiler, and none of the user's files beside it.
        """
        language = self.toolchain.language
        if not language.copy:
            return short_names.plain(self.own_files()[0])
        public = language.public(as_text(self.code.content)) if language.public else ""
        return self.out / language.copy.format(public=public, standard=self.flag)

    def own_files(self) -> list[Path]:
        """Return the user's files as absolute paths, so that no name is taken for an option."""
        main = Path(os.path.abspath(self.code.file))
        return [main, *(main.parent / name for name in self.code.others)]

    @property
    def flag(self) -> str:
        return self.toolchain.standards()[self.standard]

    @property
    def other_sources(self) -> list[str]:
        return [one for one in self.code.others if languages.is_in(self.toolchain.language, one)]

    @cached_property
    def common_header(self) -> CommonHeader | None:
        """Return the language's common header, if precompiling it cannot change this build."""
        tools, common = self.toolchain, self.toolchain.language.common_header
        if not common or self.other_sources:
            return None
        words = tools.tool + tools.flags
        return common if common.applies(as_text(self.code.content), words, tools.version) else None

    @property
    def precompiled(self) -> Header | None:
        if not (self.headers and self.common_header):
            return None
        return self.headers.find(self.toolchain, self.common_header, self.flag)

    def values(self) -> dict[str, object]:
        language = self.toolchain.language
        others = [str(short_names.plain(self.source.parent / one)) for one in self.other_sources]
        system = language.system(self.code.text, self.toolchain.version) if language.system else []
        values = self.toolchain.values(self.flag, self.source, self.out)
        return {**values, "others": others, "system": system}

    def compile(self) -> Run:
        language = self.toolchain.language
        with scratch.writing():
            self.out.mkdir(exist_ok=True)
            if language.copy:
                unpack({name: (PLAIN, other) for name, other in self.code.others.items()}, self.out)
                self.source.write_bytes(self.code.content)
        run = self.with_precompiled() or self.compile_plainly()
        if language.warnings:
            # The messages are saved beside the program, so that the cache keeps them too.
            with scratch.writing():
                (self.out / MESSAGES).write_bytes(run.stdout)
        return run

    def compile_plainly(self) -> Run:
        language = self.toolchain.language
        # The user's flags may hold paths relative to the user's working folder.
        folder = self.out if language.copy else None
        run = self.toolchain.call(language.build, self.values(), folder)
        if self.headers and self.common_header and not run.exit_code:
            self.headers.ask_for(self.toolchain, self.common_header, self.flag)
        return run

    def with_precompiled(self) -> Run | None:
        """Run the compiler with the precompiled header.

        Return None if there is none, or if it may be the cause of a failure or show in a message.
        """
        header, template = self.precompiled, self.toolchain.language.build
        if not header or not (run := header.call(self.toolchain, template, self.values())):
            return None
        is_final = was_stopped(run) or not (run.exit_code or header.shows_in(run.stdout))
        return run if is_final else None

    def warnings(self) -> str:
        file = self.out / MESSAGES
        return as_text(self.with_original_paths(file.read_bytes())) if file.exists() else ""

    def fingerprint(self) -> str | None:
        """Return a digest of the source and all that it includes, or None if that is unknown."""
        if self.toolchain.link:  # The libraries in the linker flags may change unnoticed.
            return None
        if not (preprocess := self.toolchain.language.preprocess):
            others = [(name, digest(other)) for name, other in self.code.others.items()]
            return digest(ascii(others).encode() + self.code.content)
        header = self.precompiled
        run = header and header.call(self.toolchain, preprocess, self.values())
        if not run or run.exit_code:
            run = self.toolchain.call(preprocess, self.values(), None)
        # If the preprocessor was stopped at a limit, the compiler would be stopped too.
        if was_stopped(run) and run.stop is not StopReason.OUTPUT_LIMIT:
            raise CompileError(messages_of(self, replace(run, stdout=b"")))
        if run.exit_code or run.stop is StopReason.OUTPUT_LIMIT:
            return None
        top = os.fsencode(os.path.abspath(self.code.top)) if self.code.top else b""
        # The output names a precompiled header, but leaves out what is in it.
        left_out = ascii(header.contents.stamps).encode() if header else b""
        return digest(left_out + run.stdout.replace(top, b""))

    def with_original_paths(self, messages: bytes) -> bytes:
        """Return the messages with the names of the user's files in place of the copies."""
        if not messages:
            return messages
        if not self.toolchain.language.copy:
            files = self.own_files()
            return short_names.spelled_out(messages, [*files, files[0].parent])
        # Any judge's temporary folder has to match, since a cached program may name the one that it
        # was built in.
        temp, file = self.out.parents[1], os.fsencode(self.code.file)
        spellings = str(temp), temp.as_posix(), temp.as_uri()
        temps = b"|".join(re.escape(os.fsencode(spelling)) for spelling in spellings)
        names = map(os.fsencode, self.code.others)
        own = {name: os.path.join(os.path.dirname(file), name) for name in names}
        own[os.fsencode(self.source.name)] = file
        copies = b"|".join(map(re.escape, own))
        folder = rb"(?:file:///?)?(?:%s)[/\\][\w-]+[/\\]\d+[/\\]" % temps
        copy = rb"(?:%s|(?<![\w/\\.])(?:\.[/\\])?)(%s)\b" % (folder, copies)
        return re.sub(copy, lambda match: own[match[1]], messages)

    def files(self) -> list[Path]:
        return files_in(self.out)


def build(toolchain: Toolchain, code: Code, folder: Path, cache: Cache) -> Build:
    """Return the build, from the cache if possible.

    Raise CompileError if the fault is the program's, and Refusal if it is the machine's.
    """
    builds = candidates(toolchain, code, folder, Headers(cache))
    first = builds[0].fingerprint()
    key = "build", toolchain.identity(), first
    if first and (entry := cache.get(key)):
        at, fingerprint, files = entry
        built: Build = builds[at]
        if at == 0 or fingerprint == built.fingerprint():
            unpack(files, built.out)
            return built
    built = compile_anew(builds, folder, cache)
    # The fingerprint is taken again, since the source may have been edited during the build.
    if is_small(built) and first and first == builds[0].fingerprint():
        at = list(toolchain.standards()).index(built.standard)
        cache.put(key, (at, built.fingerprint() if at else first, pack(built.out)))
    return built


def compile_cached(built: Build, cache: Cache) -> Run:
    """Compile a further build of a program, unless the cache has it from the same place.

    Its debugging information names the source's path, which in a sandbox is new each time.
    """
    first = None if built.toolchain.sandbox else built.fingerprint()
    key = "further build", built.toolchain.identity(), built.standard, str(built.source), first
    if first and (files := cache.get(key)):
        unpack(files, built.out)
        return Run()
    run = built.compile()
    if first and not run.exit_code and is_small(built) and first == built.fingerprint():
        cache.put(key, pack(built.out))
    return run


def is_small(built: Build) -> bool:
    return sum(file.stat().st_size for file in built.files()) <= LARGEST_KEPT


def compile_anew(builds: list[Build], folder: Path, cache: Cache) -> Build:
    """Compile the code, and return the build.

    A compiler that keeps a cache of its own uses the user's, unless a sandbox hides that or it is
    broken. It then gets a private one.
    """
    tools, code = builds[0].toolchain, builds[0].code
    if not (tools.language.tool_cache and tools.sandbox):
        try:
            return compiled(builds, folder)
        except BrokenToolchain:
            if not tools.language.tool_cache:
                raise
    return compiled(candidates(with_warm_cache(tools, folder, cache), code, folder), folder)


def compiled(builds: list[Build], folder: Path) -> Build:
    built, run = first_to_compile(builds)
    toolchain, code = built.toolchain, built.code
    if run.exit_code or run.stop is StopReason.FILE_LIMIT:
        scratch.prove_room()
        if not was_stopped(run) and (run.exit_code == KILLED or STEP_KILLED in run.stdout):
            raise Refusal(
                f"cannot build {code.file}: the compiler was killed, as for lack of memory"
            )
        if host.IS_WINDOWS and (name := unopened(built, run)):
            raise Refusal(
                f"cannot build {code.file}: this compiler cannot open {name}; "
                "use only English letters in that path, or a newer MinGW"
            )
        # What the build has written would count against an empty program too.
        if not has_written_too_much(run):
            check_toolchain(toolchain, toolchain.language.empty, folder / "empty")
        raise CompileError(messages_of(built, run), version_note(built))
    return built


def unopened(failed: Build, run: Run) -> str:
    """Return an existing file that an old MinGW could not open for its non-ASCII name, or ""."""
    source, language = failed.own_files()[0], failed.toolchain.language
    names = [str(source)] if NO_SOURCE in run.stdout else []
    if re.search(NO_HEADER, run.stdout):
        names += language.patterns.named_by(failed.code.text)
    there = (name for name in names if os.path.isfile(source.parent / name))
    return next((name for name in there if not name.isascii()), "")


def with_warm_cache(toolchain: Toolchain, folder: Path, cache: Cache) -> Toolchain:
    """Return the toolchain with a private copy of a warmed-up compiler cache.

    No user's code has touched the original, so no build can affect another.
    """
    tool_cache, own = toolchain.language.tool_cache, folder / "cache"
    assert tool_cache
    toolchain = replace(toolchain, variables={**toolchain.variables, tool_cache.variable: str(own)})

    def warm_up() -> Packed:
        check_toolchain(toolchain, tool_cache.warm_up, folder / "warm")
        return pack(own)

    unpack(cache.once(("warm", toolchain.identity(), tool_cache), warm_up), own)
    return toolchain


def files_in(folder: Path) -> list[Path]:
    """List what a build has made. A link that it has left must not lead us out of its folder."""
    real = folder.resolve()
    return [path for path in walk(folder) if path.is_file() and real in path.resolve().parents]


def pack(folder: Path) -> Packed:
    return {
        str(file.relative_to(folder)): (file.stat().st_mode, file.read_bytes())
        for file in files_in(folder)
    }


def unpack(files: Packed, folder: Path) -> None:
    """Write packed files into a folder.

    Nothing is used directly from the cache, which another judge may empty at any time.
    """
    with scratch.writing():
        for name, (mode, content) in files.items():
            if host.IS_WINDOWS and not file_names.suits_windows(name):
                raise Refusal(f"cannot build with {name}: Windows allows no file of that name")
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            path.chmod(mode)


def candidates(
    toolchain: Toolchain, code: Code, folder: Path, headers: Headers | None = None
) -> list[Build]:
    return [
        Build(toolchain, code, standard, folder / str(at), headers)
        for at, standard in enumerate(toolchain.standards())
    ]


def read_code(file: str, others: Sequence[str], language: Language) -> Code:
    def read_other(name: str) -> bytes:
        path = os.path.join(os.path.dirname(file), name)
        return read_source(path, language) if languages.is_in(language, name) else read_whole(path)

    return Code(file, read_source(file, language), {name: read_other(name) for name in others})


def read_whole(file: str) -> bytes:
    try:
        with open(file, "rb") as stream:
            content = stream.read(LARGEST_SOURCE + 1)
    except OSError as error:
        raise Refusal(f"cannot read {file}: {error.strerror}") from None
    if len(content) > LARGEST_SOURCE:
        raise Refusal(f"cannot build {file}: it is over {LARGEST_SOURCE // MEGABYTE} MB")
    return content


def read_source(file: str, language: Language) -> bytes:
    # A compiler would complain of every other byte of a UTF-16 file.
    if is_utf16(content := read_whole(file)):
        raise CompileError(f"{file} is not UTF-8 text")
    if language.declares_encoding and language.declares_encoding.match(content):
        return content
    # The source is converted to UTF-8 as if pasted into an online judge, so a byte order mark or a
    # comment in a code page does no harm.
    return decoded(content).read().encode()


def is_utf16(content: bytes) -> bool:
    return decoded(content).encoding.startswith("utf-16")


def first_to_compile(builds: list[Build]) -> tuple[Build, Run]:
    """Return the first build that compiles, or else the one that came nearest, with its run."""
    usual, *others = builds
    run = usual.compile()
    if not run.exit_code or was_stopped(run) or not others:
        return usual, run
    if not (usual.toolchain.offers_choice or is_unknown_standard(usual, run)):
        return usual, run

    def compile_one(batch: Batch, other: Build) -> Run:
        return replace(other, toolchain=replace(other.toolchain, batch=batch)).compile()

    failures = [(usual, run)]
    with closing(usual.toolchain.batch.in_order(compile_one, others, len(others))) as runs:
        for other, run in zip(others, runs):
            if not run.exit_code:
                return other, run
            failures.append((other, run))
    return min(failures, key=lambda failure: distance(*failure))


def distance(failed: Build, run: Run) -> tuple[bool, int, float]:
    """Return a sort key for how far a failed build is from compiling.

    A mistake in a C++17 program should not hide behind errors that only C++20 finds.
    """
    messages, name = run.stdout, os.fsencode(failed.source.name)
    first = re.search(re.escape(name) + ERROR_PLACE, messages, re.MULTILINE)
    # If no line is blamed, the build got as far as the linker.
    line = int(first[1]) if first else inf
    return is_unknown_standard(failed, run), messages.count(b"error"), -line


def is_unknown_standard(failed: Build, run: Run) -> bool:
    messages = run.stdout
    return os.fsencode(failed.source.name) not in messages and failed.flag.encode() in messages


def was_stopped(run: Run) -> bool:
    is_over = COMPILER_LIMITS.exceeded_by(run.seconds, run.megabytes)
    is_cut_short = run.stop in (StopReason.IDLE_LIMIT, StopReason.OUTPUT_LIMIT)
    return is_over or is_cut_short or has_written_too_much(run)


def has_written_too_much(run: Run) -> bool:
    has_hit_the_limit = run.exit_code and re.search(FILE_TOO_LARGE, run.stdout)
    return run.stop is StopReason.FILE_LIMIT or bool(has_hit_the_limit)


def check_toolchain(toolchain: Toolchain, source: str, folder: Path) -> None:
    """Compile a source that is known to be valid, and raise BrokenToolchain if that fails."""
    file, content = folder / f"sound{toolchain.language.suffixes.split()[0]}", source.encode()
    with scratch.writing():
        folder.mkdir(exist_ok=True)
        file.write_bytes(content)
    _, run = first_to_compile(candidates(toolchain, Code(str(file), content), folder))
    if run.exit_code:
        raise toolchain.broken(run.stdout)


def messages_of(failed: Build, run: Run) -> str:
    messages = as_text(failed.with_original_paths(run.stdout))
    if has_written_too_much(run):
        room = f"{BUILD_FILES_LIMIT // MEGABYTE} MB"
        return f"the compiler was stopped: it may write {room}; look for a huge array with values"
    if was_stopped(run):
        limits = f"{COMPILER_LIMITS.seconds:g} s and {COMPILER_LIMITS.megabytes:g} MB"
        return f"the compiler was stopped: it may take {limits}\n{messages}"
    return messages or "the compiler ended without a message"


def version_note(failed: Build) -> str:
    """Return a note on the compiler's version, and on the standard if the site fixes it.

    A correct program may use what only a newer compiler has, or only another standard.
    """
    tools = failed.toolchain
    lines = [line for line in tools.version.splitlines() if "warning" not in line.lower()]
    line = next((line for line in lines if re.search(r"\d\.\d", line)), "").removeprefix("info: ")
    note = line and f"the messages are from {shortened(line, 80)}; a judge's version may differ"
    if tools.site.standards.get(tools.language.name) == failed.standard:
        return f"{tools.site.name} builds only as {failed.standard}{note and ', and '}{note}"
    return note
