"""A build uses a precompiled header where the result is the same as without one.

No build waits for a header: one that is missing is asked for, and a later build finds it.
"""

import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging.building import header_maker
from pickorder.judging.building.header_maker import SOURCE, Contents, Recipe
from pickorder.judging.building.languages.language import CommonHeader, filled
from pickorder.judging.building.toolchain import Toolchain
from pickorder.judging.system.cache import Cache, digest_of_key, usable_folder
from pickorder.judging.system.launcher_pool import own_python
from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.runs import Run
from pickorder.judging.system.sandbox import Sandbox, variables_like

PART = "headers"  # This part of the cache has its own limit, so a header crowds no test case out.
LEFT_FREE = 1024 * MEGABYTE


@dataclass(frozen=True)
class Header:
    folder: Path
    contents: Contents
    sandbox: Sandbox | None  # the compiler's, which may read the folder too
    flags: list[str]

    def call(self, toolchain: Toolchain, template: str, values: Mapping[str, object]) -> Run | None:
        """Run the compiler with this header. Return None if the cache has been removed."""
        with suppress(Refusal):
            reading = replace(toolchain, sandbox=self.sandbox)
            return reading.call(template, {**values, "header": self.flags}, None)
        return None

    def shows_in(self, messages: bytes) -> bool:
        """Return whether the messages point into the header, and so name our file for it."""
        return self.folder.name.encode() in messages


@dataclass(frozen=True)
class Headers:
    """This finds the headers for the builds of one program."""

    cache: Cache
    found: dict[Path, Header | None] = field(default_factory=dict)

    def find(self, toolchain: Toolchain, common: CommonHeader, standard: str) -> Header | None:
        if not (folder := folder_for(toolchain, common, standard)):
            return None
        if folder not in self.found:
            self.found[folder] = usable(folder, toolchain, common, standard)
        return self.found[folder]

    def ask_for(self, toolchain: Toolchain, common: CommonHeader, standard: str) -> None:
        folder = folder_for(toolchain, common, standard)
        fillers = self.cache.fillers
        if not (fillers and folder) or header_maker.contents_of(folder, common.name):
            return
        with suppress(OSError):
            if shutil.disk_usage(folder.parent).free > LEFT_FREE:
                draft = folder.with_suffix(header_maker.DRAFT)
                output = draft / header_maker.output_of(common.name)
                values = toolchain.values(standard, draft / SOURCE, output)
                commands = filled(common.listing, values), filled(common.build, values)
                recipe = json.dumps(Recipe(str(folder), common.name, *commands))
                fillers.ask_for(own_python(header_maker.make, recipe), toolchain.batch)


def folder_for(toolchain: Toolchain, common: CommonHeader, standard: str) -> Path | None:
    top = usable_folder(PART)
    return top and top / digest_of_key((toolchain.identity(), common.build, standard))


def usable(
    folder: Path, toolchain: Toolchain, common: CommonHeader, standard: str
) -> Header | None:
    if not (contents := header_maker.contents_of(folder, common.name)):
        return None
    with suppress(OSError):
        os.utime(folder)
    sandbox = toolchain.sandbox and toolchain.sandbox.reading(folder)
    flags = filled(common.flags, {"folder": folder})
    header = Header(folder, contents, sandbox, flags)
    if has_own_folders(toolchain):
        # A file in one of those, such as a program called `map`, may hide one of the library's.
        values = toolchain.values(standard, folder / SOURCE, folder)
        run = header.call(toolchain, common.listing, values)
        if not run or header_maker.files_in_rule(run.stdout) != contents.files:
            return None
    return header


def has_own_folders(toolchain: Toolchain) -> bool:
    """Return whether the compiler may look for headers in more than its usual folders."""
    language, words = toolchain.language, toolchain.tool + toolchain.flags
    if variables_like(language.environment) or language.path_variable in toolchain.variables:
        return True
    return any(word.startswith(("-I", "-i")) for word in words)
