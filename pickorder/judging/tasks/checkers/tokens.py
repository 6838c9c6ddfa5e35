"""The tokens checker compares an output with the answer as the ICPC's default validator does."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest
from math import isfinite

from pickorder.judging.tasks.task import Mistake
from pickorder.wording import as_text, printable, quoted

# This is the ICPC format's grammar for a number. float() alone would take 1_000 and nan too.
NUMBER = re.compile(rb"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
TOKEN, SPACE = re.compile(rb"\S+"), re.compile(rb"\s")
TOLERANCES = {
    "float_absolute_tolerance": ["absolute"],
    "float_relative_tolerance": ["relative"],
    "float_tolerance": ["absolute", "relative"],
}
# This many bytes are split at once, since a list of all tokens would take 20 times the file's size.
PIECE = 2**16
NEIGHBOURS = 3  # tokens shown on each side of a mistake
WIDEST = 40  # characters of a token
TOO_WIDE = "one of 1 or more would accept 0 for any answer. One in a million is 1e-6"


@dataclass(frozen=True)
class CompareOptions:
    case_sensitive: bool = False
    space_change_sensitive: bool = False
    absolute: float | None = None
    relative: float | None = None


def compare_options(flags: Sequence[str]) -> CompareOptions:
    """Parse a validator's flags, of which a later one overrides an earlier one.

    Raise ValueError, with the cause, if a flag is bad.
    """
    switches, tolerances, words = set(), {}, iter(flags)
    for flag in words:
        if flag in ("case_sensitive", "space_change_sensitive"):
            switches.add(flag)
        elif flag not in TOLERANCES:
            raise ValueError(f"the default validator has no flag {quoted(flag)}")
        elif (amount := number_in(next(words, "").encode())) is None or amount < 0:
            raise ValueError(f"{flag} must be followed by a number, 0 or above")
        elif amount >= 1 and "relative" in TOLERANCES[flag]:
            raise ValueError(f"{flag} is {amount:g}, but {TOO_WIDE}")
        else:
            tolerances.update(dict.fromkeys(TOLERANCES[flag], amount))
    options = CompareOptions("case_sensitive" in switches, "space_change_sensitive" in switches)
    return replace(
        options, absolute=tolerances.get("absolute"), relative=tolerances.get("relative")
    )


def number_in(token: bytes) -> float | None:
    return value if NUMBER.fullmatch(token) and isfinite(value := float(token)) else None


def tokens(content: bytes) -> Iterator[bytes]:
    return chain.from_iterable(piece.split() for piece in pieces(content))


def count_of(content: bytes) -> int:
    return sum(len(piece.split()) for piece in pieces(content))


def pieces(content: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(content):
        space = SPACE.search(content, start + PIECE)
        end = space.end() if space else len(content)
        yield content[start:end]
        start = end


def first_mistake(output: bytes, answer: bytes, options: CompareOptions) -> Mistake | None:
    if output == answer or (
        not options.space_change_sensitive and output.strip() == answer.strip()
    ):
        return None
    for at, (got, wanted) in enumerate(zip_longest(tokens(output), tokens(answer), fillvalue=b"")):
        if got != wanted and not is_as_good(got, wanted, options):
            said = difference(output, answer, at, (got, wanted))
            return Mistake(said + remark(got, wanted, options), at)
    return spacing_mistake(output, answer) if options.space_change_sensitive else None


def is_as_good(got: bytes, wanted: bytes, options: CompareOptions) -> bool:
    if (right := tolerated_number(wanted, options)) is None:
        return not options.case_sensitive and got.lower() == wanted.lower()
    if (value := number_in(got)) is None:
        return False
    error = abs(value - right)
    is_near = options.absolute is not None and error <= options.absolute
    return is_near or (options.relative is not None and error <= options.relative * abs(right))


def tolerated_number(token: bytes, options: CompareOptions) -> float | None:
    """Return the token's value, or None if it is no number or if no tolerance is set.

    With no tolerance, a number is text like any other.
    """
    return None if options.absolute is None and options.relative is None else number_in(token)


def difference(output: bytes, answer: bytes, at: int, pair: tuple[bytes, bytes]) -> str:
    got, wanted = pair
    before = shown(list(islice(tokens(output), max(0, at - NEIGHBOURS), at)))
    if not got:
        rest = f"line {line_of(answer, at)} of the answer has {shown([wanted])}"
        return f"the output ends after {before}, but {rest}" if at else f"no output, but {rest}"
    after = shown(list(islice(tokens(output), at + 1, at + 1 + NEIGHBOURS)))
    around = " and ".join([f"after {before}"] * bool(before) + [f"before {after}"] * bool(after))
    place = f"line {line_of(output, at)}{around and ', '}{around}"
    if not wanted:
        return f"{place}: the answer ends here, but the output goes on with {shown([got])}"
    its_own, the_answers = where_they_part(got, wanted)
    return f"{place}: expected {the_answers}, but got {its_own}"


def remark(got: bytes, wanted: bytes, options: CompareOptions) -> str:
    if not (got and wanted):
        return ""
    value, right = number_in(got), number_in(wanted)
    if tolerated_number(wanted, options) is None:
        if got.lower() == wanted.lower():
            return "; letter case counts here"
        if value is not None and right is not None and b"." in got + wanted:
            is_close = abs(value - right) <= 1e-3 * max(1, abs(right))
            return "; no tolerance is set, so numbers are compared as text" * is_close
        return ""
    if value is None or right is None:
        return ", which is no number"
    return f"; that is off by {abs(value - right):.3g}, and the tolerance is {tolerance(options)}"


def tolerance(options: CompareOptions) -> str:
    if options.absolute == options.relative:
        return f"{options.absolute:g}, absolute or relative"
    allowed = [f"{options.absolute:g}"] if options.absolute is not None else []
    allowed += [f"{options.relative:g} times the answer"] if options.relative is not None else []
    return " or ".join(allowed)


def common_length(one: Sequence[object], other: Sequence[object]) -> int:
    differences = (at for at, (a, b) in enumerate(zip(one, other)) if a != b)
    return next(differences, min(len(one), len(other)))


def where_they_part(got: bytes, wanted: bytes) -> tuple[str, str]:
    """Quote both tokens around their first difference, which may lie far from their starts."""
    same = common_length(got, wanted)
    if same < WIDEST:
        return shown([got]), shown([wanted])
    start = same - WIDEST // 4
    own, theirs = (shown([b"..." + token[start:]]) for token in (got, wanted))
    return f"{own} (they differ at character {same + 1})", theirs


def shown(some: Sequence[bytes]) -> str:
    texts = [as_text(token[: 4 * WIDEST]) for token in some]
    cut = [text if len(text) <= WIDEST else text[:WIDEST] + "..." for text in texts]
    return f'"{printable(" ".join(cut))}"' if some else ""


def start_of(content: bytes, at: int) -> int:
    """Return the offset of the token at that position, or else that of the last token's end."""
    token = next(islice(TOKEN.finditer(content), at, None), None)
    return token.start() if token else len(content.rstrip())


def line_of(content: bytes, at: int) -> int:
    """Return the line number of the token at that position."""
    return content.count(b"\n", 0, start_of(content, at)) + 1


def gaps(content: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield the offset and text of the white space before each token and after the last."""
    start = 0
    for token in TOKEN.finditer(content):
        yield start, content[start : token.start()]
        start = token.end()
    yield start, content[start:]


def spacing_mistake(output: bytes, answer: bytes) -> Mistake | None:
    """Return the first difference in white space. Both texts must have equally many tokens."""
    for at, ((start, got), (_, wanted)) in enumerate(zip(gaps(output), gaps(answer))):
        if got != wanted:
            line = output.count(b"\n", 0, start) + 1
            before = shown(list(islice(tokens(output), max(0, at - NEIGHBOURS), at)))
            place = f"line {line}, after {before}" if before else "at the start"
            said = f"expected {shown([wanted])}, but got {shown([got])}"
            return Mistake(f"{place}: white space counts here; {said}", at)
    return None
