"""A row of the table of languages.

In a command, a word in braces stands for:

    {tool}      the compiler or interpreter      {standard}  one of the row's standards
    {source}    the file to build                {out}       the folder that it is built in
    {flags}     the user's compiler flags        {link}      the user's linker flags
    {site}      the online judge's flags         {macros}    its macros, each as -DNAME
    {others}    a program's other sources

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
# Runs a command of the table of languages, with further words, and gives what it prints.
Call = Callable[[str, list[str]], str]


class Cure(NamedTuple):
    """For a slow way to read or to print."""

    kind: str
    pattern: str  # in a stack
    activity: str  # as in "the time goes to ..."
    advice: str


@dataclass(frozen=True)
class Sampler:
    """The stacks come on standard output, amid what the program prints.

    In `variables`, {folder} stands for the folder with the files, and {usual} for the old value.
    """

    stack: str  # a pattern for one, which has the innermost call first
    variables: Mapping[str, str]
    files: Mapping[str, str] = field(default_factory=dict)  # in samplers/, by the names of copies
    build: str = ""  # a command, which is run in the folder with the files
    signal: str = ""  # that is sent from outside, if the program does not time itself
    with_places: Callable[[list[str], Call], list[str]] | None = None  # for stacks of addresses
    cures: Sequence[Cure] = ()


@dataclass(frozen=True)
class Sanitizers:
    """A second build, which stops at the program's first undefined step."""

    # By the tool's version, and whether cases are small. None if this system has no checks at all.
    flags: Callable[[str, bool], list[str]] | None
    in_the_way: Sequence[str]  # flags of the user's that have to go
    variables: Mapping[str, str]
    cannot_start: re.Pattern[str]  # in standard error
    gap: str = ""  # says what they cannot look for on this system


@dataclass(frozen=True)
class LineByLine:
    """The way to keep a program from saving its output up."""

    unless: str  # a pattern for a source whose output could come out differently then
    variables: Mapping[str, str] = field(default_factory=dict)
    wrapper: str = ""  # the words before its command


@dataclass(frozen=True)
class Leniency:
    """The way to make a new compiler take what its older versions only warned of."""

    flags: Callable[[str], list[str]]  # by the tool's version
    note: Callable[[str], str]  # from the compiler's messages, if the program needed the flags


@dataclass(frozen=True)
class OldVersion:
    """A version of the language that this row does not run, and that a source may ask for."""

    name: str
    first_line: re.Pattern[bytes]
    runners: tuple[str, ...]


@dataclass(frozen=True)
class ToolCache:
    """Where a compiler keeps what it has built of its standard library."""

    variable: str
    warm_up: str  # a program that imports what contestants do


@dataclass(frozen=True, eq=False)
class Language:
    name: str
    patterns: LanguagePatterns

    # Knowing it
    suffixes: str = ""
    headers: str = ""  # the suffixes of the files that a source may include
    entry: str = ""  # a pattern for what shows that a source is a program, and not just a part
    entries_clash: bool = True  # then two sources that have it cannot be built together
    codes: str = ""  # its names in a problem package
    runners: str = ""  # a pattern for the first word of a `-- COMMAND` in this language
    old_version: OldVersion | None = None

    # Its tools
    tools: tuple[str, ...] = ()  # the first that is found is used
    commands: tuple[str, ...] = ()  # by which a script may call this language too
    install: str = ""
    debian: str = ""  # the package there, if its name is not plain
    version: str = "{tool} --version"
    tool_variable: str = ""
    flag_variables: str = ""
    link_variables: str = ""
    path_variable: str = ""  # lists further folders in which to look for a program's parts
    environment: tuple[str, ...] = ()  # patterns for other variables that its tools read
    variables: Mapping[str, str] = field(default_factory=dict)  # set to build it and to run it
    homes: tuple[str, ...] = ()  # folders that its tools need, apart from their own
    libraries: tuple[str, ...] = ()  # folders to which a user may add what programs ask for
    tool_cache: ToolCache | None = None

    # Building
    standards: Mapping[str, str] = field(default_factory=dict)  # by name, in the order to try
    lacks_standard: Callable[[str, str], bool] = lambda *_: (
        False
    )  # by the tool's version, and a standard
    copy: str = ""  # the source is built under this name, or else where it lies
    public: Callable[[str], str] | None = None  # from the source
    declares_encoding: re.Pattern[bytes] | None = None  # then a source is copied as it is
    build: str = ""
    preprocess: str = ""  # prints the source with all that it includes
    warnings: Callable[[list[str], str], list[str]] | None = None  # by the tool's words and version
    system: Callable[[str, str], list[str]] | None = None  # its flags, by source and tool's version
    leniency: Leniency | None = None
    empty: str = ""  # a program that any sound toolchain builds
    sanitizers: Sanitizers | None = None

    # Running
    run: str = "{out}/program.exe"
    runtime: Callable[[str], str] | None = None  # from the tool
    main: Callable[[Path, str, str, str], str | None] | None = None  # as jvm_classes.main_class
    options: Callable[[Site, Limits, list[str]], list[str]] | None = None  # beside the user's words
    starter: Callable[[str, Limits], list[str]] | None = None  # for this system, by the source
    has_system_stack: Callable[[Site], bool] = lambda _: False  # or else it makes its own
    runner_takes_options: bool = True  # in a `-- COMMAND`, straight after its first word
    import_path: Callable[[str], Mapping[str, str]] | None = None  # variables, from the user's file
    standard_modules: Collection[str] = ()  # which a file from another folder must not hide
    raises_without_file: bool = False  # when it opens one that is not there
    sampler: Sampler | None = None
    faster: str = ""  # the name of a row that runs the same sources, mostly in less time
    too_new: str = ""  # a pattern for the errors that a newer version might not have raised
    line_by_line: LineByLine | None = None
    unset: tuple[str, ...] = ()  # variables that no judge has, and that would change a run

    @property
    def to_install(self) -> str:
        is_of_use = self.debian and not (host.IS_WINDOWS or host.IS_MAC)
        return f"{self.install} (on Debian, {self.debian})" if is_of_use else self.install

    @property
    def links_sources(self) -> bool:
        """Then its compiler has to be told of a program's other sources."""
        return "{others}" in self.build


def bare(source: str) -> str:
    """Without its strings, and without comments of the kinds that C has."""
    return NOT_CODE.sub(" ", source)


def filled(template: str, values: Mapping[str, object]) -> list[str]:
    """The words of a command. They are split first, so no value is ever split or interpreted."""
    words: list[str] = []
    for word in template.split():
        value = values.get(word[1:-1]) if word.startswith("{") else None
        words += value if isinstance(value, list) else [word.format_map(values)]
    return words
