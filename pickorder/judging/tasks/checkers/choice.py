"""Which checker a problem has, as `--checker` or its own files say."""

import os
from dataclasses import dataclass
from pathlib import Path

from pickorder.judging.tasks.checkers import tokens
from pickorder.judging.tasks.jury_programs import JuryProgram
from pickorder.wording import quoted

UNSTATED, EXACT, TOKENS, ICPC, TESTLIB = "", "exact", "tokens", "icpc", "testlib"


@dataclass(frozen=True)
class CheckerChoice:
    kind: str = UNSTATED
    programs: tuple[JuryProgram, ...] = ()  # all of which have to accept
    flags: tuple[str, ...] = ()  # that follow a test's own


def named(word: str, folder: Path = Path()) -> CheckerChoice:
    """Read a value of `--checker`, with a file's path from that folder. Raises ValueError."""
    if word.lower() in (EXACT, TOKENS):
        return CheckerChoice(word.lower())
    if (tolerance := tokens.number_in(os.fsencode(word))) is not None:
        if not 0 <= tolerance < 1:
            raise ValueError(f"a tolerance of {word} is not from 0 to below 1; {tokens.TOO_WIDE}")
        return CheckerChoice(TOKENS, flags=("float_tolerance", word))
    if not (word and os.path.isfile(file := folder / word)):
        raise ValueError(f"{quoted(word, 200)} is not exact, tokens, a number or a file")
    headers = (file.parent,) if os.path.isfile(file.parent / "testlib.h") else ()
    return CheckerChoice(TESTLIB, (JuryProgram(file, str(file), headers),))
