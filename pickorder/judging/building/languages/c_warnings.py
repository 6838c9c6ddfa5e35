"""This module picks out the C and C++ warnings that point to a bug rather than to style.

It also has the flags that make a new compiler accept C that older ones only warned of.
"""

import re
from collections.abc import Iterator

from pickorder.judging.building.languages.c_systems import is_gcc, major
from pickorder.judging.building.languages.language import Leniency
from pickorder.judging.building.languages.patterns import Warned
from pickorder.wording import shortened

# -Wall is not used, since its remarks on style would bury the errors of a failed build.
OPTIONS = (
    "-Wreturn-type -Wuninitialized -Winit-self -Warray-bounds -Wformat -Wparentheses "
    "-Wsequence-point -Wunused-value -Wempty-body -Wtype-limits"
)
CLANG_OPTIONS = "-Wconditional-uninitialized"  # GCC includes this in -Wuninitialized.
WARNING = re.compile(r"^(.+:\d+):\d+: warning: (.+) \[-W([\w+-]+)[=\d,\w-]*\]$", re.MULTILINE)
# Each warning option of GCC or Clang maps to a pattern for its messages that count as bugs.
FAULTS = {
    **dict.fromkeys(
        """
        uninitialized maybe-uninitialized sometimes-uninitialized conditional-uninitialized
        init-self array-bounds aggressive-loop-optimizations overflow integer-overflow
        constant-conversion div-by-zero division-by-zero shift-count-overflow shift-count-negative
        return-local-addr return-stack-address sequence-point unsequenced int-conversion
        sizeof-array-argument format-insufficient-args unused-comparison empty-body
        tautological-unsigned-zero-compare
        """.split(),  # noqa: SIM905
        "",
    ),
    "return-type": "no return|control reaches|does not return|should return",
    # printf("%d", v.size()) prints what is meant.
    "format": r"^(?!.*(?:size_t|unsigned long|long unsigned)(?!.*\*)).*(?:expects|specifies)",
    "parentheses": "assignment|mathematical meaning|comparison in operand|lower precedence than .=",
    "unused-value": "statement has no effect",
    "type-limits": "unsigned expression.*always true",
}
FIRST_STRICT_GCC = 14
IN_BOTH = "implicit-int implicit-function-declaration int-conversion incompatible-pointer-types"
IN_GCC = [*IN_BOTH.split(), "return-mismatch", "declaration-missing-parameter-type"]
IN_CLANG = [*IN_BOTH.split(), "incompatible-function-pointer-types", "return-type"]


def options(words: list[str], version: str) -> list[str]:
    """Return the warning flags, or none if -Werror would make them fail a working program."""
    if "-Werror" in words:
        return []
    return OPTIONS.split() + CLANG_OPTIONS.split() * ("clang" in version)


def real_faults(messages: str) -> Iterator[Warned]:
    for where, message, option in WARNING.findall(messages):
        if option in FAULTS and re.search(FAULTS[option], message):
            yield Warned(option, re.sub("[\u2018\u2019]", "'", message), where)


def lenient_flags(version: str) -> list[str]:
    if is_gcc(version):
        return ["-fpermissive"] if major(version) >= FIRST_STRICT_GCC else []
    return [f"-Wno-error={option}" for option in IN_CLANG] if "clang" in version else []


def note_on_leniency(messages: str) -> str:
    for where, message, option in WARNING.findall(messages):
        if option in (*IN_GCC, "incompatible-function-pointer-types"):
            said = f"GCC {FIRST_STRICT_GCC} and later refuse line {where.rpartition(':')[2]}"
            return f"{said}, which older compilers take: {shortened(message, 200)}"
    return ""


LENIENCY = Leniency(lenient_flags, note_on_leniency)
