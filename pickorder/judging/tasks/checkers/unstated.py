"""This checker is used when nobody has named one.

What the exact checker accepts is right, and what no usual checker would accept is wrong. Between
them lie differences in spacing, in letter case and in rounding, and those get PE.
"""

import re
from decimal import Decimal
from itertools import zip_longest
from math import inf

from pickorder.judging.tasks.checkers import exact, tokens
from pickorder.judging.tasks.task import AcceptingChecker, Mistake
from pickorder.wording import as_text

TOLERANCES = ("1e-6", "1e-5", "1e-4", "1e-3", "0.01", "0.1")
USUAL = float(TOLERANCES[0])
BY_TOKENS = AcceptingChecker(tolerance=0, checker="tokens")
# The tokens checker ignores case only in English letters.
BY_NO_OPTION = AcceptingChecker(tolerance=inf, checker="")
INTEGER = re.compile(rb"[+-]?\d+")
HUGE_EXPONENT = re.compile(rb"[eE][+-]?\d{4}")  # Decimal may refuse such an exponent.


def first_mistake(output: bytes, answer: bytes) -> Mistake | None:
    """Return the first real mistake, or else the difference that needs the most lenient checker."""
    if not (in_lines := exact.line_mistake(output, answer)):
        return None
    worst = None
    pairs = zip_longest(tokens.tokens(output), tokens.tokens(answer), fillvalue=b"")
    for at, (got, wanted) in enumerate(pairs):
        if got == wanted:
            continue
        if not (accepted_by := checker_accepting(got, wanted)):
            return Mistake(tokens.difference(output, answer, at, (got, wanted)), at)
        if not worst or accepted_by > worst[0]:
            worst = accepted_by, at, (got, wanted)
    if not worst:
        reason = f"{in_lines.reason}, which differs only in spacing"
        return Mistake(reason, in_lines.position, accepted_by=BY_TOKENS)
    accepted_by, at, pair = worst
    kind = "rounding" if accepted_by.checker in TOLERANCES else "letter case"
    reason = f"{tokens.difference(output, answer, at, pair)}, which differs only in {kind}"
    return Mistake(reason, at, accepted_by=accepted_by)


def checker_accepting(got: bytes, wanted: bytes) -> AcceptingChecker | None:
    """Return the checker that would accept one token for the other, or None if it is just wrong."""
    if got.lower() == wanted.lower():
        return BY_TOKENS
    value, right = tokens.number_in(got), tokens.number_in(wanted)
    if value is None or right is None:
        return BY_NO_OPTION if as_text(got).casefold() == as_text(wanted).casefold() else None
    if HUGE_EXPONENT.search(got + b" " + wanted) or not is_rounding(got, wanted):
        return None
    for word in TOLERANCES:
        if abs(value - right) <= float(word) * max(1, abs(right)):
            return AcceptingChecker(float(word), word)
    return None


def is_rounding(got: bytes, wanted: bytes) -> bool:
    """Return whether the two numbers may be roundings of the same value."""
    value, right = Decimal(got.decode()), Decimal(wanted.decode())
    error = abs(value - right)
    if INTEGER.fullmatch(wanted):  # A count that is off by one in a million is still wrong.
        return error <= USUAL and not INTEGER.fullmatch(got)
    if float(error) <= USUAL * max(1, abs(float(right))):
        return True
    coarse, fine = sorted([value, right], key=decimals)
    if decimals(coarse) < 1 and b"e" not in got.lower():  # An integer division is a real mistake.
        return False
    unit = Decimal(1).scaleb(-decimals(coarse))
    if decimals(coarse) == decimals(fine):  # A value near a half may be rounded either way.
        return decimals(coarse) >= 2 and error <= unit
    was_cut_off = error < unit and abs(coarse) <= abs(fine)
    return was_cut_off or error <= unit / 2


def decimals(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)
