"""A Language is one row of the table of languages, and says how to build and run its programs.

In a command, a word in braces stands for:

    {tool}      the compiler or interpreter      {standard}  one of the row's standards
    {source}    the file to build                {out}       the folder that it is built in
    {flags}     the user's compiler flags        {link}      the user's linker flags
    {site}      the online judge's flags         {macros}    its macros, each as -DNAME
    {others}    a program's other sources        {header}    the flags for a precompiled header

and {system}, {warnings}, {leniency}, {public}, {runtime}, {main}, {options} and {starter} for what
the row's functions give.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pickorder import host
from pickorder.judging.building.languages.patterns import LanguagePatterns
from pickorder.judging.building.sites import Site
from pickorder.judging.system.limits import Limits

STARTERS = Path(__file__).with_name("starters")
NOT_CODE = re.compile(
    r"""//.*|/\*[\s\S]*?(?:\*/|\Z)|"{3}[\s\S]*?(?:"{3}|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"""
)
# A Call runs a command template with further arguments, and returns what it prints.
Call = Callable[[str, list[str]], str]


class SlowIo(NamedTuple):
    """This recognises a slow way to read or print, and gives advice on a faster one."""

    kind: str
    pattern: str  # searched for in a sampled stack
    activity: str  # as in "the time goes to ..."
    advice: str


@dataclass(frozen=True)
class Sampler:
    """A sampler makes a program print its call stacks on standard output, amid its own output.

    In `variables`, {folder} stands for the folder with the files, and {usual} for the old value.
    """

    stack: str  # a pattern for one stack, which has the innermost call first
    variables: Mapping[str, str]
    # Each key is the name of a copy, and its value is the original in samplers/.
    files: Mapping[str, str] = field(default_factory=dict)
    build: str = ""  # a command, which is run in the folder with the files
    signal: str = ""  # the signal to send, if the program has no timer of its own
    # This turns stacks of addresses into stacks of source lines.
    with_places: Callable[[list[str], Call], list[str]] | None = None
    slow_io: Sequence[SlowIo] = ()
    # These variables send the stacks to standard error, since an interactor must not get them.
    to_stderr: Mapping[str, str] = field(default_factory=lambda: {"PICKORDER_TO_STDERR": "1"})


@dataclass(frozen=True)
class Sanitizers:
    """Sanitizers make a second build, which stops at the program's first undefined behaviour."""

    # This takes the tool's version, and whether the test cases are small. It is None if this system
    # has no checks at all.
    flags: Callable[[str, bool], list[str]] | None
    in_the_way: Sequence[str]  # the user's flags that have to be dropped
    variables: Mapping[str, str]
    cannot_start: re.Pattern[str]  # matches standard error if the sanitizers cannot start
    gap: str = ""  # a note on what they cannot detect on this system


@dataclass(frozen=True)
class LineByLine:
    """These settings keep a program from buffering its output."""

    unless: str  # a pattern for a source whose output could come out differently then
    variables: Mapping[str, str] = field(default_factory=dict)
    wrapper: str = ""  # the words before its command


@dataclass(frozen=True)
class Leniency:
    """Lenient flags make a new compiler accept what its older versions only warned of."""

    flags: Callable[[str], list[str]]  # It takes the tool's version.
    # This makes a note from the compiler's messages, if the program needed the flags.
    note: Callable[[str], str]


@dataclass(frozen=True)
class OldVersion:
    """A source may ask for this old version of its language, which pickorder does not run."""

    name: str
    first_line: re.Pattern[bytes]
    interpreters: tuple[str, ...]


@dataclass(frozen=True)
class ToolCache:
    """Some compilers keep the compiled parts of their standard library in a cache."""

    variable: str
    warm_up: str  # a program that imports what contestants do


@dataclass(frozen=True)
class CommonHeader:
    """Most sources start by including this header, so it is worth precompiling."""

    name: str
    # This takes a source, the user's flags and the tool's version.
    applies: Callable[[str, Sequence[str], str], bool]
    listing: str  # a command that prints the files which {source} includes, as a rule for Make
    build: str  # a command that precompiles {source} into the file {out}
    flags: str  # These make the compiler look in {folder} for the precompiled header.


