"""A sanitized build is a second build of a program, which stops at any undefined behaviour."""

import re
from dataclasses import replace

from pickorder.judging.building import languages
from pickorder.judging.building.builds import compile_cached
from pickorder.judging.building.program import Program, command_of
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Run
from pickorder.wording import as_text, shortened

SLOWDOWN, GROWTH, OWN_MEGABYTES = 10, 4, 256


class Missing(Exception):
    """The program cannot have sanitizers, and the message says why."""


def gap(program: Program) -> list[str]:
    """Return the note on what this system's sanitizers cannot detect, if there is one."""
    checks = program.built and program.built.toolchain.language.sanitizers
    return [checks.gap] if checks and checks.gap else []


def widened(limits: Limits) -> Limits:
    """Return the larger limits that a sanitized build needs.

    The stack ends well within the memory limit, so that an overflow is reported as one.
    """
    return replace(
        limits,
        seconds=SLOWDOWN * limits.seconds,
        megabytes=GROWTH * limits.megabytes + OWN_MEGABYTES,
        stack_megabytes=2 * limits.megabytes,
    )


def sanitized(program: Program, for_small_cases: bool) -> Program:
    """Return the program rebuilt with sanitizers. Raise Missing if that cannot be done.

    Its `built` stays the plain build, from which the other kind of sanitized build can be made too.
    """
    if not (plain := program.built) or not (checks := plain.toolchain.language.sanitizers):
        names = " and ".join(row.name for row in languages.LANGUAGES if row.sanitizers)
        raise Missing(f"extra checks (sanitizers) are for {names} source files")
    if not checks.flags:
        raise Missing(f"{plain.toolchain.language.name} has no extra checks on this system")
    tools = plain.toolchain
    own = [word for word in tools.flags if word not in checks.in_the_way]
    link = [word for word in tools.link if word not in checks.in_the_way]
    tools = replace(tools, flags=own + checks.flags(tools.version, for_small_cases), link=link)
    of_site = [word for word in tools.site_flags if word not in checks.in_the_way]
    tools = replace(tools, site=replace(tools.site, flags={tools.language.name: " ".join(of_site)}))
    out = plain.out.with_name("thorough" if for_small_cases else "sanitized")
    built = replace(plain, toolchain=tools, out=out)
    assert program.cache
    if (run := compile_cached(built, program.cache)).exit_code:
        lines = as_text(run.stdout).splitlines() or ["no message"]
        cause = next((line for line in lines if re.search("error|cannot find", line)), lines[0])
        raise Missing(
            f"the compiler cannot add extra checks, or sanitizers ({shortened(cause, 160)})"
        )
    return replace(program, command=command_of(built), variables=checks.variables)


def check_start(program: Program, run: Run) -> None:
    language = program.submission.language
    assert language and language.sanitizers
    if cause := language.sanitizers.cannot_start.search(as_text(run.stderr)):
        said = shortened(cause[0].splitlines()[0], 160)
        raise Missing(f"the extra checks, or sanitizers, cannot start on this machine ({said})")
