"""A toolchain is a language's compiler as installed on this machine, with the user's flags."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging.building import languages
from pickorder.judging.building.languages.language import Language, filled
from pickorder.judging.building.sites import Site
from pickorder.judging.system import shell
from pickorder.judging.system.launcher.tools import which
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Launch, Run
from pickorder.judging.system.sandbox import Sandbox, folders_named, variables_like
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.system.stamps import stamps
from pickorder.wording import as_text, shortened

COMPILER_LIMITS = Limits(seconds=120, megabytes=4096)


class BrokenToolchain(Refusal):
    """The toolchain is missing, or can build no program at all."""


@dataclass(frozen=True)
class Toolchain:
    language: Language
    site: Site
    tool: list[str]
    flags: list[str]
    link: list[str]
    variables: Mapping[str, str]  # added to the compiler's environment
    batch: Batch  # the batch that its runs belong to
    sandbox: Sandbox | None = None
    version: str = ""  # as the tool prints it

    def standards(self) -> Mapping[str, str]:
        """Return the flag of each language standard by name, in the order to try.

        If the user's flags choose a standard, no other is tried. Otherwise the site's comes first.
        """
        words = self.tool + self.flags
        is_chosen = any(word.startswith(("-std=", "--std", "-ansi")) for word in words)
        if is_chosen or not (known := self.language.standards):
            return {self.language.name: ""}
        first = self.site.standards.get(self.language.name)
        rest = {
            k: flag
            for k, flag in known.items()
            if not self.language.lacks_standard(self.version, k)
        }
        return {first: known[first], **rest} if first else rest

    @property
    def offers_choice(self) -> bool:
        """Return whether the online judge lets a contestant choose the language standard."""
        return self.language.name not in self.site.standards

    @property
    def site_flags(self) -> list[str]:
        flags = self.site.flags.get(self.language.name, "").split()
        return [flag for flag in flags if not self.language.lacks_flag(self.version, flag)]

    def values(self, flag: str, source: Path, out: Path) -> dict[str, object]:
        """Return the values for the placeholders in a language's command templates."""
        words = {"tool": self.tool, "flags": self.flags, "link": self.link, "header": []}
        words |= {"standard": flag.split(), "warnings": self.warnings(), "site": self.site_flags}
        words |= {"leniency": self.leniency()}
        words |= {"macros": [f"-D{macro}" for macro in self.site.macros]}
        return {**words, "source": source, "out": out}

    def warnings(self) -> list[str]:
        options = self.language.warnings
        return options(self.tool + self.flags, self.version) if options else []

    def leniency(self) -> list[str]:
        leniency = self.language.leniency
        return leniency.flags(self.version) if leniency and not self.site.is_strict else []

    def call(self, template: str, values: Mapping[str, object], folder: Path | None) -> Run:
        launch = Launch(
            filled(template, values),
            COMPILER_LIMITS,
            variables={**languages.UNSET, **self.variables},
            sandbox=self.sandbox,
            folder=folder,
            is_compiler=True,
        )
        return self.batch.run(launch)

    def identity(self) -> object:
        """Return everything that a build depends on, except the source."""
        language = self.language
        words = self.tool + self.flags
        files = stamps(filter(os.path.isfile, words))
        variables = sorted(variables_like(language.environment).items())
        recipe = language.name, language.copy, language.build, self.standards(), self.site.macros
        words += self.site_flags + self.leniency()
        return recipe, self.offers_choice, self.version, words, self.warnings(), files, variables

    def broken(self, messages: bytes) -> BrokenToolchain:
        language = self.language
        lines = as_text(messages).strip().splitlines() or ["it gave no message"]
        cause = shortened(next((line for line in lines if "error" in line.lower()), lines[0]), 200)
        given = list(users_variables(language))
        advice = f"check {' and '.join(given)}" if given else f"install {language.to_install}"
        return BrokenToolchain(
            f"{self.tool[0]} cannot build even an empty program ({cause}); {advice}"
        )