@dataclass(frozen=True, eq=False)
class Language:
    """`version`, `build` and `run` are command templates, for `filled`.

    In them, {tool} is the compiler or the interpreter, {source} the copy of the source, {others}
    the program's other sources, and {out} the folder for what is built.
    """

    name: str
    patterns: LanguagePatterns

    # Recognising the language
    suffixes: str = ""  # separated by spaces, with the usual one first
    headers: str = ""  # the suffixes of the files that a source may include
    entry: str = ""  # a pattern for an entry point, which tells a program from a mere part of one
    entries_clash: bool = True  # whether two sources with entry points cannot be built together
    comment: str = r"//.*|/\*[\s\S]*?(?:\*/|\Z)"  # a pattern for one comment
    codes: str = ""  # its names in a problem package
    command_pattern: str = ""  # a pattern for the first word of a `-- COMMAND` in this language
    old_version: OldVersion | None = None

    # Its tools
    tools: tuple[str, ...] = ()  # The first that is found is used.
    commands: tuple[str, ...] = ()  # other commands by which a script may call this language
    install: str = ""  # what a user who lacks the tools is told to install
    debian: str = ""  # the Debian package, if its name is not obvious
    version: str = "{tool} --version"
    tool_variable: str = ""  # the variable by which a user chooses another tool, such as CXX
    flag_variables: str = ""  # the variables that hold the user's flags, such as CXXFLAGS
    link_variables: str = ""  # the same for linking
    path_variable: str = ""  # the variable that lists more folders to search for a program's parts
    environment: tuple[str, ...] = ()  # patterns for other variables that its tools read
    variables: Mapping[str, str] = field(default_factory=dict)  # set for both building and running
    homes: tuple[str, ...] = ()  # folders that its tools need, apart from their own
    libraries: tuple[str, ...] = ()  # folders in which a user may install libraries
    tool_cache: ToolCache | None = None

    # Building
    standards: Mapping[str, str] = field(default_factory=dict)  # by name, in the order to try
    # This takes the tool's version and the name of a standard.
    lacks_standard: Callable[[str, str], bool] = lambda *_: False
    lacks_flag: Callable[[str, str], bool] = lambda *_: False  # the same for a site's flag
    copy: str = ""  # The source is copied to this name, or built in place if this is empty.
    public: Callable[[str], str] | None = None  # It finds the public class's name in a source.
    declares_encoding: re.Pattern[bytes] | None = None  # A source that matches is copied as it is.
    build: str = ""  # For an interpreter, this only checks the syntax.
    preprocess: str = ""  # a command that prints the source with all that it includes
    common_header: CommonHeader | None = None
    # This gives the warning flags, from the tool's command line and version.
    warnings: Callable[[list[str], str], list[str]] | None = None
    # This gives the flags for this operating system, from the source and the tool's version.
    system: Callable[[str, str], list[str]] | None = None
    # This says what in a source would mean something else on Windows, if anything.
    on_windows: Callable[[str], str] | None = None
    leniency: Leniency | None = None
    empty: str = ""  # a program that any sound toolchain builds
    sanitizers: Sanitizers | None = None

    # Running
    run: str = "{out}/program.exe"
    runtime: Callable[[str], str] | None = None  # It finds the runtime from the compiler's path.
    # This finds the class to start, as jvm_classes.main_class does.
    main: Callable[[Path, str, str, str], str | None] | None = None
    # This gives the runtime's options, from the site, the limits and the user's own command.
    options: Callable[[Site, Limits, list[str]], list[str]] | None = None
    # This gives the arguments that load a file from starters/, if the source needs one here.
    starter: Callable[[str, Limits], list[str]] | None = None
    # This tells whether programs use the system's stack, rather than making their own.
    has_system_stack: Callable[[Site], bool] = lambda _: False
    runner_takes_options: bool = True  # whether options may follow a `-- COMMAND`'s first word
    # This gives the variables that let a program import from beside the user's file.
    import_path: Callable[[str], Mapping[str, str]] | None = None
    standard_modules: Collection[str] = ()  # A file from another folder must not hide these.
    raises_without_file: bool = False  # whether opening a missing file raises an exception
    sampler: Sampler | None = None
    faster: str = ""  # the name of a language that runs the same sources, usually faster
    too_new: str = ""  # a pattern for the errors that a newer version might not have raised
    line_by_line: LineByLine | None = None
    flush: str = ""  # how a program gets each line to an interactor at once
    unset: tuple[str, ...] = ()  # variables that no judge has, and that would change a run

    @property
    def to_install(self) -> str:
        is_of_use = self.debian and not (host.IS_WINDOWS or host.IS_MAC)
        return f"{self.install} (on Debian, {self.debian})" if is_of_use else self.install

    @property
    def links_sources(self) -> bool:
        """Return whether the compiler has to be told of a program's other sources."""
        return "{others}" in self.build


def bare(source: str) -> str:
    """Return the source without its string literals and C-style comments."""
    return NOT_CODE.sub(" ", source)


def filled(template: str, values: Mapping[str, object]) -> list[str]:
    """Return the words of a command template, with its placeholders filled in.

    The template is split first, so no value is ever split or interpreted.
    """
    words: list[str] = []
    for word in template.split():
        value = values.get(word[1:-1]) if word.startswith("{") else None
        words += value if isinstance(value, list) else [word.format_map(values)]
    return words
