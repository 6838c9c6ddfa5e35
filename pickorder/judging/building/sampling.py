"""A program with its language's sampler in it."""

import os
import shutil
from dataclasses import replace

from pickorder.judging.building.languages.sampler import Sampler
from pickorder.judging.building.program import Program
from pickorder.judging.system import scratch
from pickorder.judging.system.machine import PACKAGE
from pickorder.wording import as_text

SAMPLERS = PACKAGE / "judging/building/languages/samplers"


def sampled(program: Program, sampler: Sampler) -> Program:
    """It is the same build. If the sampler cannot be built, a run prints no stacks."""
    folder = program.folder / "sampler"  # which a sandbox shows already
    with scratch.writing():
        folder.mkdir(exist_ok=True)
        for name, file in sampler.files.items():
            shutil.copyfile(SAMPLERS / file, folder / name)
    if sampler.build and program.built:
        program.built.toolchain.call(sampler.build, program.built.values(), folder)
    usual = program.sandbox.environment if program.sandbox else os.environ
    variables = dict(program.variables)
    for name, template in sampler.variables.items():
        value = template.format(folder=folder, usual=variables.get(name, usual.get(name, "")))
        variables[name] = value.strip(" " + os.pathsep)
    return replace(program, variables=variables)


def with_places(program: Program, sampler: Sampler, stacks: list[str]) -> list[str]:
    """Each with the user's files and their lines."""
    built = program.built

    def call(template: str, words: list[str]) -> str:
        assert built
        values = {**built.values(), "words": words}
        return as_text(built.toolchain.call(template + " {words}", values, None).stdout)

    if sampler.with_places and built:
        stacks = sampler.with_places(stacks, call)
    return [as_text(program.with_own_name(stack.encode())) for stack in stacks]
