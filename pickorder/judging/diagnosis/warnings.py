"""Those of a C or C++ compiler's warnings that mean a fault, and not a matter of style."""

import re

from pickorder.judging.diagnosis.sources import Remark, Sources

WARNING = re.compile(r"^(.+:\d+):\d+: warning: (.+) \[-W([\w+-]+)[=\d,\w-]*\]$", re.MULTILINE)
MOST = 5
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


def real_faults(messages: str, sources: Sources) -> list[Remark]:
    remarks = []
    for where, message, option in WARNING.findall(messages):
        is_fault = option in FAULTS and re.search(FAULTS[option], message)
        if is_fault and (places := sources.named_in(where)):
            remarks.append(Remark(option, re.sub("[\u2018\u2019]", "'", message), places[0]))
        if len(set(remarks)) == MOST:
            break
    return list(dict.fromkeys(remarks))
