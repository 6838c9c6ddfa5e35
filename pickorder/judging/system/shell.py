"""Words as the user's shell writes them: PowerShell on Windows, and else a POSIX shell.

This is for commands to show. No shell runs anything for us.
"""

import re
import shlex
from collections.abc import Iterable

from pickorder import host

# It splits an option such as -Dfile.encoding=UTF-8 at a dot or a colon.
BARE_IN_POWERSHELL = r"-[\w=+-]*|[\w./\\][\w./\\:=+-]*"
QUOTES = "['\u2018-\u201b]"  # it takes all of these for the plain one


def join(words: Iterable[str]) -> str:
    return " ".join(map(for_powershell if host.IS_WINDOWS else shlex.quote, words))


def for_powershell(word: str) -> str:
    if re.fullmatch(BARE_IN_POWERSHELL, word):
        return word
    return "'" + re.sub(QUOTES, r"\g<0>\g<0>", word) + "'"


def split(text: str) -> list[str]:
    """Of a variable such as CXXFLAGS. Raises ValueError."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if host.IS_WINDOWS:
        lexer.escape = ""  # a backslash follows a folder there
    return list(lexer)
