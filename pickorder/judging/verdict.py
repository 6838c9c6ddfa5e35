"""A verdict says how a program did on one case, on a group of cases, or on a whole task."""

from enum import Enum


class Verdict(str, Enum):
    """Each verdict is also its own short text, so JSON and CSV take it as it is."""

    AC = "AC"
    WA = "WA"
    PE = "PE"
    PAC = "PAC"
    RE = "RE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    CE = "CE"
    JE = "JE"

    def __str__(self) -> str:
        return self.name

    @property
    def full_name(self) -> str:
        return FULL_NAMES[self]

    @property
    def is_passing(self) -> bool:
        """Return whether the judge goes on to the next test case after this verdict."""
        return self in (Verdict.AC, Verdict.PE, Verdict.PAC)

    @property
    def is_over_limit(self) -> bool:
        """Return whether the program lacked time or memory, and so may be right otherwise."""
        return self in (Verdict.TLE, Verdict.MLE)

    @property
    def has_finished(self) -> bool:
        """Return whether the program came to its end within the limits."""
        return self.is_passing or self is Verdict.WA


FULL_NAMES = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong answer",
    Verdict.PE: "presentation error",
    Verdict.PAC: "partially accepted",
    Verdict.RE: "runtime error",
    Verdict.TLE: "time limit exceeded",
    Verdict.MLE: "memory limit exceeded",
    Verdict.OLE: "output limit exceeded",
    Verdict.CE: "compile error",
    Verdict.JE: "judge error",
}
