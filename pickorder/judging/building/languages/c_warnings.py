"""Those of a C or C++ compiler's warnings that mean a fault, and not a matter of style."""

import re
from collections.abc import Iterator

from pickorder.judging.building.languages.dialect import Warned

# Not -Wall, whose remarks on style would bury the errors of a program that does not build.
OPTIONS = (
    "-Wreturn-type -Wuninitialized -Winit-self -Warray-bounds -Wformat -Wparentheses "
    "-Wsequence-point -Wunused-value -Wempty-body -Wtype-limits"
)
CLANG_OPTIONS = "-Wconditional-uninitialized"  # which GCC counts in with -Wuninitialized
WARNING = re.compile(r"^(.+:\d+):\d+: warning: (.+) \[-W([\w+-]+)[=\d,\w-]*\]$", re.MULTILINE)
# By option, in GCC and in Clang: a pattern for the messages that count.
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


def options(words: list[str], version: str) -> list[str]:
    """None if they would be errors, and stop a program that builds for its author."""
    if "-Werror" in words:
        return []
    return OPTIONS.split() + CLANG_OPTIONS.split() * ("clang" in version)


def real_faults(messages: str) -> Iterator[Warned]:
    for where, message, option in WARNING.findall(messages):
        if option in FAULTS and re.search(FAULTS[option], message):
            yield Warned(option, re.sub("[\u2018\u2019]", "'", message), where)