def find(
    language: Language, site: Site, file: str, sandbox: Sandbox | None, folder: Path, batch: Batch
) -> Toolchain:
    """Return the language's toolchain. Raise BrokenToolchain if its tool is not found.

    In a sandbox, the toolchain can write only to `folder`.
    """
    chosen = words_in(language.tool_variable)
    path = next(filter(None, map(which, chosen[:1] or language.tools)), None)
    if path is None and chosen:
        cause = f"{language.tool_variable} names {chosen[0]}, which was not found"
        raise BrokenToolchain(f"cannot build {file}: {cause}; install it, or unset that variable")
    if path is None:
        cause = f"{language.tools[0]} was not found"
        raise BrokenToolchain(f"cannot judge {file}: {cause}; install {language.to_install}")
    tool = [os.path.abspath(path), *chosen[1:]]
    flags, link = words_in(language.flag_variables), words_in(language.link_variables)
    # A compiler that is stopped leaves temporary files behind, so they go into our folder.
    temporary = dict.fromkeys(["TMPDIR", "TMP", "TEMP"], str(folder))
    variables = {**language.variables, **temporary}
    tools = Toolchain(language, site, tool, flags, link, variables, batch)
    if sandbox:
        programs = [tool[0], language.runtime(tool[0])] if language.runtime else tool[:1]
        homes = [*language.homes, *folders_in(flags + link)]
        sandbox = sandbox.with_tools(programs, homes, language.environment)
        tools = replace(tools, sandbox=sandbox.writing(folder))
    # The version is asked for each time, since a tool may be a shim for another.
    answer = tools.call(language.version, {"tool": tool}, folder)
    return replace(tools, version=as_text(answer.stdout))


def with_every_toolchain(sandbox: Sandbox) -> Sandbox:
    """Return a sandbox for a package's programs, whose scripts may call any of these tools."""
    for row in languages.LANGUAGES:
        tools = filter(None, map(which, [*row.tools, *row.commands]))
        sandbox = sandbox.with_tools(list(map(os.path.abspath, tools)), row.homes, row.environment)
    return sandbox


def looking_in(language: Language, folders: Sequence[Path]) -> dict[str, str]:
    """Return the variable that makes a language's tools search these folders after the user's."""
    if not (folders and (name := language.path_variable)):
        return {}
    paths = [os.environ.get(name, ""), *map(os.path.abspath, folders)]
    return {name: os.pathsep.join(filter(None, paths))}


def users_variables(language: Language) -> dict[str, str]:
    """Return the variables that the user has set to choose a language's tool and flags."""
    names = f"{language.tool_variable} {language.flag_variables} {language.link_variables}".split()
    return {name: os.environ[name] for name in names if os.environ.get(name)}


def fingerprint(language: Language) -> object:
    """Return values that identify a toolchain without running it, which can take seconds."""
    names = words_in(language.tool_variable)[:1] or language.tools
    found = filter(None, map(which, names))
    variables = {**users_variables(language), **variables_like(language.environment)}
    return stamps(found), sorted(variables.items())


def fingerprints(files: Sequence[Path], site: Site) -> object:
    """Return the `fingerprint` of each toolchain that one of these files may be run with."""
    rows = dict.fromkeys(filter(None, (languages.of_file(file.name) for file in files)))
    return [fingerprint(one) for row in rows for one in (row, languages.as_on(site, row))]


def libraries(language: Language) -> object:
    """Return plain values that change when the user installs a library for this language."""
    flags = words_in(f"{language.flag_variables} {language.link_variables}")
    suffixes = f"{language.suffixes} {language.headers} .a .so".split()
    folders = folders_named([*language.libraries, *folders_in(flags)])
    return [stamps_in(folder, suffixes) for folder in folders]


def stamps_in(folder: Path, suffixes: list[str]) -> object:
    """Return stamps of a folder's top level only, since an installed library shows there."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
        files = [path for path in paths if path.suffix in suffixes and path.is_file()]
        return [path.name for path in paths if path.is_dir()], stamps(files)
    except OSError:
        return None


def folders_in(flags: list[str]) -> list[str]:
    return [word.removeprefix("-I").removeprefix("-L") for word in flags]


def words_in(names: str) -> list[str]:
    words = []
    for name in names.split():
        try:
            words += shell.split(os.environ.get(name, ""))
        except ValueError as error:
            raise Refusal(f"cannot split {name} into words: {str(error).lower()}") from None
    return words
