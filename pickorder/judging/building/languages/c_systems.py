"""These flags and checks help C and C++ behave on Windows and a Mac as on a judge's Linux."""

import re

from pickorder import host
from pickorder.judging.building.languages import native
from pickorder.judging.building.languages.language import STARTERS, bare
from pickorder.judging.building.languages.patterns import Advice, Clues
from pickorder.judging.system import short_names
from pickorder.judging.verdict import Verdict

# Linking is static, since another MinGW's library may come first on the PATH. The macro makes %zu
# and %Lf work.
FOR_WINDOWS = "-static", "-D__USE_MINGW_ANSI_STDIO=1"
WINDOWS_COMMAND = r'(?i)\bsystem\s*\(\s*"(?:pause|cls)'
# From this version on, MinGW keeps a part of std::print in a separate library.
PRINT, FIRST_GCC_WITH_PRINT = r"\bprint(?:ln)?\s*\(", 14
AS_ON_X86 = "-ffp-contract=off"  # Otherwise an Apple processor rounds a * b + c only once.
FIRST_GCC_WITH = {"C17": 8, "C23": 9, "C++17": 5, "C++20": 8, "C++23": 11}
FIRST_GCC_WITH_ZEROS, ZEROS = 12, "-ftrivial-auto-var-init=zero"
LONG = r"(?<!long )\blong\b(?! (?:long|double))"
# This matches a line with a plain `long`, or with its printf format.
PLAIN_LONG = rf'^[^/"]*{LONG}|%l[du]'
RENAMED_LONG = r"#\s*define long\b.*"  # After this macro, no `long` is a plain one.
# A template for debugging has a function to print each type, whether it is used or not.
OVERLOAD = r"\b(\w+)\((?:unsigned )?long \w+\)(?=.{0,999}\b\1\((?:unsigned )?long long )"


def flags(source: str, version: str) -> list[str]:
    """Return the flags for this operating system, which go after the sources."""
    if not host.IS_WINDOWS:
        return [native.MAC_STACK, AS_ON_X86] if host.IS_MAC else []
    words = list(FOR_WINDOWS)
    if re.search(WINDOWS_COMMAND, source):
        words.append(str(short_names.plain(STARTERS / "no_commands.c")))
    if is_gcc(version) and major(version) >= FIRST_GCC_WITH_PRINT and re.search(PRINT, source):
        words.append("-lstdc++exp")
    return words


def is_gcc(version: str) -> bool:
    return "Free Software Foundation" in version


def major(version: str) -> int:
    """Return the compiler's major version, or 0. A version in brackets is the packager's."""
    number = re.search(r"(\d+)\.\d+\.\d+", re.sub(r"\([^()]*\)", "", version))
    return int(number[1]) if number else 0


def lacks_standard(version: str, standard: str) -> bool:
    """Return whether this GCC is too old for a standard. A student's MinGW is often GCC 6."""
    return is_gcc(version) and 0 < major(version) < FIRST_GCC_WITH.get(standard, 0)


def lacks_flag(version: str, flag: str) -> bool:
    return flag == ZEROS and not (is_gcc(version) and major(version) >= FIRST_GCC_WITH_ZEROS)


def on_windows(source: str) -> str:
    code = " ".join(bare(source).split())
    if host.IS_WINDOWS or not re.search(LONG, re.sub(f"{OVERLOAD}|{RENAMED_LONG}", "", code)):
        return ""
    return "a plain long has only 32 bits: use long long"


def narrow_long(clues: Clues) -> Advice | None:
    if not (host.IS_WINDOWS and clues.verdict in (Verdict.WA, Verdict.RE)):
        return None
    said = "a long has 32 bits on Windows, and 64 on a judge: if it has to hold more, use long long"
    return Advice("narrow_long", said, PLAIN_LONG, needs_line=True)
