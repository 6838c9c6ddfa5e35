"""A crash is described here in fixed words, which reveal none of the program's values."""

import builtins
import re

from pickorder.judging.results.findings import Remark
from pickorder.judging.running.judged_run import RECURSION, WINDOWS_CRASHES, JudgedRun, ending
from pickorder.judging.system.runs import Run
from pickorder.judging.verdict import Verdict

OF_JAVA = """Arithmetic ArrayIndexOutOfBounds ClassCast ConcurrentModification EmptyStack
    FileNotFound IllegalArgument IllegalState IndexOutOfBounds InputMismatch IO NegativeArraySize
    NoSuchElement NullPointer NumberFormat Runtime StringIndexOutOfBounds UnsupportedOperation"""
# A program can create a class of any name at run time, so only these names are reported.
EXCEPTIONS = {
    *(name for name in dir(builtins) if name.endswith(("Error", "Exception", "StopIteration"))),
    *(f"{name}Exception" for name in OF_JAVA.split()),
    *("StackOverflowError", "RangeError"),
}
KINDS = {
    r"stack overflow|stack filled|very deep stack": f"the stack overflows: {RECURSION}",
    r"processes and threads at once": "the program had too many processes and threads at once",
    r"assertion": "an assertion is false",
    r"overflow": "a number overflows",
    r"divi(?:de|sion)|divisor of zero": "a division or a remainder by 0",
    r"outside|out.of.(?:range|bounds)|past (?:the end|a local)": "an index is out of range",
    r"null pointer|nil pointer|bad pointer": "a bad or null pointer is used",
    r"empty container": "an element is taken from an empty container",
    r"iterator|end\(\)|freed": "an iterator, a reference or a pointer is no longer valid",
    r"no `return`": "a function ends with no `return`",
    r"never given": "a variable is read that was never given a value",
    r"^uncaught": "an exception is not caught",
    r"^panic": "a panic",
}


def of(judged: JudgedRun, finding: Remark | None) -> str:
    said = finding.message if finding else judged.error or judged.reason
    if (name := re.split(r"[:\s]", said, maxsplit=1)[0]) in EXCEPTIONS:
        return f"the program ended with {name}"
    for pattern, kind in KINDS.items():
        if re.search(pattern, said):
            return kind
    code = judged.run.exit_code
    if code < 0 or code in WINDOWS_CRASHES:
        return ending(Run(exit_code=code))
    if judged.verdict is Verdict.RE and not judged.error:
        return "the program ended with an exit code other than 0"
    return "the program has an error"
