"""A language's compiler as this machine has it, with the user's flags."""

import os
import shlex
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging.languages import Language, filled
from pickorder.judging.limits import Limits
from pickorder.judging.runner import Launch, Run, Wanted, always, run
from pickorder.judging.sandbox import Sandbox, variables_like
from pickorder.wording import as_text, shortened

COMPILER_LIMITS = Limits(seconds=120, megabytes=4096)
LINK_VARIABLES = "LDFLAGS LDLIBS"
# Not -Wall, whose remarks on style would bury the errors of a program that does not build.
WARNINGS = (
    "-Wreturn-type -Wuninitialized -Winit-self -Warray-bounds -Wformat -Wparentheses "
    "-Wsequence-point -Wunused-value -Wempty-body -Wtype-limits"
)
CLANG_WARNINGS = "-Wconditional-uninitialized"  # which GCC counts in with -Wuninitialized


class Broken(Refusal):
    """The toolchain can build no program at all."""


@dataclass(frozen=True)
class Toolchain:
    language: Language
    tool: list[str]
    flags: list[str]
    link: list[str]
    variables: Mapping[str, str]  # added to the compiler's environment
    version: str = ""  # as the tool prints it
    sandbox: Sandbox | None = None

    def standards(self) -> Mapping[str, str]:
        """The user's own choice is the only one to try."""
        words = self.tool + self.flags
        is_chosen = any(word.startswith(("-std=", "--std", "-ansi")) for word in words)
        return (not is_chosen and self.language.standards) or {self.language.name: ""}

    def values(self, flag: str, source: Path, out: Path) -> dict[str, object]:
        """For the commands in the table of languages."""
        words = {"tool": self.tool, "flags": self.flags, "link": self.link}
        words |= {"standard": flag.split(), "warnings": self.warnings()}
        return {**words, "source": source, "out": out}

    def warnings(self) -> list[str]:
        """None if they would be errors, and stop a program that builds for its author."""
        if "-Werror" in self.tool + self.flags:
            return []
        return WARNINGS.split() + CLANG_WARNINGS.split() * ("clang" in self.version)

    def call(
        self,
        template: str,
        values: Mapping[str, object],
        folder: Path | None,
        wanted: Wanted = always,
    ) -> Run:
        words = filled(template, values)
        launch = Launch(words, self.variables, folder, is_compiler=True, sandbox=self.sandbox)
        return run(launch, b"", COMPILER_LIMITS, wanted)

    def folders(self) -> list[str]:
        """That the user's flags name."""
        return [word.removeprefix("-I").removeprefix("-L") for word in self.flags + self.link]

    def with_version(self, folder: Path) -> "Toolchain":
        """Asked each time, since a tool may be a shim for another."""
        answer = self.call(self.language.version, {"tool": self.tool}, folder)
        return replace(self, version=as_text(answer.stdout))

    def identity(self) -> object:
        """All that a build depends on, but for the source."""
        language = self.language
        words = self.tool + self.flags
        files = [os.stat(word) for word in words if os.path.isfile(word)]
        stamps = [(stat.st_size, stat.st_mtime_ns) for stat in files]
        variables = sorted(variables_like(language.environment).items())
        return language, self.version, words, self.warnings(), stamps, variables

    def broken(self, messages: bytes) -> Broken:
        language = self.language
        lines = as_text(messages).strip().splitlines() or ["it gave no message"]
        cause = shortened(next((line for line in lines if "error" in line.lower()), lines[0]), 200)
        names = f"{language.tool_variable} {language.flag_variables} {LINK_VARIABLES}".split()
        given = [name for name in names if language.tool_variable and os.environ.get(name)]
        advice = f"check {' and '.join(given)}" if given else f"install {language.install}"
        return Broken(f"{self.tool[0]} cannot build even an empty program ({cause}); {advice}")


def find(language: Language, file: str, variables: Mapping[str, str]) -> Toolchain:
    chosen = words_in(language.tool_variable)
    path = next(filter(None, map(shutil.which, chosen[:1] or language.tools)), None)
    if path is None and chosen:
        cause = f"{language.tool_variable} names {chosen[0]}, which was not found"
        raise Refusal(f"cannot build {file}: {cause}; install it, or unset that variable")
    if path is None:
        cause = f"{language.tools[0]} was not found"
        raise Refusal(f"cannot judge {file}: {cause}; install {language.install}")
    link = words_in(LINK_VARIABLES) if language.tool_variable else []
    tool = [os.path.abspath(path), *chosen[1:]]
    return Toolchain(language, tool, words_in(language.flag_variables), link, variables)


def words_in(names: str) -> list[str]:
    words = []
    for name in names.split():
        try:
            words += shlex.split(os.environ.get(name, ""))
        except ValueError as error:
            raise Refusal(f"cannot split {name} into words: {str(error).lower()}") from None
    return words
