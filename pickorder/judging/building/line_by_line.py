"""A program that prints each line at once, as on a terminal, and loses none when it is stopped."""

import re
import shutil
from dataclasses import replace

from pickorder.judging.building.program import Program
from pickorder.wording import as_text


def line_by_line(program: Program) -> Program:
    """Or else the program as it is."""
    built = program.built  # or else its source is not known
    if not built or not (way := built.toolchain.language.line_by_line):
        return program
    source = as_text(built.code.content)
    wrapper = way.wrapper.split()
    if re.search(way.unless, source) or (wrapper and not shutil.which(wrapper[0])):
        return program
    return replace(
        program,
        command=lambda limits: [*wrapper, *program.command(limits)],
        variables={**program.variables, **way.variables},
    )
